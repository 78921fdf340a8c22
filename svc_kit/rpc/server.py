"""The gRPC server that every service runs: health, reflection, deadlines, error statuses and a graceful end."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import aclosing, asynccontextmanager
from typing import Any, NoReturn

import grpc
from google.protobuf import message_factory
from google.protobuf.descriptor import MethodDescriptor, ServiceDescriptor
from google.protobuf.message import DecodeError
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from svc_kit.rpc import deadline
from svc_kit.rpc.calls import Call
from svc_kit.rpc.channels import MAX_INTERNAL_BYTES
from svc_kit.rpc.trust import Trust
from svc_kit.settings import SetupError
from svc_kit.telemetry import tracing
from svc_kit.telemetry.logs import describe, log
from tiermem import _status
from tiermem.errors import InvalidArgument, TiermemError
from tiermem.v1.errors_pb2 import ErrorReason

Context = grpc.aio.ServicerContext[Any, Any]
Probe = Callable[[], Awaitable[bool]]

GRACE_SECONDS = 10.0
_PROBE_TIMEOUT = 1.5
_MAX_CONNECTION_AGE_MS = 30_000  # so that callers look the name up again, and find new replicas


def as_public(error: Exception, method: str) -> TiermemError:
    """The error that a caller may see. An unforeseen one is logged, and its text is withheld."""
    if isinstance(error, TiermemError):
        return error
    log.error("call failed", method=method, error=describe(error))
    return TiermemError("The server failed. Its log says where.")


class _Health(health.aio.HealthServicer):
    """The unnamed service is healthy while the probe holds. `liveness` is, as long as the process answers."""

    def __init__(self, probe: Probe | None) -> None:
        super().__init__()
        self._probe = probe

    async def Check(self, request: health_pb2.HealthCheckRequest, context: Context) -> Any:
        if self._probe and request.service != "liveness":
            try:
                healthy = await asyncio.wait_for(self._probe(), _PROBE_TIMEOUT)
            except Exception:
                healthy = False
            if not healthy:
                return health_pb2.HealthCheckResponse(status=health_pb2.HealthCheckResponse.NOT_SERVING)
        return await super().Check(request, context)


def _handler(method: MethodDescriptor, run: Callable[[Any, Context], Any], trust: Trust | None) -> Any:
    """Errors become statuses here, and nowhere else."""
    request_class = message_factory.GetMessageClass(method.input_type)
    server = method.containing_service.name if trust else "grpc"

    def begin(context: Context) -> Call:
        parent = next((value for key, value in context.invocation_metadata() or () if key == tracing.HEADER), "")
        return Call(server, method.name, str(parent), public=trust is None)

    def accept(data: bytes, context: Context) -> Any:
        if trust:
            trust.check(context)
        log.debug("call", method=method.name)
        deadline.begin(context.time_remaining())
        try:
            return request_class.FromString(data)
        except DecodeError:
            message = f"The request is not a valid {method.input_type.name}. Check that its text is UTF-8."
            raise InvalidArgument(message, reason=ErrorReason.ERROR_REASON_BAD_BODY) from None

    async def abort(error: Exception, call: Call, context: Context) -> NoReturn:
        public = as_public(error, method.name)
        call.fail(public)
        await context.abort(public.code, public.message, ((_status.DETAILS_KEY, _status.to_details(public)),))

    async def unary(data: bytes, context: Context) -> Any:
        with begin(context) as call:
            try:
                reply = (await run(accept(data, context), context)).SerializeToString()
            except Exception as error:
                await abort(error, call, context)
            call.settle("OK")
            return reply

    async def stream(data: bytes, context: Context) -> AsyncIterator[bytes]:
        with begin(context) as call:
            try:
                async with aclosing(run(accept(data, context), context)) as replies:
                    async for reply in replies:
                        yield reply.SerializeToString()
            except Exception as error:
                await abort(error, call, context)
            call.settle("OK")

    if method.server_streaming:
        return grpc.unary_stream_rpc_method_handler(stream)
    return grpc.unary_unary_rpc_method_handler(unary)


@asynccontextmanager
async def serve(
    address: str,
    servicers: Mapping[ServiceDescriptor, object],
    *,
    trust: Trust | None,
    probe: Probe | None = None,
    max_request_bytes: int = MAX_INTERNAL_BYTES,
    drain_seconds: float = 0,
) -> AsyncIterator[int]:
    """Serve until the block ends, and then let calls in hand finish. Gives the port.

    A servicer has a method `(request, context)` for each RPC, and raises the errors of `tiermem.errors`.
    With `trust`, only services may call those. Health and reflection are open to all.
    """
    server = grpc.aio.server(
        options=[
            ("grpc.so_reuseport", 0),  # or a taken port would be shared in silence
            ("grpc.max_receive_message_length", max_request_bytes),
            ("grpc.max_connection_age_ms", _MAX_CONNECTION_AGE_MS),
            ("grpc.http2.max_ping_strikes", 0),  # callers ping, to notice a replica that hangs
        ]
    )
    checks = _Health(probe)
    for service, servicer in servicers.items():
        handlers = {method.name: _handler(method, getattr(servicer, method.name), trust) for method in service.methods}
        server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler(service.full_name, handlers)])
    names = [service.full_name for service in servicers]
    for name in ("liveness", *names):
        await checks.set(name, health_pb2.HealthCheckResponse.SERVING)
    health_pb2_grpc.add_HealthServicer_to_server(checks, server)
    reflection.enable_server_reflection([*names, health.SERVICE_NAME, reflection.SERVICE_NAME], server)
    try:
        tls = trust.tls if trust else None
        port = server.add_secure_port(address, tls.server) if tls else server.add_insecure_port(address)
    except RuntimeError:
        raise SetupError(f"Can't listen on {address}. Stop what is using it, or choose another port.") from None
    await server.start()
    try:
        yield port
    finally:
        await checks.enter_graceful_shutdown()
        await asyncio.sleep(drain_seconds)  # for load balancers to notice
        await server.stop(GRACE_SECONDS)
