"""The index job: makes an owner's vectors in Milvus equal to what their change feed says."""

import asyncio
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from svc_kit.jobs.feed import end_of_feed
from svc_kit.jobs.worker import Job
from tiermem.errors import TiermemError
from tiermem.internal.v1.work_pb2 import Item, ReadFeedRequest, ReadFeedResponse
from vector_svc.embedding.lanes import Lanes
from vector_svc.indexes import Indexes
from vector_svc.milvus import as_stored
from vector_svc.ranking import texts_to_embed
from vector_svc.revisions import as_indexed
from vector_svc.store import VectorStore

if TYPE_CHECKING:
    from tiermem.internal.v1.work_pb2_grpc import WorkServiceAsyncStub

Passages = Mapping[int, Sequence[str]]
"""The texts to embed, by their item's seq."""

_PASSAGES_A_WRITE = 64
_SLOW_PAGE = 0.2  # seconds
_ASK_EVERY = 0.5  # seconds between looks at whether an owner still wants their page embedded


class Indexer:
    def __init__(self, indexes: Indexes, store: VectorStore, lanes: Lanes, work: "WorkServiceAsyncStub") -> None:
        self._indexes = indexes
        self._store = store
        self._lanes = lanes
        self._work = work

    async def run(self, job: Job[None]) -> None:
        lease, more = job.lease, True
        if not lease.cursor:
            self._indexes.expect(lease.owner_id)
        while more:
            began = time.monotonic()
            page = await self._follow(lease.owner_id, lease.cursor)
            lease.cursor = page.version
            # After a slow page, look again. More may have come, and a worker that stalled past its lease may have
            # written a vector that its successor had just deleted.
            more = page.more or (bool(page.items) and time.monotonic() - began > _SLOW_PAGE)

    async def _follow(self, owner: int, after_version: int) -> ReadFeedResponse:
        """Work off the next page."""
        page = await self._work.ReadFeed(ReadFeedRequest(owner_id=owner, after_version=after_version))
        if page.erased:
            self._indexes.drop(owner)
            await self._store.erase(owner)
        if index := self._indexes.held(owner):
            await index.take_page(after_version, page)
        if items := as_indexed(page.items):
            # An indexed item's text never changes, so one that is stored needs no embedding.
            stored = await self._store.stored(owner, [item.seq for item in items])
            if gone := {item.seq: stored[item.seq] for item in items if item.gone and item.seq in stored}:
                await self._store.delete(owner, gone)
            if not page.paused and (new := [item for item in items if not item.gone and item.seq not in stored]):
                writes = await asyncio.to_thread(_in_writes, new)
                if not await self._add(owner, writes):
                    return await self._follow(owner, after_version)
        return page

    async def _add(self, owner: int, writes: Sequence[Passages]) -> bool:
        """False if it broke off. A page can take minutes, in which the owner may be erased or end their consent."""
        waiting = iter(writes)
        unwanted = asyncio.create_task(self._until_unwanted(owner))
        # One more than the lanes, so that they stay busy while a write is with Milvus.
        count = min(len(writes), self._lanes.for_bulk + 1)
        tasks = [asyncio.create_task(self._embed_and_write(owner, waiting, unwanted)) for _ in range(count)]
        try:
            await asyncio.gather(*tasks)
            return not unwanted.done()
        finally:
            for task in (*tasks, unwanted):
                task.cancel()

    async def _until_unwanted(self, owner: int) -> None:
        while True:
            await asyncio.sleep(_ASK_EVERY)
            with suppress(TiermemError):
                state = await end_of_feed(self._work, owner)
                if state.erased or state.paused:
                    return

    async def _embed_and_write(self, owner: int, waiting: Iterator[Passages], unwanted: asyncio.Task[None]) -> None:
        """Only the embedding is broken off: a write that was let go could reach Milvus after the erasure."""
        while not unwanted.done() and (passages := next(waiting, None)):
            embedding = asyncio.create_task(self._lanes.passages([text for each in passages.values() for text in each]))
            try:
                await asyncio.wait([embedding, unwanted], return_when=asyncio.FIRST_COMPLETED)
            finally:
                broken_off = embedding.cancel()
            if broken_off:
                return
            rows = as_stored(embedding.result())
            vectors = {}
            for seq, texts in passages.items():
                vectors[seq], rows = rows[: len(texts)], rows[len(texts) :]
            await self._store.upsert(owner, vectors)
            if index := self._indexes.held(owner):
                await index.take_vectors(vectors)


def _in_writes(items: Sequence[Item]) -> list[Passages]:
    """Whole items, in groups of like length, which the embedder pads the least."""
    passages = [(item.seq, texts) for item in items if (texts := texts_to_embed(item))]
    writes: list[Passages] = []
    write: dict[int, Sequence[str]] = {}
    size = 0
    for seq, texts in sorted(passages, key=lambda entry: len(entry[1][0].encode())):
        write[seq] = texts
        size += len(texts)
        if size >= _PASSAGES_A_WRITE:
            writes.append(write)
            write, size = {}, 0
    return [*writes, write] if write else writes
