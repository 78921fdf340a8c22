"""The graph job: makes an owner's part of the graph equal to what their change feed says."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from extractor_svc.graph.store import GraphStore
from svc_kit.jobs.worker import Job
from tiermem.internal.v1.work_pb2 import ReadGraphFeedRequest, RestartIndexingRequest

if TYPE_CHECKING:
    from tiermem.internal.v1.work_pb2_grpc import WorkServiceAsyncStub


@dataclass(frozen=True)
class Projection:
    work: "WorkServiceAsyncStub"
    store: GraphStore

    async def run(self, job: Job[None]) -> None:
        await self.catch_up(job.lease.owner_id)

    async def catch_up(self, owner_id: int) -> int:
        """It needs no lease, since the graph keeps its own cursor. Gives how many nodes an erasure removed."""
        while True:
            cursor = await self.store.cursor(owner_id)
            page = await self.work.ReadGraphFeed(ReadGraphFeedRequest(owner_id=owner_id, after_version=cursor))
            if not page.hidden and page.version <= cursor:
                return 0
            removed = await self.store.apply(owner_id, cursor, page)
            if page.hidden:
                return removed

    async def rebuild(self) -> None:
        await self.store.clear()
        await self.work.RestartIndexing(RestartIndexingRequest(graph=True))
