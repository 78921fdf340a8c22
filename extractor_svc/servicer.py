"""ExtractorService."""

from dataclasses import dataclass

from extractor_svc.graph.projection import Projection
from extractor_svc.passes import Passes
from svc_kit.rpc.server import Context
from svc_kit.settings import PREFIX
from tiermem.errors import Unavailable
from tiermem.internal.v1 import extractor_pb2 as pb
from tiermem.v1.memory_service_pb2 import FlushResponse


@dataclass(frozen=True)
class ExtractorServicer:
    extraction: Passes
    projection: Projection | None

    async def ExtractNow(self, request: pb.ExtractNowRequest, _: Context) -> FlushResponse:
        return await self.extraction.run_now(request.owner_id, request.session_id)

    async def EraseGraph(self, request: pb.EraseGraphRequest, _: Context) -> pb.EraseGraphResponse:
        return pb.EraseGraphResponse(count=await self._graph().catch_up(request.owner_id))

    async def RebuildGraph(self, _request: pb.RebuildGraphRequest, _: Context) -> pb.RebuildGraphResponse:
        await self._graph().rebuild()
        return pb.RebuildGraphResponse()

    def _graph(self) -> Projection:
        if self.projection is None:
            raise Unavailable(f"fact_svc has {PREFIX}NEO4J_URI set, and extractor_svc has not. Set it for both.")
        return self.projection
