"""Stores messages, redacted, and schedules their extraction."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from fact_svc.messages.fingerprints import Fingerprints
from fact_svc.store import wire
from fact_svc.store.writer import Writer
from language.redaction import Redactor
from language.redaction.conversation import NEIGHBOURS, Marks, Turn, redact_conversation
from svc_kit.clock import time_field
from svc_kit.memory.policy import may_learn, requires_approval
from svc_kit.postgres.connections import Row
from tiermem.errors import AlreadyExists
from tiermem.internal.v1.fact_pb2 import StoreMessagesRequest, StoreMessagesResponse
from tiermem.v1.memory_pb2 import ROLE_USER, Message

_ONE_REPLY = timedelta(minutes=1)
_INLINE_BYTES = 20_000  # redacting more than this would hold up other calls
_LIVE_TURNS = 10
"""A call with more of the user's messages than this is an import, and gets no quick pass."""


@dataclass(frozen=True)
class Schedule:
    idle: timedelta
    every_turns: int


async def store_messages(
    writer: Writer, request: StoreMessagesRequest, fingerprints: Fingerprints, schedule: Schedule
) -> StoreMessagesResponse:
    if not (writer.long_term and may_learn(writer.policy, request.scope)):  # it may have changed since the call began
        return StoreMessagesResponse()
    db = writer.db.bind(session_id=request.session_id)
    known = {row["message_id"]: row for row in await db.rows("get_messages", ids=[m.id for m in request.messages])}
    earlier = (await db.rows("last_messages", limit=NEIGHBOURS))[::-1]
    previous = earlier[-1] if earlier else None
    used_is_gone = bool(request.used_seqs) and await db.value("any_gone", seqs=list(request.used_seqs))
    marks = Marks(fingerprints.of_secret, previous["secret_marks"] if previous else ())
    work = partial(_redacted, request, earlier, marks, writer.redact)
    size = request.ByteSize() + sum(len(row["content"]) for row in earlier)
    contents, redacted = await asyncio.to_thread(work) if size > _INLINE_BYTES else work()
    for row, content in zip(earlier, contents, strict=False):
        if content != row["content"]:  # a later message has shown it to hold a secret
            await db.run("edit_message", seq=row["seq"], content=content, version=writer.next())
            writer.enqueue("purge")

    response, rows, session_seq = StoreMessagesResponse(), [], 0
    for message, text in zip(request.messages, redacted, strict=True):
        if stored := known.get(message.id):
            if not stored["forgotten_at"] and not _is_repeat(stored, message, text["content"], fingerprints):
                raise AlreadyExists(
                    "A message's id is already used in this session, for other content. Give it a new id.", field="id"
                )
        else:
            session_seq = session_seq or writer.next()
            row = (
                _new_row(writer, request, message, previous) | text | {"content_hash": fingerprints.of(message.content)}
            )
            if row["role"] != "user" and (used_is_gone or _follows_forgotten(previous, writer.now)):
                row |= {"name": "", "content": "", "content_hash": b"", "metadata": {}, "forgotten_at": writer.now}
            rows.append(row)
            stored = previous = known[message.id] = row
        if stored["forgotten_at"] or stored["revision"]:
            response.forgotten_ids.append(message.id)
    if rows:
        _queue_quick_pass(writer, rows)
        await db.run_each("add_message", rows)
        await _schedule(writer, request.session_id, session_seq, rows, schedule)
        if marks.marks:
            await db.run("keep_secret_marks", marks=marks.marks)
    return response


def _redacted(
    request: StoreMessagesRequest, earlier: Sequence[Row], marks: Marks, redact: Redactor
) -> tuple[list[str], list[dict[str, Any]]]:
    """The contents of the earlier messages, and the fields of the new ones."""
    before = [Turn(row["content"], row["role"] == "user") for row in earlier]
    new = [Turn(message.content, message.role == ROLE_USER) for message in request.messages]
    contents = redact_conversation(before, new, marks, redact)
    return contents[: len(earlier)], [
        {"content": content, "name": redact(message.name), "metadata": wire.redacted_object(message.metadata, redact)}
        for message, content in zip(request.messages, contents[len(earlier) :], strict=True)
    ]


def _is_repeat(stored: Row, message: Message, redacted: str, fingerprints: Fingerprints) -> bool:
    if wire.ROLES[stored["role"]] != message.role:
        return False
    if stored["revision"]:  # nothing is kept of what it first said
        return True
    if fingerprints.can_check(stored["content_hash"]):
        return bool(stored["content_hash"] == fingerprints.of(message.content))
    return bool(stored["content"] == redacted)


def _follows_forgotten(previous: Row | None, now: datetime) -> bool:
    """A reply may come in several messages, but one that comes much later starts something new."""
    if previous is None or previous["forgotten_at"] is None:
        return False
    return bool(previous["role"] == "user" or now - previous["forgotten_at"] < _ONE_REPLY)


def _new_row(writer: Writer, request: StoreMessagesRequest, message: Message, previous: Row | None) -> dict[str, Any]:
    role = wire.ROLE_WORDS[message.role]
    answered = previous and (previous["seq"] if previous["role"] == "user" else previous["reply_to"])
    return {
        "seq": writer.next(),
        "message_id": message.id,
        "role": role,
        "scope": request.scope,
        "time_zone": wire.time_zone_of(message, request.time_zone) or writer.policy.time_zone,
        "said_at": time_field(message, "created_at") or writer.now,
        "reply_to": answered if role != "user" else None,
        "used_seqs": list(request.used_seqs) if role != "user" else [],
        "forgotten_at": None,
        "quick_pass": "",
        "revision": 0,
    }


def _queue_quick_pass(writer: Writer, rows: list[dict[str, Any]]) -> None:
    turns = [row for row in rows if row["role"] == "user"]
    if 0 < len(turns) <= _LIVE_TURNS and not requires_approval(writer.policy):
        for row in turns:
            row["quick_pass"] = "due"
        writer.enqueue("quick_extract")


async def _schedule(writer: Writer, session_id: str, seq: int, rows: list[dict[str, Any]], schedule: Schedule) -> None:
    first_said_at = min(row["said_at"] for row in rows)
    extract_at = await writer.db.value(
        "touch_session",
        session_id=session_id,
        seq=seq,
        first_said_at=first_said_at,
        turns=sum(row["role"] == "user" for row in rows),
        every_turns=1 if requires_approval(writer.policy) else schedule.every_turns,
        idle_at=writer.now + schedule.idle,
    )
    writer.enqueue("extract", extract_at)
    schedule_retention(writer, first_said_at)


def schedule_retention(writer: Writer, oldest: datetime) -> None:
    if days := writer.policy.episode_retention_days:
        writer.enqueue("sweep", min(oldest, writer.now) + timedelta(days=days))
