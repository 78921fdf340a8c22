"""Flush: a user's background work, done now."""

from gateway.request_context import RequestContext
from svc_kit.rpc import deadline
from tiermem.errors import DeadlineExceeded, TiermemError
from tiermem.internal.v1.extractor_pb2 import ExtractNowRequest
from tiermem.internal.v1.vector_pb2 import CatchUpRequest
from tiermem.v1.memory_service_pb2 import FlushRequest, FlushResponse

FLUSH_SECONDS = 300.0
"""Unless the caller's deadline is sooner."""
_EXTRACTION_SHARE = 0.8


async def flush(ctx: RequestContext, _request: FlushRequest) -> FlushResponse:
    if not ctx.opened.long_term:
        return FlushResponse()
    services, owner_id = ctx.services, ctx.owner_id
    with deadline.within(FLUSH_SECONDS):
        await services.usage.report_for(owner_id)
        try:
            seconds = _EXTRACTION_SHARE * deadline.remaining(FLUSH_SECONDS)
            report = await services.extractor.ExtractNow(ExtractNowRequest(owner_id=owner_id), timeout=seconds)
        except DeadlineExceeded:
            report = FlushResponse(pending=["extract"])
        except TiermemError as error:
            report = FlushResponse(pending=["extract"], failure=error.message, failure_reason=error.reason_name)
        try:
            indexed = not (await services.vectors.CatchUp(CatchUpRequest(owner_id=owner_id))).pending
        except TiermemError:
            indexed = False
    if not indexed:
        report.pending.append("index")
    return report
