"""Gets a search its queries' vectors, and waits for a hosted embedder for as long as that pays."""

import asyncio
import time
from collections.abc import Sequence

from cachetools import TTLCache

from vector_svc.embedding import Vectors
from vector_svc.embedding.lanes import Lanes

_MISSES_IN_A_ROW = 3
_MOST_EARLY, _EARLY_SECONDS = 1000, 30


class QueryVectors:
    def __init__(self, lanes: Lanes) -> None:
        self._lanes = lanes
        self._early = TTLCache[tuple[int, tuple[str, ...]], asyncio.Future[Vectors]](_MOST_EARLY, _EARLY_SECONDS)
        self._misses = 0

    def start_early(self, owner: int, texts: Sequence[str], limit: float) -> None:
        self._early[owner, tuple(texts)] = self.start(owner, texts, limit)

    def start(self, owner: int, texts: Sequence[str], limit: float) -> asyncio.Future[Vectors]:
        """`limit` is the most seconds that any search would wait for a hosted embedder, or 0 for a local one."""
        if early := self._early.pop((owner, tuple(texts)), None):
            return early
        began, embedding = time.monotonic(), self._lanes.queries(texts)

        def note(done: asyncio.Future[Vectors]) -> None:
            if not (done.cancelled() or done.exception()) and time.monotonic() - began <= limit:
                self._misses = 0

        embedding.add_done_callback(note)
        return embedding

    def patience(self, limit: float) -> float:
        """None is spent on an embedder that keeps being late, until one of its answers is in time again."""
        return limit if self._misses < _MISSES_IN_A_ROW else 0

    def leave(self, embedding: asyncio.Future[Vectors], limit: float) -> None:
        """A hosted embedder's late answer is still awaited, since it may show that the embedder has recovered."""
        if embedding.done():
            return
        self._misses += 1
        if not limit:
            embedding.cancel()
            return
        asyncio.get_running_loop().call_later(limit, embedding.cancel)  # or calls would pile up behind one that hangs
