import asyncio
from contextlib import asynccontextmanager

import grpc
import pytest
from google.rpc.error_details_pb2 import ErrorInfo
from google.rpc.status_pb2 import Status
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from grpc_health.v1.health_pb2_grpc import HealthStub
from grpc_reflection.v1alpha.reflection_pb2 import ServerReflectionRequest
from grpc_reflection.v1alpha.reflection_pb2_grpc import ServerReflectionStub
from structlog.testing import capture_logs

from svc_kit.rpc.server import serve
from svc_kit.settings import SetupError
from tests.svc_kit.rpc.stand_in_service import SERVICE, servicers
from tiermem.errors import InvalidArgument
from tiermem.v1.memory_service_pb2 import ExportRequest, ExportResponse, FlushRequest, FlushResponse
from tiermem.v1.memory_service_pb2_grpc import MemoryServiceStub


def plain_channel(port):
    return grpc.aio.insecure_channel(f"127.0.0.1:{port}", [("grpc.enable_http_proxy", 0)])


@asynccontextmanager
async def served(handlers, **options):
    async with serve("127.0.0.1:0", handlers, trust=None, **options) as port, plain_channel(port) as channel:
        yield channel


async def failure_of(call):
    with pytest.raises(grpc.aio.AioRpcError) as caught:
        await call
    return caught.value


async def test_error_becomes_a_status_that_any_client_can_read():
    async def flush(request, context):
        raise InvalidArgument.of("用户", "is blank.")

    async with served(servicers(Flush=flush)) as channel:
        error = await failure_of(MemoryServiceStub(channel).Flush(FlushRequest()))
    Status.FromString(error.trailing_metadata()["grpc-status-details-bin"]).details[0].Unpack(info := ErrorInfo())
    assert (error.code(), error.details()) == (grpc.StatusCode.INVALID_ARGUMENT, "用户 is blank.")
    assert info == ErrorInfo(reason="BAD_FIELD", domain="tiermem", metadata={"field": "用户"})


async def test_unforeseen_error_is_logged_and_its_text_goes_nowhere():
    async def flush(request, context):
        raise KeyError(request.user)

    async with served(servicers(Flush=flush)) as channel:
        with capture_logs() as lines:
            error = await failure_of(MemoryServiceStub(channel).Flush(FlushRequest(user="my diagnosis")))
    assert (error.code(), [line["method"] for line in lines if "error" in line]) == (
        grpc.StatusCode.INTERNAL,
        ["Flush"],
    )
    assert "diagnosis" not in f"{error!r} {lines}"


@pytest.mark.parametrize("data", [b"\x0a\x01\xff", b"\xff\xff"], ids=["not UTF-8", "not protobuf"])
async def test_request_that_does_not_parse_is_the_callers_fault(data):
    async with served(servicers()) as channel:
        error = await failure_of(channel.unary_unary(f"/{SERVICE.full_name}/Flush")(data))
    assert (error.code(), "FlushRequest" in error.details()) == (grpc.StatusCode.INVALID_ARGUMENT, True)


async def test_request_over_the_limit_is_refused():
    async with served(servicers(), max_request_bytes=100) as channel:
        error = await failure_of(MemoryServiceStub(channel).Flush(FlushRequest(user="x" * 100)))
    assert error.code() == grpc.StatusCode.RESOURCE_EXHAUSTED


async def test_cancelled_stream_closes_its_generator():
    closed = asyncio.Event()

    async def export(request, context):
        try:
            while True:
                yield ExportResponse(fact={"value": "x" * 10_000})
        finally:
            closed.set()

    async with served(servicers(Export=export)) as channel:
        call = MemoryServiceStub(channel).Export(ExportRequest())
        await call.read()
        call.cancel()
        assert await asyncio.wait_for(closed.wait(), 30)


@pytest.mark.parametrize(("outcome", "status"), [(True, "SERVING"), (False, "NOT_SERVING"), (OSError(), "NOT_SERVING")])
async def test_health_follows_the_probe_and_liveness_does_not(outcome, status):
    async def probe():
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    async with served(servicers(), probe=probe) as channel:
        names = ("", SERVICE.full_name, "liveness")
        replies = [await HealthStub(channel).Check(HealthCheckRequest(service=name)) for name in names]
    assert [HealthCheckResponse.ServingStatus.Name(reply.status) for reply in replies] == [status, status, "SERVING"]


async def test_reflection_lists_and_describes_the_service():
    asked = [
        ServerReflectionRequest(list_services=""),
        ServerReflectionRequest(file_containing_symbol=SERVICE.full_name),
    ]
    async with served(servicers()) as channel:
        listed, described = [reply async for reply in ServerReflectionStub(channel).ServerReflectionInfo(asked)]
    assert SERVICE.full_name in [service.name for service in listed.list_services_response.service]
    assert SERVICE.file.serialized_pb in described.file_descriptor_response.file_descriptor_proto


async def test_taken_port_is_one_clear_error():
    async with serve("127.0.0.1:0", {}, trust=None) as port:
        with pytest.raises(SetupError, match=f"Can't listen on 127.0.0.1:{port}"):
            async with serve(f"127.0.0.1:{port}", {}, trust=None):
                pass


async def test_call_in_hand_finishes_when_the_server_ends():
    called, ending = asyncio.Event(), asyncio.Event()

    async def flush(request, context):
        called.set()
        await ending.wait()
        await asyncio.sleep(0.05)  # by when the server has begun to stop
        return FlushResponse(pending=["index"])

    async with serve("127.0.0.1:0", servicers(Flush=flush), trust=None) as port:
        channel = plain_channel(port)
        call = MemoryServiceStub(channel).Flush(FlushRequest())
        await called.wait()
        ending.set()
    assert await call == FlushResponse(pending=["index"])
    await channel.close()
