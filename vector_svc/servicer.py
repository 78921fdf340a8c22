"""VectorService's RPCs."""

from language.text import language_of
from svc_kit.jobs.worker import Worker
from svc_kit.rpc.server import Context
from tiermem.errors import Unavailable
from tiermem.internal.v1.vector_pb2 import (
    CatchUpRequest,
    CatchUpResponse,
    EmbedRequest,
    EmbedResponse,
    EraseVectorsRequest,
    EraseVectorsResponse,
    FindRequest,
    FindResponse,
)
from tiermem.v1.admin_service_pb2 import ReindexRequest, ReindexResponse
from vector_svc.embedding.lanes import Lanes
from vector_svc.finder import Finder
from vector_svc.indexes import Indexes
from vector_svc.store import VectorStore


class VectorServicer:
    def __init__(
        self, finder: Finder, worker: Worker[None], store: VectorStore, indexes: Indexes, lanes: Lanes
    ) -> None:
        self._lanes = lanes
        self._finder = finder
        self._worker = worker
        self._store = store
        self._indexes = indexes

    async def Find(self, request: FindRequest, context: Context) -> FindResponse:
        return await self._finder.find(request)

    async def CatchUp(self, request: CatchUpRequest, context: Context) -> CatchUpResponse:
        done = self._store.usable and await self._worker.run_now(request.owner_id, None)
        return CatchUpResponse(pending=not done)

    async def EraseVectors(self, request: EraseVectorsRequest, context: Context) -> EraseVectorsResponse:
        self._indexes.drop(request.owner_id)
        count = await self._store.erase(request.owner_id)
        # The job waits for a worker that is still writing, and erases again after it.
        return EraseVectorsResponse(count=count, pending=not await self._worker.run_now(request.owner_id, None))

    async def Reindex(self, request: ReindexRequest, context: Context) -> ReindexResponse:
        users = await self._store.rebuild(request.request_id)
        self._indexes.drop_all()  # PostgreSQL may have been restored to an earlier state
        return ReindexResponse(users=users)

    async def Embed(self, request: EmbedRequest, context: Context) -> EmbedResponse:
        if not (calibration := self._lanes.calibration):
            raise Unavailable("The embedder has not answered yet. Try again shortly.")
        rows = await (self._lanes.passages if request.bulk else self._lanes.queries)(list(request.texts))
        scale = calibration.scales[language_of(" ".join(request.texts))]
        vectors = [row.astype("<f4").tobytes() for row in rows]
        return EmbedResponse(vectors=vectors, embedder=self._lanes.identity, gain=scale.gain, shift=scale.query_shift)
