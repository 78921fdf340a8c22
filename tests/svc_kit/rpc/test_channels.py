import asyncio
import socket
from contextlib import aclosing

import grpc
import pytest

from svc_kit.llm.client import ModelFailed
from svc_kit.rpc import deadline
from svc_kit.rpc.channels import connect, is_serving
from svc_kit.rpc.server import serve
from tests.svc_kit.rpc.stand_in_service import servicers, stub_of
from tiermem import errors
from tiermem.v1.memory_service_pb2 import ExportRequest, ExportResponse, FlushRequest, FlushResponse
from tiermem.v1.memory_service_pb2_grpc import MemoryServiceStub


@pytest.mark.parametrize(
    ("raised", "kind"),
    [
        *((kind("No.", field="user"), kind) for kind in [errors.TiermemError, *errors.TiermemError.__subclasses__()]),
        (ModelFailed("is late"), errors.Unavailable),
    ],
)
async def test_error_arrives_as_it_was_raised(raised, kind):
    async def flush(request, context):
        raise raised

    async with stub_of(Flush=flush) as stub:
        with pytest.raises(kind) as caught:
            await stub.Flush(FlushRequest())
    error = caught.value
    assert (type(error), error.message, error.reason, error.field) == (
        kind,
        raised.message,
        raised.reason,
        raised.field,
    )


async def test_stream_gives_its_items_and_then_its_error():
    async def export(request, context):
        yield ExportResponse(fact={"value": "tea"})
        raise errors.NotFound("Gone.")

    async with stub_of(Export=export) as stub:
        replies = stub.Export(ExportRequest())
        assert (await anext(replies)).fact.value == "tea"
        with pytest.raises(errors.NotFound, match="Gone"):
            await anext(replies)


async def test_leaving_a_stream_cancels_it_at_the_server():
    closed = asyncio.Event()

    async def export(request, context):
        try:
            yield ExportResponse()
            await asyncio.Event().wait()
        finally:
            closed.set()

    async with stub_of(Export=export) as stub:
        async with aclosing(stub.Export(ExportRequest())) as replies:
            await anext(replies)
        assert await asyncio.wait_for(closed.wait(), 20)


@pytest.mark.parametrize(
    ("in_hand", "asked", "expected"),
    [(None, None, 30), (None, 900, 900), (600, None, 600), (600, 900, 600), (600, 90, 90)],
)
async def test_callee_inherits_the_nearer_deadline(in_hand, asked, expected):
    seen = []

    async def flush(request, context):
        seen.append(deadline.remaining(9000))
        return FlushResponse()

    async with stub_of(Flush=flush) as stub:
        deadline.begin(in_hand)
        await stub.Flush(FlushRequest(), timeout=asked)
    assert seen == [pytest.approx(expected, abs=10)]


@pytest.mark.parametrize("seconds", [0, 0.05])
async def test_late_service_is_named(seconds):
    async def flush(request, context):
        await asyncio.Event().wait()

    async with stub_of(Flush=flush) as stub:
        deadline.begin(seconds)
        with pytest.raises(errors.DeadlineExceeded, match="memory_svc did not answer in time"):
            await stub.Flush(FlushRequest())


async def test_call_that_is_cut_off_is_sent_again_and_a_refusal_is_not():
    seen = []

    async def flush(request, context):
        seen.append(request.user)
        raise errors.Unavailable("Redis can't serve.")

    async def cut_off(data, context):
        seen.append("cut off")
        if seen.count("cut off") < 3:
            await context.abort(grpc.StatusCode.UNAVAILABLE, "")
        return FlushResponse(pending=["third time"]).SerializeToString()

    async with stub_of(Flush=flush) as stub:
        with pytest.raises(errors.Unavailable, match="Redis"):
            await stub.Flush(FlushRequest(user="refused"))
    handlers = {"Flush": grpc.unary_unary_rpc_method_handler(cut_off)}
    server = grpc.aio.server(handlers=[grpc.method_handlers_generic_handler("tiermem.v1.MemoryService", handlers)])
    port = server.add_insecure_port("127.0.0.1:0")
    await server.start()
    async with connect("memory_svc", f"127.0.0.1:{port}", None) as channel:
        assert (await MemoryServiceStub(channel).Flush(FlushRequest())).pending == ["third time"]
    await server.stop(None)
    assert seen == ["refused", *["cut off"] * 3]


async def test_messages_between_services_may_exceed_4_mb():
    async def flush(request, context):
        return FlushResponse(pending=[request.user])

    async with stub_of(Flush=flush) as stub:
        assert len((await stub.Flush(FlushRequest(user="x" * 5_000_000))).pending[0]) == 5_000_000


async def test_absent_service_is_named_and_is_found_once_it_starts():
    with socket.socket() as reserved:
        reserved.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)  # so that the server may bind it too
        reserved.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{reserved.getsockname()[1]}"
        async with connect("memory_svc", address, None) as channel:
            with pytest.raises(errors.Unavailable, match="memory_svc can't be reached"):
                await MemoryServiceStub(channel).Flush(FlushRequest())
            assert not await is_serving(channel)
            async with serve(address, servicers(), trust=None), asyncio.timeout(30):
                while not await is_serving(channel):  # noqa: ASYNC110 - the channel retries by itself, in silence
                    await asyncio.sleep(0.05)
