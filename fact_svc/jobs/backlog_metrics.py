"""The job queue's gauges. They are read from PostgreSQL at each scrape, so they are never stale, and free if unread."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from prometheus_client import REGISTRY, Metric
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from fact_svc.jobs import job_queue
from fact_svc.store.database import Database
from svc_kit.clock import Clock
from svc_kit.postgres.connections import Row
from svc_kit.telemetry.logs import describe, log

_PATIENCE = 3.0  # seconds, well within Prometheus's for the whole scrape
_GAUGES = {
    "due": "Jobs that are due, running or between tries, in the whole cluster.",
    "oldest_seconds": "How long the oldest of those has been due.",
    "parked": "Jobs that kept failing, and wait for an operator.",
}


class _Backlog(Collector):
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database, self._clock, self._loop = database, clock, asyncio.get_running_loop()

    def describe(self) -> list[Metric]:
        """Without it, registering would collect, and so wait on the loop from the loop."""
        return []

    def collect(self) -> Iterator[Metric]:
        """Runs on the thread that serves the scrape."""
        reading = asyncio.run_coroutine_threadsafe(self._read(), self._loop)
        try:
            rows = reading.result(_PATIENCE)
        except Exception as error:  # the other metrics matter most when PostgreSQL is away
            reading.cancel()
            log.warning("the backlog could not be read", error=describe(error))
            return
        for column, meaning in _GAUGES.items():
            gauge = GaugeMetricFamily(f"tiermem_jobs_{column}", meaning, labels=["kind"])
            for row in rows:
                gauge.add_metric([row["kind"]], row[column])
            yield gauge

    async def _read(self) -> list[Row]:
        async with self._database.connection(now=self._clock()) as db:
            return await job_queue.backlog_by_kind(db)


@contextmanager
def exported(database: Database, clock: Clock) -> Iterator[None]:
    backlog = _Backlog(database, clock)
    REGISTRY.register(backlog)
    try:
        yield
    finally:
        REGISTRY.unregister(backlog)
