"""Takes the secrets out of records, in place. Ids and identities stay, as they do in any write."""

import re
from collections.abc import Iterable
from typing import Any

from google.protobuf import json_format
from google.protobuf.message import Message
from google.protobuf.struct_pb2 import Struct

from fact_svc.facts.editing import redacted_value
from fact_svc.store.wire import redacted_object
from language.redaction import redact, redact_json
from tiermem.v1.export_pb2 import ExportedStatement
from tiermem.v1.memory_pb2 import Change, ChangeEntry
from tiermem.v1.memory_service_pb2 import ExportResponse

_OWN_ACTOR = re.compile(r"(token:[0-9a-f]{12} )?key:[0-9a-f]{16}")  # ids, though "key:" makes one look like a secret


def redact_records(records: Iterable[ExportResponse]) -> None:
    asked: dict[str, str] = {}
    for record in records:
        match record.WhichOneof("record"):
            case "episode":
                message, session_id = record.episode.message, record.episode.session_id
                asked[session_id] = message.content = redact(message.content, asked=asked.get(session_id, ""))
                _redact(message, "name", "metadata")
            case "profile":
                profile = record.profile.profile
                _redact(profile, "name", "bio", "preferences")
                profile.aliases[:] = [*map(redact, profile.aliases)]
            case "relationship":
                _redact(record.relationship.relationship, "relation_type", "note")
            case "event":
                _redact(record.event.event, "event_type", "description", "metadata")
            case "statement":
                _redact_statement(record.statement)
            case "change":
                _redact_entry(record.change.entry)
        for source in (*record.profile.sources, *record.relationship.sources, *record.event.sources):
            _redact(source, "excerpt")


def _redact(message: Message, *names: str) -> None:
    for name in names:
        value = getattr(message, name)
        if isinstance(value, Struct) and value.fields:
            value.CopyFrom(json_format.ParseDict(redacted_object(value), Struct()))
        elif value:
            setattr(message, name, redact(value))


def _redact_statement(statement: ExportedStatement) -> None:
    _redact(statement, "topic", "excerpt", "metadata")
    statement.value = redacted_value(statement.predicate, statement.value)
    statement.successor = redacted_value(statement.predicate, statement.successor)
    if statement.fact.value:
        statement.fact.value = redacted_value(statement.predicate, statement.fact.value)


def _redact_entry(entry: ChangeEntry) -> None:
    strangers = [name for name in ("actor", "original_actor") if not _OWN_ACTOR.fullmatch(getattr(entry, name))]
    _redact(entry, *Change.DESCRIPTOR.fields_by_name, "field_name", *strangers)
    for value in (entry.old_value, entry.new_value):
        if value.WhichOneof("kind"):
            json_format.ParseDict(_redacted_field(entry.field_name, json_format.MessageToDict(value)), value)


def _redacted_field(name: str, value: Any) -> Any:
    if name != "create" or not isinstance(value, dict):
        return value if name.endswith(("_id", "_hash")) and isinstance(value, str) else redact_json(value)
    fields = {redact(key): _redacted_field(key, item) for key, item in value.items()}
    if isinstance(fields.get("predicate"), str) and isinstance(fields.get("value"), str):
        fields["value"] = redacted_value(fields["predicate"], fields["value"])
    return fields
