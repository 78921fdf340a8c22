"""The ASGI app at /console: its files, its session, and the public API under its cookie."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect
from starlette.types import Message, Receive, Scope, Send

from gateway.dispatch import Dispatcher
from gateway.fronts.console import files, guard, signing_in
from gateway.fronts.console.calls import PageCalls
from gateway.fronts.rest import encoding
from gateway.fronts.rest.exchange import Exchange
from gateway.fronts.rest.front import Front
from svc_kit.rpc import deadline
from svc_kit.rpc.server import as_public
from tiermem.errors import NotFound, Unauthenticated

_ROOT = "/console"


class ConsoleFront:
    def __init__(self, dispatcher: Dispatcher) -> None:
        self._dispatcher = dispatcher
        self._rest = Front(PageCalls(dispatcher), {})

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        send = _guarded(send)
        exchange, path = Exchange(scope, receive, send), scope["path"].removeprefix(_ROOT)
        headers = Headers(scope=scope)
        try:
            if path.startswith("/api/"):
                await self._rest(_as_public_call(scope, guard.credential_of_call(headers)), receive, send)
            elif path == "/session":
                await self._session(exchange, scope["method"], headers)
            else:
                await files.response(scope["method"], path, headers)(scope, receive, send)
        except ClientDisconnect:
            pass
        except Exception as error:
            await exchange.refuse(as_public(error, "console"))

    async def _session(self, exchange: Exchange, verb: str, headers: Headers) -> None:
        guard.check_sender(headers)
        deadline.begin(None)
        if verb == "DELETE":
            return await exchange.reply(b"{}", headers=guard.cookie(headers, ""))
        if verb == "POST":
            token = await signing_in.token_for(self._dispatcher, exchange.credential())
        elif verb != "GET":
            raise NotFound("The session takes GET, POST and DELETE.")
        elif not (token := guard.token_in(headers)):
            raise Unauthenticated("You are not signed in.")
        identity = encoding.from_message(await signing_in.identify(self._dispatcher, token))
        body = encoding.to_bytes({"identity": identity, "proof": guard.proof_of(token)})
        return await exchange.reply(body, headers=guard.cookie(headers, token) if verb == "POST" else None)


def _as_public_call(scope: Scope, credential: str) -> Scope:
    headers = [(name, value) for name, value in scope["headers"] if name != b"authorization"]
    return {
        **scope,
        "path": scope["path"].removeprefix(_ROOT),
        "raw_path": scope["raw_path"].removeprefix(_ROOT.encode()),
        "headers": [*headers, (b"authorization", f"Bearer {credential}".encode())],
    }


def _guarded(send: Send) -> Send:
    async def send_with_headers(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            for name, value in guard.HEADERS.items():
                headers.setdefault(name, value)
        await send(message)

    return send_with_headers
