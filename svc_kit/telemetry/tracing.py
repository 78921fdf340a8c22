"""The trace in hand, as a W3C `traceparent`. It is passed on and logged whether or not spans are exported."""

import os
import random
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from svc_kit.telemetry.span_export import Exporter, Span

HEADER = "traceparent"
Kind = Literal["SERVER", "CLIENT", "CONSUMER"]

_ENDPOINTS = ("OTEL_EXPORTER_OTLP_ENDPOINT", "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT")
_WELL_FORMED = re.compile(r"(?!ff)([0-9a-f]{2})(-(?!0{32})[0-9a-f]{32}-(?!0{16})[0-9a-f]{16}-[0-9a-f]{2})(-.*)?")

_traceparent: ContextVar[str] = ContextVar("traceparent", default="")
_exporter: "Exporter | None" = None


def traceparent() -> str:
    """Empty outside a trace."""
    return _traceparent.get()


def trace_id() -> str:
    return _traceparent.get()[3:35]


def accepted(header: str) -> str:
    """What an app sent, as version 00, or nothing if it is malformed: it is logged, so it must be no more than ids."""
    match = _WELL_FORMED.fullmatch(header) if header else None
    return f"00{match[2]}" if match and not (match[1] == "00" and match[3]) else ""


def begin(parent: str, kind: Kind) -> "Span | None":
    """Put the current task in the parent's trace, or in a new one. Gives its span, if spans are exported."""
    if _exporter is None:
        _traceparent.set(parent or f"00-{random.getrandbits(128):032x}-{random.getrandbits(63) + 1:016x}-00")
        return None
    span = _exporter.start(parent, kind)
    _traceparent.set(span.traceparent)
    return span


def leave() -> None:
    _traceparent.set("")


def leaf() -> "Span | None":
    """A span for a call to something outside, which is not told of the trace."""
    return _exporter.start(parent, "CLIENT") if _exporter and (parent := _traceparent.get()) else None


@contextmanager
def exporting(service: str) -> Iterator[None]:
    """Export this process's spans until the block ends, if OpenTelemetry's own variables name a collector."""
    global _exporter
    if not any(map(os.environ.get, _ENDPOINTS)):
        yield
        return
    from svc_kit.telemetry.span_export import Exporter  # the SDK is slow to import

    _exporter = exporter = Exporter(service)
    try:
        yield
    finally:
        _exporter = None
        exporter.close()
