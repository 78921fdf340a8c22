"""The gateway as commands call it: the generated stubs, with a key on every call."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, cast

from svc_kit.channels import connect
from tiermem.v1.admin_service_pb2_grpc import AdminServiceStub
from tiermem.v1.memory_service_pb2_grpc import MemoryServiceStub

if TYPE_CHECKING:
    from tiermem.v1.admin_service_pb2_grpc import AdminServiceAsyncStub
    from tiermem.v1.memory_service_pb2_grpc import MemoryServiceAsyncStub


@dataclass(frozen=True)
class Gateway:
    """Calls fail with the errors of `tiermem.errors`."""

    memory: "MemoryServiceAsyncStub"
    admin: "AdminServiceAsyncStub"


class _KeyedChannel:
    def __init__(self, channel: Any, key: str) -> None:
        self._channel = channel
        self._metadata = (("authorization", f"Bearer {key}"),)

    def unary_unary(self, method: str, **codec: Any) -> Callable[..., Any]:
        return partial(self._channel.unary_unary(method, **codec), metadata=self._metadata)

    def unary_stream(self, method: str, **codec: Any) -> Callable[..., Any]:
        return partial(self._channel.unary_stream(method, **codec), metadata=self._metadata)


@asynccontextmanager
async def open_gateway(address: str, key: str) -> AsyncIterator[Gateway]:
    async with connect(f"Tiermem at {address}", address) as channel:
        keyed: Any = _KeyedChannel(channel, key)
        yield Gateway(
            cast("MemoryServiceAsyncStub", MemoryServiceStub(keyed)),
            cast("AdminServiceAsyncStub", AdminServiceStub(keyed)),
        )
