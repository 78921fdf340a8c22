"""Makes each HTTP request a measured call, which has its status once the last byte of its reply is sent."""

from collections.abc import Collection

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from svc_kit.rpc.calls import Call
from svc_kit.telemetry import tracing

_PROBES = (b"/healthz", b"/readyz")
_TRACEPARENT = tracing.HEADER.encode()
_CODES = {401: "UNAUTHENTICATED", 403: "PERMISSION_DENIED", 404: "NOT_FOUND", 429: "RESOURCE_EXHAUSTED"}


class Metered:
    def __init__(self, app: ASGIApp, mounts: Collection[bytes]) -> None:
        self._app = app
        self._fronts = {segment: "openai" if segment == b"v1" else segment.decode() for segment in mounts}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["raw_path"] in _PROBES:
            return await self._app(scope, receive, send)
        front = self._fronts.get(scope["raw_path"][1:].partition(b"/")[0], "rest")
        parent = next((value for name, value in scope["headers"] if name == _TRACEPARENT), b"")

        async def watched(message: Message) -> None:
            if (status := message.get("status", 0)) >= 400:  # such as a model's; ours have settled it already
                call.settle(_CODES.get(status, "UNAVAILABLE" if status >= 500 else "INVALID_ARGUMENT"))
            elif not status and not message.get("more_body"):
                call.settle("OK")
            await send(message)

        with Call(front, "other", parent.decode("latin-1"), public=True) as call:
            return await self._app(scope, receive, watched)
