"""The indexes of the active users, in memory. Each follows its owner's change feed, so replicas need not talk."""

import asyncio
import time
from collections.abc import Callable, Coroutine, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from cachetools import TTLCache

from svc_kit.rpc import deadline
from svc_kit.telemetry.logs import describe, log
from tiermem.errors import TiermemError, Unavailable
from tiermem.internal.v1.vector_pb2 import FindRequest, Match, Segment
from tiermem.internal.v1.work_pb2 import ReadFeedRequest, ReadFeedResponse, RewindIndexingRequest
from vector_svc.embedding import Vectors
from vector_svc.ranking import SEGMENT_FORMAT, UserIndex, segment_of
from vector_svc.ranking.index import Prepared, Queries
from vector_svc.ranking.query import Question
from vector_svc.revisions import as_indexed
from vector_svc.store import VectorStore

if TYPE_CHECKING:
    from tiermem.internal.v1.work_pb2_grpc import WorkServiceAsyncStub

Result = TypeVar("Result")

_IDLE_SECONDS = 3600  # so that text which was forgotten through another replica does not stay in this one's memory
_OVERHEAD_BYTES = 16_384  # of an index with next to nothing in it
_SMALL_BYTES = 8 * 2**20  # it is ranked in a millisecond, and the trip to a thread would add half as much again
_PASSAGES_A_FETCH = 500
_WORTH_PACKING = 200  # items
_REPAIR_EVERY = 5.0  # seconds
# Seconds until Milvus is asked again for vectors that it did not have. The wait doubles while none come.
_FIRST_WAIT, _LONGEST_WAIT = 0.1, 5.0


class LiveIndex:
    """One owner's index, and the tasks that fill it. They outlive the call that started them."""

    def __init__(self, owner: int, indexes: "Indexes") -> None:
        self.owner = owner
        self.version = 0
        """It holds every change up to this one."""
        self.received = 0
        """The version up to which pages have come, though they may not be applied yet."""
        self.nbytes = _OVERHEAD_BYTES
        self.has_stored_vectors = False
        """It has had all that Milvus held when it was last asked."""
        self._indexes = indexes
        self._index = UserIndex()
        self._in_use = asyncio.Lock()
        self._pulling: asyncio.Task[None] | None = None
        self._fetching: asyncio.Task[None] | None = None
        self._lacks_vectors = False
        self._fetched_version = 0
        self._fetch_due = 0.0
        self._fetch_wait = _FIRST_WAIT
        self._repair_due = 0.0

    async def reach(self, version: int, until: float) -> bool:
        """Follow the feed to a version, and say whether that was done by a time on the monotonic clock."""
        for _ in range(2):  # a pull that was under way may have read the feed before that version was written
            if self.version >= version:
                break
            if not self._pulling or self._pulling.done():
                self._pulling = self._indexes.in_background(self._pull())
            if not await done_by(self._pulling, until):
                break
        return self.version >= version

    def fetch_vectors(self) -> asyncio.Task[None] | None:
        """The task that is getting vectors from Milvus. One is started if there may be new ones."""
        if self._fetching and not self._fetching.done():
            return self._fetching
        if not self._lacks_vectors:
            self.has_stored_vectors = True
        elif self.version > self._fetched_version or time.monotonic() >= self._fetch_due:
            self._fetching = self._indexes.in_background(self._fetch())
            return self._fetching
        return None

    async def prepare(self, request: FindRequest, now: datetime, asked: Sequence[Question]) -> Prepared:
        return await self._use(partial(self._index.prepare, request, now, asked))

    async def search(self, request: FindRequest, queries: Queries, now: datetime, prepared: Prepared) -> list[Match]:
        search = partial(self._index.search, request, queries, now, prepared)
        is_small = self.nbytes < _SMALL_BYTES and len(prepared.keyword_match) == 1
        return search() if is_small and not self._in_use.locked() else await self._use(search)

    async def take_page(self, after_version: int, page: ReadFeedResponse) -> None:
        """Apply a page of the feed, unless it would leave a gap."""
        if after_version <= self.version < page.version:
            await self._change(partial(self._apply, page))

    async def take_vectors(self, vectors: Mapping[int, Vectors]) -> None:
        await self._change(partial(self._index.set_vectors, vectors))

    def repair(self, after_version: int) -> None:
        """Have the owner's job go over their feed again, and soon. Milvus may have lost vectors, or be refilling."""
        if time.monotonic() >= self._repair_due:
            self._repair_due = time.monotonic() + _REPAIR_EVERY
            request = RewindIndexingRequest(owner_id=self.owner, after_version=after_version)
            self._indexes.in_background(self._rewind(request))

    async def _rewind(self, request: RewindIndexingRequest) -> None:
        await self._indexes.work.RewindIndexing(request)

    async def _pull(self) -> None:
        """Each page is on its way while the one before is applied."""
        segment_format, unpacked = "" if self.version else self._indexes.segment_format, 0

        async def read(after_version: int) -> ReadFeedResponse:
            request = ReadFeedRequest(owner_id=self.owner, after_version=after_version, segment_format=segment_format)
            page: ReadFeedResponse = await self._indexes.work.ReadFeed(request)
            self.received = page.version
            return page

        page = await read(after := self.version)
        while page.more:
            unpacked += len(page.items)
            _, following = await asyncio.gather(self.take_page(after, page), read(page.version))
            after, page = page.version, following
        await self.take_page(after, page)
        fetching = self.fetch_vectors()
        if fetching and segment_format and unpacked + len(page.items) > _WORTH_PACKING:
            fetching.add_done_callback(self._ask_for_segments)

    def _ask_for_segments(self, _: object) -> None:
        """An idle user has none after an upgrade, since no job of theirs has run."""
        if not self._lacks_vectors:
            self.repair(self.version)

    async def _fetch(self) -> None:
        self._fetched_version, found = self.version, False
        try:
            for wanted in _in_fetches(await self._use(self._index.missing_vectors)):
                if not (vectors := await self._indexes.store.vectors(self.owner, wanted)):
                    break  # items are embedded oldest first, so the rest are most likely still to come as well
                await self.take_vectors(vectors)
                found = True
            self.has_stored_vectors = True
        except Unavailable:  # the store reports it
            self.has_stored_vectors, self._fetched_version = False, -1
        self._fetch_wait = _FIRST_WAIT if found else min(self._fetch_wait * 2, _LONGEST_WAIT)
        self._fetch_due = time.monotonic() + self._fetch_wait

    def _apply(self, page: ReadFeedResponse) -> None:
        if page.version > self.version:  # a job and a pull may bring the same changes
            items = as_indexed(item for item in page.items if item.version > self.version)
            self._index.apply(*map(Segment.FromString, page.segments), segment_of(items))
            self._lacks_vectors, self._fetch_wait = True, _FIRST_WAIT
            self.version = page.version

    async def _change(self, change: Callable[[], None]) -> None:
        def change_and_measure() -> None:
            change()
            self._lacks_vectors = bool(self._index.missing_vectors())
            self.nbytes = _OVERHEAD_BYTES + self._index.nbytes

        await self._use(change_and_measure)
        self._indexes.resized(self)

    async def _use(self, call: Callable[[], Result]) -> Result:
        """Run on a thread, alone. A thread can't be cancelled, so the index stays taken until it ends."""
        await self._in_use.acquire()
        running = asyncio.get_running_loop().run_in_executor(self._indexes.threads, call)
        running.add_done_callback(lambda _: self._in_use.release())
        return await asyncio.shield(running)


