"""Runs uvicorn inside the gateway's own event loop."""

import asyncio
import socket
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

import uvicorn
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from gateway.rest import encoding
from gateway.rest.front import Backend, Front
from svc_kit.serving import GRACE_SECONDS
from tiermem.errors import InvalidArgument

MAX_HEAD_BYTES = 64 * 1024
_KEEP_ALIVE_SECONDS = 75  # longer than load balancers keep an idle connection, or they would send on a closed one


class _Protocol(HttpToolsProtocol):
    """Adds a limit on the request line and headers, which httptools lacks, and our shape of error."""

    _head_bytes: int | None = 0
    """None while a body is being read."""

    def data_received(self, data: bytes) -> None:
        if self._head_bytes is not None:
            room = MAX_HEAD_BYTES - self._head_bytes
            self._head_bytes += min(room, len(data))
            super().data_received(data[:room])
            data = data[room:]
            if self._head_bytes == MAX_HEAD_BYTES:
                self._refuse(f"The path and headers are over the limit of {MAX_HEAD_BYTES // 1024} KB. Shorten them.")
        if data and not self.transport.is_closing():
            super().data_received(data)

    def on_headers_complete(self) -> None:
        self._head_bytes = None
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._head_bytes = 0
        super().on_message_complete()

    def send_400_response(self, msg: str) -> None:
        self._refuse("The request is not valid HTTP/1.1. Percent-encode the path and the query.")

    def _refuse(self, message: str) -> None:
        if not self.transport.is_closing():
            body = encoding.to_bytes(encoding.from_error(InvalidArgument(message)))
            head = b"HTTP/1.1 400 Bad Request\r\ncontent-type: application/json\r\nconnection: close\r\n"
            self.transport.write(b"%bcontent-length: %d\r\n\r\n%b" % (head, len(body), body))
            self.transport.close()


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config) -> None:
        super().__init__(config)
        self.listening: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self.listening.set_result(None)

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # they belong to whoever runs the loop


@asynccontextmanager
async def serve_http(backend: Backend, http_socket: socket.socket) -> AsyncIterator[None]:
    """Serve on a bound socket until the block ends. Then close it, and let calls in hand finish."""
    if http_socket.family != socket.AF_UNIX:
        # Connections inherit it. asyncio sets it on some sockets only, and without it a reply can wait 40 ms.
        http_socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    config = uvicorn.Config(
        Front(backend),
        http=_Protocol,
        ws="none",
        lifespan="off",
        log_config=None,
        access_log=False,
        proxy_headers=False,
        server_header=False,
        timeout_keep_alive=_KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=int(GRACE_SECONDS),
    )
    server = _Server(config)
    serving = asyncio.create_task(server.serve([http_socket]))
    try:
        await asyncio.wait([serving, server.listening], return_when=asyncio.FIRST_COMPLETED)
        if not serving.done():
            yield
    finally:
        server.should_exit = True
        await serving
