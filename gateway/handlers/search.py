"""Search."""

from gateway.request_context import Visit
from svc_kit.memory.recall import find
from tiermem.internal.v1.vector_pb2 import FindRequest
from tiermem.v1.memory_service_pb2 import SearchRequest, SearchResponse

_SEARCH_SECONDS = 5.0  # no turn is waiting, so a long history has time to load


async def search(visit: Visit, request: SearchRequest) -> SearchResponse:
    found = await find(visit, FindRequest(search=request), _SEARCH_SECONDS)
    if not request.HasField("as_of"):
        visit.services.usage.note(visit.owner_id, found.matches)
    return SearchResponse(results=[match.hit for match in found.matches], degraded=found.degraded)
