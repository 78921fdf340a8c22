"""Takes the secrets out of records, in place. Ids and identities stay, as they do in any write."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from google.protobuf import json_format
from google.protobuf.message import Message
from google.protobuf.struct_pb2 import Struct

from fact_svc.facts.editing import redacted_value
from fact_svc.store.wire import redacted_object
from language.redaction import Redactor, redact_json, redacted_id
from language.redaction.conversation import Marks, Turn, redact_conversation
from tiermem.v1.export_pb2 import ExportedStatement
from tiermem.v1.memory_pb2 import ROLE_USER, Change, ChangeEntry
from tiermem.v1.memory_service_pb2 import ExportResponse

_OWN_ACTOR = re.compile(r"(token:[0-9a-f]{12} )?key:[0-9a-f]{16}")  # ids, though "key:" makes one look like a secret


def redact_records(records: Iterable[ExportResponse], redact: Redactor) -> None:
    sessions = defaultdict(list)
    for record in records:
        match record.WhichOneof("record"):
            case "episode":
                sessions[record.episode.session_id].append(record.episode.message)
                _redact(redact, record.episode.message, "name", "metadata")
            case "profile":
                profile = record.profile.profile
                _redact(redact, profile, "name", "bio", "preferences")
                profile.aliases[:] = [*map(redact, profile.aliases)]
            case "relationship":
                _redact(redact, record.relationship.relationship, "relation_type", "note")
            case "event":
                _redact(redact, record.event.event, "event_type", "description", "metadata")
            case "statement":
                _redact_statement(redact, record.statement)
            case "change":
                _redact_entry(redact, record.change.entry)
        for source in (*record.profile.sources, *record.relationship.sources, *record.event.sources):
            _redact(redact, source, "excerpt")
    for messages in sessions.values():
        turns = [Turn(each.content, each.role == ROLE_USER) for each in messages]
        for message, content in zip(messages, redact_conversation([], turns, Marks(str.encode), redact), strict=True):
            message.content = content


def _redact(redact: Redactor, message: Message, *names: str) -> None:
    for name in names:
        value = getattr(message, name)
        if isinstance(value, Struct) and value.fields:
            value.CopyFrom(json_format.ParseDict(redacted_object(value, redact), Struct()))
        elif value:
            setattr(message, name, redact(value))


def _redact_statement(redact: Redactor, statement: ExportedStatement) -> None:
    _redact(redact, statement, "topic", "excerpt", "metadata")
    statement.source_id = redacted_id(statement.source_id)
    statement.value = redacted_value(statement.predicate, statement.value, redact)
    statement.successor = redacted_value(statement.predicate, statement.successor, redact)
    if statement.fact.value:
        statement.fact.value = redacted_value(statement.predicate, statement.fact.value, redact)


def _redact_entry(redact: Redactor, entry: ChangeEntry) -> None:
    strangers = [name for name in ("actor", "original_actor") if not _OWN_ACTOR.fullmatch(getattr(entry, name))]
    _redact(redact, entry, *Change.DESCRIPTOR.fields_by_name, "field_name", *strangers)
    for value in (entry.old_value, entry.new_value):
        if value.WhichOneof("kind"):
            json_format.ParseDict(_redacted_field(redact, entry.field_name, json_format.MessageToDict(value)), value)


def _redacted_field(redact: Redactor, name: str, value: Any) -> Any:
    if name != "create" or not isinstance(value, dict):
        return (
            redacted_id(value)
            if name.endswith(("_id", "_hash")) and isinstance(value, str)
            else redact_json(value, redact)
        )
    fields = {redact(key): _redacted_field(redact, key, item) for key, item in value.items()}
    if isinstance(fields.get("predicate"), str) and isinstance(fields.get("value"), str):
        fields["value"] = redacted_value(fields["predicate"], fields["value"], redact)
    return fields
