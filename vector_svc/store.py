"""The vectors in Milvus, for async callers: which collection may be used, and the order in which calls reach it."""

import asyncio
import hashlib
import json
import math
import re
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from typing import TYPE_CHECKING, Concatenate, ParamSpec, TypeVar

from svc_kit.rpc import deadline
from svc_kit.telemetry.logs import describe, log
from tiermem.errors import Unavailable
from tiermem.internal.v1.work_pb2 import RestartIndexingRequest
from vector_svc.embedding import Vectors
from vector_svc.embedding.lanes import Lanes
from vector_svc.milvus import COLLECTION_PREFIX, Milvus

if TYPE_CHECKING:
    from tiermem.internal.v1.work_pb2_grpc import WorkServiceAsyncStub

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

VECTOR_FORMAT = 2
"""Raised when an item's vectors, or Milvus's fields, change. The vectors of an earlier format are then made again."""
OTHER_EMBEDDER = (
    "The stored vectors were made with another embedding model or a later release, so search is by keywords only."
    " Run `tiermem reindex`."
)
_CHECK_EVERY, _RETRY_EVERY = 1.0, 0.2  # seconds
_QUIET_START = 10.0  # seconds in which it is no news that Milvus or fact_svc is still starting
# Lite's searches slow down with its unflushed rows, but a flush holds up every call, so it waits for a pause if it can.
_FLUSH_IN_A_PAUSE, _FLUSH_ANYWAY = 500, 5000  # rows
_PAUSE = 3.0  # seconds


