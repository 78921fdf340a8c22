"""The first node. It reads three stores side by side, and goes on without any that is late."""

import asyncio
from collections.abc import Sequence

from shop_svc.asking import Ask, read, read_in_session
from shop_svc.loop.state import Errand, State, Update
from shop_svc.memories import Purchase, choose, product_id_of
from shop_svc.understanding.rules import occasions_of, without_names
from svc_kit.memory.recall import find, recent_turns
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
    errand, degraded = state.errand, list[str]()
    alone = read(errand.request.query, errand.knowledge)
    # With a session, what the request needs is not known until that has been read.
    needs_purchases = bool(errand.request.session_id) or _leans_on_purchases(errand, alone)
    with deadline.within(errand.recall_seconds):
        earlier, found, events = await asyncio.gather(
            _earlier(errand, degraded), _long_term(errand), _purchase_events(errand, needs_purchases, degraded)
        )
    ask = read_in_session(errand.request.query, earlier, errand.knowledge) if earlier else alone
    names = {match.hit.about.name for match in found.matches if match.hit.about.identity in found.people}
    ask = without_names(ask, sorted({*names, *found.people} - {""}))
    memories = choose(
        ask,
        occasions=occasions_of(ask, errand.knowledge),
        found=found.matches,
        people=found.people,
        standing=[each.match for each in errand.visit.opened.profile.facts if each.standing],
        purchases=await _with_products(errand, events) if _leans_on_purchases(errand, ask) else [],
    )
    return {"earlier": earlier, "ask": ask, "memories": memories, "degraded": (*degraded, *found.degraded)}


def _leans_on_purchases(errand: Errand, ask: Ask) -> bool:
    return ask.again or not ask.thing or bool(occasions_of(ask, errand.knowledge))


async def _earlier(errand: Errand, degraded: list[str]) -> tuple[str, ...]:
    turns = await recent_turns(errand.visit, errand.request.session_id, SHOPPING, errand.recall_seconds, degraded)
    own_id = as_message(errand.visit, errand.request)[1].id
    requests = [turn for turn in turns if turn.role == ROLE_USER and turn.scope == SHOPPING and turn.id != own_id]
    return tuple(turn.content[:_LONGEST_REQUEST] for turn in requests[-_EARLIER_REQUESTS:])


async def _long_term(errand: Errand) -> FindResponse:
    if not (errand.visit.policy.recall_long_term and errand.request.query.strip()):
        return FindResponse()
    search = SearchRequest(
        query=errand.request.query, scope=SHOPPING, scope_only=True, kinds=[KIND_FACT, KIND_EVENT], limit=_CANDIDATES
    )
    return await find(errand.visit, FindRequest(search=search), errand.recall_seconds)


async def _purchase_events(errand: Errand, needed: bool, degraded: list[str]) -> list[Event]:
    visit = errand.visit
    if not (needed and visit.opened.long_term and visit.opened.version and visit.policy.recall_long_term):
        return []
    call = Call(caller=visit.caller, list_events=ListEventsRequest(event_type="purchase", page_size=_PURCHASES))
    try:
        return [event for event in (await visit.services.circle.ListEvents(call)).events if event.scope == SHOPPING]
    except TiermemError:
        degraded.append("long_term")
        return []


async def _with_products(errand: Errand, events: Sequence[Event]) -> list[Purchase]:
    products = {each.id: each for each in await errand.shelves.products({*map(product_id_of, events)})}
    return [Purchase.of(event, products.get(product_id_of(event))) for event in events]
