"""The ASGI app at /console: its files, its session, and the public API under its cookie."""

from starlette.datastructures import Headers, MutableHeaders, QueryParams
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
                credential = await self._credential(exchange, scope["method"], path, headers)
                await self._rest(_as_public_call(scope, credential), receive, send)
            elif path == "/session":
                await self._session(exchange, scope["method"], QueryParams(scope["query_string"]), headers)
            else:
                await files.response(scope["method"], path, headers)(scope, receive, send)
        except ClientDisconnect:
            pass
        except Exception as error:
            await exchange.refuse(as_public(error, "console"))

    async def _credential(self, exchange: Exchange, verb: str, path: str, headers: Headers) -> str:
        """The cookie's token, but for making a key: no session may, so the page sends the admin's key along."""
        token = guard.credential_of_call(headers)
        if (verb, path) != ("POST", "/api/v1/keys") or "authorization" not in headers:
            return token
        deadline.begin(None)
        await signing_in.check_own_key(self._dispatcher, token, key := exchange.credential())
        return key

    async def _session(self, exchange: Exchange, verb: str, query: QueryParams, headers: Headers) -> None:
        guard.check_sender(headers)
        deadline.begin(None)
        token = before = guard.token_in(headers)
        if verb == "DELETE":
            await signing_in.sign_out(self._dispatcher, token)
            return await exchange.reply(b"{}", headers=guard.cookie(headers, ""))
        if verb == "POST":
            token = await signing_in.token_for(self._dispatcher, exchange.credential())
        elif verb == "PATCH":
            tenant = query.get("tenant", "")
            token = await signing_in.switch_tenant(self._dispatcher, guard.credential_of_call(headers), tenant)
        elif verb != "GET":
            raise NotFound("The session takes GET, POST, PATCH and DELETE.")
        elif not token:
            raise Unauthenticated("You are not signed in.")
        identity = await signing_in.identify(self._dispatcher, token)
        if verb == "POST" and before not in ("", token):  # once its cookie is gone, no one could sign it out
            await signing_in.sign_out(self._dispatcher, before, keep_links=identity.on_behalf)
        body = encoding.to_bytes({"identity": encoding.from_message(identity), "proof": guard.proof_of(token)})
        return await exchange.reply(body, headers=None if verb == "GET" else guard.cookie(headers, token))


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
