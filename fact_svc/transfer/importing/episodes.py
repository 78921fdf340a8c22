"""Imports messages, and what each reply answered and used. They never join a session's recent turns."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from google.protobuf.json_format import MessageToDict

from fact_svc.messages.storing import Schedule, schedule_retention
from fact_svc.store import wire
from fact_svc.store.writer import Writer
from fact_svc.transfer.importing.batch import Batch, NotNew, require
from fact_svc.transfer.importing.forget_requests import WHY_SKIPPED
from language.redaction.conversation import Marks, Turn, redact_conversation
from svc_kit.clock import time_field
from svc_kit.memory.policy import may_learn
from svc_kit.memory.vocabulary import IMPORTED_MEMORIES
from tiermem.errors import InvalidArgument
from tiermem.v1.export_pb2 import ExportedMessage, ExportedUse, MessageLink
from tiermem.v1.memory_pb2 import ROLE_TOOL, ROLE_USER


async def import_episodes(
    batch: Batch, episodes: Mapping[int, ExportedMessage], forget_requests: Collection[int], schedule: Schedule
) -> None:
    writer = batch.writer
    places = [MessageLink(session_id=each.session_id, message_id=each.message.id) for each in episodes.values()]
    await batch.look_up_messages([*places, *(each.answers for each in episodes.values())])
    sessions: dict[str, list[dict[str, Any]]] = defaultdict(list)
    rows = []
    for index, episode in episodes.items():
        with batch.taking(index):
            if not sessions[episode.session_id]:
                await _redact_as_answer(writer, episode)
            episode.forgotten |= index in forget_requests
            _check(batch, episode)
            rows.append(row := _row(batch, episode, schedule))
            batch.messages[episode.session_id, episode.message.id] = row
            if not row["forgotten_at"]:
                sessions[episode.session_id].append(row)
            elif index in forget_requests:
                raise InvalidArgument(WHY_SKIPPED)  # its tombstone stays, and takes the reply with it
            elif not episode.forgotten:
                raise NotNew
    await writer.db.run_each("import_message", rows)
    await writer.db.run_each("import_session", [_session(writer, kept) for kept in sessions.values() if kept])


async def _redact_as_answer(writer: Writer, episode: ExportedMessage) -> None:
    """The question that makes a secret of it may have come in an earlier call."""
    rows = await writer.db.rows("last_messages", session_id=episode.session_id, limit=2)
    earlier = [Turn(row["content"], row["role"] == "user") for row in reversed(rows)]
    new = Turn(episode.message.content, episode.message.role == ROLE_USER)
    episode.message.content = redact_conversation(earlier, [new], Marks(str.encode), writer.redact)[-1]


def _check(batch: Batch, episode: ExportedMessage) -> None:
    message = episode.message
    require(id=message.id)
    if message.role not in wire.ROLE_WORDS:
        raise InvalidArgument.of("role", "is not user, assistant or tool, and only those are stored.")
    if message.role == ROLE_TOOL and not episode.forgotten and not batch.writer.policy.store_tool_results:
        raise InvalidArgument("It is a tool's result. Set the tenant's store_tool_results, and import again.")
    if not episode.forgotten:
        require(content=message.content)
    if stored := batch.messages.get((episode.session_id, message.id)):
        is_same = (wire.ROLES[stored["role"]], stored["content"]) == (message.role, message.content)
        is_same = is_same or stored["said_at"] == time_field(message, "created_at")  # it may be redacted otherwise
        if is_same or stored["forgotten_at"] or stored.get("revision") or episode.forgotten:
            raise NotNew
        raise InvalidArgument("Its id is already used in this session, for another message.")
    if not (episode.forgotten or may_learn(batch.writer.policy, episode.scope)):
        raise InvalidArgument("Its scope is not one of the tenant's learning_scopes.")


def _row(batch: Batch, episode: ExportedMessage, schedule: Schedule) -> dict[str, Any]:
    writer, message = batch.writer, episode.message
    said_at, stored_at = time_field(message, "created_at") or writer.now, time_field(episode, "stored_at")
    answered = batch.message_at(episode.answers)
    is_gone = episode.forgotten or batch.was_forgotten(episode.answers)
    # The people and facts of an export follow its messages, and should be here before more are learned.
    extract_at = writer.now + schedule.idle if stored_at else writer.now
    is_read = stored_at or episode.session_id == IMPORTED_MEMORIES
    return {
        "session_seq": writer.next(),
        "seq": writer.next(),
        "session_id": episode.session_id,
        "message_id": message.id,
        "role": wire.ROLE_WORDS[message.role],
        "name": "" if is_gone else message.name,
        "content": "" if is_gone else message.content,
        "metadata": {} if is_gone else MessageToDict(message.metadata),
        "scope": episode.scope,
        "time_zone": wire.time_zone_of(message, episode.time_zone) or ("" if is_gone else writer.policy.time_zone),
        "said_at": said_at,
        "stored_at": min(stored_at or said_at, writer.now),
        "reply_to": answered["seq"] if answered else None,
        "forgotten_at": writer.now if is_gone else None,
        "extract_at": None if episode.extracted else extract_at,
        # What rests on a message that still waits is provisional: the quick pass found it, or it is a memory's note.
        "quick_pass": "read" if is_read and not episode.extracted else "",
    }


def _session(writer: Writer, rows: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    waiting = next((row for row in rows if row["extract_at"]), None)
    if waiting:
        writer.enqueue("extract", waiting["extract_at"])
    schedule_retention(writer, min(row["said_at"] for row in rows))
    return {
        "session_id": rows[0]["session_id"],
        "seq": rows[0]["session_seq"],
        "created_at": min(row["said_at"] for row in rows),
        "updated_at": max(row["stored_at"] for row in rows),
        "extracted_seq": waiting["seq"] - 1 if waiting else rows[-1]["seq"],
        "extract_at": waiting["extract_at"] if waiting else None,
    }


async def import_uses(batch: Batch, uses: Mapping[int, ExportedUse]) -> None:
    await batch.look_up(each for use in uses.values() for each in use.ids)
    await batch.look_up_messages(link for use in uses.values() for link in (use.reply, *use.messages))
    for index, use in uses.items():
        with batch.taking(index):
            seqs = [row["seq"] for row in map(batch.message_at, use.messages) if row]
            seqs += filter(None, (batch.held[each]["item_seq"] for each in use.ids if each in batch.held))
            if not await batch.writer.db.value("add_used_seqs", seq=batch.basis(use.reply), seqs=seqs):
                raise NotNew
