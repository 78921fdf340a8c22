"""The measures that both systems are held to."""

import statistics
from collections.abc import Iterable, Sequence
from contextlib import suppress

import psutil


def percentiles(seconds: Sequence[float]) -> dict[str, float]:
    cuts = statistics.quantiles(seconds, n=20, method="inclusive")
    return {"p50_ms": round(1000 * cuts[9], 2), "p95_ms": round(1000 * cuts[18], 2)}


def memory_mb(pids: Iterable[int]) -> int:
    """Of these processes and their descendants. A shared page counts once, where the system can tell."""
    roots = [psutil.Process(pid) for pid in pids]
    total = 0
    for process in {*roots, *(child for root in roots for child in root.children(recursive=True))}:
        with suppress(psutil.NoSuchProcess):
            memory = process.memory_full_info()
            total += getattr(memory, "pss", memory.rss)
    return round(total / 2**20)
