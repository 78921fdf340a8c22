"""Which of a catalogue's categories are nearest in meaning to a text."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING
from uuid import UUID

import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray

from language.redaction import redact
from shop_svc.terms import levels_of
from svc_kit.postgres.connections import Postgres
from svc_kit.rpc import deadline
from tiermem.errors import TiermemError
from tiermem.internal.v1.vector_pb2 import EmbedRequest

if TYPE_CHECKING:
    from tiermem.internal.v1.vector_pb2_grpc import VectorServiceAsyncStub

_CACHE_BYTES = 128 * 2**20
_NAMES_A_CALL = 200
_IMPORT_WAIT_SECONDS = 10.0


@dataclass(frozen=True)
class Nearness:
    cosines: dict[str, float]
    """Nearest first. Those that have no vector yet come last, largest first, with 0."""
    whole: bool


@dataclass(frozen=True)
class _Embedded:
    names: list[str]
    vectors: NDArray[np.float32]
    missing: list[str]


class Categories:
    def __init__(self, database: Postgres, vectors: "VectorServiceAsyncStub") -> None:
        self._database = database
        self._vectors = vectors
        self._loaded = LRUCache[tuple[UUID, str], _Embedded](_CACHE_BYTES, lambda each: each.vectors.nbytes + 1000)
        self._filling: dict[int, asyncio.Task[None]] = {}

    async def near(self, catalog: int, stamp: UUID, text: str, timeout: float) -> Nearness:
        try:
            reply = await self._vectors.Embed(EmbedRequest(texts=[redact(text)]), timeout=timeout)
        except TiermemError:
            return Nearness(dict.fromkeys((await self._load(catalog, stamp, "")).missing, 0.0), whole=False)
        known = await self._load(catalog, stamp, reply.embedder)
        if known.missing and catalog not in self._filling:  # vector_svc was away for the import, or has a new model
            self._filling[catalog] = asyncio.create_task(self._fill_in(catalog, known.missing))
        cosines = known.vectors @ np.frombuffer(reply.vectors[0], "<f4") if known.names else np.zeros(0)
        cosines = cosines * reply.gain + reply.shift
        nearest = {known.names[at]: float(cosines[at]) for at in np.argsort(-cosines).tolist()}
        return Nearness(nearest | dict.fromkeys(known.missing, 0.0), whole=not known.missing)

    async def embed_new(self, tenant: str) -> None:
        """What can't be done now is left to the next search."""
        with suppress(TiermemError), deadline.within(_IMPORT_WAIT_SECONDS):
            async with self._database.connection(tenant=tenant) as db:
                catalog = await db.value("catalog")
                names = await db.column("categories_never_embedded", catalog=catalog, limit=500)
            await self._embed(catalog, names)

    def close(self) -> None:
        for task in self._filling.values():
            task.cancel()

    async def _load(self, catalog: int, stamp: UUID, embedder: str) -> _Embedded:
        if known := self._loaded.get((stamp, embedder)):
            return known
        async with self._database.connection(catalog=catalog) as db:
            rows = await db.rows("categories")
        ready = [row for row in rows if row["embedder"] == embedder]
        known = _Embedded(
            [row["name"] for row in ready],
            np.array([np.frombuffer(row["vector"], "<f4") for row in ready]),
            [row["name"] for row in rows if row["embedder"] != embedder],
        )
        if not known.missing:
            with suppress(ValueError):  # too large for the cache
                self._loaded[stamp, embedder] = known
        return known

    async def _fill_in(self, catalog: int, names: Sequence[str]) -> None:
        deadline.begin(None)
        try:
            with suppress(TiermemError):
                await self._embed(catalog, names)
        finally:
            del self._filling[catalog]

    async def _embed(self, catalog: int, names: Sequence[str]) -> None:
        for start in range(0, len(names), _NAMES_A_CALL):
            some = names[start : start + _NAMES_A_CALL]
            # The last level alone: with the others, all the shelves of a department come out alike.
            texts = [(levels_of(name) or [name])[-1] for name in some]
            reply = await self._vectors.Embed(EmbedRequest(texts=texts, bulk=True))
            async with self._database.connection(catalog=catalog) as db:
                await db.run("keep_vectors", embedder=reply.embedder, names=some, vectors=list(reply.vectors))
