"""Both passes of extraction, run for a caller who waits."""

from dataclasses import dataclass

from extractor_svc.learning import Caller
from svc_kit.jobs.worker import Worker
from tiermem.v1.memory_service_pb2 import FlushResponse


@dataclass(frozen=True)
class Passes:
    settled: Worker[Caller]
    quick: Worker[None]

    async def run_now(self, owner_id: int, session_id: str) -> FlushResponse:
        report = FlushResponse()
        if not await self.settled.run_now(owner_id, Caller(report, session_id)):
            report.pending.append("extract")
        await self.quick.run_now(owner_id, None)  # it has work left only if the other failed, or if it is parked
        return report
