"""Search."""

from gateway.request_context import RequestContext
from svc_kit.memory.recall import find
from tiermem.internal.v1.vector_pb2 import FindRequest
from tiermem.v1.memory_service_pb2 import SearchRequest, SearchResponse

_SEARCH_SECONDS = 5.0  # no turn is waiting, so a long history has time to load


async def search(ctx: RequestContext, request: SearchRequest) -> SearchResponse:
    found = await find(ctx, FindRequest(search=request), _SEARCH_SECONDS)
    if not request.HasField("as_of"):
        ctx.services.usage.note(ctx.owner_id, found.matches)
    return SearchResponse(results=[match.hit for match in found.matches], degraded=found.degraded)
