"""Spans to an OpenTelemetry collector, by OTLP over HTTP."""

import os
import threading
from collections.abc import Mapping

from opentelemetry import trace
from opentelemetry.context import Context
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.resources import SERVICE_NAME, Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

_LAST_EXPORT_SECONDS = 2.0
_W3C = TraceContextTextMapPropagator()


class Span:
    """It has no way to record an exception, whose text may quote a user."""

    def __init__(self, span: trace.Span) -> None:
        self._span = span
        ids = span.get_span_context()
        self.traceparent = f"00-{ids.trace_id:032x}-{ids.span_id:016x}-{ids.trace_flags:02x}"

    def end(self, name: str, attributes: Mapping[str, str], *, failed: bool) -> None:
        self._span.update_name(name)
        self._span.set_attributes(attributes)
        if failed:
            self._span.set_status(trace.StatusCode.ERROR)
        self._span.end()


class Exporter:
    def __init__(self, service: str) -> None:
        resource = Resource.create({SERVICE_NAME: os.environ.get("OTEL_SERVICE_NAME") or service})
        # Never made the global provider: libraries would add spans of their own, with what users said.
        self._provider = TracerProvider(resource=resource, shutdown_on_exit=False)
        self._provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter()))
        self._tracer = self._provider.get_tracer("tiermem")

    def start(self, parent: str, kind: str) -> Span:
        context = _W3C.extract({"traceparent": parent}, Context()) if parent else Context()
        return Span(self._tracer.start_span("call", context, trace.SpanKind[kind]))

    def close(self) -> None:
        """A collector that is away must not hold up the end of the process."""
        closing = threading.Thread(target=self._provider.shutdown, daemon=True)
        closing.start()
        closing.join(_LAST_EXPORT_SECONDS)
