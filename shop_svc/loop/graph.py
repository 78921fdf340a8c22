"""recall → understand → search → evaluate → (improve → search) → select → record.

recall      Takes three memories of the scope `shopping`, and the session's last five requests, within
            `TIERMEM_RECALL_TIMEOUT_MS`. What is late is named in `degraded` and in the sentence.
understand  Mends typos, and makes keywords and exclusions. With a chat model that is one call, which sees the 30
            nearest categories. Rules do it if there is none, or if its answer is late or bad.
search      Runs all keywords in one query of PostgreSQL's full-text index, and each only once a request.
evaluate    Drops what is excluded, and scores the list by its relevance, how full it is, and its variety.
improve     Tries synonyms for a short list. Only for an empty one does it drop words, and never the thing's name or an
            exclusion. There are three searches at most.
select      Takes the best round, and says why in one sentence. Keywords that match nothing are left out of
            `understanding`.
record      Stores the request as a message in the scope `shopping`. A guest's goes only to its session, if it has one.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, fields
from itertools import pairwise
from typing import Any, Literal

import langsmith
from langgraph.graph import START, StateGraph

from shop_svc.improving import is_done
from shop_svc.loop import nodes
from shop_svc.loop.recall import recall
from shop_svc.loop.state import ShopTask, State, Update

Node = Callable[[State], Awaitable[Update]]


@dataclass(frozen=True)
class Nodes:
    """Any may be replaced: `Loop(Nodes(evaluate=my_evaluate))`."""

    recall: Node = recall
    understand: Node = nodes.understand
    search: Node = nodes.search
    evaluate: Node = nodes.evaluate
    improve: Node = nodes.improve
    select: Node = nodes.select
    record: Node = nodes.record


class Loop:
    def __init__(self, chosen: Nodes) -> None:
        graph: Any = StateGraph(State)
        for each in fields(chosen):
            graph.add_node(each.name, getattr(chosen, each.name))
        for one, other in (*pairwise((START, "recall", "understand", "search", "evaluate")), ("select", "record")):
            graph.add_edge(one, other)
        graph.add_conditional_edges("evaluate", _after_evaluate).add_conditional_edges("improve", _after_improve)
        self._graph = graph.compile()

    async def run(self, task: ShopTask) -> State:
        # LangGraph would send every request and memory to LangSmith, if the environment happened to ask for that.
        with langsmith.tracing_context(enabled=False):
            return State(**await self._graph.ainvoke(State(task)))


async def _after_evaluate(state: State) -> Literal["improve", "select"]:
    return "select" if is_done(state.rounds, state.task.limit) else "improve"


async def _after_improve(state: State) -> Literal["search", "select"]:
    return "search" if state.keywords else "select"
