"""ShopperService's RPCs."""

import asyncio
from dataclasses import dataclass

from shop_svc.catalog.categories import Categories
from shop_svc.catalog.store import CatalogStore
from shop_svc.knowledge import in_force
from shop_svc.shopper import Shopper
from svc_kit.rpc.server import Context
from tiermem.internal.v1.shop_pb2 import CatalogCall, ShopRequest, ShopResponse
from tiermem.v1 import shop_service_pb2 as api


@dataclass(frozen=True)
class ShopperServicer:
    store: CatalogStore
    categories: Categories
    shopper: Shopper

    async def Shop(self, request: ShopRequest, context: Context) -> ShopResponse:
        return await self.shopper.shop(request)

    async def PutProducts(self, call: CatalogCall, context: Context) -> api.PutProductsResponse:
        reply = await self.store.put(call.caller.tenant, call.put_products)
        await asyncio.gather(self.categories.embed_new(call.caller.tenant), self.shopper.warm_up())
        return reply

    async def ListProducts(self, call: CatalogCall, context: Context) -> api.ListProductsResponse:
        return await self.store.list(call.caller.tenant, call.list_products)

    async def DeleteProducts(self, call: CatalogCall, context: Context) -> api.DeleteProductsResponse:
        return await self.store.delete(call.caller.tenant, call.delete_products)

    async def GetShopKnowledge(self, call: CatalogCall, context: Context) -> api.GetShopKnowledgeResponse:
        return api.GetShopKnowledgeResponse(knowledge=in_force(await self.store.own_knowledge(call.caller.tenant)))

    async def PutShopKnowledge(self, call: CatalogCall, context: Context) -> api.PutShopKnowledgeResponse:
        request = call.put_shop_knowledge
        own = api.ShopKnowledge(occasions=request.occasions, groups=request.groups, synonyms=request.synonyms)
        await self.store.put_knowledge(call.caller.tenant, request.request_id, own)
        return api.PutShopKnowledgeResponse(knowledge=in_force(own))
