"""Reads facts, with their evidence."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from fact_svc.facts import fact_wire
from fact_svc.facts.conflicts import add_conflicts
from fact_svc.facts.stored_fact import StoredFact
from fact_svc.store.writer import read_policy
from svc_kit.clock import time_field
from svc_kit.memory import chinese_names
from svc_kit.postgres.connections import Connection
from svc_kit.postgres.matching import patterns_of
from svc_kit.postgres.paging import LAST_SEQ, Page
from tiermem.errors import NotFound
from tiermem.v1.memory_pb2 import Evidence, Fact
from tiermem.v1.memory_service_pb2 import ListFactsRequest, ListFactsResponse

_NEWEST_EVIDENCE = 19


async def find_fact(db: Connection, fact_id: str) -> StoredFact:
    for row in await db.rows("facts_by_id", ids=[fact_id]):
        return StoredFact.of(row)
    raise no_such_fact()


def no_such_fact() -> NotFound:
    return NotFound("This user has no fact with that id. It may have been forgotten.", field="id")


async def as_protos(db: Connection, facts: Sequence[StoredFact], now: datetime) -> list[Fact]:
    if not facts:
        return []
    policy = read_policy(await db.value("owner_policy"))
    evidence = defaultdict(list)
    for row in await db.rows("evidence", fact_seqs=[fact.seq for fact in facts], newest=_NEWEST_EVIDENCE):
        evidence[row["fact_seq"]].append(
            Evidence(session_id=row["session_id"], message_id=row["message_id"], excerpt=row["excerpt"])
        )
    shown = {fact.seq: fact_wire.fact(fact, evidence[fact.seq], policy, now) for fact in facts}
    if waiting := {fact.seq: fact for fact in facts if fact.decide_by}:
        await add_conflicts(db.bind(now=now), waiting, shown, policy)
    return [shown[fact.seq] for fact in facts]


async def get_fact(db: Connection, fact_id: str, now: datetime) -> Fact:
    return (await as_protos(db, [await find_fact(db, fact_id)], now))[0]


async def list_facts(db: Connection, request: ListFactsRequest, now: datetime) -> ListFactsResponse:
    page, as_of = Page.asked(request, LAST_SEQ if request.newest_first else 0), time_field(request, "as_of")
    patterns = patterns_of(request.query)
    names = {"predicates": chinese_names.PREDICATES, "scopes": chinese_names.SCOPES}
    rows = await db.rows(
        "list_newest_facts" if request.newest_first else "list_facts",
        contains=request.contains,
        matching=await db.column("matching_facts", patterns=patterns, **names) if patterns else None,
        include_upcoming=request.include_upcoming,
        subject=request.subject,
        predicate=request.predicate,
        at=as_of or now,
        include_expired=request.include_expired,
        is_past=as_of is not None,
        after=page.after,
        limit=page.limit,
    )
    facts = await as_protos(db, [StoredFact.of(row) for row in rows], now)
    count, token = page.cut(rows, facts, lambda row: int(row["seq"]))
    return ListFactsResponse(facts=facts[:count], next_page_token=token)


async def list_pinned(db: Connection, after_version: int, now: datetime) -> ListFactsResponse:
    rows = await db.rows("newly_pinned", after=after_version)
    return ListFactsResponse(facts=await as_protos(db, [StoredFact.of(row) for row in rows], now))
