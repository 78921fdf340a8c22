"""The gRPC front: each RPC of a public service goes to the dispatcher, with the key from its metadata."""

from collections.abc import Callable
from typing import Any

from google.protobuf.descriptor import ServiceDescriptor

from gateway.dispatch import Dispatcher
from svc_kit.rpc.server import Context


class PublicServicer:
    def __init__(self, service: ServiceDescriptor, dispatcher: Dispatcher) -> None:
        self._service = service
        self._dispatcher = dispatcher

    def __getattr__(self, name: str) -> Callable[[Any, Context], Any]:
        method = self._service.methods_by_name[name]
        dispatch = self._dispatcher.stream if method.server_streaming else self._dispatcher.call
        return lambda request, context: dispatch(method, request, _credential(context))


def _credential(context: Context) -> str:
    for key, value in context.invocation_metadata() or ():
        if key == "authorization" and isinstance(value, str):
            scheme, _, credential = value.partition(" ")
            return credential.strip() if scheme.lower() == "bearer" else ""
    return ""
