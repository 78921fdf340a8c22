"""The two jobs of extraction. Each rereads the waiting messages, redacts them again, extracts, gates, and commits."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time
from typing import TYPE_CHECKING

from prometheus_client import Counter

from extractor_svc.gate import MAX_VALUE_CHARACTERS, Verdict, judge
from extractor_svc.people.mentions import MentionFinder
from extractor_svc.proposals import Batch, Extraction, Extractor, KnownFact, Proposal, Said
from extractor_svc.remembering import Request, honour, take_requests
from extractor_svc.summary_gate import admits_summary
from language.dates import zone_named
from svc_kit.clock import time_field, to_timestamp
from svc_kit.jobs.worker import Job
from svc_kit.memory.policy import may_learn, redactor_of, requires_approval, type_number, vocabulary_of
from svc_kit.memory.vocabulary import IMPORTED_MEMORIES
from svc_kit.telemetry.logs import describe, log
from tiermem.errors import TiermemError
from tiermem.internal.v1 import work_pb2 as work
from tiermem.internal.v1.session_pb2 import DropRequest, SessionKey
from tiermem.v1.memory_pb2 import (
    FACT_STATUS_CANDIDATE,
    FACT_STATUS_REJECTED,
    FACT_STATUS_WITHDRAWN,
    ROLE_TOOL,
    ROLE_USER,
    Discarded,
    Fact,
)
from tiermem.v1.memory_service_pb2 import FlushResponse

if TYPE_CHECKING:
    from tiermem.internal.v1.session_pb2_grpc import SessionServiceAsyncStub
    from tiermem.internal.v1.work_pb2_grpc import WorkServiceAsyncStub

_REFUSED = (FACT_STATUS_REJECTED, FACT_STATUS_WITHDRAWN)
_REFUSED_BY_MODEL = Verdict("discard", "the model refused the message")
_NEEDS_MODEL = Verdict("discard", "never_learn is set, and only a model can follow it")
_END_OF_DAY = time(23, 59, 59)
_REPORTED = 200
_REPORT_BYTES = 2 * 1024 * 1024
_VERDICTS = Counter("tiermem_gate_verdicts", "What the memory gate made of each proposal.", ["outcome", "reason"])


@dataclass(frozen=True)
class Caller:
    """Who waits for the settled pass: of one session, or of all if that is empty."""

    report: FlushResponse
    session_id: str


@dataclass(frozen=True)
class Learner:
    work: "WorkServiceAsyncStub"
    sessions: "SessionServiceAsyncStub"
    extractor: Extractor
    batch_size: int

    async def read_quickly(self, job: Job[None]) -> None:
        """The settled pass reads the same messages again, so it alone counts and reports."""
        request = work.ReadWaitingRequest(lease=job.lease, limit=self.batch_size)
        while (waiting := await self.work.ReadWaiting(request)).messages:
            commit, _, _ = await _extract(self.extractor, waiting, job.lease)
            await self.work.CommitExtraction(commit)

    async def settle(self, job: Job[Caller]) -> None:
        try:
            await self._settle(job)
        except TiermemError as error:
            if caller := job.report:
                caller.report.failure, caller.report.failure_reason = error.message, error.reason_name
            raise

    async def _settle(self, job: Job[Caller]) -> None:
        request = work.ReadWaitingRequest(lease=job.lease, limit=self.batch_size)
        if caller := job.report:
            request.eager, request.session_id = True, caller.session_id
        while (waiting := await self.work.ReadWaiting(request)).messages:
            commit, discarded, verdicts = await _extract(self.extractor, waiting, job.lease)
            committed = await self.work.CommitExtraction(commit)
            for verdict in verdicts:  # only now, or a job that is tried again would count twice
                _VERDICTS.labels(verdict.outcome, verdict.reason).inc()
            if caller:
                unlisted = _REFUSED if requires_approval(waiting.policy) else (*_REFUSED, FACT_STATUS_CANDIDATE)
                kept = [fact for fact in committed.facts if fact.status not in unlisted]
                _add_to_report(caller.report, kept, [*discarded, *committed.discarded])
                _revise_report(caller.report, committed.revised)
            if waiting.idle and waiting.policy.clear_session_after_extraction:
                key = SessionKey(owner_id=job.lease.owner_id, session_id=commit.session_id)
                await self.sessions.Drop(DropRequest(key=key, all=True))


async def _extract(
    extractor: Extractor, waiting: work.ReadWaitingResponse, lease: work.Lease
) -> tuple[work.CommitExtractionRequest, list[Discarded], list[Verdict]]:
    batch, requests = await asyncio.to_thread(_read, waiting)
    allowed = may_learn(waiting.policy, waiting.messages[0].hit.scope)  # it was when they were stored
    extraction = await extract_what_can_be_read(extractor, batch) if allowed else Extraction()
    commit, discarded, verdicts = await asyncio.to_thread(_gate, waiting, batch, requests, extraction)
    commit.lease.CopyFrom(lease)
    return commit, discarded, verdicts


async def extract_what_can_be_read(extractor: Extractor, batch: Batch) -> Extraction:
    """A message that trips the extractor would do so on every retry, and hold up all that the user says later.

    It is logged and passed over, and stays searchable. A failing model is another matter: that job is retried.
    """
    new = [message for message in batch.messages if message.is_new and message.role == "user"]
    try:
        return await extractor.extract(batch) if new else Extraction()
    except TiermemError:
        raise
    except Exception as error:
        if len(new) == 1:
            log.error("a message could not be extracted", seq=new[0].seq, error=describe(error))
            return Extraction()
    whole = Extraction()
    for half in (new[: len(new) // 2], new[len(new) // 2 :]):
        seqs = {message.seq for message in half}
        messages = [replace(each, is_new=each.seq in seqs) for each in batch.messages if each.seq <= half[-1].seq]
        whole += await extract_what_can_be_read(extractor, replace(batch, messages=messages))
    return whole


def _read(waiting: work.ReadWaitingResponse) -> tuple[Batch, list[Request]]:
    messages, redact = list[Said](), redactor_of(waiting.policy)
    for position, item in enumerate([*waiting.earlier, *waiting.messages]):
        if item.hit.role == ROLE_TOOL:  # anyone may have written it, so it is not even shown to a model
            continue
        messages.append(
            Said(
                seq=item.seq,
                role="user" if item.hit.role == ROLE_USER else "assistant",
                text=redact(item.hit.text),
                said_at=item.hit.created_at.ToDatetime(UTC),
                name=redact(item.hit.name),
                time_zone=item.time_zone,
                is_new=position >= len(waiting.earlier),
            )
        )
    policy, newest = waiting.policy, waiting.messages[-1]
    last = newest.hit.created_at.ToDatetime(zone_named(newest.time_zone))
    known = [
        KnownFact(fact.subject, fact.predicate, redact(fact.value), _day_if_ahead(fact, last)) for fact in waiting.known
    ]
    batch = Batch(messages, vocabulary_of(policy), known, redact(waiting.summary), policy.learn, policy.never_learn)
    people = [(each.name, each.relation) for each in waiting.people]
    batch = replace(batch, plans=list(waiting.plans), people=people)
    if newest.hit.session_id == IMPORTED_MEMORIES:
        return replace(batch, messages=[each for each in messages if each.is_new], are_notes=True), []
    return take_requests(batch)


def _day_if_ahead(fact: work.FactState, now: datetime) -> date | None:
    begins = time_field(fact, "valid_from")
    return begins.astimezone(now.tzinfo).date() if begins and begins > now else None


def _gate(
    waiting: work.ReadWaitingResponse, batch: Batch, requests: Sequence[Request], extraction: Extraction
) -> tuple[work.CommitExtractionRequest, list[Discarded], list[Verdict]]:
    last = waiting.messages[-1]
    commit = work.CommitExtractionRequest(session_id=last.hit.session_id, through_seq=last.seq)
    message_ids = {item.seq: item.hit.message_id for item in (*waiting.earlier, *waiting.messages)}
    passed_over = dict.fromkeys(extraction.refused, _REFUSED_BY_MODEL) | dict.fromkeys(extraction.unread, _NEEDS_MODEL)
    verdicts = list(passed_over.values())
    discarded = [
        Discarded(reason=passed_over[seq].reason, session_id=commit.session_id, message_id=message_ids[seq])
        for seq in sorted(passed_over)
    ]
    proposals = honour(extraction.proposals, requests, batch)
    mention_finder = MentionFinder(batch, proposals, extraction.names)
    for proposal in proposals:
        verdict = judge(
            proposal, batch, waiting.policy.confidence_threshold, for_review=requires_approval(waiting.policy)
        )
        verdicts.append(verdict)
        is_doubtful = verdict.outcome == "candidate"
        if verdict.outcome != "keep":
            place = {"session_id": commit.session_id, "message_id": message_ids.get(proposal.seq, "")}
            value = redactor_of(waiting.policy)(proposal.value)[:MAX_VALUE_CHARACTERS]
            discarded.append(
                Discarded(
                    subject=proposal.subject,
                    predicate=proposal.predicate,
                    value=value,
                    reason=verdict.reason,
                    candidate=is_doubtful and not proposal.retracts,
                    **place,
                )
            )
        if verdict.outcome == "keep" or (is_doubtful and not proposal.retracts):
            source = next(each for each in batch.messages if each.seq == proposal.seq)
            commit.findings.append(_finding(proposal, source, mention_finder.subject_of(proposal), is_doubtful))
    if not requires_approval(waiting.policy):
        commit.introductions.extend(mention_finder.introductions())
        commit.events.extend(mention_finder.events(extraction.events))
    if not batch.are_notes and admits_summary(extraction.summary, batch):
        commit.summary = extraction.summary
        commit.read_seqs.extend(message_ids)
    return commit, discarded, verdicts


def _finding(proposal: Proposal, source: Said, subject: work.Mention, is_candidate: bool) -> work.Finding:
    zone = source.local_time.tzinfo
    begins = datetime.combine(proposal.begins, time.min, zone) if proposal.begins else None
    ends = datetime.combine(proposal.ends, _END_OF_DAY, zone) if proposal.ends else None
    return work.Finding(
        message_seq=proposal.seq,
        subject=subject,
        predicate=proposal.predicate,
        value=proposal.whole_value,
        type=type_number(proposal.type),
        confidence=proposal.confidence,
        excerpt=proposal.quote.strip(),
        retracts=proposal.retracts,
        candidate=is_candidate,
        pinned=proposal.requested,
        adds=proposal.adds or bool(proposal.purpose),
        of_known=proposal.of_known,
        valid_from=to_timestamp(ends if proposal.retracts else begins),
        valid_to=None if proposal.retracts else to_timestamp(ends),
    )


def _add_to_report(report: FlushResponse, facts: Sequence[Fact], discarded: Sequence[Discarded]) -> None:
    listed = {fact.id: fact for fact in report.kept}
    for fact in facts:
        if fact.id in listed:
            listed[fact.id].CopyFrom(fact)
        elif len(report.kept) < _REPORTED and report.ByteSize() < _REPORT_BYTES:
            report.kept.append(fact)
    report.discarded.extend(discarded[: _REPORTED - len(report.discarded)])


def _revise_report(report: FlushResponse, facts: Sequence[Fact]) -> None:
    revised = {fact.id: fact for fact in facts}
    for listed in report.kept:
        if listed.id in revised:
            listed.CopyFrom(revised[listed.id])
