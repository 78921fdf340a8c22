"""Lists what waits for a decision, and the snapshots that decisions have made."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime

from fact_svc.facts import fact_wire
from fact_svc.facts.queries import as_protos
from fact_svc.facts.stored_fact import StoredFact
from fact_svc.store.actors import find_actors
from fact_svc.store.writer import read_policy
from svc_kit.clock import to_timestamp
from svc_kit.postgres.connections import Connection, Row
from svc_kit.postgres.paging import LAST_SEQ, PAGE_BYTES, Page
from tiermem.v1 import review_service_pb2 as api
from tiermem.v1.memory_pb2 import FACT_STATUS_VERIFIED, ActorRole, DecisionRecord, Fact, Snapshot


async def list_candidates(
    db: Connection, request: api.ListCandidatesRequest, reader: ActorRole.ValueType, now: datetime
) -> api.ListCandidatesResponse:
    page = Page.asked(request, LAST_SEQ if request.turned_down else 0)
    query = "list_turned_down" if request.turned_down else "list_candidates"
    rows = await db.rows(query, after=page.after, limit=page.limit)
    facts = await _with_decisions(db, rows, reader, now)
    count, token = page.cut(rows, facts, lambda row: int(row["seq"]))
    return api.ListCandidatesResponse(candidates=facts[:count], next_page_token=token)


async def list_review_queue(
    db: Connection, request: api.ListReviewQueueRequest, reader: ActorRole.ValueType, now: datetime
) -> api.ListReviewQueueResponse:
    page = Page.asked(request, "")
    after_time, after_id = page.time_and_id(datetime.min.replace(tzinfo=UTC))
    query = "review_queue_by_user" if request.group_by_user else "review_queue"
    rows = await db.rows(query, only_user=request.only_user, after_time=after_time, after_id=after_id, limit=page.limit)
    seqs = defaultdict(list)
    for row in rows:
        seqs[row["owner_id"]].append(row["seq"])
    shown: dict[tuple[int, str], Fact] = {}  # an import may have given two users one id
    for owner_id, wanted in seqs.items():
        own = db.bind(owner_id=owner_id)
        stored = await own.rows("facts_by_seq", seqs=wanted)
        shown |= {(owner_id, fact.id): fact for fact in await _with_decisions(own, stored, reader, now)}
    facts = [shown.get((row["owner_id"], row["id"]), Fact()) for row in rows]
    for fact, row in zip(facts, rows, strict=True):
        fact.user = row["user_id"]
    count, token = page.cut(rows, facts, lambda row: Page.position(row["due"], row["place"]))
    waiting = [fact for fact in facts[:count] if fact.status == FACT_STATUS_VERIFIED]  # one may just have gone
    return api.ListReviewQueueResponse(candidates=waiting, next_page_token=token)


async def count_review_queue(db: Connection) -> api.CountReviewQueueResponse:
    return api.CountReviewQueueResponse(**(await db.rows("count_review_queue"))[0])


async def _with_decisions(
    db: Connection, rows: Sequence[Row], reader: ActorRole.ValueType, now: datetime
) -> list[Fact]:
    """Each is read from the change log, so that forgetting has no second copy of its reason to find."""
    facts = {fact.id: fact for fact in await as_protos(db, [StoredFact.of(row) for row in rows], now)}
    if decided := [row["seq"] for row in rows if row["status"] != "candidate"]:
        entries = await db.rows("last_decisions", seqs=decided)
        actors = await find_actors(db, (entry["actor"] for entry in entries), reader)
        for entry in entries:
            by, decided_at = actors.get(entry["actor"]), to_timestamp(entry["changed_at"])
            facts[entry["id"]].decision.CopyFrom(DecisionRecord(by=by, reason=entry["reason"], decided_at=decided_at))
    return list(facts.values())


async def list_snapshots(db: Connection, request: api.ListSnapshotsRequest, now: datetime) -> api.ListSnapshotsResponse:
    page = Page.asked(request, LAST_SEQ)
    rows = await db.rows("list_snapshots", before=page.after, limit=page.limit)
    if not rows:
        return api.ListSnapshotsResponse()
    policy = read_policy(await db.value("owner_policy"))
    stored = await db.rows("facts_by_seq", seqs=list({seq for row in rows for seq in row["fact_seqs"]}))
    facts = {row["seq"]: fact_wire.fact(StoredFact.of(row), (), policy, now) for row in stored}
    snapshots, size = [], 0
    for row in rows:
        listed = [facts[seq] for seq in row["fact_seqs"] if seq in facts]
        created_at = to_timestamp(row["created_at"])
        snapshots.append(Snapshot(version=row["seq"], current=row["current"], facts=listed, created_at=created_at))
        if (size := size + snapshots[-1].ByteSize()) > PAGE_BYTES:
            break
    count, token = page.cut(rows, snapshots, lambda row: int(row["seq"]))
    return api.ListSnapshotsResponse(snapshots=snapshots[:count], next_page_token=token)
