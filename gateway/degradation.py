"""Counts the turns that had to do without a tier."""

from collections.abc import Collection
from functools import cache
from typing import Any

from google.protobuf.descriptor import Descriptor
from prometheus_client import Counter

_TURNS = Counter("tiermem_turns", "Replies that could have been degraded, by whether they were.", ["outcome"])
_WHOLE, _DEGRADED = _TURNS.labels("whole"), _TURNS.labels("degraded")
_BY_TIER = Counter("tiermem_degraded", "Replies that did without a tier.", ["tier"])
for _tier in ("recall", "session", "long_term", "meaning", "keywords"):
    _BY_TIER.labels(_tier)  # Prometheus sees no rise in a series that begins above 0


def count(degraded: Collection[str]) -> None:
    tiers = set(degraded) - {"budget"}  # the caller chose the budget, and no operator need be woken for it
    (_DEGRADED if tiers else _WHOLE).inc()
    for tier in tiers:
        _BY_TIER.labels(tier).inc()


def count_reply(reply: Any) -> None:
    if (field := _reporting_field(reply.DESCRIPTOR)) == "degraded":
        count(reply.degraded)
    elif field and reply.HasField(field):
        count(getattr(reply, field).degraded)


@cache
def _reporting_field(reply: Descriptor) -> str:
    """A context's reply, and the last of a stream, hold the list one level down."""
    return next((name for name in ("degraded", "context", "done") if name in reply.fields_by_name), "")
