"""The job queue. A job is (owner, kind, due time) and means "catch up"; one worker at a time holds its lease."""

import secrets
from datetime import datetime, timedelta

from fact_svc.store import idempotency
from svc_kit.clock import to_timestamp
from svc_kit.jobs.worker import kind_name
from svc_kit.postgres.connections import Connection, Row
from svc_kit.postgres.paging import Page
from tiermem.errors import Aborted, TiermemError
from tiermem.internal.v1.work_pb2 import ClaimJobsRequest, ClaimJobsResponse, FinishJobRequest, JobKind, Lease
from tiermem.v1 import admin_service_pb2 as api

LEASE = timedelta(seconds=10)
MAX_ATTEMPTS = 8
"""With a pause that doubles from two seconds, a job is parked after about four minutes of failures."""
_OUTAGE_SECONDS = 2


def _held(db: Connection, lease: Lease) -> Connection:
    return db.bind(owner_id=lease.owner_id, kind=kind_name(lease.kind), token=lease.token, cursor=lease.cursor)


def _lost() -> Aborted:
    return Aborted("The lease on this job has passed to another worker.")


async def claim(db: Connection, request: ClaimJobsRequest, now: datetime) -> ClaimJobsResponse:
    token = secrets.token_hex(8)
    db = db.bind(kind=kind_name(request.kind), token=token, until=now + LEASE, max_attempts=MAX_ATTEMPTS)
    response = ClaimJobsResponse(lease_seconds=LEASE.total_seconds())
    if request.owner_id:
        rows = await db.rows("claim_owners_job")
        response.busy = not rows and await db.value("has_job")
    else:
        rows = await db.rows("claim_due_jobs", limit=request.limit)
    for row in rows:
        response.leases.add(owner_id=row["owner_id"], kind=request.kind, token=token, cursor=row["cursor"])
    return response


async def renew(db: Connection, lease: Lease, now: datetime) -> None:
    if not await _held(db, lease).value("renew_lease", until=now + LEASE):
        raise _lost()


async def check_lease(db: Connection, lease: Lease) -> None:
    """In a transaction, it also keeps the job from being claimed until the commit."""
    if await _held(db, lease).value("job_attempts") is None:
        raise _lost()


async def finish(db: Connection, request: FinishJobRequest, now: datetime) -> None:
    db = _held(db, request.lease)
    if not request.error:
        if not await db.value("finish_job", unfinished=request.unfinished):
            raise _lost()
        return
    attempts = await db.value("job_attempts")
    if attempts is None:
        raise _lost()
    attempts += not request.outage
    pause = (request.pause_seconds or _OUTAGE_SECONDS) if request.outage else 2 ** min(attempts, MAX_ATTEMPTS)
    await db.run(
        "fail_job",
        attempts=attempts,
        error=request.error,
        reason=request.reason,
        until=now + timedelta(seconds=pause),
        parked_at=now if attempts >= MAX_ATTEMPTS else None,
    )


async def backlog_by_kind(db: Connection) -> list[Row]:
    return await db.rows("backlog_by_kind", kinds=[kind_name(kind) for kind in JobKind.values() if kind])


async def list_parked(db: Connection, request: api.ListParkedJobsRequest) -> api.ListParkedJobsResponse:
    page = Page.asked(request, "")
    rows = await db.rows("list_parked_jobs", after=page.after, limit=page.limit)
    jobs = [
        api.ParkedJob(
            user=row["user_id"],
            kind=row["kind"],
            attempts=row["attempts"],
            last_error=row["last_error"],
            reason=TiermemError("", reason=row["last_reason"]).reason_name,
            parked_at=to_timestamp(row["parked_at"]),
        )
        for row in rows
    ]
    count, token = page.cut(rows, jobs, lambda row: str(row["position"]))
    return api.ListParkedJobsResponse(jobs=jobs[:count], next_page_token=token)


async def retry_parked(
    db: Connection, request: api.RetryParkedJobsRequest, now: datetime
) -> api.RetryParkedJobsResponse:
    await db.run("lock_tenant")
    if (earlier := await idempotency.earlier_reply(db, "RetryParkedJobs", request.request_id)) is not None:
        return api.RetryParkedJobsResponse.FromString(earlier)
    response = api.RetryParkedJobsResponse(retried=await db.value("retry_parked_jobs", user_id=request.only_user))
    await idempotency.keep_reply(db, "RetryParkedJobs", request.request_id, now, response.SerializeToString())
    return response
