"""Runs an embedder off the event loop. Queries have lanes of their own, and in the others small jobs go first."""

import asyncio
import threading
import time
from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import nullcontext

import numpy as np

from svc_kit.telemetry.logs import log
from vector_svc.embedding import Embedder, Vectors
from vector_svc.embedding.calibration import Calibration, Calibrator, calibration_of

_QUIET_SECONDS = 1.0
_SMALL_JOB = 2000  # characters. A larger job's first so many count as one too
_LARGE_EVERY = 32  # steps, so that a flood of small jobs does not stop the large ones

_Step = tuple[Sequence[str], Future[Vectors]]


class Lanes:
    def __init__(
        self, embedder: Embedder, *, for_queries: int, for_bulk: int, calibration: Calibration | None = None
    ) -> None:
        self.calibration = calibration
        """No query's vector is of use without it."""
        self._calibrator = Calibrator(embedder)
        self.identity = embedder.identity
        self.for_queries, self.for_bulk = for_queries, for_bulk
        self._embedder = embedder
        self._queries = ThreadPoolExecutor(for_queries, "embed-query")
        self._bulk = ThreadPoolExecutor(for_bulk, "embed-bulk")
        self._small, self._large = deque[_Step](), deque[_Step]()
        self._small_in_a_row = 0
        self._choosing = threading.Lock()
        self._lanes_among_queries = threading.Semaphore(max(for_bulk - 1, 1))
        self._last_query = self._last_crowd = -_QUIET_SECONDS
        self._query: Future[Vectors] | None = None

    async def calibrate(self) -> Calibration:
        if not self.calibration:
            self.calibration = calibration_of(await asyncio.to_thread(self._calibrator.measures))
            if self.calibration.unread:
                log.warning("the embedder reads these languages poorly", languages=self.calibration.unread)
        return self.calibration

    def queries(self, texts: Sequence[str]) -> asyncio.Future[Vectors]:
        """It starts at once, and not when it is awaited. It hurries while nothing else wants the cores."""
        now = self._last_query = time.monotonic()
        if (self._query and not self._query.done()) or self._small or self._large:
            self._last_crowd = now
        self._query = self._queries.submit(
            self._embedder.encode, texts, "query", now - self._last_crowd > _QUIET_SECONDS
        )
        return asyncio.wrap_future(self._query)

    async def passages(self, texts: Sequence[str], had: int = 0) -> Vectors:
        """`had` is how many characters the caller's job has asked for so far."""
        size, answers = self._embedder.texts_a_step, []
        for at in range(0, len(texts), size):
            step, answer = texts[at : at + size], Future[Vectors]()
            (self._small if had < _SMALL_JOB else self._large).append((step, answer))
            self._bulk.submit(self._take_step)
            answers.append(asyncio.wrap_future(answer))
            had += sum(map(len, step))
        try:
            return np.concatenate(await asyncio.gather(*answers))
        finally:
            for unwanted in answers:
                unwanted.cancel()

    def close(self) -> None:
        for pool in (self._queries, self._bulk):
            pool.shutdown(wait=False, cancel_futures=True)
        self._embedder.close()

    def _take_step(self) -> None:
        """A core is left free while searches are coming in."""
        quiet = time.monotonic() - self._last_query > _QUIET_SECONDS
        with nullcontext() if quiet else self._lanes_among_queries:
            texts, answer = self._next_step()
            if answer.set_running_or_notify_cancel():
                try:
                    answer.set_result(self._embedder.encode(texts))
                except Exception as error:
                    answer.set_exception(error)

    def _next_step(self) -> _Step:
        with self._choosing:
            if self._small and (not self._large or self._small_in_a_row < _LARGE_EVERY):
                self._small_in_a_row = self._small_in_a_row + 1 if self._large else 0
                return self._small.popleft()
            self._small_in_a_row = 0
            return self._large.popleft()
