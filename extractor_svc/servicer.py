"""ExtractorService."""

from dataclasses import dataclass

from extractor_svc.obeying import Obeyer
from svc_kit.jobs import Worker
from svc_kit.serving import Context
from tiermem.internal.v1.extractor_pb2 import ExtractNowRequest, ObeyRequest
from tiermem.v1.memory_pb2 import Forgotten
from tiermem.v1.memory_service_pb2 import FlushResponse


@dataclass(frozen=True)
class ExtractorServicer:
    extraction: Worker[FlushResponse]
    obeyer: Obeyer

    async def ExtractNow(self, request: ExtractNowRequest, _: Context) -> FlushResponse:
        report = FlushResponse()
        if not await self.extraction.run_now(request.owner_id, report):
            report.pending.append("extract")
        return report

    async def Obey(self, request: ObeyRequest, _: Context) -> Forgotten:
        return await self.obeyer.forget(request)
