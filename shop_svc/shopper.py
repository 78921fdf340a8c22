"""Sends each request through the loop, with its tenant's catalogue and knowledge."""

import asyncio
from functools import cache, partial
from typing import TYPE_CHECKING
from uuid import UUID

from cachetools import LRUCache

from shop_svc.catalog.categories import Categories
from shop_svc.catalog.search import CatalogSearch
from shop_svc.catalog.store import Catalog, CatalogStore
from shop_svc.knowledge import Knowledge
from shop_svc.loop.state import ShopTask
from shop_svc.spelling import english_words
from shop_svc.understanding.llm import ModelReader
from svc_kit.memory.request_context import MemoryContext, MemoryServices
from tiermem.internal.v1.shop_pb2 import ShopRequest, ShopResponse

if TYPE_CHECKING:
    from shop_svc.loop.graph import Loop

_CACHED_TENANTS = 200


@cache
def _loop() -> "Loop":
    """LangGraph and the dictionary take seconds to load, which a cluster with no catalogue need not spend."""
    from shop_svc.loop.graph import Loop, Nodes

    english_words()
    return Loop(Nodes())


class Shopper:
    def __init__(
        self,
        store: CatalogStore,
        categories: Categories,
        services: MemoryServices,
        model: ModelReader | None,
        recall_seconds: float,
    ) -> None:
        self._store = store
        self._categories = categories
        self._services = services
        self._model = model
        self._recall_seconds = recall_seconds
        self._knowledge = LRUCache[UUID, Knowledge](_CACHED_TENANTS)

    async def warm_up(self) -> "Loop":
        return _loop() if _loop.cache_info().currsize else await asyncio.to_thread(_loop)

    async def shop(self, request: ShopRequest) -> ShopResponse:
        tenant = request.opened.caller.tenant
        catalog = await self._store.catalog_of(tenant)
        task = ShopTask(
            request=request.search,
            recorded=request.recorded,
            ctx=MemoryContext(self._services, request.opened),
            recall_seconds=self._recall_seconds,
            catalog_search=CatalogSearch(self._store.database, catalog.number),
            is_stocked=catalog.products > 0,
            knowledge=await self._knowledge_of(tenant, catalog),
            nearest_categories=partial(
                self._categories.near, catalog.number, catalog.stamp, timeout=self._recall_seconds
            ),
            model=self._model,
        )
        end = await (await self.warm_up()).run(task)
        end.reply.degraded.extend(dict.fromkeys(end.degraded))
        return ShopResponse(reply=end.reply, used=end.memories.facts)

    async def _knowledge_of(self, tenant: str, catalog: Catalog) -> Knowledge:
        if not (known := self._knowledge.get(catalog.stamp)):
            own = await self._store.own_knowledge(tenant)
            known = self._knowledge[catalog.stamp] = await asyncio.to_thread(Knowledge, own)
        return known
