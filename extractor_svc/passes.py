"""Both passes of extraction, run for a caller who waits."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from svc_kit.jobs.worker import Worker
from tiermem.internal.v1.work_pb2 import KeepQuickReadingRequest
from tiermem.v1.memory_service_pb2 import FlushResponse

if TYPE_CHECKING:
    from tiermem.internal.v1.work_pb2_grpc import WorkServiceAsyncStub


@dataclass(frozen=True)
class Passes:
    work: "WorkServiceAsyncStub"
    settled: Worker[FlushResponse]
    quick: Worker[None]

    async def run_now(self, owner_id: int, keep_fact_id: str = "", keep_identity: str = "") -> FlushResponse:
        if keep_fact_id or keep_identity:
            keep = KeepQuickReadingRequest(owner_id=owner_id, fact_id=keep_fact_id, identity=keep_identity)
            await self.work.KeepQuickReading(keep)
        report = FlushResponse()
        if not await self.settled.run_now(owner_id, report):
            report.pending.append("extract")
        await self.quick.run_now(owner_id, None)  # it has work left only if the other failed, or if it is parked
        return report
