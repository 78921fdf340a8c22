"""The first node. It reads three stores side by side, and goes on without any that is late."""

import asyncio
from collections.abc import Sequence

from shop_svc.asking import Ask, read, read_in_session
from shop_svc.loop.state import ShopTask, State, Update
from shop_svc.memories import Purchase, choose, product_id_of
from shop_svc.understanding.rules import occasions_of, without_names
from svc_kit.memory.recall import prepare_search, recent_turns
from svc_kit.memory.shopping import as_message
from svc_kit.memory.vocabulary import SHOPPING
from svc_kit.rpc import deadline
from tiermem.errors import TiermemError
from tiermem.internal.v1.fact_pb2 import Call
from tiermem.internal.v1.vector_pb2 import FindRequest, FindResponse
from tiermem.v1.memory_pb2 import KIND_EVENT, KIND_FACT, ROLE_USER, Event
from tiermem.v1.memory_service_pb2 import SearchRequest
from tiermem.v1.people_service_pb2 import ListEventsRequest

_CANDIDATES = 40  # of which three are kept
_PURCHASES = 200
_EARLIER_REQUESTS, _LONGEST_REQUEST = 5, 2048


async def recall(state: State) -> Update:
    task, degraded = state.task, list[str]()
    alone = read(task.request.query, task.knowledge)
    # With a session, what the request needs is not known until that has been read.
    needs_purchases = bool(task.request.session_id) or _leans_on_purchases(task, alone)
    with deadline.within(task.recall_seconds):
        earlier, found, events = await asyncio.gather(
            _earlier(task, degraded), _long_term(task), _purchase_events(task, needs_purchases, degraded)
        )
    ask = read_in_session(task.request.query, earlier, task.knowledge) if earlier else alone
    names = {match.hit.about.name for match in found.matches if match.hit.about.identity in found.people}
    ask = without_names(ask, sorted({*names, *found.people} - {""}))
    memories = choose(
        ask,
        occasions=occasions_of(ask, task.knowledge),
        found=found.matches,
        people=found.people,
        standing=[each.match for each in task.ctx.opened.profile.facts if each.standing],
        purchases=await _with_products(task, events) if _leans_on_purchases(task, ask) else [],
    )
    return {"earlier": earlier, "ask": ask, "memories": memories, "degraded": (*degraded, *found.degraded)}


def _leans_on_purchases(task: ShopTask, ask: Ask) -> bool:
    return ask.again or not ask.thing or bool(occasions_of(ask, task.knowledge))


async def _earlier(task: ShopTask, degraded: list[str]) -> tuple[str, ...]:
    turns = await recent_turns(task.ctx, task.request.session_id, SHOPPING, task.recall_seconds, degraded)
    own_id = as_message(task.ctx, task.request)[1].id
    requests = [turn for turn in turns if turn.role == ROLE_USER and turn.scope == SHOPPING and turn.id != own_id]
    return tuple(turn.content[:_LONGEST_REQUEST] for turn in requests[-_EARLIER_REQUESTS:])


async def _long_term(task: ShopTask) -> FindResponse:
    if not (task.ctx.policy.recall_long_term and task.request.query.strip()):
        return FindResponse()
    search = SearchRequest(
        query=task.request.query, scope=SHOPPING, scope_only=True, kinds=[KIND_FACT, KIND_EVENT], limit=_CANDIDATES
    )
    if (request := prepare_search(task.ctx, FindRequest(search=search))) is None:
        return FindResponse()
    try:
        return await task.ctx.services.vectors.Find(request, timeout=task.recall_seconds)
    except TiermemError:
        return FindResponse(degraded=["long_term"])


async def _purchase_events(task: ShopTask, needed: bool, degraded: list[str]) -> list[Event]:
    ctx = task.ctx
    if not (needed and ctx.opened.long_term and ctx.opened.version and ctx.policy.recall_long_term):
        return []
    call = Call(caller=ctx.caller, list_events=ListEventsRequest(event_type="purchase", page_size=_PURCHASES))
    try:
        return [event for event in (await ctx.services.people.ListEvents(call)).events if event.scope == SHOPPING]
    except TiermemError:
        degraded.append("long_term")
        return []


async def _with_products(task: ShopTask, events: Sequence[Event]) -> list[Purchase]:
    products = {each.id: each for each in await task.catalog_search.products({*map(product_id_of, events)})}
    return [Purchase.of(event, products.get(product_id_of(event))) for event in events]
