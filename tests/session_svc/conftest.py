"""pytest-grpc's fixtures, over the real service. Its own server can't run async servicers."""

import asyncio
import secrets
import threading
from contextlib import AsyncExitStack, contextmanager
from datetime import UTC, datetime, timedelta

import pytest

from session_svc import app
from svc_kit.settings import Settings
from tests.cluster import as_a_service
from tiermem.internal.v1.session_pb2 import SessionKey
from tiermem.internal.v1.session_pb2_grpc import SessionServiceStub


class HandClock:
    def __init__(self):
        self.now = datetime(2025, 3, 1, tzinfo=UTC)

    def __call__(self):
        return self.now

    def advance(self, seconds):
        self.now += timedelta(seconds=seconds)


@pytest.fixture(scope="module")
def clock():
    return HandClock()


@pytest.fixture(scope="module")
def run_service(clock):
    """`with run_service(**settings) as address` serves on a thread."""

    @contextmanager
    def run(**settings):
        loop, stack = asyncio.new_event_loop(), AsyncExitStack()
        thread = threading.Thread(target=loop.run_forever, daemon=True)
        thread.start()
        try:
            start = stack.enter_async_context(app.run(Settings(**settings), "127.0.0.1:0", clock))
            yield f"127.0.0.1:{asyncio.run_coroutine_threadsafe(start, loop).result()}"
        finally:
            asyncio.run_coroutine_threadsafe(stack.aclose(), loop).result()
            loop.call_soon_threadsafe(loop.stop)
            thread.join()
            loop.close()

    return run


@pytest.fixture(scope="module")
def grpc_server(run_service, redis_url):
    with run_service(redis_url=redis_url, session_idle_seconds=600, session_max_seconds=1500) as address:
        yield address


@pytest.fixture(scope="module")
def grpc_addr(grpc_server):
    return grpc_server


@pytest.fixture(scope="module")
def grpc_stub_cls():
    return SessionServiceStub


@pytest.fixture
def key():
    return SessionKey(owner_id=secrets.randbits(63), session_id="s1")


@pytest.fixture(scope="module")
def grpc_stub(grpc_stub_cls, grpc_channel):
    return as_a_service(grpc_stub_cls(grpc_channel))
