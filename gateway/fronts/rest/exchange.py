"""One HTTP request and its reply: the credential, the timeout, a body of bounded size, and JSON back."""

import asyncio
import math
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from gateway.fronts.rest import encoding
from gateway.fronts.rest.decoding import bad_body
from gateway.limits import MAX_REQUEST_BYTES
from svc_kit.rpc import calls
from tiermem.errors import InvalidArgument, TiermemError, Unauthenticated

TIMEOUT_HEADER = "X-Timeout-Seconds"
MAX_TIMEOUT_SECONDS = 3600
BODY_SECONDS = 60
LARGE_BODY_BYTES = 128 * 1024
"""A larger one is decoded on a thread, so that other calls go on meanwhile."""
_DRAIN_SECONDS = 10


class Exchange:
    def __init__(
        self, scope: Scope, receive: Receive, send: Send, shape: Callable[[TiermemError], Any] = encoding.from_error
    ) -> None:
        self._request, self._send, self._shape = Request(scope, receive), send, shape
        headers = self._request.headers
        self._declared_bytes = int(headers.get("content-length", 0))  # the HTTP parser has checked its form
        self._unread = self._declared_bytes > 0 or "transfer-encoding" in headers

    def credential(self) -> str:
        scheme, _, credential = self._request.headers.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer" or not credential.strip():
            raise Unauthenticated("The request has no credential. Send the header `Authorization: Bearer KEY`.")
        return credential.strip()

    def header(self, name: str) -> str:
        """As UTF-8, since an id may be in any script."""
        try:
            return self._request.headers.get(name, "").encode("latin-1").decode()
        except UnicodeDecodeError:
            raise InvalidArgument.of(name, "is not UTF-8. Send it in UTF-8.") from None

    @property
    def is_large(self) -> bool:
        return self._declared_bytes > LARGE_BODY_BYTES

    @property
    def may_be_oversized(self) -> bool:
        return self._declared_bytes > MAX_REQUEST_BYTES or "transfer-encoding" in self._request.headers

    def timeout(self) -> float | None:
        if (text := self._request.headers.get(TIMEOUT_HEADER)) is None:
            return None
        try:
            seconds = float(text)
        except ValueError:
            seconds = math.nan
        if not 0 < seconds <= MAX_TIMEOUT_SECONDS:
            cure = f"Send a number above 0, up to {MAX_TIMEOUT_SECONDS:,}."
            raise InvalidArgument.of(TIMEOUT_HEADER, f"is not a usable number of seconds. {cure}")
        return seconds

    async def body(self, most: int = MAX_REQUEST_BYTES) -> bytes:
        if not self._unread:
            return b""
        _check_size(self._declared_bytes, most)
        body = bytearray()
        try:
            async with asyncio.timeout(BODY_SECONDS):
                while self._unread:
                    body += await self._next_chunk()
                    _check_size(len(body), most)
        except TimeoutError:
            raise bad_body(f"did not arrive within {BODY_SECONDS} seconds. Check its Content-Length.") from None
        return bytes(body)

    async def reply(self, body: bytes, status: int = 200, headers: Mapping[str, str] | None = None) -> None:
        response = Response(body, status, headers, "application/json")
        if self._unread:
            response.headers["connection"] = "close"
        await self._send({"type": "http.response.start", "status": status, "headers": response.raw_headers})
        await self._send({"type": "http.response.body", "body": body, "more_body": self._unread})
        if self._unread:
            await self._drain()
            await self._send({"type": "http.response.body"})

    async def refuse(self, error: TiermemError, headers: Mapping[str, str] | None = None) -> None:
        calls.fail(error)
        if isinstance(error, Unauthenticated):
            headers = {"www-authenticate": "Bearer"}
        if error.retry_after:
            headers = {"retry-after": str(math.ceil(error.retry_after))}
        await self.reply(encoding.to_bytes(self._shape(error)), error.http_status, headers)

    async def _next_chunk(self) -> bytes:
        message = await self._request.receive()
        if message["type"] == "http.disconnect":
            raise ClientDisconnect
        self._unread = message["more_body"]
        chunk: bytes = message["body"]
        return chunk

    async def _drain(self) -> None:
        """Most clients send all before they read. Closing on one would reset the connection, and lose the reply."""
        with suppress(TimeoutError, ClientDisconnect):
            async with asyncio.timeout(_DRAIN_SECONDS):
                while self._unread:
                    await self._next_chunk()


def _check_size(size: int, most: int) -> None:
    if size > most:
        raise bad_body(f"is over the limit of {most // 2**20} MB. Split it into several requests.")
