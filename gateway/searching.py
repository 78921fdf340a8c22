"""Searches long-term memory as the tenant's policy allows. A search that fails is reported, and is no error."""

from gateway.visit import Visit
from svc_kit.clock import to_timestamp
from svc_kit.policy import asks_first, retained_from
from svc_kit.redaction import redact
from tiermem.errors import TiermemError
from tiermem.internal.v1.vector_pb2 import FindRequest, FindResponse
from tiermem.v1.memory_pb2 import KIND_EPISODE, KIND_EVENT, KIND_FACT, KIND_PROFILE, KIND_RELATIONSHIP
from tiermem.v1.memory_service_pb2 import SearchRequest, SearchResponse

GATED_KINDS = (KIND_FACT, KIND_EVENT, KIND_PROFILE, KIND_RELATIONSHIP)
_DEFAULT_LIMIT = 10
_SEARCH_SECONDS = 5.0  # no turn is waiting, so a long history has time to load
_QUERY_CHARACTERS = 4000


async def search(visit: Visit, request: SearchRequest) -> SearchResponse:
    found = await find(visit, FindRequest(search=request), _SEARCH_SECONDS)
    if not request.HasField("as_of"):
        visit.services.usage.note(visit.owner_id, found.matches)
    return SearchResponse(results=[match.hit for match in found.matches], degraded=found.degraded)


async def find(visit: Visit, request: FindRequest, timeout: float) -> FindResponse:
    wanted = request.search
    episodes = visit.policy.recall_episodes and not asks_first(visit.policy)  # they hold claims that no one decided on
    kinds = [
        kind
        for kind in (KIND_EPISODE, *GATED_KINDS)
        if (kind in wanted.kinds or not wanted.kinds) and (kind != KIND_EPISODE or episodes)
    ]
    if not kinds or not visit.opened.long_term or not visit.opened.version:
        return FindResponse()
    wanted.kinds[:] = kinds
    wanted.user, wanted.limit, wanted.time_zone = "", wanted.limit or _DEFAULT_LIMIT, visit.time_zone(wanted.time_zone)
    wanted.query, request.earlier_turn = _as_query(wanted.query), _as_query(request.earlier_turn)
    request.owner_id, request.version = visit.owner_id, visit.opened.version
    if start := retained_from(visit.policy, visit.services.clock()):
        request.retained_from.CopyFrom(to_timestamp(start))
    try:
        return await visit.services.vectors.Find(request, timeout=timeout)
    except TiermemError:
        return FindResponse(degraded=["long_term"])


def _as_query(text: str) -> str:
    """Redacted, as it may go to an embedding service. What a long message asks is at its start or its end."""
    if len(text) > _QUERY_CHARACTERS:
        text = f"{text[: _QUERY_CHARACTERS // 2]}\n{text[-_QUERY_CHARACTERS // 2 :]}"
    return redact(text)
