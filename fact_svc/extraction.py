"""Hands waiting messages to the extractor, and records what it found in them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import takewhile

from fact_svc.derivation import Slot, Statement
from fact_svc.facts import present
from fact_svc.feed import episode_item, fact_state, within_bytes
from fact_svc.people.events import save_event
from fact_svc.people.recognising import Recogniser
from fact_svc.slots import new_statement, record
from fact_svc.stored_fact import StoredFact
from fact_svc.writing import Writer, read_policy
from svc_kit.policy import asks_first, may_learn, retained_from, type_word
from svc_kit.postgres import Connection, Row
from svc_kit.redaction import redact
from svc_kit.vocabulary import ME
from tiermem.errors import PermissionDenied
from tiermem.internal.v1 import work_pb2 as work

_BATCH_BYTES = 128 * 1024
_EARLIER_MESSAGES = 6
_KNOWN_FACTS = 200

_Found = work.Introduction | work.Finding | work.Happening


async def read_waiting(
    db: Connection, request: work.ReadWaitingRequest, now: datetime, idle_after: timedelta
) -> work.ReadWaitingResponse:
    session = await db.row("waiting_session", eager=request.eager)
    if session is None:
        return work.ReadWaitingResponse()
    db = db.bind(session_id=session["session_id"], extracted_seq=session["extracted_seq"])
    waiting = await db.rows("waiting_messages", limit=request.limit + 1)
    if not waiting:
        return work.ReadWaitingResponse()
    scope = waiting[0]["scope"]  # a batch stays within one, so that nothing learned crosses the fence
    batch = within_bytes(list(takewhile(lambda row: row["scope"] == scope, waiting[: request.limit])), _BATCH_BYTES)
    earlier = await db.rows("earlier_messages", scope=scope, limit=_EARLIER_MESSAGES)
    known = await db.rows("known_facts", scope=scope, limit=_KNOWN_FACTS)
    return work.ReadWaitingResponse(
        messages=map(episode_item, batch),
        earlier=map(episode_item, reversed(list(takewhile(lambda row: not row["forgotten_at"], earlier)))),
        known=[fact_state(StoredFact.of(row)) for row in known],
        policy=read_policy(await db.value("owner_policy")),
        idle=len(batch) == len(waiting) and session["updated_at"] + idle_after <= now,
        summary=await db.value("session_summary", scope=scope),
    )


async def commit_extraction(writer: Writer, request: work.CommitExtractionRequest) -> work.CommitExtractionResponse:
    """It trusts the worker with nothing. What may not be learned, or has been forgotten meanwhile, is dropped."""
    db, policy = writer.db.bind(session_id=request.session_id), writer.policy
    found: list[_Found] = [*request.introductions, *request.findings, *request.happenings]
    read = {request.through_seq, *request.read_seqs, *(each.message_seq for each in found)}
    rows = {row["seq"]: row for row in await db.rows("read_messages", seqs=list(read))}
    if read != rows.keys() or any(rows[each.message_seq]["role"] != "user" for each in found):
        raise PermissionDenied("The work rests on a message that is not one of this user's stored messages.")
    messages = {
        seq: row
        for seq, row in rows.items()
        if writer.long_term and not row["forgotten_at"] and may_learn(policy, row["scope"])
    }
    found = sorted((each for each in found if each.message_seq in messages), key=lambda each: each.message_seq)
    writer.because("extraction", "the user", "said it in a message", "It was lasting, and their own claim.")
    facts = await (_propose if asks_first(policy) else _learn)(writer, found, messages)
    if request.summary and read == messages.keys() and not asks_first(policy):
        await _replace_summary(writer, db, redact(request.summary), messages[request.through_seq], request.session_id)
    await db.run("advance_extraction", through_seq=request.through_seq)
    await db.run("settle_sessions", session_ids=[request.session_id])
    start = retained_from(writer.policy, writer.now)
    if start and any(row["said_at"] <= start for row in messages.values()):
        writer.enqueue("sweep")
    return work.CommitExtractionResponse(facts=await present(db, facts, writer.now))


async def _learn(writer: Writer, found: Sequence[_Found], messages: Mapping[int, Row]) -> list[StoredFact]:
    """Whom a message means depends on what those before it said, so they are recorded first."""
    people, touched, waiting = Recogniser(writer), list[StoredFact](), list[Statement]()
    for each in found:
        message = messages[each.message_seq]
        if waiting and (not isinstance(each, work.Finding) or each.subject.relation):
            touched += await record(writer, waiting)
            waiting = []
        if isinstance(each, work.Finding):
            waiting.append(_statement(writer, await people.identity_of(each.subject, message), each, message))
        elif isinstance(each, work.Introduction):
            await people.identity_of(each.person, message)
        else:
            await people.add_happening(each, message)
    touched += await record(writer, waiting)
    return [StoredFact.of(row) for row in await writer.db.rows("facts_by_seq", seqs=[fact.seq for fact in touched])]


async def _propose(writer: Writer, found: Sequence[_Found], messages: Mapping[int, Row]) -> list[StoredFact]:
    """Only what is clear, and about the user. In "I moved from Porto to Ghent", Porto ends when Ghent is accepted."""
    clear = [
        _statement(writer, ME, each, messages[each.message_seq])
        for each in found
        if isinstance(each, work.Finding) and each.subject == work.Mention() and not each.candidate
    ]
    successors = {
        (each.message_seq, each.slot): each.value_key
        for each in clear
        if each.kind == "assert" and not writer.vocabulary[each.predicate].many
    }
    for place, each in enumerate(clear):
        if each.kind == "retract":
            clear[place] = replace(each, successor_key=successors.get((each.message_seq, each.slot), ""))
    return await record(writer, clear)


def _statement(writer: Writer, subject: str, finding: work.Finding, message: Row) -> Statement:
    return new_statement(
        writer,
        Slot(subject, finding.predicate, message["scope"]),
        redact(finding.value),
        min(message["said_at"], message["stored_at"]),  # a client's clock that runs ahead must not delay a fact
        kind="retract" if finding.retracts else "assert",
        confidence=finding.confidence,
        candidate=finding.candidate,
        pinned=finding.pinned,
        adds=finding.adds,
        type=type_word(finding.type) or writer.vocabulary[finding.predicate].type,
        source_type="dialogue",
        metadata=message["metadata"],
        message_seq=message["seq"],
        excerpt=redact(finding.excerpt),
    )


async def _replace_summary(writer: Writer, db: Connection, summary: str, last: Row, session_id: str) -> None:
    old = await db.row("summary_event", scope=last["scope"])
    if old and old["description"] == summary:
        return
    writer.because("extraction", "Tiermem", "summed up a session", "It had substance.")
    fields = {"occurred_at": last["said_at"], "event_type": "conversation", "description": summary}
    place = {"participant_ids": [ME], "scope": last["scope"], "session_id": session_id, "extracted": True}
    await save_event(writer, fields | place, old=old)
