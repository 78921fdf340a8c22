"""Calls to other services: they inherit the deadline in hand, and fail with the errors of `tiermem.errors`."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any, cast

import grpc
from grpc_health.v1 import health_pb2, health_pb2_grpc

from svc_kit import deadline
from svc_kit.trust import HEADER, Trust
from tiermem import _status
from tiermem.errors import DeadlineExceeded, TiermemError, Unavailable

MAX_INTERNAL_BYTES = 32 * 1024 * 1024
"""A public request of 4 MiB grows as it is wrapped and redacted, and a session holds many large messages."""
_DEFAULT_TIMEOUT = 30.0
_LONGEST_TIMEOUT = 3600.0

_OPTIONS = [
    ("grpc.lb_policy_name", "round_robin"),
    ("grpc.enable_http_proxy", 0),
    ("grpc.use_local_subchannel_pool", 1),
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 1000),  # the default, two minutes, would outlast most restarts
    ("grpc.max_receive_message_length", MAX_INTERNAL_BYTES),
]


class _Channel:
    """Enough of a channel for a generated stub. gRPC's own interceptors would cost an extra task a call."""

    def __init__(self, channel: grpc.aio.Channel, service: str, metadata: tuple[tuple[str, str], ...]) -> None:
        self._channel = channel
        self._service = service
        self._metadata = metadata

    def unary_unary(self, method: str, **codec: Any) -> Callable[..., Any]:
        send = self._channel.unary_unary(method, **codec)

        async def call(request: Any, *, timeout: float | None = None) -> Any:
            try:
                return await send(request, timeout=_timeout(timeout), metadata=self._metadata)
            except grpc.aio.AioRpcError as error:
                raise self._translate(error) from None

        return call

    def unary_stream(self, method: str, **codec: Any) -> Callable[..., Any]:
        send = self._channel.unary_stream(method, **codec)

        async def call(request: Any, *, timeout: float | None = None) -> AsyncIterator[Any]:
            replies = send(request, timeout=_timeout(timeout), metadata=self._metadata)
            try:
                async for reply in replies:
                    yield reply
            except grpc.aio.AioRpcError as error:
                raise self._translate(error) from None
            finally:
                replies.cancel()

        return call

    def _translate(self, error: grpc.aio.AioRpcError) -> TiermemError:
        if details := (error.trailing_metadata() or grpc.aio.Metadata()).get(_status.DETAILS_KEY):
            return _status.from_details(error.code(), cast(bytes, details))
        if error.code() == grpc.StatusCode.DEADLINE_EXCEEDED:
            return DeadlineExceeded(f"{self._service} did not answer in time. Try again.")
        return Unavailable(f"{self._service} can't be reached ({error.code().name}). Try again shortly.")


def _timeout(asked: float | None) -> float:
    return deadline.remaining(asked or (_LONGEST_TIMEOUT if deadline.is_set() else _DEFAULT_TIMEOUT))


@asynccontextmanager
async def connect(service: str, address: str, trust: Trust | None, *, key: str = "") -> AsyncIterator[grpc.aio.Channel]:
    """A channel to give to a stub. It connects on first use, so services may start in any order.

    Another service is called with `trust`, and the gateway with a `key`.
    """
    if trust and (tls := trust.tls):
        name = [("grpc.ssl_target_name_override", tls.server_name)] if tls.server_name else []
        channel = grpc.aio.secure_channel(address, tls.client, options=[*_OPTIONS, *name])
    else:
        channel = grpc.aio.insecure_channel(address, options=_OPTIONS)
    credential = (HEADER, trust.secret) if trust else ("authorization", f"Bearer {key}")
    async with channel:
        yield cast(grpc.aio.Channel, _Channel(channel, service, (credential,)))


async def is_serving(channel: grpc.aio.Channel) -> bool:
    stub: Any = health_pb2_grpc.HealthStub(cast(grpc.Channel, channel))
    try:
        reply = await stub.Check(health_pb2.HealthCheckRequest(), timeout=2)
    except TiermemError:
        return False
    return bool(reply.status == health_pb2.HealthCheckResponse.SERVING)
