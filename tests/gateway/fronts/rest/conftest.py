"""The REST front on a real socket, before a backend that records its calls and answers as a test tells it to."""

import asyncio
import socket
from typing import NamedTuple

import httpx2
import pytest
from google.protobuf import message_factory

from gateway import limits
from gateway.fronts.rest import serve_http


class Call(NamedTuple):
    method: str
    request: object
    credential: str


class RecordingBackend:
    def __init__(self):
        self.calls = []
        self.ready = True
        self.answer = None
        """An async function, or for a stream an async generator function. Default: an empty reply."""

    async def call(self, method, request, credential):
        self._take(method, request, credential)
        return await self.answer() if self.answer else message_factory.GetMessageClass(method.output_type)()

    def stream(self, method, request, credential):
        self._take(method, request, credential)
        return self.answer()

    async def is_ready(self):
        return self.ready

    def _take(self, method, request, credential):
        limits.check(request)
        self.calls.append(Call(method.name, request, credential))


@pytest.fixture
def backend():
    return RecordingBackend()


@pytest.fixture
async def port(backend):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        async with serve_http(backend, listener):
            yield listener.getsockname()[1]


@pytest.fixture
async def client(port):
    headers = {"Authorization": "Bearer sesame"}
    async with httpx2.AsyncClient(
        base_url=f"http://127.0.0.1:{port}", headers=headers, timeout=60, trust_env=False, verify=False
    ) as client:
        yield client


@pytest.fixture
async def connection(port):
    """A reader and a writer, for what an HTTP client would not send."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    yield reader, writer
    writer.close()
