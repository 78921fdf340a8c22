"""The headers that steer a request's memory, and those that say what came of it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, Literal, cast, get_args
from urllib.parse import quote, unquote

from tiermem._fields import enum_words
from tiermem.errors import InvalidArgument
from tiermem.v1.memory_pb2 import Context, Kind

Mode = Literal["on", "read", "off"]

USER, SCOPE, ALSO_READ = "X-User-Id", "X-Scope", "X-Also-Read"
BY_FIELD = {
    "user": USER,
    "session_id": "X-Session-Id",
    "scope": SCOPE,
    "time_zone": "X-Time-Zone",
    "max_tokens": "X-Memory-Max-Tokens",
    "request_id": "Idempotency-Key",
    "also_read": ALSO_READ,
}
"""The header that stands for each field of a chat request."""
_LISTED_BYTES = 2000  # nginx refuses a reply whose headers pass 4 KB


@dataclass(frozen=True)
class MemoryOptions:
    mode: Mode
    user: str
    session_id: str
    scope: str
    time_zone: str
    max_tokens: int | None
    request_id: str
    also_read: Sequence[str] = ()


def read_options(header: Callable[[str], str], body: Mapping[str, Any]) -> MemoryOptions:
    mode = header("X-Memory").lower() or "on"
    if mode not in get_args(Mode):
        raise InvalidArgument.of("X-Memory", "is not a known value. Send one of: on, read, off.")
    sent = {field: header(name) for field, name in BY_FIELD.items()}
    if (tokens := sent.pop("max_tokens")) and not (tokens.isdecimal() and len(tokens) < 10):
        raise InvalidArgument.of(BY_FIELD["max_tokens"], "is not a usable number. Send a whole number, such as 1000.")
    for field in ("safety_identifier", "user"):
        if not sent["user"] and (named := body.get(field)) is not None:
            if isinstance(named, str) and named == named.encode(errors="replace").decode():
                sent["user"] = named
            elif mode != "off":
                raise InvalidArgument.of(field, "is not text. Send the user's id as a string.")
    others = read_users(sent.pop("also_read"))
    return MemoryOptions(cast(Mode, mode), max_tokens=int(tokens) if tokens else None, also_read=others, **sent)


def read_users(listed: str) -> list[str]:
    """Percent-decoded, since an id may hold a comma."""
    try:
        return [unquote(each.strip(), errors="strict") for each in listed.split(",") if each.strip()]
    except UnicodeDecodeError:
        complaint = "has a percent escape that is not UTF-8. Write a percent sign as %25."
        raise InvalidArgument.of(BY_FIELD["also_read"], complaint) from None


def report(context: Context, degraded: Iterable[str]) -> dict[str, str]:
    kinds = enum_words(Kind.DESCRIPTOR)
    names = [f"{kinds[hit.kind]}:{quote(hit.id, safe='')}" for hit in context.memories]
    ends = accumulate(len(name) + len(", ") for name in names)
    tiers = [tier for tier in ("long_term", "short_term") if getattr(context.recall, tier)]
    return {
        "x-memory-tiers": _listed(tiers),
        "x-memory-count": str(len(names)),
        "x-memory-recalled": _listed(name for name, end in zip(names, ends, strict=True) if end <= _LISTED_BYTES),
        "x-memory-tokens": str(context.tokens),
        "x-memory-degraded": _listed(dict.fromkeys([*context.degraded, *sorted(degraded)])),
    }


def _listed(words: Iterable[str]) -> str:
    return ", ".join(words) or "none"
