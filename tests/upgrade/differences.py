"""The only ways, new fields apart, in which today's reads may differ from a release's. Each edits the release's."""

_WRONGLY_ENDED = ("vegetarian", "Keep your answers short", "nurse")


def values_that_add_up_hold_again(reads):
    """Migration 0002: a diet, reply style or job no longer ends at one that adds to it. The log says so."""
    export = reads["acme /users/diets/export"]
    for fact in reads["acme /users/diets/facts?include_expired=true"] + _records(export, "fact"):
        if fact["value"] in _WRONGLY_ENDED:
            fact.update(status="active", valid_to=None)
    for statement in _records(export, "statement"):
        if statement["value"] in _WRONGLY_ENDED:
            statement["fact"]["ended"] = False
            for field, value in {"status": "active", "valid_to": None}.items():
                entry = {"entity_id": statement["fact"]["id"], "field_name": field, "new_value": value}
                _append(export, "change", {"entry": entry | {"trigger_method": "upgrade"}})


def replacement_by_an_app_is_spelled_out(reads):
    """Migration 0002: the app meant to replace the value, which now takes a statement of its own."""
    _append(reads["acme /users/diets/export"], "statement", {"kind": "replace", "value": "halal", "successor": "keto"})


def session_is_dated_by_when_its_messages_were_said(reads):
    """Migration 0003: it was dated by when they were stored."""
    reads["acme /users/ada/sessions"][1].update(created_at="2024-03-01T09:00:00Z", updated_at="2024-03-01T09:00:00Z")
    reads["acme /users/kim/sessions"][0].update(created_at="2024-05-01T09:00:00Z")


def learned_relationship_is_dated_by_when_it_was_said(reads):
    """Migration 0004: it was dated by when it was extracted."""
    exported = _records(reads["acme /users/kim/export"], "relationship")[0]["relationship"]
    for sister in (reads["acme /users/kim/relationships"][0], exported):
        sister["created_at"] = "2024-05-01T09:00:00Z"


SINCE = {
    "cf6d99c": (
        values_that_add_up_hold_again,
        replacement_by_an_app_is_spelled_out,
        session_is_dated_by_when_its_messages_were_said,
        learned_relationship_is_dated_by_when_it_was_said,
    ),
}


def _records(export, kind):
    return [record[kind] for record in export if kind in record]


def _append(export, kind, fields):
    last = max(place for place, record in enumerate(export) if kind in record)
    export.insert(last + 1, {kind: fields})
