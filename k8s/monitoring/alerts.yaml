# Prometheus rules. The runbook in docs/guides/operations.md has a section for each alert.
groups:
  - name: tiermem
    rules:
      - alert: TiermemCallsFailing
        expr: |
          sum(rate(tiermem_request_seconds_count{code=~"INTERNAL|UNAVAILABLE|DEADLINE_EXCEEDED"}[5m]))
            / sum(rate(tiermem_request_seconds_count[5m])) > 0.02
        for: 5m
        labels: {severity: critical}
        annotations: {summary: "{{ $value | humanizePercentage }} of calls fail on the server's side."}
      - alert: TiermemOverloaded
        expr: sum by (pool) (rate(tiermem_overload_refusals_total[2m])) > 0.1
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "Gateways refuse {{ $value | humanize }} {{ $labels.pool }} calls a second."}
      - alert: TiermemContextsSlow
        expr: |
          histogram_quantile(0.95,
            sum by (le) (rate(tiermem_request_seconds_bucket{method="BuildContext", code="OK"}[5m]))) > 0.5
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "One context in twenty takes over {{ $value | humanizeDuration }}."}
      - alert: TiermemTurnsDegraded
        expr: sum by (tier) (rate(tiermem_degraded_total[5m])) / scalar(sum(rate(tiermem_turns_total[5m]))) > 0.05
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "{{ $value | humanizePercentage }} of turns do without {{ $labels.tier }}."}
      - alert: TiermemModelFailing
        expr: |
          sum by (model) (rate(tiermem_model_seconds_count{outcome="failed"}[5m]))
            / sum by (model) (rate(tiermem_model_seconds_count[5m])) > 0.1
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "{{ $value | humanizePercentage }} of calls to {{ $labels.model }} fail."}
      # Every replica of fact_svc reports the whole cluster's jobs, hence max.
      - alert: TiermemBacklogOld
        expr: |
          max by (kind) (tiermem_jobs_oldest_seconds{kind!="sweep"}) > 900
            or max by (kind) (tiermem_jobs_oldest_seconds{kind="sweep"}) > 21600
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "A job of the kind {{ $labels.kind }} has waited {{ $value | humanizeDuration }}."}
      - alert: TiermemJobsParked
        expr: max by (kind) (tiermem_jobs_parked) > 0
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "{{ $value }} jobs of the kind {{ $labels.kind }} kept failing, and are parked."}
      - alert: TiermemBacklogUnknown
        expr: absent(tiermem_jobs_due)
        for: 5m
        labels: {severity: critical}
        annotations: {summary: "No fact_svc reports the backlog. It or PostgreSQL is away, or it is not scraped."}
