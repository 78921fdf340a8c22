"""Runs uvicorn inside the gateway's own event loop."""

import asyncio
import socket
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager

import uvicorn
from starlette.types import ASGIApp

from gateway.fronts.rest.connection import Connection
from gateway.fronts.rest.front import Backend, Front, RoomCheck
from gateway.fronts.rest.metering import Metered
from svc_kit.rpc.server import GRACE_SECONDS

_KEEP_ALIVE_SECONDS = 75  # longer than load balancers keep an idle connection, or they would send on a closed one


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
async def serve_http(
    backend: Backend,
    http_socket: socket.socket,
    mounts: Mapping[bytes, ASGIApp] = {},
    check_room: RoomCheck | None = None,
) -> AsyncIterator[None]:
    """Serve on a bound socket until the block ends. Then close it, and let calls in hand finish."""
    if http_socket.family != socket.AF_UNIX:
        # Connections inherit it. asyncio sets it on some sockets only, and without it a reply can wait 40 ms.
        http_socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    config = uvicorn.Config(
        Metered(Front(backend, mounts, check_room), mounts),
        http=Connection,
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
