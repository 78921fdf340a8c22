"""Wires shop_svc."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from shop_svc.catalog.categories import Categories
from shop_svc.catalog.store import SCHEMA, CatalogStore
from shop_svc.servicer import ShopperServicer
from shop_svc.shopper import Shopper
from shop_svc.understanding.llm import ModelReader
from svc_kit.clock import Clock, system_clock
from svc_kit.llm.client import ModelClient
from svc_kit.memory.request_context import MemoryServices
from svc_kit.postgres.connections import Postgres
from svc_kit.postgres.migrations import migrate
from svc_kit.rpc.channels import connect
from svc_kit.rpc.server import serve
from svc_kit.rpc.trust import Trust
from svc_kit.settings import Settings, require
from tiermem.internal.v1 import shop_pb2
from tiermem.internal.v1.fact_pb2_grpc import FactServiceStub, PeopleStoreServiceStub
from tiermem.internal.v1.session_pb2_grpc import SessionServiceStub
from tiermem.internal.v1.vector_pb2_grpc import VectorServiceStub


@asynccontextmanager
async def run(settings: Settings, address: str, clock: Clock = system_clock) -> AsyncIterator[int]:
    url, trust = require(settings.postgres_url, "POSTGRES_URL", "the PostgreSQL to use"), Trust.of(settings)
    async with AsyncExitStack() as stack:
        database = Postgres("shop_svc", url, pooled=settings.postgres_pooled, disk=settings.postgres_disk)
        await migrate(await stack.enter_async_context(database), SCHEMA)
        fact, session, vector = [
            await stack.enter_async_context(connect(f"{name}_svc", getattr(settings, f"{name}_address"), trust))
            for name in ("fact", "session", "vector")
        ]
        services = MemoryServices(
            clock,
            FactServiceStub(fact),
            PeopleStoreServiceStub(fact),
            SessionServiceStub(session),
            VectorServiceStub(vector),
        )
        reader = None
        if settings.shop_understanding != "rules" and (model := settings.chat_model):
            client = ModelClient(model)
            stack.push_async_callback(client.close)
            reader = ModelReader(client, settings.shop_llm_timeout_seconds)
        store, categories = CatalogStore(database, clock), Categories(database, services.vectors)
        stack.callback(categories.close)
        recall_seconds = settings.recall_timeout_ms / 1000 + settings.embedder_wait_seconds
        shopper = Shopper(store, categories, services, reader, recall_seconds)
        if await store.has_any():
            await shopper.warm_up()
        servicers = {
            shop_pb2.DESCRIPTOR.services_by_name["ShopperService"]: ShopperServicer(store, categories, shopper)
        }
        yield await stack.enter_async_context(serve(address, servicers, trust=trust, probe=database.is_up))
