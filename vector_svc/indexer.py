"""The index job: makes an owner's vectors in Milvus equal to what their change feed says, and packs their segments."""

import asyncio
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from language.text import size_of
from svc_kit.jobs.feed import end_of_feed
from svc_kit.jobs.worker import Job
from tiermem.errors import TiermemError
from tiermem.internal.v1.work_pb2 import (
    Item,
    Lease,
    ReadFeedRequest,
    ReadUnpackedRequest,
    SaveSegmentRequest,
)
from vector_svc.embedding import packed, unpacked
from vector_svc.embedding.lanes import Lanes
from vector_svc.indexes import Indexes
from vector_svc.ranking import segment_of, texts_to_embed, vector_count
from vector_svc.ranking.passages import is_long_reply
from vector_svc.revisions import as_indexed
from vector_svc.store import VectorStore

if TYPE_CHECKING:
    from tiermem.internal.v1.work_pb2_grpc import WorkServiceAsyncStub

_ITEMS_A_WRITE, _CHARACTERS_A_WRITE = 64, 16_000
_WRITES_AT_ONCE = 2  # so that the lanes stay busy while one is with Milvus
_SLOW_PAGE = 0.2  # seconds
_ASK_EVERY = 0.5  # seconds between looks at whether an owner still wants their page embedded


class Indexer:
    def __init__(self, indexes: Indexes, store: VectorStore, lanes: Lanes, work: "WorkServiceAsyncStub") -> None:
        self.indexes = indexes
        self.store = store
        self.lanes = lanes
        self.work = work

    async def run(self, job: Job[None]) -> None:
        lease, more, paused, embedding = job.lease, True, False, _Embedding(self, job)
        while more and not job.gives_way():
            began = time.monotonic()
            page = await self.work.ReadFeed(ReadFeedRequest(owner_id=lease.owner_id, after_version=lease.cursor))
            if page.erased:
                self.indexes.drop(lease.owner_id)
                await self.store.erase(lease.owner_id)
            if index := self.indexes.held(lease.owner_id):
                await index.take_page(lease.cursor, page)
            new = await self._delete_gone(lease.owner_id, as_indexed(page.items))
            if new and not page.paused and not await embedding.add(new):
                continue
            lease.cursor, paused = page.version, page.paused
            # After a slow page, look again. More may have come, and a worker that stalled past its lease may have
            # written a vector that its successor had just deleted.
            more = page.more or (bool(page.items) and time.monotonic() - began > _SLOW_PAGE)
        while not (more or paused) and await self._pack(lease):
            more = job.gives_way()

    async def _delete_gone(self, owner: int, items: Sequence[Item]) -> list[Item]:
        """Gives those that have no vectors. An indexed item's text never changes, so a stored one needs no new ones."""
        stored = await self.store.stored(owner, [item.seq for item in items]) if items else {}
        if gone := {item.seq: stored[item.seq] for item in items if item.gone and item.seq in stored}:
            await self.store.delete(owner, gone)
        return [item for item in items if not item.gone and item.seq not in stored]

    async def _pack(self, lease: Lease) -> bool:
        """One segment, if any is due. Says whether there may be more."""
        segment_format = self.indexes.segment_format
        due = await self.work.ReadUnpacked(ReadUnpackedRequest(owner_id=lease.owner_id, format=segment_format))
        if not due.version:
            return False
        items = as_indexed(due.items)
        wanted = await asyncio.to_thread(lambda: {item.seq: vector_count(item) for item in items if not item.gone})
        vectors = await self.store.vectors(lease.owner_id, wanted)
        if len(vectors) < len(wanted):  # they came in just now, and the job is due again
            return False
        request = SaveSegmentRequest(
            lease=lease,
            format=segment_format,
            after_version=due.after_version,
            version=due.version,
            items=len(due.items),
            segment=await asyncio.to_thread(lambda: segment_of(items, vectors).SerializeToString()),
        )
        await self.work.SaveSegment(request)
        return True


class _Embedding:
    """Embeds and stores the new items of one job."""

    def __init__(self, indexer: Indexer, job: Job[None]) -> None:
        self._indexer = indexer
        self._job = job
        self._owner = job.lease.owner_id
        self._characters = 0

    async def add(self, items: Sequence[Item]) -> bool:
        """False if it broke off. A page can take minutes, in which the owner may be erased or end their consent."""
        waiting = _in_writes(items)
        unwanted = asyncio.create_task(self._until_unwanted())
        tasks = [asyncio.create_task(self._embed_and_write(waiting, unwanted)) for _ in range(_WRITES_AT_ONCE)]
        try:
            return all(await asyncio.gather(*tasks))
        finally:
            for task in (*tasks, unwanted):
                task.cancel()

    async def _until_unwanted(self) -> None:
        while True:
            await asyncio.sleep(_ASK_EVERY)
            with suppress(TiermemError):
                state = await end_of_feed(self._indexer.work, self._owner)
                if state.erased or state.paused:
                    return

    async def _embed_and_write(self, waiting: Iterator[Sequence[Item]], unwanted: asyncio.Task[None]) -> bool:
        """Only the embedding is broken off: a write that was let go could reach Milvus after the erasure."""
        for count, items in enumerate(waiting):
            if unwanted.done() or (count and self._job.gives_way()):
                return False
            passages = await asyncio.to_thread(_texts_by_seq, items)
            texts = [text for each in passages.values() for text in each]
            embedding = asyncio.create_task(self._indexer.lanes.passages(texts, self._characters))
            self._characters += sum(map(len, texts))
            try:
                await asyncio.wait([embedding, unwanted], return_when=asyncio.FIRST_COMPLETED)
            finally:
                broken_off = embedding.cancel()
            if broken_off:
                return False
            # Rounded as Milvus will give them back, so that a search ranks alike on every replica and after a restart.
            rows, vectors = unpacked(packed(embedding.result()), len(texts)), {}
            for seq, each in passages.items():
                vectors[seq], rows = rows[: len(each)], rows[len(each) :]
            await self._indexer.store.upsert(self._owner, vectors)
            if index := self._indexer.indexes.held(self._owner):
                await index.take_vectors(vectors)
        return True


def _texts_by_seq(items: Sequence[Item]) -> dict[int, list[str]]:
    return {item.seq: texts_to_embed(item) for item in items}


def _in_writes(items: Sequence[Item]) -> Iterator[list[Item]]:
    """Whole items, oldest first."""
    write: list[Item] = []
    size = 0
    for item in items:
        write.append(item)
        size += 0 if is_long_reply(item) else size_of(item.hit.text)
        if len(write) == _ITEMS_A_WRITE or size >= _CHARACTERS_A_WRITE:
            yield write
            write, size = [], 0
    if write:
        yield write
