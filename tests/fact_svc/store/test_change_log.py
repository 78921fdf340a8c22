"""No write path skips the log: replaying it gives the current state."""

from datetime import datetime

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from gateway.fronts.rest.encoding import from_message
from tests.fact_svc.histories import STEPS, Run

COMPARED = {
    "profile": ("name", "bio", "avatar_hash", "preferences", "aliases"),
    "relationship": ("from_identity", "to_identity", "relation_type", "strength", "note", "scope"),
    "event": ("occurred_at", "event_type", "description", "participant_ids", "importance", "metadata"),
    "fact": (
        "subject",
        "predicate",
        "value",
        "status",
        "type",
        "topic",
        "pinned",
        "verified",
        "valid_from",
        "valid_to",
    ),
}


def plain(name, value):
    """A time on a whole millisecond has six decimals in the log, and three in a reply."""
    return datetime.fromisoformat(value) if value and name in ("occurred_at", "valid_from", "valid_to") else value


def replayed(changes):
    state = {}
    for change in changes:
        key, field = (change["entity_type"], change["entity_id"]), change["field_name"]
        if field == "create":
            state[key] = change["new_value"] or {}
        elif field in ("forget", "merge"):
            state.pop(key, None)
        elif not (field == "value" and change["replaced_id"]):  # a conflict record changes neither fact
            state.setdefault(key, {})[field] = change["new_value"]
    return {key: {name: plain(name, fields.get(name)) for name in COMPARED[key[0]]} for key, fields in state.items()}


def current(records):
    return {
        (kind, fields.get("id") or fields["identity"]): {name: plain(name, fields[name]) for name in COMPARED[kind]}
        for record in records
        for kind, exported in record.items()
        if kind in COMPARED and (fields := exported.get(kind, exported))
    }


def test_replaying_the_log_gives_the_current_state(rig):
    @settings(max_examples=60, phases=[Phase.generate])
    @given(st.lists(STEPS, min_size=8, max_size=20))
    def check(steps):
        run = Run(rig)
        for kind, fields in steps:
            run.take(kind, fields)
        records = [from_message(line) for line in rig.export(run.caller)]
        assert replayed(record["change"]["entry"] for record in records if "change" in record) == current(records)

    check()
