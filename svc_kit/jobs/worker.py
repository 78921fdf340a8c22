"""Works off one kind of job. fact_svc leases each job to one worker, so any number of replicas may run this."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Generic, TypeVar

from svc_kit.providers import ProviderOutage
from svc_kit.rpc import deadline
from svc_kit.telemetry import tracing
from svc_kit.telemetry.logs import describe, log
from tiermem.errors import Aborted, DeadlineExceeded, TiermemError, Unavailable
from tiermem.internal.v1 import work_pb2
from tiermem.internal.v1.work_pb2 import JobKind, Lease
from tiermem.v1.errors_pb2 import ErrorReason

if TYPE_CHECKING:
    from tiermem.internal.v1.work_pb2_grpc import WorkServiceAsyncStub

Report = TypeVar("Report")

_WAIT_FOR_HOLDER = 0.05  # seconds between tries at a job that another worker holds
_PROVIDERS_PAUSE = 10.0  # seconds, if it names none
_TURN_SECONDS = 1.0  # for which a job keeps its place when all are taken
_REPLY_MARGIN = 0.25  # seconds before the caller's deadline at which waiting ends


@dataclass
class Job(Generic[Report]):
    lease: Lease
    """A handler moves its `cursor` as it gets on. That is saved with each renewal, and at the end."""
    report: Report | None = None
    """Set when a caller is waiting, for the handler to fill in. Such a job does all its work, due or not."""
    must_make_room: Callable[[], bool] = lambda: False
    unfinished: bool = False

    def gives_way(self) -> bool:
        """A long job asks between its steps. Once it is true, the handler returns, and the job is queued again."""
        self.unfinished = self.unfinished or self.must_make_room()
        return self.unfinished


class Worker(Generic[Report]):
    def __init__(
        self,
        work: "WorkServiceAsyncStub",
        kind: JobKind.ValueType,
        handle: Callable[[Job[Report]], Awaitable[None]],
        *,
        at_once: int = 4,
    ) -> None:
        self._work = work
        self._kind = kind
        self._handle = handle
        self._at_once = at_once
        self._running: dict[asyncio.Task[bool], Job[Report]] = {}

    async def tick(self) -> None:
        """Start the jobs that are due, and go on while there is a backlog."""
        deadline.begin(None)
        with suppress(TiermemError):  # fact_svc is away, and the next tick tries again
            while (room := self._at_once - len(self._running)) > 0:
                claimed = await self._work.ClaimJobs(work_pb2.ClaimJobsRequest(kind=self._kind, limit=room))
                for lease in claimed.leases:
                    self._start(
                        Job(lease, must_make_room=partial(self._is_crowded, time.monotonic())), claimed.lease_seconds
                    )
                if len(claimed.leases) < room:
                    return
                await asyncio.wait(self._running, return_when=asyncio.FIRST_COMPLETED)

    async def run_now(self, owner_id: int, report: Report) -> bool:
        """Run an owner's job for a caller, and say whether it is done. Past the deadline, it goes on by itself."""
        request = work_pb2.ClaimJobsRequest(kind=self._kind, limit=1, owner_id=owner_id)
        with suppress(TimeoutError):
            left = deadline.remaining(3600)
            async with asyncio.timeout(max(left - _REPLY_MARGIN, left / 2)):
                while (claimed := await self._work.ClaimJobs(request)).busy:
                    held_here = [task for task, job in self._running.items() if job.lease.owner_id == owner_id]
                    await (asyncio.wait(held_here) if held_here else asyncio.sleep(_WAIT_FOR_HOLDER))
                if not claimed.leases:
                    return True
                return await asyncio.shield(self._start(Job(claimed.leases[0], report), claimed.lease_seconds))
        return False

    async def close(self) -> None:
        """Stop the jobs in hand and give them back, so that another replica need not wait for their leases."""
        tasks = list(self._running)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _is_crowded(self, began: float) -> bool:
        return len(self._running) >= self._at_once and time.monotonic() - began > _TURN_SECONDS

    def _start(self, job: Job[Report], lease_seconds: float) -> asyncio.Task[bool]:
        task = asyncio.create_task(self._run(job, lease_seconds))
        self._running[task] = job
        task.add_done_callback(self._running.pop)
        return task

    async def _run(self, job: Job[Report], lease_seconds: float) -> bool:
        deadline.begin(None)
        span = tracing.begin(tracing.traceparent(), "CONSUMER")  # the waiting caller's trace, or one of its own
        outcome = work_pb2.FinishJobRequest(error="The worker stopped.", outage=True)
        renewing = asyncio.create_task(self._renew(job.lease, lease_seconds / 3))
        try:
            await self._handle(job)
            outcome = work_pb2.FinishJobRequest(unfinished=job.unfinished)
        except Exception as error:
            outcome.error, outcome.outage = describe(error), _is_outage(error)
            outcome.reason = error.reason if isinstance(error, TiermemError) else ErrorReason.ERROR_REASON_INTERNAL
            if isinstance(error, ProviderOutage):
                outcome.pause_seconds = error.retry_after or _PROVIDERS_PAUSE
            log.warning("job failed", kind=JobKind.Name(self._kind), owner=job.lease.owner_id, error=outcome.error)
        finally:
            renewing.cancel()
            outcome.lease.CopyFrom(job.lease)
            try:
                await self._work.FinishJob(outcome, timeout=5)
            except TiermemError as error:  # the lease runs out, and the job is done again
                outcome.error = error.message
            if span:
                span.end(f"job/{kind_name(self._kind)}", {}, failed=bool(outcome.error))
        return not outcome.error

    async def _renew(self, lease: Lease, every: float) -> None:
        while True:
            await asyncio.sleep(every)
            try:
                await self._work.RenewLease(work_pb2.RenewLeaseRequest(lease=lease))
            except Aborted:
                return
            except TiermemError:
                continue


def kind_name(kind: JobKind.ValueType) -> str:
    return JobKind.Name(kind).removeprefix("JOB_KIND_").lower()


def _is_outage(error: Exception) -> bool:
    """A service, store or provider that is away comes back by itself. A model's other faults may need an operator."""
    if isinstance(error, ProviderOutage):
        return True
    return isinstance(error, Unavailable | DeadlineExceeded) and error.reason != ErrorReason.ERROR_REASON_MODEL_FAILED


@asynccontextmanager
async def ticking(every_seconds: float, *ticks: Callable[[], Awaitable[None]]) -> AsyncIterator[None]:
    """Call each function on a timer until the block ends. The scheduler keeps nothing: the work is in PostgreSQL."""
    from apscheduler.schedulers.asyncio import AsyncIOScheduler

    scheduler = AsyncIOScheduler(timezone="UTC", job_defaults={"coalesce": True, "misfire_grace_time": None})
    for tick in ticks:
        scheduler.add_job(tick, "interval", seconds=every_seconds)
    scheduler.start()
    try:
        yield
    finally:
        scheduler.shutdown(wait=False)
        await asyncio.sleep(0)  # it shuts down in a callback
