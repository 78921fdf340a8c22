"""One `tiermem up`, watched from outside as it serves a few calls, and the rules and dashboard that are to watch it."""

import json
import re
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path
from types import SimpleNamespace

import httpx2
import pytest
import yaml
from prometheus_client.parser import text_string_to_metric_families

from svc_kit import conda_forge
from tests.cluster import eventually
from tests.operations.watching import TRACE_ID, TRACEPARENT, Collector, total
from tests.scripted_model import Raw
from tests.tiermem_cli.processes import Up, free_ports, one_line, tiermem

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
ALERTS = ROOT / "k8s/monitoring/alerts.yaml"
RULES = yaml.safe_load(ALERTS.read_text())["groups"][0]["rules"]
PANELS = json.loads((ROOT / "k8s/monitoring/dashboard.json").read_text())["panels"]
QUERIES = [each["expr"] for each in (*RULES, *(target for panel in PANELS for target in panel["targets"]))]
REPLY = {
    "choices": [{"message": {"content": "Hi.\n[Summary] A greeting."}}],
    "usage": {"prompt_tokens": 11, "completion_tokens": 3},
}


@pytest.fixture(scope="module")
def watched(tmp_path_factory, cache_dir, model_server):
    (port,) = free_ports(1)
    settings = {
        "metrics_listen": f"127.0.0.1:{port}",
        "cache_dir": cache_dir,
        "extractor": "rules",
        "log_level": "debug",
    }
    settings |= {"llm_base_url": model_server.base_url, "llm_model": "scripted"}
    with Collector() as collector, pytest.MonkeyPatch.context() as patch, httpx2.Client(trust_env=False) as http:
        patch.setenv("OTEL_EXPORTER_OTLP_ENDPOINT", collector.url)
        patch.setenv("OTEL_BSP_SCHEDULE_DELAY", "100")
        with Up(tmp_path_factory.mktemp("watched"), **settings) as up:
            patch.undo()
            up.ready()
            model_server.will(Raw(REPLY, headers={"Content-Type": "application/json"}), 500)
            headers = {"Authorization": f"Bearer {up.key}", "traceparent": TRACEPARENT}
            for route, body, status in [
                ("chat", {"session_id": "s1", "message": "I live in Lisbon."}, 200),
                ("flush", {}, 200),
                ("context", {"message": "Where do I live?"}, 200),
                ("chat", {"session_id": "s1", "message": "Is Lisbon hilly?"}, 503),
            ]:
                url = f"http://127.0.0.1:{up.http_port}/api/v1/users/ada/{route}"
                assert http.post(url, json=body, headers=headers, timeout=300).status_code == status
            page = http.get(f"http://127.0.0.1:{port}/metrics", timeout=60).text
            families = list(text_string_to_metric_families(page))
            yield SimpleNamespace(up=up, port=port, families=families, collector=collector)


@contextmanager
def prometheus(folder, cache_dir, http):
    """conda-forge's package has no promtool, so the server itself judges the rules and the queries."""
    program = conda_forge.install(cache_dir, "prometheus", ["prometheus 2.*"]) / "bin/prometheus"
    config = {
        "global": {"evaluation_interval": "200ms"},
        "rule_files": [str(ALERTS)],
    }
    (folder / "config.yaml").write_text(yaml.safe_dump(config))
    address = f"127.0.0.1:{free_ports(1)[0]}"

    def ask(path, **query):
        assert server.poll() is None, "Prometheus has stopped"
        with suppress(httpx2.TransportError):
            if (reply := http.get(f"http://{address}/api/v1/{path}", params=query)).status_code != 503:
                return reply.json()
        return None

    command = [program, "--config.file=config.yaml", f"--web.listen-address={address}"]
    with subprocess.Popen(command, cwd=folder) as server:
        try:
            eventually(lambda: ask("rules"))
            yield ask
        finally:
            server.kill()


def test_one_page_has_the_metrics_of_the_extractors_process_too(watched):
    names = [family.name for family in watched.families]
    assert len(names) == len(set(names))
    assert total("tiermem_gate_verdicts_total", watched.families, outcome="keep", process="extractor") == 1
    assert total("tiermem_rpc_seconds_count", watched.families, method="ExtractNow", process="extractor") == 1
    assert total("tiermem_rpc_seconds_count", watched.families, method="Open") == 5  # and for the printed link


def test_rules_and_dashboard_name_only_metrics_and_labels_that_are_exported(watched):
    labels = {sample.name: set(sample.labels) for family in watched.families for sample in family.samples}
    for query in QUERIES:
        metrics = re.findall(r"tiermem_\w+", query)
        grouped = re.findall(r"\w+", " ".join(re.findall(r"by \((.*?)\)", query)))
        assert set(metrics) <= set(labels), query
        assert {*grouped, *re.findall(r'(\w+)[=!]+~?"', query)} <= labels[metrics[0]], query


def test_docs_list_just_the_metrics_that_are_exported(watched):
    exported = {each.name + "_total" * (each.type == "counter") for each in watched.families}
    documented = re.findall(r"`(tiermem_\w+)`", (ROOT / "docs/guides/operations.md").read_text())
    assert set(documented) == {name for name in exported if name.startswith("tiermem_")}


def test_prometheus_accepts_the_rules_and_every_query(tmp_path, cache_dir):
    with httpx2.Client(trust_env=False, timeout=60) as http, prometheus(tmp_path, cache_dir, http) as ask:
        for query in QUERIES:
            assert ask("query", query=query.replace("$__rate_interval", "1m"))["status"] == "success", query
        assert ask("query", query="sum(")["status"] == "error"
        eventually(
            lambda: [rule["health"] for rule in ask("rules")["data"]["groups"][0]["rules"]] == ["ok"] * len(RULES)
        )
        assert [alert["labels"]["alertname"] for alert in ask("alerts")["data"]["alerts"]] == ["TiermemBacklogUnknown"]


def test_trace_crosses_into_the_extractors_process_and_back(watched):
    def spans():
        return {span.name: (service, span) for service, span in watched.collector.spans(TRACE_ID)}

    chain = ["rest/Flush", "ExtractorService/ExtractNow", "job/extract", "WorkService/CommitExtraction"]
    eventually(lambda: set(chain) <= set(spans()))
    services, links = zip(*map(spans().get, chain), strict=True)
    assert services == ("tiermem", "extractor_svc", "extractor_svc", "tiermem")
    assert [span.parent_span_id for span in links[1:]] == [span.span_id for span in links[:-1]]
    roots = {span.name for _, span in watched.collector.spans() if not span.parent_span_id}
    assert "WorkService/ClaimJobs" not in roots


def test_failed_call_is_logged_with_its_trace_id_and_no_user_text(watched):
    lines = [json.loads(line) for line in watched.up.output.splitlines() if line.startswith("{")]
    (failure,) = [line for line in lines if line["event"] == "call failed"]
    assert (failure["method"], failure["trace_id"]) == ("Chat", TRACE_ID)
    assert "Lisbon" not in watched.up.output


def test_port_in_use_is_named_with_its_setting(watched):
    said = one_line(tiermem("serve", "recall", "--listen", "127.0.0.1:0", metrics_listen=f"127.0.0.1:{watched.port}"))
    assert f"Port {watched.port} is in use" in said
    assert "TIERMEM_METRICS_LISTEN" in said
