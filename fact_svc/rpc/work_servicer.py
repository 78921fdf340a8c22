"""WorkService: leased jobs, the change feed, and the commits that end a job's steps."""

from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import dataclass
from datetime import timedelta

from fact_svc.jobs import extraction, feed, job_queue, segments
from fact_svc.jobs.graph_feed import read_graph_feed
from fact_svc.jobs.sweep import sweep
from fact_svc.store.database import Database
from fact_svc.store.writer import Writer
from fact_svc.tenants.reconciliation import is_reconciled, reconcile, write_reconciled
from svc_kit.clock import Clock
from svc_kit.postgres.connections import Connection
from svc_kit.rpc.server import Context
from tiermem.internal.v1 import work_pb2 as pb


@dataclass(frozen=True)
class WorkServicer:
    database: Database
    clock: Clock
    idle_after: timedelta

    def _reading(self, owner_id: int = 0) -> AbstractAsyncContextManager[Connection]:
        return self.database.connection(owner_id=owner_id, now=self.clock())

    @asynccontextmanager
    async def _writing(self, lease: pb.Lease, actor: str) -> AsyncIterator[Writer]:
        async with write_reconciled(self.database, lease.owner_id, actor, self.clock) as writer:
            await job_queue.check_lease(writer.db, lease)
            yield writer

    async def ClaimJobs(self, request: pb.ClaimJobsRequest, _: Context) -> pb.ClaimJobsResponse:
        async with self._reading(request.owner_id) as db:
            return await job_queue.claim(db, request, self.clock())

    async def RenewLease(self, request: pb.RenewLeaseRequest, _: Context) -> pb.RenewLeaseResponse:
        async with self._reading() as db:
            await job_queue.renew(db, request.lease, self.clock())
        return pb.RenewLeaseResponse()

    async def FinishJob(self, request: pb.FinishJobRequest, _: Context) -> pb.FinishJobResponse:
        async with self._reading() as db:
            await job_queue.finish(db, request, self.clock())
        return pb.FinishJobResponse()

    async def RestartIndexing(self, request: pb.RestartIndexingRequest, _: Context) -> pb.RestartIndexingResponse:
        async with self.database.transaction(now=self.clock()) as db:
            owners = await db.value("restart_graph" if request.graph else "restart_indexing")
            if not request.graph:  # they hold vectors too
                await db.run("drop_all_segments")
        return pb.RestartIndexingResponse(owners=owners)

    async def RewindIndexing(self, request: pb.RewindIndexingRequest, _: Context) -> pb.RewindIndexingResponse:
        async with self._reading(request.owner_id) as db:
            await db.run("hasten_indexing", after=request.after_version)
        return pb.RewindIndexingResponse()

    async def ReadFeed(self, request: pb.ReadFeedRequest, _: Context) -> pb.ReadFeedResponse:
        async with self._reading(request.owner_id) as db:
            return await (segments.read_packed_feed if request.segment_format else feed.read_feed)(db, request)

    async def ReadUnpacked(self, request: pb.ReadUnpackedRequest, _: Context) -> pb.ReadUnpackedResponse:
        async with self._reading(request.owner_id) as db:
            return await segments.read_unpacked(db, request.format)

    async def SaveSegment(self, request: pb.SaveSegmentRequest, _: Context) -> pb.SaveSegmentResponse:
        self.database.check_room()
        async with self.database.transaction(owner_id=request.lease.owner_id) as db:
            if await db.row("lock_owner"):
                await job_queue.check_lease(db, request.lease)
                await segments.save_segment(db, request)
        return pb.SaveSegmentResponse()

    async def ReadGraphFeed(self, request: pb.ReadGraphFeedRequest, _: Context) -> pb.GraphPage:
        async with self._reading(request.owner_id) as db:
            return await read_graph_feed(db, request)

    async def GetItems(self, request: pb.GetItemsRequest, _: Context) -> pb.GetItemsResponse:
        async with self._reading(request.owner_id) as db:
            return pb.GetItemsResponse(items=await feed.get_items(db, request.seqs))

    async def ReadWaiting(self, request: pb.ReadWaitingRequest, _: Context) -> pb.ReadWaitingResponse:
        async with self._reading(request.lease.owner_id) as db:
            owner = await db.row("owner_state")
        if owner and not is_reconciled(owner):  # without consent, no model may read the waiting messages
            await reconcile(self.database, request.lease.owner_id, self.clock)
        async with self._reading(request.lease.owner_id) as db:
            await job_queue.check_lease(db, request.lease)
            if request.lease.kind == pb.JOB_KIND_QUICK_EXTRACT:
                return await extraction.read_quick_batch(db, request)
            return await extraction.read_waiting(db, request, self.clock(), self.idle_after)

    async def CommitExtraction(self, request: pb.CommitExtractionRequest, _: Context) -> pb.CommitExtractionResponse:
        async with self._writing(request.lease, "extractor") as writer:
            if request.lease.kind == pb.JOB_KIND_QUICK_EXTRACT:
                await extraction.commit_quick(writer, request)
                return pb.CommitExtractionResponse()
            return await extraction.commit_settled(writer, request)

    async def Sweep(self, request: pb.SweepRequest, _: Context) -> pb.SweepResponse:
        async with self._writing(request.lease, "decay") as writer:
            await sweep(writer)
        return pb.SweepResponse()
