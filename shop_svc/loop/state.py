"""What the nodes share. Each returns the fields that it changes."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypedDict

from shop_svc.asking import Ask
from shop_svc.catalog.categories import Nearness
from shop_svc.catalog.search import CatalogSearch
from shop_svc.keyword import Found, Keyword
from shop_svc.knowledge import Knowledge
from shop_svc.memories import Memories
from shop_svc.ranking import Round
from shop_svc.understanding.llm import ModelReader
from shop_svc.understanding.plan import Plan
from svc_kit.memory.request_context import MemoryContext
from tiermem.v1.shop_service_pb2 import SearchProductsRequest, SearchProductsResponse

_DEFAULT_LIMIT = 10


@dataclass(frozen=True)
class ShopTask:
    """One request, and all that a node may reach on its behalf."""

    request: SearchProductsRequest
    recorded: bool
    ctx: MemoryContext
    recall_seconds: float
    catalog_search: CatalogSearch
    is_stocked: bool
    knowledge: Knowledge
    nearest_categories: Callable[[str], Awaitable[Nearness]]
    model: ModelReader | None

    @property
    def limit(self) -> int:
        return self.request.limit or _DEFAULT_LIMIT


@dataclass(frozen=True)
class State:
    task: ShopTask
    earlier: tuple[str, ...] = ()
    """The session's requests before this one."""
    ask: Ask = field(default_factory=Ask)
    memories: Memories = field(default_factory=Memories)
    plan: Plan = field(default_factory=lambda: Plan(Ask()))
    keywords: tuple[Keyword, ...] = ()
    """Those of the next search."""
    found: Mapping[Keyword, Sequence[Found]] = field(default_factory=dict)
    rounds: tuple[Round, ...] = ()
    reply: SearchProductsResponse = field(default_factory=SearchProductsResponse)
    degraded: tuple[str, ...] = ()


class Update(TypedDict, total=False):
    earlier: tuple[str, ...]
    ask: Ask
    memories: Memories
    plan: Plan
    keywords: tuple[Keyword, ...]
    found: Mapping[Keyword, Sequence[Found]]
    rounds: tuple[Round, ...]
    reply: SearchProductsResponse
    degraded: tuple[str, ...]
