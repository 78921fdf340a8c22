"""The ASGI app: it finds a request's route, has the backend make the call, and writes the reply or the error."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable, Collection, Mapping
from functools import cache
from importlib import resources
from typing import Protocol
from urllib.parse import unquote

import grpc
from google.protobuf.descriptor import MethodDescriptor
from google.protobuf.message import Message
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Receive, Scope, Send

from gateway.fronts.rest import encoding
from gateway.fronts.rest.binding import bind
from gateway.fronts.rest.exchange import LARGE_BODY_BYTES, Exchange
from gateway.fronts.rest.routes import SERVICES, Route, Router, routes_of
from gateway.fronts.rest.streams import send_stream
from svc_kit.rpc import calls, deadline
from svc_kit.rpc.server import as_public
from tiermem.errors import NotFound, Unavailable

RoomCheck = Callable[[str, str], None]
"""Refuses a credential and a user for whose call there would be no permit."""


class Backend(Protocol):
    """Checks the credential and the limits, makes the call, and raises the errors of `tiermem.errors`."""

    async def call(self, method: MethodDescriptor, request: Message, credential: str) -> Message: ...

    def stream(self, method: MethodDescriptor, request: Message, credential: str) -> AsyncGenerator[Message, None]: ...

    async def is_ready(self) -> bool: ...


class _WrongVerb(NotFound):
    code, http_status = grpc.StatusCode.UNIMPLEMENTED, 405


class Front:
    def __init__(self, backend: Backend, mounts: Mapping[bytes, ASGIApp], check_room: RoomCheck | None = None) -> None:
        """`mounts` are other fronts, each by the first segment of its paths."""
        self._backend = backend
        self._mounts = mounts
        self._check_room = check_room
        self._router = Router(routes_of(SERVICES))
        self._open_pages: dict[bytes, Callable[[], Awaitable[bytes]]] = {
            b"/healthz": self._health,
            b"/readyz": self._readiness,
            b"/openapi.json": self._description,
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        segments = scope["raw_path"].split(b"/")
        if len(segments) > 1 and (mounted := self._mounts.get(segments[1])):
            return await mounted(scope, receive, send)
        exchange, verb = Exchange(scope, receive, send), scope["method"]
        page, routes = self._open_pages.get(scope["raw_path"]), self._router.at(segments)
        verbs: Collection[str] = ("GET", "HEAD") if page else routes
        if not verbs:
            cure = "See /openapi.json for those there are, and write a slash in an id as %2F."
            return await exchange.refuse(NotFound(f"There is no such route. {cure}"))
        if verb not in verbs:
            error = _WrongVerb(f"This route does not take {verb}. Use {' or '.join(verbs)}.")
            return await exchange.refuse(error, {"allow": ", ".join(verbs)})
        try:
            if page:
                return await exchange.reply(await page())
            route = routes[verb]
            calls.name(route.method.name)
            credential = exchange.credential()
            if self._check_room and exchange.is_large:  # decoding it would cost far more than the refusal
                self._check_room(credential, _user_in(segments))
            deadline.begin(exchange.timeout())
            request = await _request(route, segments, scope["query_string"], await exchange.body())
            if route.stream_format:
                return await send_stream(route, self._backend.stream(route.method, request, credential), receive, send)
            reply = await self._backend.call(route.method, request, credential)
            await exchange.reply(encoding.to_bytes(encoding.from_reply(reply, route.reply_field)))
        except ClientDisconnect:
            pass
        except Exception as error:
            await exchange.refuse(as_public(error, scope["path"] if page else routes[verb].method.name))
        return None

    async def _health(self) -> bytes:
        return b'{"status":"alive"}'

    async def _readiness(self) -> bytes:
        deadline.begin(None)
        if not await self._backend.is_ready():
            raise Unavailable("Not every tier can serve yet. Try again shortly.")
        return b'{"status":"ready"}'

    async def _description(self) -> bytes:
        return _openapi_document()


def _user_in(segments: list[bytes]) -> str:
    match segments:
        case [_, b"api", _, b"users", user, *_]:
            return unquote(user)
    return ""


async def _request(route: Route, segments: list[bytes], query: bytes, body: bytes) -> Message:
    if len(body) > LARGE_BODY_BYTES:
        return await asyncio.to_thread(bind, route, segments, query, body)
    return bind(route, segments, query, body)


@cache
def _openapi_document() -> bytes:
    return resources.files("gateway").joinpath("openapi.json").read_bytes()
