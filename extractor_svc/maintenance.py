"""The jobs that need no extractor: purging what is forgotten or erased from the sessions, and decay."""

from collections import defaultdict
from dataclasses import dataclass
from typing import TYPE_CHECKING

from svc_kit.jobs.worker import Job
from tiermem.internal.v1.session_pb2 import DropRequest, EraseSessionsRequest, SessionKey
from tiermem.internal.v1.work_pb2 import ReadFeedRequest, SweepRequest
from tiermem.v1.memory_pb2 import KIND_EPISODE

if TYPE_CHECKING:
    from tiermem.internal.v1.session_pb2_grpc import SessionServiceAsyncStub
    from tiermem.internal.v1.work_pb2_grpc import WorkServiceAsyncStub


@dataclass(frozen=True)
class Maintenance:
    work: "WorkServiceAsyncStub"
    sessions: "SessionServiceAsyncStub"

    async def purge(self, job: Job[None]) -> None:
        lease, more = job.lease, True
        while more:
            page = await self.work.ReadFeed(
                ReadFeedRequest(owner_id=lease.owner_id, after_version=lease.cursor, only_gone=True)
            )
            if page.erased:
                await self.sessions.EraseSessions(EraseSessionsRequest(owner_id=lease.owner_id))
            gone = defaultdict(list)
            for item in page.items:
                if (item.gone or item.revision) and item.hit.kind == KIND_EPISODE:
                    gone[item.hit.session_id].append(item.hit.message_id)
            for session_id, message_ids in gone.items():
                key = SessionKey(owner_id=lease.owner_id, session_id=session_id)
                await self.sessions.Drop(DropRequest(key=key, message_ids=message_ids))
            lease.cursor, more = page.version, page.more

    async def sweep(self, job: Job[None]) -> None:
        """The rule is applied in fact_svc, under the owner's lock, so that a fact used meanwhile is not faded."""
        await self.work.Sweep(SweepRequest(lease=job.lease))