class VectorStore:
    """Its calls raise `Unavailable` unless it is `usable`, which `watch` keeps up to date."""

    def __init__(self, uri: str, token: str, lanes: Lanes, work: "WorkServiceAsyncStub") -> None:
        self.has_answered = False
        """Milvus has been reached since the start, and the collection is loaded or was made by another embedder."""
        self._connect = lambda: Milvus(uri, token)
        self._lanes = lanes
        self._work = work
        self._milvus: Milvus | None = None
        self._dimensions = 0
        self._problem = "Milvus has not answered yet."
        self._upkeep = asyncio.Lock()
        self._one_write = asyncio.Lock()
        self._threads = ThreadPoolExecutor(8, "milvus")
        # Lite takes one writer, and a read in the middle of its flush misses rows.
        self._lite_thread = ThreadPoolExecutor(1, "milvus-lite")
        self._unflushed = 0
        self._last_call = 0.0

    @property
    def usable(self) -> bool:
        return not self._problem

    async def stored(self, owner: int, seqs: Sequence[int]) -> dict[int, int]:
        return await self._call(Milvus.stored, owner, seqs)

    async def vectors(self, owner: int, passages: Mapping[int, int]) -> dict[int, Vectors]:
        return await self._call(Milvus.vectors, owner, passages)

    async def nearest(self, owner: int, queries: Vectors, limit: int) -> dict[int, int]:
        return await self._call(Milvus.nearest, owner, queries, limit)

    async def upsert(self, owner: int, vectors: Mapping[int, Vectors]) -> None:
        await self._write(Milvus.upsert, owner, vectors)
        self._unflushed += sum(map(len, vectors.values()))

    async def delete(self, owner: int, passages: Mapping[int, int]) -> None:
        await self._write(Milvus.delete, owner, passages)
        self._unflushed += sum(passages.values())

    async def erase(self, owner: int) -> int:
        count = await self._write(Milvus.erase, owner)
        self._unflushed += count
        return count

    async def rebuild(self, request_id: str) -> int:
        """Drop every vector and queue the owners' jobs. Gives how many owners there are."""
        request = hashlib.sha256(request_id.encode()).hexdigest() if request_id else ""
        async with self._upkeep:
            milvus = await self._connected()
            names = await asyncio.to_thread(milvus.collections)
            if request and names == [self.name]:
                made = json.loads(await asyncio.to_thread(milvus.note, self.name) or "{}")
                if made.get("request") == request:
                    return int(made["owners"])
            self._problem = "The vectors are being rebuilt. Try again shortly."
            for name in names:
                await self._in_turn(milvus, milvus.drop, name)
            owners = await self._create(milvus, request)
            await self._in_turn(milvus, milvus.load, self.name)
            self._problem = ""
            return owners

    async def watch(self) -> None:
        """Follow Milvus through its start, restarts, wipes and other replicas' rebuilds, until cancelled."""
        deadline.begin(None)
        began, reported = time.monotonic(), ""
        while True:
            async with self._upkeep:
                try:
                    self._problem = await self._check()
                    self.has_answered = True
                except Exception as error:
                    self._problem = describe(error)
            if self._problem != reported and (self.has_answered or time.monotonic() - began > _QUIET_START):
                reported = self._problem
                if reported:
                    log.warning("search by meaning is off", cause=reported)
                else:
                    log.info("search by meaning is on")
            await asyncio.sleep(_CHECK_EVERY if self._problem in ("", OTHER_EMBEDDER) else _RETRY_EVERY)

    def close(self) -> None:
        for pool in (self._threads, self._lite_thread):
            pool.shutdown(wait=False, cancel_futures=True)
        if self._milvus:
            self._milvus.close()

    @property
    def name(self) -> str:
        return collection_name(self._lanes.identity, self._dimensions)

    async def _connected(self) -> Milvus:
        if not self._dimensions:  # an endpoint has no other way to tell
            self._dimensions = (await self._lanes.passages(["dimensions"])).shape[1]
        await self._lanes.calibrate()
        if not self._milvus:
            self._milvus = await asyncio.to_thread(self._connect)
        return self._milvus

    async def _check(self) -> str:
        """Mend what can be mended, and give the problem that is left."""
        milvus = await self._connected()
        names = await asyncio.to_thread(milvus.collections)
        for name in [name for name in names if format_of(name) < VECTOR_FORMAT]:
            await self._in_turn(milvus, milvus.drop, name)
            names.remove(name)
        if set(names) - {self.name}:
            return OTHER_EMBEDDER
        if not names:
            self._problem = "Milvus is empty, and is being filled again. Try again shortly."
            await self._create(milvus, "")
        if self._problem or not await asyncio.to_thread(milvus.is_loaded, self.name):
            await self._in_turn(milvus, milvus.load, self.name)
            self._unflushed = max(self._unflushed, _FLUSH_IN_A_PAUSE)  # whatever it has replayed from its log
            self._last_call = time.monotonic()
        paused = time.monotonic() - self._last_call > _PAUSE
        if milvus.is_lite and self._unflushed >= (_FLUSH_IN_A_PAUSE if paused else _FLUSH_ANYWAY):
            self._unflushed = 0
            await self._in_turn(milvus, milvus.flush, self.name)
        return ""

    async def _create(self, milvus: Milvus, request: str) -> int:
        # In this order, a crash between the two leaves no collection, and the next check begins again.
        owners: int = (await self._work.RestartIndexing(RestartIndexingRequest(), timeout=600)).owners
        note = json.dumps({"request": request, "owners": owners})
        await self._in_turn(milvus, milvus.create, self.name, self._dimensions, note)
        return owners

    async def _write(
        self,
        method: Callable[Concatenate[Milvus, str, Arguments], Result],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Result:
        # Writes queue here and not for Lite's thread, so that a search's read waits for one of them at most.
        async with self._one_write if self._milvus and self._milvus.is_lite else nullcontext():
            return await self._call(method, *args, **kwargs)

    async def _call(
        self,
        method: Callable[Concatenate[Milvus, str, Arguments], Result],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Result:
        if self._problem or not self._milvus:
            raise Unavailable(self._problem)
        self._last_call = time.monotonic()
        return await self._in_turn(self._milvus, method, self._milvus, self.name, *args, **kwargs)

    async def _in_turn(
        self, milvus: Milvus, call: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        pool = self._lite_thread if milvus.is_lite else self._threads
        return await asyncio.wrap_future(pool.submit(call, *args, **kwargs))


def collection_name(embedder: str, dimensions: int) -> str:
    """It tells vectors that can be compared from those that can't."""
    digest = hashlib.sha256(f"{embedder} {dimensions}".encode()).hexdigest()[:16]
    return f"{COLLECTION_PREFIX}{digest}_v{VECTOR_FORMAT}"


def format_of(collection: str) -> float:
    """One that this product did not name is never taken for outdated, and so is never dropped unasked."""
    ours = re.fullmatch(rf"{COLLECTION_PREFIX}[0-9a-f]{{16}}(?:_v(\d+))?", collection)
    return int(ours[1] or 1) if ours else math.inf
