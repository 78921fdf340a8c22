"""Decisions on candidates. A decision marks the candidate's statements, and the facts are derived again from those."""

from fact_svc.facts.queries import find_fact, get_fact
from fact_svc.facts.slots import rederive
from fact_svc.facts.statement import Decision, Statement
from fact_svc.facts.stored_fact import StoredFact, without_owner
from fact_svc.facts.wording import name_its_subject
from fact_svc.store import audit, idempotency
from fact_svc.store.writer import Writer
from svc_kit.memory.policy import activation_of
from svc_kit.postgres.connections import Connection, Row
from tiermem.errors import FailedPrecondition, NotFound
from tiermem.v1 import review_service_pb2 as api
from tiermem.v1.memory_pb2 import ACTOR_ROLE_ADMIN, ACTOR_ROLE_APP, ActorRole, Fact

_BY_USER: dict[int, tuple[Decision, tuple[str, ...]]] = {
    api.DECISION_CONFIRMED: ("confirmed", ("candidate",)),
    api.DECISION_REJECTED: ("rejected", ("candidate",)),
    api.DECISION_WITHDRAWN: ("withdrawn", ("candidate", "verified")),
}
"""Each decision, and the statuses that allow it."""
_BY_REVIEWER: dict[int, tuple[Decision, tuple[str, ...]]] = {
    api.VERDICT_APPROVED: ("approved", ("verified",)),
    api.VERDICT_REJECTED: ("rejected", ("verified",)),
}
_FOR_THE_USER: dict[int, str] = {ACTOR_ROLE_APP: "the app, for the user", ACTOR_ROLE_ADMIN: "an admin, for the user"}
_WHY_NOT = {
    "candidate": "The user has not confirmed it yet.",
    "verified": "The user has confirmed it, and it waits for a reviewer. It can still be withdrawn.",
}


async def find_holder(db: Connection, request: api.ReviewCandidateRequest) -> Row:
    holders = await db.rows("holders_of_fact", id=request.id, of_user=request.of_user)
    if not holders:
        raise NotFound("This tenant has no candidate with that id. It may have been forgotten.", field="id")
    if len(holders) > 1:
        raise FailedPrecondition("An import gave several users a fact with that id. Send of_user too.", field="of_user")
    return holders[0]


async def decide(
    writer: Writer,
    user: str,
    request: api.DecideCandidateRequest | api.ReviewCandidateRequest,
    role: ActorRole.ValueType,
) -> Fact:
    by_user = isinstance(request, api.DecideCandidateRequest)
    method = "DecideCandidate" if by_user else "ReviewCandidate"
    decision, allowed = (_BY_USER if by_user else _BY_REVIEWER)[request.decision]
    if decision == "withdrawn" and activation_of(writer.policy) == "confirmed":
        allowed = (*allowed, "active")  # it rests on the user's word alone, and no step lies between to take that back
    db, fact = writer.db, await find_fact(writer.db, request.id)
    writer.need_long_term()
    request_id = request.request_id and f"{fact.id} {decision} {request.request_id}"  # so that it shows no other fact
    if await idempotency.earlier_reply(db, method, request_id) is None:
        if (status := fact.status_at(writer.now)) not in allowed:
            why = _WHY_NOT.get(status, "It waits for no decision.")
            raise FailedPrecondition(f"The fact is {status}, so it can't be {decision}. {why}", field="decision")
        who = _FOR_THE_USER.get(role, "the user") if by_user else "a reviewer"
        writer.set_reason("review", who, f"{decision} a candidate", writer.redact(request.reason))
        changed = await _mark(writer, fact, decision)
        if fact.admitted or any(each.id == fact.id and each.admitted for each in changed):
            await db.run("add_snapshot")
            if await db.value("was_given_by_hand", seq=fact.seq):
                await name_its_subject(writer, fact.id)
        await audit.record(db, writer.actor, f"candidate.{decision}", user=user, target=fact.id)
        await idempotency.keep_reply(db, method, request_id, writer.now)
    return await get_fact(db, fact.id, writer.now)


async def expire_candidates(writer: Writer) -> None:
    writer.set_reason("expiry", "Tiermem", "let a candidate expire", "No one decided on it in time.")
    for row in await writer.db.rows("overdue_candidates"):
        await _mark(writer, StoredFact.of(row), "expired")
    if due := await writer.db.value("next_candidate_due"):
        writer.enqueue("sweep", due)


async def _mark(writer: Writer, fact: StoredFact, decision: Decision) -> list[StoredFact]:
    predicates = [fact.predicate, writer.vocabulary[fact.predicate].opposite]
    rows = await writer.db.rows("decide_statements", **vars(fact), decision=decision, predicates=predicates)
    return await rederive(writer, [Statement(**without_owner(row)) for row in rows])
