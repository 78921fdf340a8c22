"""What the generated clients stand on: one reply, pages, streams and turns, blocking and with asyncio."""

import asyncio
import time
from collections.abc import AsyncGenerator, AsyncIterator, Generator, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, Self, TypeVar

import grpc

from tiermem._endpoint import Endpoint, Tls
from tiermem._rpc import Rpc
from tiermem._tries import Tries
from tiermem._turn import TURN_SECONDS, Turn
from tiermem._unanswered import Unanswered

T = TypeVar("T")
Values = Mapping[str, object]


class _Caller:
    def __init__(
        self,
        address: str | None = None,
        api_key: str | None = None,
        *,
        tls: Tls = False,
        timeout: float | None = None,
        max_retries: int = 3,
    ) -> None:
        """It connects on its first call. Make one, and share it.

        Args:
            address: The gateway's gRPC `HOST:PORT`, or `grpcs://HOST:PORT` for TLS. Default: TIERMEM_ADDRESS, else
                127.0.0.1:8421.
            api_key: A key, or a user's token. Default: TIERMEM_API_KEY.
            tls: True trusts the public authorities, and a path the one in that PEM file. gRPC's own credentials are
                used as they are.
            timeout: The seconds for a call with its retries, unless it has its own. Default: 30 for a read or a page,
                300 for a write, 3,600 for a stream.
            max_retries: How often a call is sent again after an outage or a rate limit.
        """
        self._endpoint = Endpoint.of(address, api_key, tls)
        self._timeout, self._max_retries = timeout, max_retries
        self._channels: dict[Any, Any] = {}
        self._unanswered = Unanswered()

    @property
    def address(self) -> str:
        return self._endpoint.address

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.address!r})"

    def turn(
        self,
        user: str,
        session_id: str,
        message: str,
        *,
        scope: str | None = None,
        also_read: Sequence[str] | None = None,
        max_tokens: int | None = None,
        long_term: bool | None = None,
        short_term: bool | None = None,
        time_zone: str | None = None,
        message_id: str | None = None,
        raise_errors: bool = False,
        timeout: float | None = None,
    ) -> Turn:
        """Wraps a call to any model: it recalls and stores the message before, and stores the reply after.

            with memory.turn("ada", "monday", message) as turn:  # with an AsyncClient, `async with`
                turn.reply = ask_model(turn.prompt, message)

        Args:
            message: What the user has just said. A request to remember or forget is obeyed before the block runs.
            scope: It sees unscoped memories and those of this scope, and stores in this scope.
            also_read: Other users, such as a team or a project, whose memory is read too and never written.
            max_tokens: The most that the context may take. Default: 1,000.
            long_term: Overrules the classifier.
            short_term: Overrules the classifier. Pass False if you send the model the conversation yourself.
            time_zone: For relative and shown dates. Default: the tenant's, else UTC.
            message_id: Your id for the message, so that a retry by another process stores it only once. Default: a
                new one, or that of the same message if this client's last turn in the session raised.
            raise_errors: True raises after an outage. Otherwise it is logged and put in the turn's `errors`.
            timeout: The seconds for each call to Tiermem. Default: the client's, if it was given one, else 10.
        """
        seconds = next(each for each in (timeout, self._timeout, TURN_SECONDS) if each is not None)
        return Turn(
            self,
            message_id or self._unanswered.id_for(user, session_id, scope or "", message, time.monotonic()),
            message,
            {"user": user, "session_id": session_id, "scope": scope, "time_zone": time_zone, "timeout": seconds},
            {"also_read": also_read, "max_tokens": max_tokens, "long_term": long_term, "short_term": short_term},
            raise_errors=raise_errors,
            on_answered=partial(self._unanswered.answered, user, session_id),
        )

    def _tries(self, rpc: Rpc[Any], timeout: float | None) -> Tries:
        seconds = next(each for each in (timeout, self._timeout, rpc.seconds) if each is not None)
        return Tries(self.address, rpc.name, seconds, self._max_retries)


