"""Wires session_svc."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from session_svc.servicer import SessionServicer
from session_svc.store import Limits, open_store
from svc_kit.clock import Clock, system_clock
from svc_kit.rpc.server import serve
from svc_kit.rpc.trust import Trust
from svc_kit.settings import Settings, require
from tiermem.internal.v1 import session_pb2

_MESSAGES_PER_TURN = 4  # two as a rule; the rest is room for several in a row, and for those that get dropped


@asynccontextmanager
async def run(settings: Settings, address: str, clock: Clock = system_clock) -> AsyncIterator[int]:
    url = require(settings.redis_url, "REDIS_URL", "a Redis, as redis://host:6379/0")
    limits = Limits(
        settings.session_idle_seconds, settings.session_max_seconds, _MESSAGES_PER_TURN * settings.session_turns
    )
    service = session_pb2.DESCRIPTOR.services_by_name["SessionService"]
    async with (
        open_store(url, limits, clock, cluster=settings.redis_cluster) as store,
        serve(address, {service: SessionServicer(store)}, trust=Trust.of(settings), probe=store.ping) as port,
    ):
        yield port
