"""Writes and reads events."""

import uuid
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from typing import Any

from fact_svc.people.profiles import checked_identity, ensure_profiles
from fact_svc.store import idempotency, wire
from fact_svc.store.writer import Writer
from svc_kit.clock import time_field
from svc_kit.memory import chinese_names
from svc_kit.postgres.connections import Connection, Row
from svc_kit.postgres.matching import patterns_of
from svc_kit.postgres.paging import Page
from tiermem.errors import NotFound
from tiermem.v1 import people_service_pb2 as api
from tiermem.v1.memory_pb2 import Event

_DEFAULTS = {"importance": 0.5, "metadata": {}, "scene_hash": "", "extracted": False, "session_id": None}
_LOGGED_FIELDS = (
    *("occurred_at", "event_type", "description", "participant_ids", "importance", "scene_hash", "scope", "metadata"),
)
_EARLIEST, _LATEST = datetime(1000, 1, 1, tzinfo=UTC), datetime(9999, 1, 1, tzinfo=UTC)


async def find_event(db: Connection, event_id: str) -> Row:
    if row := await db.row("get_event", id=event_id):
        return row
    raise NotFound("This user has no event with that id. It may have been forgotten.", field="id")


async def save_event(
    writer: Writer, fields: Mapping[str, Any], cause: int | None = None, old: Row | None = None
) -> Row:
    """In place of an `old` one it keeps the id, and gets a new `seq`, since the text under a `seq` never changes."""
    await ensure_profiles(writer, dict.fromkeys(fields["participant_ids"], cause))
    new = _DEFAULTS | {"seq": writer.next(), "id": old["id"] if old else str(uuid.uuid4())} | dict(fields)
    if old:
        await writer.delete_rows("event", [old["seq"]])
        await writer.db.run("follow_item", old_seq=old["seq"], new_seq=new["seq"])
    await writer.db.run("add_event", **new)
    writer.log_fields("event", str(new["id"]), old, {name: new[name] for name in _LOGGED_FIELDS}, cause)
    return new


async def replace_participant(writer: Writer, identity: str, *heirs: str) -> None:
    for event in await writer.db.rows("events_with", identity=identity):
        listed = [new for each in event["participant_ids"] for new in (heirs if each == identity else [each])]
        fields = {"participant_ids": list(dict.fromkeys(listed))}
        writer.log_fields("event", event["id"], event, fields)
        await writer.db.run("set_participants", seq=event["seq"], version=writer.next(), **fields)


async def create_event(writer: Writer, request: api.CreateEventRequest) -> Event:
    writer.need_long_term()
    if earlier := await idempotency.earlier_reply(writer.db, "CreateEvent", request.request_id):
        return wire.event(await find_event(writer.db, earlier.decode()))
    participants = (checked_identity(each, f"participant_ids[{at}]") for at, each in enumerate(request.participant_ids))
    fields = {
        "occurred_at": time_field(request, "occurred_at") or writer.now,
        "event_type": writer.redact(request.event_type.strip()),
        "description": writer.redact(request.description),
        "participant_ids": list(dict.fromkeys(participants)),
        "scene_hash": request.scene_hash,
        "scope": request.scope,
        "metadata": wire.redacted_object(request.metadata, writer.redact),
    }
    if request.HasField("importance"):
        fields["importance"] = request.importance
    writer.set_circumstances(request.change)
    row = await save_event(writer, fields)
    await idempotency.keep_reply(writer.db, "CreateEvent", request.request_id, writer.now, row["id"].encode())
    return wire.event(row)


async def list_events(db: Connection, request: api.ListEventsRequest, now: datetime) -> api.ListEventsResponse:
    start, end = time_field(request, "start") or _EARLIEST, time_field(request, "end") or _LATEST
    if request.HasField("last_hours"):
        start, end = max(start, now - timedelta(hours=request.last_hours)), min(end, now)
    page = Page.asked(request, "")
    before_time, before_id = min(page.time_and_id(end), (end, ""))
    rows = await db.rows(
        "list_events",
        start=start,
        before_time=before_time,
        before_id=before_id,
        participant=request.participant,
        event_type=request.event_type,
        patterns=patterns_of(request.query),
        types=chinese_names.EVENT_TYPES,
        scopes=chinese_names.SCOPES,
        limit=page.limit,
    )
    events = [wire.event(row) for row in rows]
    count, token = page.cut(rows, events, lambda row: Page.position(row["occurred_at"], row["id"]))
    return api.ListEventsResponse(events=events[:count], next_page_token=token)