class Caller(_Caller):
    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if channel := self._channels.pop(None, None):
            channel.close()

    def _channel(self) -> Any:
        """Opened late, so that a client made before a server forks its workers is safe."""
        return self._channels.get(None) or self._channels.setdefault(None, self._endpoint.open())

    def _send(self, rpc: Rpc[Any], request: object, timeout: float | None) -> Any:
        send, tries = self._channel().unary_unary(*rpc.binding), self._tries(rpc, timeout)
        while True:
            try:
                return send(request, timeout=tries.seconds_left, metadata=self._endpoint.metadata)
            except grpc.RpcError as failure:
                time.sleep(tries.pause_or_raise(failure))

    def _call(self, rpc: Rpc[T], values: Values, timeout: float | None) -> T:
        return rpc.result(self._send(rpc, rpc.request(values), timeout))

    def _pages(self, rpc: Rpc[T], values: Values, timeout: float | None) -> Iterator[T]:
        request = rpc.request(values)
        while True:
            page = self._send(rpc, request, timeout)
            yield from rpc.items(page)
            if not page.next_page_token:
                return
            request.page_token = page.next_page_token

    def _stream(self, rpc: Rpc[T], values: Values, timeout: float | None) -> Generator[T, None, None]:
        request, send, tries = (
            rpc.request(values),
            self._channel().unary_stream(*rpc.binding),
            self._tries(rpc, timeout),
        )
        while True:
            replies = send(request, timeout=tries.seconds_left, metadata=self._endpoint.metadata)
            try:
                for reply in replies:
                    tries.make_last()
                    yield rpc.result(reply)
                return
            except grpc.RpcError as failure:
                time.sleep(tries.pause_or_raise(failure))
            finally:
                replies.cancel()


class AsyncCaller(_Caller):
    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        if channel := self._channels.pop(asyncio.get_running_loop(), None):
            await channel.close()

    def _channel(self) -> Any:
        """A channel belongs to one event loop, and a client may be made before any, or outlast one."""
        loop = asyncio.get_running_loop()
        if not (channel := self._channels.get(loop)):
            for ended in [each for each in list(self._channels) if each.is_closed()]:
                self._channels.pop(ended, None)
            channel = self._channels[loop] = self._endpoint.open_async()
        return channel

    async def _send(self, rpc: Rpc[Any], request: object, timeout: float | None) -> Any:
        send, tries = self._channel().unary_unary(*rpc.binding), self._tries(rpc, timeout)
        while True:
            try:
                return await send(request, timeout=tries.seconds_left, metadata=self._endpoint.metadata)
            except grpc.RpcError as failure:
                await asyncio.sleep(tries.pause_or_raise(failure))

    async def _call(self, rpc: Rpc[T], values: Values, timeout: float | None) -> T:
        return rpc.result(await self._send(rpc, rpc.request(values), timeout))

    async def _pages(self, rpc: Rpc[T], values: Values, timeout: float | None) -> AsyncIterator[T]:
        request = rpc.request(values)
        while True:
            page = await self._send(rpc, request, timeout)
            for item in rpc.items(page):
                yield item
            if not page.next_page_token:
                return
            request.page_token = page.next_page_token

    async def _stream(self, rpc: Rpc[T], values: Values, timeout: float | None) -> AsyncGenerator[T, None]:
        request, send, tries = (
            rpc.request(values),
            self._channel().unary_stream(*rpc.binding),
            self._tries(rpc, timeout),
        )
        while True:
            replies = send(request, timeout=tries.seconds_left, metadata=self._endpoint.metadata)
            try:
                async for reply in replies:
                    tries.make_last()
                    yield rpc.result(reply)
                return
            except grpc.RpcError as failure:
                await asyncio.sleep(tries.pause_or_raise(failure))
            finally:
                replies.cancel()
