"""The nodes after recall. Each reads the state, calls a rule or a store, and says what has changed."""

import asyncio

from language.text import language_of
from shop_svc.asking import Ask
from shop_svc.catalog.categories import Nearness
from shop_svc.improving import next_keywords
from shop_svc.loop.state import ShopTask, State, Update
from shop_svc.ranking import best_of, judge
from shop_svc.sentence import sentence
from shop_svc.terms import respelled
from shop_svc.understanding.llm import MOST_CATEGORIES, with_answer
from shop_svc.understanding.rules import plan_by_rules
from shop_svc.understanding.typos import typos_in
from svc_kit.llm.client import ModelFailed
from svc_kit.memory.shopping import as_message, language_of_reply
from svc_kit.telemetry.logs import log
from tiermem.errors import DeadlineExceeded, Unavailable
from tiermem.v1.shop_service_pb2 import Iteration, SearchProductsResponse, Understanding

_FOOD = "food, snacks, fruit and vegetables"  # what a diet alone asks for


async def understand(state: State) -> Update:
    task, ask, degraded = state.task, state.ask, list(state.degraded)
    query, nearest, typos = task.request.query, dict[str, float](), dict[str, str]()
    if task.is_stocked:
        nearness, typos = await asyncio.gather(_nearness(task, ask), typos_in(ask, task.knowledge, task.catalog_search))
        if (thing := respelled(ask.thing, typos)) != ask.thing:
            nearness = await task.nearest_categories(thing)
        nearest = nearness.cosines
        degraded += [] if nearness.whole else ["meaning"]
    plan = plan_by_rules(ask, state.memories, task.knowledge, nearest, typos, in_chinese=language_of(query) == "zh")
    if task.model and task.is_stocked and query.strip():
        categories = list(nearest)[:MOST_CATEGORIES]
        try:
            answer = await task.model.ask(query, state.earlier, [hit.text for hit in state.memories.hits], categories)
            plan = with_answer(plan, answer, categories, task.knowledge)
        except ModelFailed as failure:
            log.warning("the rules read a shopping request in place of the model", error=failure.message)
            degraded.append("model")
    return {"plan": plan, "keywords": plan.keywords, "degraded": tuple(degraded)}


async def _nearness(task: ShopTask, ask: Ask) -> Nearness:
    if ask.thing or task.model:
        return await task.nearest_categories(ask.thing or task.request.query)
    return await task.nearest_categories(_FOOD) if ask.claims else Nearness({}, whole=True)


async def search(state: State) -> Update:
    found = await state.task.catalog_search.find(state.keywords, state.plan.preferences(state.task.limit))
    return {
        "found": found,
    }


async def evaluate(state: State) -> Update:
    return {"rounds": (*state.rounds, judge(state.plan, state.found, state.task.limit))}


async def improve(state: State) -> Update:
    return {"keywords": next_keywords(state.plan, state.rounds, state.task.knowledge)}


async def select(state: State) -> Update:
    plan, first, best = state.plan, state.rounds[0], best_of(state.rounds)
    primary, *alternatives = dict.fromkeys(each.text for each in best.keywords) or [""]
    reply = SearchProductsResponse(
        products=[pick.product for pick in best.picks],
        message=sentence(
            plan,
            best,
            state.memories,
            language_of_reply(state.task.request),
            is_stocked=state.task.is_stocked,
            memory_is_late="long_term" in state.degraded,
        ),
        understanding=Understanding(
            primary_keyword=primary,
            alternative_keywords=alternatives,
            exclusions=dict.fromkeys(ban.term for ban in plan.bans),
            by=plan.by,
            min_price=plan.ask.min_price,
            max_price=plan.ask.max_price,
        ),
        iterations=[
            Iteration(
                keywords=dict.fromkeys(keyword.text for keyword in (each is first and each.keywords) or each.tried),
                score=round(each.score, 3),
                relevance=round(each.relevance, 3),
                count=len(each.picks),
                variety=round(each.variety, 3),
                best=each is best,
            )
            for each in state.rounds
        ],
        memories=state.memories.hits,
    )
    return {"reply": reply}


async def record(state: State) -> Update:
    """The products are still given if the request can't be stored."""
    if state.task.recorded:
        return {}
    recorder, message = as_message(state.task.ctx, state.task.request)
    try:
        await recorder.record_turn([message], (), message.content)
    except (Unavailable, DeadlineExceeded):
        recorder.degraded.add("record")
    return {"degraded": (*state.degraded, *sorted(recorder.degraded))}
