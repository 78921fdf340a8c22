"""The deadline of the call in hand, which every call made on its behalf inherits."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_deadline: ContextVar[float | None] = ContextVar("deadline", default=None)


def remaining(most: float) -> float:
    """The seconds left, or `most` if that is less."""
    deadline = _deadline.get()
    return most if deadline is None else max(0.0, min(most, deadline - time.monotonic()))


def is_set() -> bool:
    return _deadline.get() is not None


def begin(seconds: float | None) -> None:
    """Give the current task a deadline of its own, or none. Background work must not keep that of its starter."""
    _deadline.set(None if seconds is None else time.monotonic() + seconds)


@contextmanager
def within(seconds: float) -> Iterator[None]:
    """Tighten the deadline for a block."""
    token = _deadline.set(time.monotonic() + remaining(seconds))
    try:
        yield
    finally:
        _deadline.reset(token)
