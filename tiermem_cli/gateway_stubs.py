"""The gateway as commands call it: the generated stubs, with a key on every call."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING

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


@asynccontextmanager
async def open_gateway(address: str, key: str) -> AsyncIterator[Gateway]:
    async with connect(f"Tiermem at {address}", address, None, key=key) as channel:
        yield Gateway(MemoryServiceStub(channel), AdminServiceStub(channel))
