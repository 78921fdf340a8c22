"""Wires the gateway."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial

from starlette.types import ASGIApp

from gateway.dispatch import Dispatcher
from gateway.fronts.console import ConsoleFront
from gateway.fronts.grpc import PublicServicer
from gateway.fronts.mcp.front import McpFront
from gateway.fronts.openai import OpenAiFront, Upstream
from gateway.fronts.rest import serve_http
from gateway.fronts.rest.routes import SERVICES
from gateway.overload.admission import Admission
from gateway.overload.rate_limit import RateLimiter
from gateway.overload.search_queue import SearchQueue
from gateway.services import Services
from gateway.usage import REPORT_EVERY_SECONDS, UsageReporter
from svc_kit.clock import Clock, system_clock
from svc_kit.jobs.worker import ticking
from svc_kit.llm.client import ModelClient
from svc_kit.rpc.channels import connect, is_serving
from svc_kit.rpc.server import serve
from svc_kit.rpc.trust import Trust
from svc_kit.settings import Settings
from tiermem.internal.v1.extractor_pb2_grpc import ExtractorServiceStub
from tiermem.internal.v1.fact_pb2_grpc import FactServiceStub, GovernanceServiceStub, PeopleStoreServiceStub
from tiermem.internal.v1.recall_pb2_grpc import RecallServiceStub
from tiermem.internal.v1.session_pb2_grpc import SessionServiceStub
from tiermem.internal.v1.shop_pb2_grpc import ShopperServiceStub
from tiermem.internal.v1.vector_pb2_grpc import VectorServiceStub

_MAX_REQUEST_BYTES = 4 * 1024 * 1024


@asynccontextmanager
async def run(
    settings: Settings, grpc_address: str, http_socket: socket.socket, clock: Clock = system_clock
) -> AsyncIterator[int]:
    trust = Trust.of(settings)
    async with AsyncExitStack() as stack:
        channels = {
            name: await stack.enter_async_context(connect(f"{name}_svc", getattr(settings, f"{name}_address"), trust))
            for name in ("fact", "session", "recall", "vector", "extractor", "shop")
        }
        model = upstream = None
        if settings.chat_model:
            model = await asyncio.to_thread(ModelClient, settings.chat_model)
            stack.push_async_callback(model.close)
            upstream = await asyncio.to_thread(Upstream, settings.chat_model)
            stack.push_async_callback(upstream.close)
        facts = FactServiceStub(channels["fact"])
        usage = UsageReporter(facts, clock)
        stack.push_async_callback(usage.report)
        await stack.enter_async_context(ticking(REPORT_EVERY_SECONDS, usage.report))
        services = Services(
            settings=settings,
            clock=clock,
            facts=facts,
            governance=GovernanceServiceStub(channels["fact"]),
            people=PeopleStoreServiceStub(channels["fact"]),
            sessions=SessionServiceStub(channels["session"]),
            recall=RecallServiceStub(channels["recall"]),
            vectors=VectorServiceStub(channels["vector"]),
            extractor=ExtractorServiceStub(channels["extractor"]),
            shop=ShopperServiceStub(channels["shop"]),
            model=model,
            usage=usage,
            search_queue=SearchQueue(),
        )
        tiers = [channel for name, channel in channels.items() if name != "shop"]  # a cluster need not have one
        admission = Admission(settings.max_calls, settings.max_long_calls)
        dispatcher = Dispatcher(services, tiers, RateLimiter(clock), admission)
        servicers = {service: PublicServicer(service, dispatcher) for service in SERVICES}
        can_serve = partial(is_serving, channels["fact"])  # without the others it still answers, degraded
        mounts: dict[bytes, ASGIApp] = {
            b"v1": OpenAiFront(dispatcher, upstream, trust),
            b"mcp": McpFront(dispatcher),
            b"console": ConsoleFront(dispatcher),
        }
        # First in, so that it lasts the drain.
        await stack.enter_async_context(serve_http(dispatcher, http_socket, mounts, admission.check))
        port = await stack.enter_async_context(
            serve(
                grpc_address,
                servicers,
                trust=None,
                probe=can_serve,
                max_request_bytes=_MAX_REQUEST_BYTES,
                drain_seconds=settings.drain_seconds,
            )
        )
        stack.callback(dispatcher.stopping.set)
        yield port
