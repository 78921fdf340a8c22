"""Calls to other services: they inherit the deadline and the trace, and fail with the errors of `tiermem.errors`."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager
from typing import Any, cast

import grpc
from grpc_health.v1 import health_pb2, health_pb2_grpc

from svc_kit.rpc import deadline
from svc_kit.rpc.trust import HEADER, Trust
from svc_kit.telemetry import tracing
from tiermem import _status
from tiermem.errors import DeadlineExceeded, TiermemError, Unavailable

MAX_INTERNAL_BYTES = 32 * 1024 * 1024
"""A public request of 4 MiB grows as it is wrapped and redacted, and a session holds many large messages."""
_DEFAULT_TIMEOUT = 30.0
_LONGEST_TIMEOUT = 3600.0
_PAUSES = (0.0, 0.02)
"""The seconds before each further try of a call that was cut off. Every call between services is safe to repeat."""
_CUT_OFF = (grpc.StatusCode.UNAVAILABLE, grpc.StatusCode.CANCELLED)

_OWNER_HEADER = "x-tiermem-owner"
_IN_TURN = [("grpc.lb_policy_name", "round_robin")]
# A consistent hash: when a replica comes or goes, only its own users move, and while it is away they go to the next.
_RING = {"ring_hash_experimental": {"requestHashHeader": _OWNER_HEADER, "minRingSize": 4096}}
_BY_OWNER = [
    ("grpc.service_config", json.dumps({"loadBalancingConfig": [_RING]})),
    ("grpc.min_reconnect_backoff_ms", 1000),  # how long its users wait for a replica that does not answer a connection
]
_OPTIONS = [
    ("grpc.enable_http_proxy", 0),
    ("grpc.use_local_subchannel_pool", 1),
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 1000),  # the default, two minutes, would outlast most restarts
    ("grpc.dns_min_time_between_resolutions_ms", 1000),
    ("grpc.service_config_disable_resolution", 1),
    # A replica that hangs with calls in hand is given up after ten seconds, and those go to another.
    ("grpc.keepalive_time_ms", 5000),
    ("grpc.keepalive_timeout_ms", 5000),
    ("grpc.http2.ping_timeout_ms", 5000),
    ("grpc.http2.max_pings_without_data", 0),
    ("grpc.max_receive_message_length", MAX_INTERNAL_BYTES),
]


class _Channel:
    """Enough of a channel for a generated stub. gRPC's own interceptors would cost an extra task a call."""

    def __init__(
        self, channel: grpc.aio.Channel, service: str, metadata: tuple[tuple[str, str], ...], by_owner: bool
    ) -> None:
        self._by_owner = by_owner
        self._channel = channel
        self._service = service
        self._metadata = metadata

    def unary_unary(self, method: str, **codec: Any) -> Callable[..., Any]:
        send = self._channel.unary_unary(method, **codec)

        async def call(request: Any, *, timeout: float | None = None) -> Any:
            end, pauses = time.monotonic() + _timeout(timeout), iter(_PAUSES)
            while True:
                try:
                    return await send(request, timeout=max(end - time.monotonic(), 0), metadata=self._headers(request))
                except grpc.aio.AioRpcError as error:
                    await self._pause_or_raise(error, pauses)

        return call

    def unary_stream(self, method: str, **codec: Any) -> Callable[..., Any]:
        send = self._channel.unary_stream(method, **codec)

        async def call(request: Any, *, timeout: float | None = None) -> AsyncIterator[Any]:
            end, pauses = time.monotonic() + _timeout(timeout), iter(_PAUSES)
            while True:
                replies = send(request, timeout=max(end - time.monotonic(), 0), metadata=self._headers(request))
                try:
                    async for reply in replies:
                        pauses = iter(())  # another try would give it twice
                        yield reply
                    return
                except grpc.aio.AioRpcError as error:
                    await self._pause_or_raise(error, pauses)
                finally:
                    replies.cancel()

        return call

    def _headers(self, request: Any) -> tuple[tuple[str, str], ...]:
        headers = self._metadata
        if self._by_owner and (owner_id := getattr(request, "owner_id", 0)):
            headers += ((_OWNER_HEADER, str(owner_id)),)
        return (*headers, (tracing.HEADER, parent)) if (parent := tracing.traceparent()) else headers

    async def _pause_or_raise(self, error: grpc.aio.AioRpcError, pauses: Iterator[float]) -> None:
        if details := (error.trailing_metadata() or grpc.aio.Metadata()).get(_status.DETAILS_KEY):
            raise _status.from_details(error.code(), cast(bytes, details)) from None
        if error.code() == grpc.StatusCode.DEADLINE_EXCEEDED:
            raise DeadlineExceeded(f"{self._service} did not answer in time. Try again.") from None
        if error.code() not in _CUT_OFF or (pause := next(pauses, None)) is None:
            raise Unavailable(f"{self._service} can't be reached ({error.code().name}). Try again shortly.") from None
        await asyncio.sleep(pause)


def _timeout(asked: float | None) -> float:
    return deadline.remaining(asked or (_LONGEST_TIMEOUT if deadline.is_set() else _DEFAULT_TIMEOUT))


@asynccontextmanager
async def connect(service: str, address: str, trust: Trust | None, *, key: str = "") -> AsyncIterator[grpc.aio.Channel]:
    """A channel to give to a stub. It connects on first use, so services may start in any order.

    Another service is called with `trust`, and the gateway with a `key`. Calls take turns among the replicas, but
    those to vector_svc go to the one that holds their owner's index.
    """
    by_owner = service == "vector_svc"
    options = [*_OPTIONS, *(_BY_OWNER if by_owner else _IN_TURN)]
    if trust and (tls := trust.tls):
        name = [("grpc.ssl_target_name_override", tls.server_name)] if tls.server_name else []
        channel = grpc.aio.secure_channel(address, tls.client, options=[*options, *name])
    else:
        channel = grpc.aio.insecure_channel(address, options=options)
    credential = (HEADER, trust.secret) if trust else ("authorization", f"Bearer {key}")
    async with channel:
        yield cast(grpc.aio.Channel, _Channel(channel, service, (credential,), by_owner))


async def is_serving(channel: grpc.aio.Channel) -> bool:
    stub: Any = health_pb2_grpc.HealthStub(cast(grpc.Channel, channel))
    try:
        reply = await stub.Check(health_pb2.HealthCheckRequest(), timeout=2)
    except TiermemError:
        return False
    return bool(reply.status == health_pb2.HealthCheckResponse.SERVING)
