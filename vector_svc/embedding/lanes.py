"""Runs an embedder off the event loop. Queries have lanes of their own, and in the others small jobs go first."""

import asyncio
import itertools
import threading
import time
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import nullcontext
from queue import PriorityQueue

import numpy as np

from vector_svc.embedding import Embedder, Vectors

_QUIET_SECONDS = 1.0
# A step's place in the queue is put back for all that its job has had before it, but not for ever.
_CHARACTERS_A_SECOND, _LONGEST_SETBACK = 1000, 10.0


class Lanes:
    def __init__(self, embedder: Embedder, *, for_queries: int, for_bulk: int) -> None:
        self.identity = embedder.identity
        self.for_queries, self.for_bulk = for_queries, for_bulk
        self._embedder = embedder
        self._queries = ThreadPoolExecutor(for_queries, "embed-query")
        self._bulk = ThreadPoolExecutor(for_bulk, "embed-bulk")
        self._steps = PriorityQueue[tuple[float, int, Sequence[str], Future[Vectors]]]()
        self._numbers = itertools.count()
        self._lanes_among_queries = threading.Semaphore(max(for_bulk - 1, 1))
        self._last_query = self._last_crowd = -_QUIET_SECONDS
        self._query: Future[Vectors] | None = None

    def queries(self, texts: Sequence[str]) -> asyncio.Future[Vectors]:
        """It starts at once, and not when it is awaited. It hurries while nothing else wants the cores."""
        now = self._last_query = time.monotonic()
        if (self._query and not self._query.done()) or not self._steps.empty():
            self._last_crowd = now
        self._query = self._queries.submit(self._embedder.encode, texts, now - self._last_crowd > _QUIET_SECONDS)
        return asyncio.wrap_future(self._query)

    async def passages(self, texts: Sequence[str], had: int = 0) -> Vectors:
        """`had` is how many characters the caller's job has asked for so far."""
        now, size, answers = time.monotonic(), self._embedder.texts_a_step, []
        for at in range(0, len(texts), size):
            step, answer = texts[at : at + size], Future[Vectors]()
            self._steps.put(
                (now + min(had / _CHARACTERS_A_SECOND, _LONGEST_SETBACK), next(self._numbers), step, answer)
            )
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
            *_, texts, answer = self._steps.get_nowait()
            if answer.set_running_or_notify_cancel():
                try:
                    answer.set_result(self._embedder.encode(texts))
                except Exception as error:
                    answer.set_exception(error)
