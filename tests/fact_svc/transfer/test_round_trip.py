"""Whatever a user's history, importing their export gives the same export, however it is cut into calls."""

import json

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from gateway.fronts.rest.encoding import from_message
from tests.fact_svc.histories import STEPS, Run
from tiermem.internal.v1.fact_pb2 import Call

UNDER_ONE_POLICY = STEPS.filter(lambda step: step[0] != "activation")


def bring(rig, caller, records, size):
    """How many were stored, and why any were skipped."""
    records, stored, reasons = records[1:], 0, []
    for start in range(0, len(records), size):
        reply = rig.call(
            "ImportRecords", Call(caller=caller, import_records={"records": records[start : start + size]})
        )
        stored += len(reply.imported)
        reasons += [each.reason for each in reply.skipped]
    return stored, reasons


def comparable(records):
    """Without what an import is meant to change: who wrote the log, the audit list, and the start of decay."""
    lines = []
    for line in map(from_message, records[1:]):
        if entry := line.get("change", {}).get("entry"):
            entry["actor"] = entry.pop("original_actor") or entry["actor"]
        line.get("episode", {}).pop("time_zone", None)  # the rig gives none, where the gateway would
        line.get("fact", {}).pop("confidence", None)
        if "audit" not in line:
            lines.append(json.dumps(line, sort_keys=True))
    return sorted(lines)


def played(rig, steps, run=None):
    run = run or Run(rig)
    for kind, fields in steps:
        run.take(kind, fields)
    return run


def test_a_round_trip_loses_nothing_and_a_second_adds_nothing(rig):
    @settings(max_examples=12, phases=[Phase.generate])
    @given(st.lists(UNDER_ONE_POLICY, min_size=8, max_size=20), st.sampled_from([3, 500]))
    def check(steps, size):
        records, copy = rig.export(played(rig, steps).caller), rig.new_caller()
        assert bring(rig, copy, records, size)[1] == []
        assert comparable(rig.export(copy)) == comparable(records)
        assert bring(rig, copy, records, 500) == (0, [])

    check()


def test_an_old_export_changes_nothing_in_its_own_user(rig):
    @settings(max_examples=12, phases=[Phase.generate])
    @given(st.lists(STEPS, min_size=8, max_size=12), st.lists(STEPS, min_size=4, max_size=8))
    def check(steps, later_steps):
        run = played(rig, steps)
        old = rig.export(run.caller)
        current = rig.export(played(rig, later_steps, run).caller)
        bring(rig, run.caller, old, 500)
        assert comparable(rig.export(run.caller)) == comparable(current)

    check()


def test_a_merge_keeps_the_users_own_messages_and_a_second_adds_nothing(rig):
    @settings(max_examples=12, phases=[Phase.generate])
    @given(
        st.lists(STEPS, min_size=8, max_size=12), st.lists(STEPS, min_size=8, max_size=12), st.sampled_from([3, 500])
    )
    def check(theirs, ours, size):
        records, run = rig.export(played(rig, theirs).caller), played(rig, ours)
        own = [record for record in rig.export(run.caller) if record.HasField("episode")]
        bring(rig, run.caller, records, size)
        merged = rig.export(run.caller)
        assert [record for record in own if record not in merged] == []
        bring(rig, run.caller, records, 500)
        assert comparable(rig.export(run.caller)) == comparable(merged)

    check()
