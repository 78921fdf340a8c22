"""What calls to a chat model take, in time and in tokens."""

import time
from typing import Self

from prometheus_client import Counter, Histogram

from svc_kit.rpc.calls import BUCKETS
from svc_kit.telemetry import tracing

_SECONDS = Histogram("tiermem_model_seconds", "Calls to a chat model.", ["model", "outcome"], buckets=BUCKETS[4:])
_TOKENS = Counter("tiermem_model_tokens", "Tokens, as the model's server reports them.", ["model", "kind"])
_KINDS = ("prompt", "completion")
_MOST_TOKENS = 10**9


class Meter:
    """Wraps one call."""

    def __init__(self, configured: str, asked: object) -> None:
        self._model = configured if not asked or asked == configured else "other"  # an app may send any name
        self._began, self._span = time.perf_counter(), tracing.leaf()
        self._tokens: dict[str, int] = {}
        self.outcome = ""
        """`ok` or `failed`, where the way that the block ends would not tell."""

    def take(self, usage: object) -> None:
        """Some servers send a running total with each chunk of a stream, so the last one stands."""
        for kind in _KINDS if usage else ():
            field = f"{kind}_tokens"
            count = usage.get(field) if isinstance(usage, dict) else getattr(usage, field, None)
            if isinstance(count, int) and 0 <= count < _MOST_TOKENS:
                self._tokens[kind] = count

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        outcome = self.outcome or ("ok" if error is None else "failed" if isinstance(error, Exception) else "cancelled")
        _SECONDS.labels(self._model, outcome).observe(time.perf_counter() - self._began)
        for kind, count in self._tokens.items():
            _TOKENS.labels(self._model, kind).inc(count)
        if self._span:
            self._span.end("model/chat", {"gen_ai.request.model": self._model}, failed=outcome == "failed")
