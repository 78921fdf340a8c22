"""The call that a server has in hand: its latency and status go to the metrics, and its span to the trace."""

import time
from contextvars import ContextVar
from functools import cache
from typing import Self

from prometheus_client import Histogram

from svc_kit.rpc import deadline
from svc_kit.telemetry import tracing
from svc_kit.telemetry.logs import log
from tiermem.errors import TiermemError
from tiermem.v1.errors_pb2 import ErrorReason

BUCKETS = (0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 15, 60)
_REQUESTS = Histogram("tiermem_request_seconds", "Calls to a gateway.", ["front", "method", "code"], buckets=BUCKETS)
_RPCS = Histogram("tiermem_rpc_seconds", "Calls between services.", ["grpc_service", "method", "code"], buckets=BUCKETS)

_FAULTS = ("INTERNAL", "UNAVAILABLE", "DEADLINE_EXCEEDED")
_OUTAGES = (
    ErrorReason.ERROR_REASON_SERVICE_UNAVAILABLE,
    ErrorReason.ERROR_REASON_DEADLINE_PASSED,
    ErrorReason.ERROR_REASON_MODEL_FAILED,
)
_DEADLINE_SLACK = 0.01  # seconds; the caller's clock runs out a little before ours

_in_hand: ContextVar["Call | None"] = ContextVar("call", default=None)


class Call:
    """Wraps a call, in the task that serves it. Its names become labels, so none may come from the request."""

    def __init__(self, server: str, method: str, traceparent: str, *, public: bool) -> None:
        """`server` is a front of the gateway, or an internal gRPC service."""
        self.method = method
        self._server, self._public, self._code = server, public, ""
        self._began = time.perf_counter()
        if (parent := tracing.accepted(traceparent)) or public:
            self._span = tracing.begin(parent, "SERVER")
        else:  # workers poll several times a second, and each poll would be a trace
            self._span = None
            tracing.leave()
        _in_hand.set(self)

    def settle(self, code: str) -> None:
        """The first status stands."""
        self._code = self._code or code

    def fail(self, error: TiermemError) -> None:
        if self._public and not self._code and error.reason in _OUTAGES:
            log.warning("call failed", method=self.method, error=error.message)
        self.settle(error.code.name)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        code = self._code or _unsettled(error)
        _series(self._public, self._server, self.method, code).observe(time.perf_counter() - self._began)
        if self._span:
            attributes = {"rpc.service": self._server, "rpc.method": self.method, "rpc.response.status_code": code}
            self._span.end(f"{self._server}/{self.method}", attributes, failed=code in _FAULTS)


def name(method: str) -> None:
    """For a front that learns late what it was asked."""
    if call := _in_hand.get():
        call.method = method


def fail(error: TiermemError) -> None:
    if call := _in_hand.get():
        call.fail(error)


def _unsettled(error: BaseException | None) -> str:
    if isinstance(error, Exception):
        return "INTERNAL"
    return "DEADLINE_EXCEEDED" if deadline.remaining(1) < _DEADLINE_SLACK else "CANCELLED"


@cache
def _series(public: bool, server: str, method: str, code: str) -> Histogram:
    """`labels` costs more than the observation."""
    return (_REQUESTS if public else _RPCS).labels(server, method, code)