class Indexes:
    """The most recently searched, within a budget of memory."""

    def __init__(self, work: "WorkServiceAsyncStub", store: VectorStore, budget_bytes: int) -> None:
        self.work = work
        self.store = store
        self.threads = ThreadPoolExecutor(4, "index")
        # An index that is larger than the whole budget is kept alone, rather than built again for each search.
        self._held: TTLCache[int, LiveIndex] = TTLCache(
            budget_bytes, _IDLE_SECONDS, getsizeof=lambda index: min(index.nbytes, budget_bytes)
        )
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def segment_format(self) -> str:
        return f"{self.store.name} {SEGMENT_FORMAT}"

    def open(self, owner: int) -> LiveIndex:
        index = self._held[owner] = self._held.get(owner) or LiveIndex(owner, self)
        return index

    def held(self, owner: int) -> LiveIndex | None:
        return self._held.get(owner)

    def resized(self, index: LiveIndex) -> None:
        if self._held.get(index.owner) is index:
            del self._held[index.owner]  # or room is made for its new size while the old one still counts
            self._held[index.owner] = index

    def drop(self, owner: int) -> None:
        self._held.pop(owner, None)

    def drop_idle(self) -> None:
        self._held.expire()

    def drop_all(self) -> None:
        self._held.clear()

    def in_background(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        async def run() -> None:
            deadline.begin(None)
            try:
                await work
            except Exception as error:
                report = log.debug if isinstance(error, TiermemError) else log.error  # the search says `degraded`
                report("loading an index failed", error=describe(error))

        task = asyncio.create_task(run())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        task.add_done_callback(lambda _: work.close())  # if it was cancelled before it began
        return task

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        self.threads.shutdown(wait=False, cancel_futures=True)


async def done_by(future: asyncio.Future[Any], until: float) -> bool:
    """Wait until a time on the monotonic clock. If it is not done by then, it goes on."""
    if not future.done():
        await asyncio.wait([future], timeout=max(until - time.monotonic(), 0))
    return future.done()


def _in_fetches(passages: Mapping[int, int]) -> Iterator[dict[int, int]]:
    wanted: dict[int, int] = {}
    size = 0
    for seq, count in sorted(passages.items()):
        wanted[seq] = count
        size += count
        if size >= _PASSAGES_A_FETCH:
            yield wanted
            wanted, size = {}, 0
    if wanted:
        yield wanted
