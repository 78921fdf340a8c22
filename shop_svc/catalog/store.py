"""Writes and lists a tenant's products and knowledge. A write holds the catalogue's row, so writes take turns."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypeVar
from uuid import UUID

from google.protobuf.message import Message

from shop_svc.catalog.lexemes import document
from svc_kit.clock import Clock
from svc_kit.postgres.connections import Connection, Postgres, Row
from svc_kit.postgres.paging import Page
from tiermem.errors import InvalidArgument
from tiermem.v1 import shop_service_pb2 as api

Reply = TypeVar("Reply", bound=Message)

SCHEMA = "shop"
MOST_PRODUCTS = 1_000_000
MOST_CATEGORIES = 20_000


def product_of(row: Row) -> api.Product:
    return api.Product(**{name: row[name] for name in ("id", "title", "category", "description", "price")})


@dataclass(frozen=True)
class Catalog:
    number: int
    """0 for a tenant that has none."""
    stamp: UUID
    """New with each change."""
    products: int


@dataclass(frozen=True)
class CatalogStore:
    database: Postgres
    clock: Clock

    async def put(self, tenant: str, request: api.PutProductsRequest) -> api.PutProductsResponse:
        self.database.check_room()
        products = {product.id: product for product in request.products}

        async def write(db: Connection, catalog: int) -> api.PutProductsResponse:
            before = await db.rows("products", ids=list(products))
            each = products.values()
            written = await db.column(
                "put_products",
                ids=list(products),
                titles=[product.title for product in each],
                categories=[product.category for product in each],
                descriptions=[product.description for product in each],
                prices=[product.price if product.HasField("price") else None for product in each],
                words=await asyncio.to_thread(lambda: [document(catalog, product) for product in each]),
            )
            more = Counter(product.category for product in each)
            more.subtract(row["category"] for row in before)
            created = len(products) - len(before)
            return api.PutProductsResponse(
                created=created,
                updated=len(written) - created,
                unchanged=len(products) - len(written),
                total=await _count(db, more),
            )

        return await self._once(tenant, request.request_id, api.PutProductsResponse, write)

    async def delete(self, tenant: str, request: api.DeleteProductsRequest) -> api.DeleteProductsResponse:
        async def write(db: Connection, _catalog: int) -> api.DeleteProductsResponse:
            more = Counter[str]()
            more.subtract(gone := await db.column("delete_products", ids=list(request.ids)))
            return api.DeleteProductsResponse(deleted=len(gone), total=await _count(db, more))

        return await self._once(tenant, request.request_id, api.DeleteProductsResponse, write)

    async def list(self, tenant: str, request: api.ListProductsRequest) -> api.ListProductsResponse:
        page = Page.asked(request, "")
        async with self.database.connection(tenant=tenant) as db:
            rows = await db.rows("list_products", after=page.after, limit=page.limit)
        products = [product_of(row) for row in rows]
        count, token = page.cut(rows, products, lambda row: row["id"])
        return api.ListProductsResponse(products=products[:count], next_page_token=token)

    async def has_any(self) -> bool:
        async with self.database.connection() as db:
            return bool(await db.value("has_any_catalog"))

    async def catalog_of(self, tenant: str) -> Catalog:
        async with self.database.connection(tenant=tenant) as db:
            row = await db.row("catalog")
        return Catalog(row["catalog"], row["stamp"], row["products"]) if row else Catalog(0, UUID(int=0), 0)

    async def own_knowledge(self, tenant: str) -> api.ShopKnowledge:
        async with self.database.connection(tenant=tenant) as db:
            return api.ShopKnowledge.FromString(await db.value("knowledge") or b"")

    async def put_knowledge(self, tenant: str, request_id: str, own: api.ShopKnowledge) -> None:
        async def write(db: Connection, _catalog: int) -> api.PutShopKnowledgeResponse:
            await db.run("put_knowledge", knowledge=own.SerializeToString())
            return api.PutShopKnowledgeResponse()

        await self._once(tenant, request_id, api.PutShopKnowledgeResponse, write)

    async def _once(
        self, tenant: str, request_id: str, kind: type[Reply], write: Callable[[Connection, int], Awaitable[Reply]]
    ) -> Reply:
        call = {"call": kind.DESCRIPTOR.name, "request_id": request_id, "now": self.clock()}
        async with self.database.transaction(tenant=tenant, **call) as db:
            await db.run("add_catalog")
            db = db.bind(catalog=(catalog := await db.value("lock_catalog")))
            if (earlier := await db.value("earlier_reply")) is not None:
                return kind.FromString(earlier)
            reply = await write(db, catalog)
            await db.run("keep_reply", reply=reply.SerializeToString())
            return reply


async def _count(db: Connection, more: Counter[str]) -> int:
    """Gives the catalogue's new size. `more` is what each category gained."""
    changed = {name: count for name, count in more.items() if count and name}
    await db.run("count_in_categories", names=list(changed), more=list(changed.values()))
    categories, total = (
        await db.value("drop_empty_categories"),
        int(await db.value("count_products", more=more.total())),
    )
    for count, most, what in ((total, MOST_PRODUCTS, "products"), (categories, MOST_CATEGORIES, "categories")):
        if count > most:
            raise InvalidArgument.of("products", f"would give the catalogue over {most:,} {what}. Delete some first.")
    return total
