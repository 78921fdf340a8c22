"""Hands waiting messages to the extractor, and records what it found in them.

The quick pass reads a live message at once. The settled pass reads every message later, and its reading prevails.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from itertools import takewhile

from fact_svc.facts.queries import as_protos
from fact_svc.facts.slots import new_statement, record
from fact_svc.facts.statement import Slot, Statement
from fact_svc.facts.stored_fact import StoredFact
from fact_svc.jobs.feed import episode_item, fact_state, within_bytes
from fact_svc.jobs.mentions import MentionResolver
from fact_svc.jobs.provisional import ProvisionalFacts
from fact_svc.people.events import save_event
from fact_svc.store.writer import Writer, read_policy
from language.text import fold
from language.values.conflicts import conflict
from svc_kit.clock import time_field
from svc_kit.memory.policy import may_learn, requires_approval, retained_from, type_name
from svc_kit.memory.vocabulary import IMPORTED_MEMORIES, ME
from svc_kit.postgres.connections import Connection, Row
from tiermem.errors import PermissionDenied
from tiermem.internal.v1 import work_pb2 as work
from tiermem.v1.memory_pb2 import Discarded

_BATCH_BYTES = 128 * 1024
_EARLIER_MESSAGES = 6
_KNOWN_FACTS = 200
_WHY = "extraction", "the user", "said it in a message", "It was lasting, and their own claim."

_Found = work.Introduction | work.Finding | work.EventMention


async def read_quick_batch(db: Connection, request: work.ReadWaitingRequest) -> work.ReadWaitingResponse:
    """For the quick pass."""
    first = await db.row("next_live_message")
    if first is None:
        return work.ReadWaitingResponse()
    db = db.bind(session_id=first["session_id"], after=first["seq"] - 1)
    waiting = await db.rows("waiting_messages", limit=request.limit)
    live = list(takewhile(lambda row: row["quick_pass"] == "due" or row["role"] != "user", waiting))
    return await _batch(db, live, "known_facts")


async def read_waiting(
    db: Connection, request: work.ReadWaitingRequest, now: datetime, idle_after: timedelta
) -> work.ReadWaitingResponse:
    """For the settled pass."""
    session = await db.row("waiting_session", eager=request.eager, only=request.session_id)
    if session is None:
        return work.ReadWaitingResponse()
    db = db.bind(session_id=session["session_id"], after=session["extracted_seq"])
    waiting = await db.rows("waiting_messages", limit=request.limit + 1)
    response = await _batch(db, waiting[: request.limit], "settled_facts")
    if waiting:
        response.idle = len(response.messages) == len(waiting) and session["updated_at"] + idle_after <= now
        response.summary = await db.value("session_summary", scope=waiting[0]["scope"]) or ""
        place = {name: waiting[0][name] for name in ("scope", "seq", "said_at")}
        response.plans.extend(row["description"] for row in await db.rows("open_plans", **place))
        response.people.extend(work.Mention(**row) for row in await db.rows("named_people", scope=place["scope"]))
    return response


async def _batch(db: Connection, waiting: Sequence[Row], known_query: str) -> work.ReadWaitingResponse:
    if not waiting:
        return work.ReadWaitingResponse()
    scope = waiting[0]["scope"]  # a batch stays within one, so that nothing learned crosses the fence
    batch = within_bytes(list(takewhile(lambda row: row["scope"] == scope, waiting)), _BATCH_BYTES)
    earlier = await db.rows("earlier_messages", scope=scope, limit=_EARLIER_MESSAGES)
    known = await db.rows(known_query, scope=scope, said_at=batch[0]["said_at"], limit=_KNOWN_FACTS)
    return work.ReadWaitingResponse(
        messages=map(episode_item, batch),
        earlier=map(episode_item, reversed(list(takewhile(lambda row: not row["forgotten_at"], earlier)))),
        known=[_known(StoredFact.of(row)) for row in known],
        policy=read_policy(await db.value("owner_policy")),
    )


def _known(fact: StoredFact) -> work.FactState:
    state = fact_state(fact)
    state.valid_from.FromDatetime(fact.valid_from)
    return state


async def commit_quick(writer: Writer, request: work.CommitExtractionRequest) -> None:
    """What rests on a message that is settled by now is dropped."""
    db = writer.db.bind(session_id=request.session_id, through_seq=request.through_seq)
    if (request.findings or request.introductions or request.events) and not requires_approval(writer.policy):
        rows = await _read_messages(db, request)
        live = await db.column("unsettled_live_messages")
        messages = {seq: row for seq, row in rows.items() if seq in live and _may_learn_from(writer, row)}
        await _learn(writer, _found_in(request, messages), messages, ProvisionalFacts(writer))
        await db.run("mark_tombstones_of_extraction", after=writer.owner["version"])
    await db.run("mark_quickly_read")


async def commit_settled(writer: Writer, request: work.CommitExtractionRequest) -> work.CommitExtractionResponse:
    db, policy = writer.db.bind(session_id=request.session_id, through_seq=request.through_seq), writer.policy
    rows = await _read_messages(db, request)
    messages = {seq: row for seq, row in rows.items() if _may_learn_from(writer, row)}
    was_read = writer.long_term and may_learn(policy, rows[request.through_seq]["scope"])
    live = await db.rows("unsettled_live_messages") if was_read else []
    quick = await ProvisionalFacts.load(writer, [row["seq"] for row in live if row["quick_pass"] != "due"])
    found = _found_in(request, messages)
    found = [each for each in found if not (isinstance(each, work.Finding) and quick.rewords_what_is_final(each))]
    if request.session_id == IMPORTED_MEMORIES:
        quick.keep_notes_beside([each for each in found if isinstance(each, work.Finding)])
    learned = await (_propose if requires_approval(policy) else _learn)(writer, found, messages, quick)
    revised = {fact.seq for fact in await quick.withdraw_the_rest(learned.people)}
    is_whole = rows.keys() == messages.keys() and all(row["shortened"] is None for row in rows.values())
    if request.summary and is_whole and not requires_approval(policy):
        await _replace_summary(
            writer, db, writer.redact(request.summary), messages[request.through_seq], request.session_id
        )
    await db.run("mark_tombstones_of_extraction", after=writer.owner["version"])
    await db.run("advance_extraction")
    await db.run("settle_sessions", session_ids=[request.session_id])
    start = retained_from(writer.policy, writer.now)
    if start and any(row["said_at"] <= start for row in messages.values()):
        writer.enqueue("sweep")
    return await _report(writer, learned, revised, messages)


async def _read_messages(db: Connection, request: work.CommitExtractionRequest) -> dict[int, Row]:
    """The worker is trusted with nothing."""
    cited = {each.message_seq for each in _all_found(request)}
    read = {request.through_seq, *request.read_seqs, *cited}
    rows = {row["seq"]: row for row in await db.rows("read_messages", seqs=list(read))}
    if read != rows.keys() or any(rows[seq]["role"] != "user" for seq in cited):
        raise PermissionDenied("The work rests on a message that is not one of this user's stored messages.")
    return rows


def _may_learn_from(writer: Writer, message: Row) -> bool:
    """It may have been forgotten, or consent or the policy changed, while it was being read."""
    return writer.long_term and not message["forgotten_at"] and may_learn(writer.policy, message["scope"])


def _all_found(request: work.CommitExtractionRequest) -> list[_Found]:
    return [*request.introductions, *request.findings, *request.events]


def _found_in(request: work.CommitExtractionRequest, messages: Mapping[int, Row]) -> list[_Found]:
    found = (
        each
        for each in _all_found(request)
        if each.message_seq in messages and _may_stand(each, messages[each.message_seq])
    )
    return sorted(found, key=lambda each: each.message_seq)


def _may_stand(found: _Found, message: Row) -> bool:
    """Something may have been forgotten since the message was stored, or even since it was read."""
    if isinstance(found, work.Finding) and found.predicate in message["barred_predicates"] and not found.retracts:
        return False
    excerpt = found.person.excerpt if isinstance(found, work.Introduction) else found.excerpt
    return message["shortened"] is None or fold(excerpt) in fold(message["shortened"])


@dataclass
class _Learned:
    statements: list[Statement] = field(default_factory=list)
    fact_seqs: set[int] = field(default_factory=set)
    people: set[str] = field(default_factory=set)
    to_record: list[Statement] = field(default_factory=list)

    async def add(self, writer: Writer, statement: Statement, *, of_known: bool) -> None:
        """A value copied from a fact that has been forgotten since, or is in another slot, must not be stored here."""
        claim = statement.slot, statement.value_key
        is_just_said = any((each.slot, each.value_key) == claim for each in self.to_record if of_known)
        if not of_known or is_just_said or await writer.db.value("slot_has_value", **vars(statement)):
            self.to_record.append(statement)
        else:
            self.statements.append(replace(statement, value="", value_key=""))

    async def record(self, writer: Writer, quick: ProvisionalFacts) -> None:
        statements, self.to_record = self.to_record, []
        self.statements += statements
        self.fact_seqs |= {fact.seq for fact in await record(writer, await quick.replace_with(statements))}


async def _report(
    writer: Writer, learned: _Learned, withdrawn: set[int], messages: Mapping[int, Row]
) -> work.CommitExtractionResponse:
    """It goes by what was said and not by what changed, so it is the same whether or not the quick pass came first."""
    db, now, said = writer.db, writer.now, learned.statements
    pairs = {"message_seqs": [each.message_seq for each in said], "keys": [each.value_key for each in said]}
    facts = [StoredFact.of(row) for row in await db.rows("facts_said_or_ended", **pairs)] if said else []
    others = list((withdrawn | learned.fact_seqs) - {fact.seq for fact in facts})
    revised = [StoredFact.of(row) for row in await db.rows("facts_by_seq", seqs=others)] if others else []
    ended = {fact.slot for fact in facts if fact.ended_by}
    idle = [each for each in said if each.kind == "retract" and each.slot not in ended]
    return work.CommitExtractionResponse(
        facts=await as_protos(db, facts, now),
        revised=await as_protos(db, revised, now),
        discarded=[_ended_nothing(each, messages[each.arrival]) for each in idle],
    )


def _ended_nothing(retraction: Statement, message: Row) -> Discarded:
    return Discarded(
        subject=retraction.subject,
        predicate=retraction.predicate,
        value=retraction.value,
        reason="a retraction that ends no known fact",
        session_id=message["session_id"],
        message_id=message["message_id"],
    )


async def _learn(
    writer: Writer, found: Sequence[_Found], messages: Mapping[int, Row], quick: ProvisionalFacts
) -> _Learned:
    """Whom a message means depends on what those before it said, so they are recorded first."""
    writer.set_reason(*_WHY)
    people, learned = MentionResolver(writer), _Learned()
    for each in found:
        message = messages[each.message_seq]
        if learned.to_record and (not isinstance(each, work.Finding) or each.subject.relation):
            await learned.record(writer, quick)
        if isinstance(each, work.Finding):
            subject = await quick.identity_of(each.subject, each.message_seq, each)
            subject = subject or await people.identity_of(each.subject, message)
            await learned.add(writer, _statement(writer, subject, each, message, quick), of_known=each.of_known)
        elif isinstance(each, work.Introduction):
            person = await quick.identity_of(each.person, each.message_seq)
            learned.people.add(person or await people.identity_of(each.person, message))
        elif not quick.has_event(each):
            await people.add_event(each, message)
    await learned.record(writer, quick)
    return learned


async def _propose(
    writer: Writer, found: Sequence[_Found], messages: Mapping[int, Row], quick: ProvisionalFacts
) -> _Learned:
    """Only what is clear, and about the user. In "I moved from Porto to Ghent", Porto ends when Ghent is accepted."""
    writer.set_reason(*_WHY)
    learned = _Learned()
    for finding in found:
        if isinstance(finding, work.Finding) and finding.subject == work.Mention() and not finding.candidate:
            statement = _statement(writer, ME, finding, messages[finding.message_seq], quick)
            await learned.add(writer, statement, of_known=finding.of_known)
    clear = learned.to_record
    successors = {
        (each.message_seq, each.slot): each
        for each in clear
        if each.kind == "assert" and not writer.vocabulary[each.predicate].many
    }
    for place, each in enumerate(clear):
        new = successors.get((each.message_seq, each.slot))
        if each.kind == "retract" and new and (not new.adds or conflict(new.predicate, new.value, each.value)):
            clear[place] = replace(each, successor_key=new.value_key)
    await learned.record(writer, quick)
    return learned


def _statement(writer: Writer, subject: str, finding: work.Finding, message: Row, quick: ProvisionalFacts) -> Statement:
    return new_statement(
        writer,
        Slot(subject, finding.predicate, message["scope"]),
        writer.redact(finding.value),
        min(message["said_at"], message["stored_at"]),  # a client's clock that runs ahead must not delay a fact
        kind="retract" if finding.retracts else "assert",
        confidence=finding.confidence,
        candidate=finding.candidate,
        pinned=finding.pinned,
        adds=finding.adds,
        valid_from=time_field(finding, "valid_from"),
        valid_to=time_field(finding, "valid_to"),
        type=type_name(finding.type) or writer.vocabulary[finding.predicate].type,
        **quick.source_of(message["seq"]),
        metadata=message["metadata"],
        message_seq=message["seq"],
        excerpt=writer.redact(finding.excerpt),
    )


async def _replace_summary(writer: Writer, db: Connection, summary: str, last: Row, session_id: str) -> None:
    old = await db.row("summary_event", scope=last["scope"])
    if old and old["description"] == summary:
        return
    writer.set_reason("extraction", "Tiermem", "summed up a session", "It had substance.")
    fields = {"occurred_at": last["said_at"], "event_type": "conversation", "description": summary}
    place = {"participant_ids": [ME], "scope": last["scope"], "session_id": session_id, "extracted": True}
    await save_event(writer, fields | place, old=old)
