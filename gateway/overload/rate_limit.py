"""A tenant's rate limit, counted by this replica alone: a minute's calls may come at once, and refill evenly."""

import math

from cachetools import TTLCache

from svc_kit.clock import Clock
from tiermem.errors import ResourceExhausted

_MINUTE = 60.0
_MARGIN = 0.001  # seconds, so that rounding can't make a retry early
_MOST_CALLERS = 200_000  # within a minute; past it, the longest idle start afresh


class RateLimiter:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._spent: TTLCache[str, tuple[float, float]] = TTLCache(_MOST_CALLERS, _MINUTE)
        """How many calls each caller had not yet earned back, and when that was."""

    def admit(self, caller: str, per_minute: int) -> None:
        if not per_minute:
            return
        now = self._clock().timestamp()
        spent, then = self._spent.get(caller, (0.0, now))
        spent = max(0.0, min(spent, per_minute) - max(0.0, now - then) * per_minute / _MINUTE)
        if spent + 1 > per_minute:
            wait = round((spent + 1 - per_minute) * _MINUTE / per_minute + _MARGIN, 3)
            raise ResourceExhausted(
                f"This tenant allows {per_minute:,} calls a minute for each key. Try again in {math.ceil(wait)} s.",
                retry_after=wait,
            )
        self._spent[caller] = spent + 1, now
