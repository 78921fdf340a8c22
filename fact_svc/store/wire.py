"""Rows as protobuf messages, and JSON objects as columns."""

from typing import Any

from google.protobuf import json_format
from google.protobuf.struct_pb2 import Struct, Value

from language.dates import zone_named
from language.events import days_of
from language.redaction import Redactor, redact_json
from svc_kit.clock import to_timestamp
from svc_kit.postgres.connections import Row
from tiermem.v1 import memory_pb2 as pb

ROLES = {"user": pb.ROLE_USER, "assistant": pb.ROLE_ASSISTANT, "tool": pb.ROLE_TOOL}
ROLE_WORDS = {number: word for word, number in ROLES.items()}


def redacted_object(struct: Struct, redact: Redactor) -> dict[str, Any]:
    return dict(redact_json(json_format.MessageToDict(struct), redact)) if struct.fields else {}


def entity_name(number: pb.EntityType.ValueType) -> str:
    return pb.EntityType.Name(number).removeprefix("ENTITY_TYPE_").lower() if number else ""


def source_number(word: str) -> pb.SourceType.ValueType:
    return pb.SourceType.Value(f"SOURCE_TYPE_{word.upper() or 'UNSPECIFIED'}")


def source_name(number: pb.SourceType.ValueType) -> str:
    return pb.SourceType.Name(number).removeprefix("SOURCE_TYPE_").lower() if number else ""


def message(row: Row) -> pb.Message:
    return pb.Message(
        id=row["message_id"],
        role=ROLES[row["role"]],
        name=row["name"],
        content=row["content"],
        created_at=to_timestamp(row["said_at"]),
        metadata=row["metadata"],
    )


def profile(row: Row) -> pb.Profile:
    kept = ("identity", "name", "bio", "avatar_hash", "preferences", "aliases")
    return pb.Profile(**{name: row[name] for name in kept}, **_times(row))


def relationship(row: Row) -> pb.Relationship:
    kept = ("id", "from_identity", "to_identity", "relation_type", "strength", "note", "scope")
    return pb.Relationship(**{name: row[name] for name in kept}, **_times(row))


def _times(row: Row) -> dict[str, Any]:
    return {name: to_timestamp(row[name]) for name in ("created_at", "updated_at")}


def event(row: Row) -> pb.Event:
    is_dated_by_words = row["extracted"] and row["event_type"] in ("happening", "plan")
    days = days_of(row["description"], row["occurred_at"].date()) if is_dated_by_words else None
    return pb.Event(
        id=row["id"],
        occurred_at=to_timestamp(row["occurred_at"]),
        participant_ids=row["participant_ids"],
        event_type=row["event_type"],
        description=row["description"],
        importance=row["importance"],
        scene_hash=row["scene_hash"],
        scope=row["scope"],
        metadata=row["metadata"],
        first_day=str(days.first) if days else "",
        last_day=str(days.last) if days else "",
    )


def change(row: Row) -> pb.ChangeEntry:
    entry = pb.ChangeEntry(
        entity_type=pb.EntityType.Value(f"ENTITY_TYPE_{row['entity_type'].upper()}"),
        entity_id=row["entity_id"],
        field_name=row["field_name"],
        old_value=json_format.ParseDict(row["old_value"], Value()),
        new_value=json_format.ParseDict(row["new_value"], Value()),
        changed_at=to_timestamp(row["changed_at"]),
        actor=row["actor"],
        session_id=row["session_id"],
        message_id=row["message_id"],
        trigger_dialogue=row["excerpt"],
        replaced_id=row["replaced_id"],
        original_actor=row["original_actor"],
    )
    json_format.ParseDict(row["circumstances"], entry)
    if row["said_at"] and entry.trigger_method == "extraction":  # read from the message, and so forgotten with it
        entry.who = row["name"] or entry.who
        entry.time_desc = row["said_at"].astimezone(zone_named(row["time_zone"])).isoformat(timespec="seconds")
        entry.scene_context = f"session {row['session_id']}" + (f", scope {row['scope']}" if row["scope"] else "")
    return entry


def time_zone_of(message: pb.Message, named: str) -> str:
    return named or (message.utc_offset and f"UTC{message.utc_offset}")
