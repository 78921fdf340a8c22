"""MemoryService, served by the kit with handlers that a test supplies."""

from contextlib import asynccontextmanager
from types import SimpleNamespace

from svc_kit.rpc.channels import connect
from svc_kit.rpc.server import serve
from tests.cluster import TRUST
from tiermem.v1.memory_service_pb2 import DESCRIPTOR
from tiermem.v1.memory_service_pb2_grpc import MemoryServiceStub

SERVICE = DESCRIPTOR.services_by_name["MemoryService"]


def servicers(**handlers):
    return {SERVICE: SimpleNamespace(**dict.fromkeys(SERVICE.methods_by_name) | handlers)}


@asynccontextmanager
async def stub_of(**handlers):
    async with (
        serve("127.0.0.1:0", servicers(**handlers), trust=TRUST) as port,
        connect("memory_svc", f"127.0.0.1:{port}", TRUST) as channel,
    ):
        yield MemoryServiceStub(channel)
