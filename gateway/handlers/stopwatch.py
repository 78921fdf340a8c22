"""Times the steps of a recall, some of which run side by side."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple


class Lap(NamedTuple):
    start: float
    """In seconds, from when the stopwatch was made."""
    seconds: float
    step: str


class Stopwatch:
    def __init__(self) -> None:
        self.laps: list[Lap] = []
        self._zero = time.perf_counter()

    @contextmanager
    def timing(self, step: str) -> Iterator[None]:
        start = time.perf_counter()
        try:
            yield
        finally:
            self.laps.append(Lap(start - self._zero, time.perf_counter() - start, step))
