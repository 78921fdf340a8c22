"""MCP over streamable HTTP, at /mcp. It keeps no session, so any replica can answer any request."""

import asyncio
from functools import cache, partial
from typing import Any

from google.protobuf.message import Message
from starlette.types import ASGIApp, Receive, Scope, Send

from gateway.dispatch import Dispatcher
from gateway.fronts.mcp.memory import Memory
from gateway.fronts.openai.headers import ALSO_READ, SCOPE, USER, read_users
from gateway.fronts.rest.exchange import Exchange
from svc_kit.memory.vocabulary import ME
from svc_kit.rpc import calls, deadline
from svc_kit.rpc.server import as_public
from tiermem.errors import InvalidArgument, TiermemError
from tiermem.v1 import memory_service_pb2

_METHODS = memory_service_pb2.DESCRIPTOR.services_by_name["MemoryService"].methods_by_name
_MEMORY = "tiermem.memory"


class McpFront:
    def __init__(self, dispatcher: Dispatcher) -> None:
        self._dispatcher = dispatcher

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        exchange = Exchange(scope, receive, send)
        deadline.begin(None)
        try:
            memory = await self._admit(exchange)
        except Exception as error:
            return await exchange.refuse(as_public(error, "mcp"))
        app = await asyncio.to_thread(_protocol)
        return await app({**scope, _MEMORY: memory}, receive, send)

    async def _admit(self, exchange: Exchange) -> Memory:
        credential, user = exchange.credential(), exchange.header(USER)
        also_read = read_users(exchange.header(ALSO_READ))
        # No search is run. One that would be refused fails the connection, which a host shows, and not each tool.
        search = memory_service_pb2.SearchRequest(user=user or ME, query="?", also_read=also_read)
        try:
            ctx = await self._dispatcher.admit(_METHODS["Search"], search, credential)
        except InvalidArgument as error:
            if error.field.startswith("also_read"):
                raise InvalidArgument.of(ALSO_READ, error.message.removeprefix(error.field).lstrip()) from None
            if user:
                raise
            raise InvalidArgument.of(USER, "is missing. Send it with a key, or use a user's token.") from None
        others = [each for each in also_read if each != ctx.opened.user]
        return Memory(user or ME, exchange.header(SCOPE), others, partial(self._call, credential))

    async def _call(self, credential: str, method: str, request: Message) -> Any:
        calls.name(method)
        try:
            return await self._dispatcher.call(_METHODS[method], request, credential)
        except TiermemError as error:  # MCP sends a tool's failure with the status 200
            calls.fail(error)
            raise


@cache
def _protocol() -> ASGIApp:
    from mcp.server.streamable_http_manager import StreamableHTTPSessionManager

    from gateway.fronts.mcp.tools import build_server

    server = build_server(lambda context: context.request_context.request.scope[_MEMORY])  # type: ignore[union-attr]
    server.streamable_http_app()
    protocol = server.session_manager.app

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        # It checks no Host: a page that rebinds a name to this address has no credential to send.
        manager = StreamableHTTPSessionManager(protocol, json_response=True, stateless=True)
        async with manager.run():
            await manager.handle_request(scope, receive, send)

    return app
