"""Search, and the search of long-term memory that a context makes too."""

import asyncio
from contextlib import suppress
from functools import partial

from gateway.overload.permits import Holder
from gateway.prompt.merging import best_first, on_one_scale
from gateway.request_context import RequestContext
from svc_kit.memory.recall import DEFAULT_LIMIT, prepare_search
from svc_kit.rpc import deadline
from tiermem.errors import TiermemError
from tiermem.internal.v1.vector_pb2 import FindRequest, FindResponse
from tiermem.v1.memory_service_pb2 import SearchRequest, SearchResponse

_SEARCH_SECONDS = 5.0  # no turn is waiting, so a long history has time to load


async def search(ctx: RequestContext, request: SearchRequest) -> SearchResponse:
    memories = [ctx, *ctx.shared]
    found = await asyncio.gather(*(find(each, FindRequest(search=request), _SEARCH_SECONDS) for each in memories))
    on_one_scale([each.matches for each in found])
    best = best_first([each.matches for each in found])[: request.limit or DEFAULT_LIMIT]
    if not request.HasField("as_of"):
        ctx.services.usage.note(ctx.owner_id, (match for match in best if match.hit.user == ctx.opened.user))
    degraded = dict.fromkeys(tier for each in found for tier in each.degraded)
    return SearchResponse(results=[match.hit for match in best], degraded=degraded)


async def find(ctx: RequestContext, request: FindRequest, timeout: float) -> FindResponse:
    """A search that fails is reported in `degraded`, and is no error.

    The timeout runs from the end of any wait in the queue, which leaves the caller at least half of their own time.
    """
    if prepare_search(ctx, request) is None:
        return FindResponse()
    services, holder = ctx.services, Holder(ctx.caller.tenant, ctx.owner_id)
    try:
        request.may_refuse, request.timeout_ms = True, int(1000 * deadline.remaining(timeout))
        wait = max(deadline.remaining(2 * (timeout + services.settings.embedder_wait_seconds)) / 2 - timeout, 0)
        request.embedder_wait_ms = round(1000 * wait)
        patience = deadline.remaining(2 * services.settings.recall_wait_ms / 1000) / 2
        ask = partial(services.vectors.Find, request, timeout=timeout + wait)
        found = await services.search_queue.run(holder, ask, patience, _searched_nothing)
    except TiermemError:
        return FindResponse(degraded=["long_term"])
    for match in found.matches:
        match.hit.user = ctx.opened.user
    return found


async def get_ready(ctx: RequestContext, query: str, timeout: float) -> None:
    """Has a hosted embedder start on a query before it is known that a search is needed."""
    request = FindRequest(search=SearchRequest(query=query), get_ready=True)
    request.embedder_wait_ms = ctx.services.settings.embedding_wait_ms
    if prepare_search(ctx, request):
        with suppress(TiermemError):
            await ctx.services.vectors.Find(request, timeout=timeout)


def _searched_nothing(reply: FindResponse) -> bool:
    return {"meaning", "keywords"} <= set(reply.degraded)
