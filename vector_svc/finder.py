"""Answers a search within its deadline, with whichever of keywords and meaning are there in time."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar

from svc_kit.clock import Clock, system_clock
from svc_kit.rpc import deadline
from svc_kit.telemetry.logs import describe, log
from tiermem.errors import ResourceExhausted, TiermemError
from tiermem.internal.v1.vector_pb2 import FindRequest, FindResponse, Match
from tiermem.internal.v1.work_pb2 import GetItemsRequest, Item
from tiermem.v1.memory_pb2 import Hit
from tiermem.v1.memory_service_pb2 import SearchRequest
from vector_svc.embedding import Vectors
from vector_svc.embedding.lanes import Lanes
from vector_svc.indexes import Indexes, done_by
from vector_svc.overload import is_overloaded, was_held_up
from vector_svc.query_vectors import QueryVectors
from vector_svc.ranking import UserIndex, query_texts, segment_of
from vector_svc.ranking.index import Queries
from vector_svc.ranking.query import questions
from vector_svc.revisions import SEQ_MASK, as_indexed
from vector_svc.store import VectorStore

if TYPE_CHECKING:
    from tiermem.internal.v1.work_pb2_grpc import WorkServiceAsyncStub

Result = TypeVar("Result")

MEANING, KEYWORDS = "meaning", "keywords"

_NEAREST = 40
_LONGEST_SECONDS = 8.0
_WAIT_FOR_FRESH = 0.25  # seconds
# Shares of the time allowed: when to prepare an answer without the index, to stop waiting and rank, and to reply.
_FALL_BACK_AT, _RANK_AT, _REPLY_AT = 0.45, 0.8, 0.9


class Finder:
    def __init__(
        self, indexes: Indexes, store: VectorStore, lanes: Lanes, work: "WorkServiceAsyncStub", clock: Clock
    ) -> None:
        self._indexes = indexes
        self._store = store
        self._lanes = lanes
        self._query_vectors = QueryVectors(lanes)
        self._work = work
        self._clock = clock
        self._began: list[float] = []
        """Of each search in hand."""

    async def find(self, request: FindRequest) -> FindResponse:
        if request.get_ready:
            self._query_vectors.start_early(request.owner_id, query_texts(request), request.embedder_wait_ms / 1000)
            self._indexes.open(request.owner_id)
            return FindResponse()
        now = time.monotonic()
        if request.may_refuse:
            self._refuse_if_busy(request, now)
        self._began.append(now)
        try:
            return await self._find(request)
        finally:
            self._began.remove(now)

    def _refuse_if_busy(self, request: FindRequest, now: float) -> None:
        timeout = request.timeout_ms / 1000
        held_up = was_held_up(timeout, _own_time(request, timeout))
        if held_up or is_overloaded([now - began for began in self._began], self._lanes.for_queries):
            raise ResourceExhausted("vector_svc is busy. Ask again when a search has ended.")

    async def _find(self, request: FindRequest) -> FindResponse:
        began, allowed = time.monotonic(), _own_time(request, _LONGEST_SECONDS)
        fall_back_at, rank_at, reply_at = (began + allowed * share for share in (_FALL_BACK_AT, _RANK_AT, _REPLY_AT))
        asked, limit = questions(request), request.embedder_wait_ms / 1000
        texts, patience = [question.to_embed for question in asked], self._query_vectors.patience(limit)
        embedding = self._query_vectors.start(request.owner_id, texts, limit)
        index = self._indexes.open(request.owner_id)
        nearest, well_begun = None, index.version + (request.version - index.version) / 4
        try:
            # A load that is well begun may end in time, unless the other way takes its CPU.
            if not await index.reach(request.version, fall_back_at) and index.received < well_begun:
                nearest = asyncio.create_task(self._nearest(request, embedding))
            # An index that is behind may hold what has been forgotten, so it is never searched.
            if await index.reach(request.version, rank_at):
                if fetching := index.fetch_vectors():
                    # Those of the last few messages are not worth as long a wait as all of them.
                    briefly = min(fall_back_at, time.monotonic() + _WAIT_FOR_FRESH)
                    await done_by(fetching, briefly if index.has_stored_vectors else rank_at)
                with suppress(TimeoutError):
                    async with asyncio.timeout(reply_at + patience - time.monotonic()):
                        prepared = await index.prepare(request, now := self._clock(), asked)
                        queries = self._calibrated(texts, await _result_by(embedding, rank_at + patience))
                        whole = queries is not None and index.has_stored_vectors and self._store.usable
                        if whole and prepared.lacking_from is not None:
                            whole = False
                            index.repair(prepared.lacking_from - 1)
                        matches = await index.search(request, queries, now, prepared)
                    people = [identity for each in prepared.people for identity in each]
                    return FindResponse(
                        matches=matches,
                        degraded=[] if whole else [MEANING],
                        people=people,
                        looks_back=prepared.looks_back,
                    )
            if nearest and (found := await _result_by(nearest, reply_at + patience)) is not None:
                return FindResponse(matches=found, degraded=[KEYWORDS])
            return FindResponse(degraded=[MEANING, KEYWORDS])
        finally:
            self._query_vectors.leave(embedding, limit)
            if nearest and not nearest.cancel() and not nearest.cancelled():
                nearest.exception()  # or asyncio logs that no one looked

    def _calibrated(self, texts: Sequence[str], vectors: Vectors | None) -> Queries:
        calibration = self._lanes.calibration
        return calibration.embedded(texts, vectors) if calibration and vectors is not None else None

    async def _nearest(self, request: FindRequest, embedding: asyncio.Future[Vectors]) -> list[Match]:
        """Search the few items that Milvus finds. fact_svc gives their text, and leaves out those that are gone."""
        owner, queries = request.owner_id, await asyncio.shield(embedding)
        passages = await self._store.nearest(owner, queries, max(_NEAREST, request.search.limit))
        reply, vectors = await asyncio.gather(
            self._work.GetItems(GetItemsRequest(owner_id=owner, seqs=[seq & SEQ_MASK for seq in passages])),
            self._store.vectors(owner, passages),
        )

        def search() -> list[Match]:
            index = UserIndex()
            index.apply(segment_of(as_indexed(reply.items)))
            index.set_vectors(vectors)
            return index.search(request, self._calibrated(query_texts(request), queries), self._clock())

        return await asyncio.to_thread(search)


def _own_time(request: FindRequest, most: float) -> float:
    """The seconds left for all but waiting on a hosted embedder."""
    wait = request.embedder_wait_ms / 1000
    return max(deadline.remaining(most + wait) - wait, 0)


def warm_up() -> None:
    """Patterns and dictionaries load at first use, and the first search has no time for that."""
    said = Item(hit=Hit(text="I saw Ada last Friday. 我昨天见了她。"))
    index = UserIndex()
    index.apply(segment_of([said]))
    index.search(
        FindRequest(search=SearchRequest(query=said.hit.text, limit=1), strong_only=True), None, system_clock()
    )


async def _result_by(future: asyncio.Future[Result], until: float) -> Result | None:
    """None if it is late or has failed."""
    if not await done_by(future, until):
        return None
    try:
        return future.result()
    except Exception as error:
        (log.debug if isinstance(error, TiermemError) else log.error)("part of a search failed", error=describe(error))
        return None
