"""One user's searchable memory."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svc_kit.clock import time_field
from tiermem.internal.v1.vector_pb2 import FindRequest, Match
from tiermem.internal.v1.work_pb2 import Item
from vector_svc.ranking import scoring
from vector_svc.ranking.dates import zone_named
from vector_svc.ranking.layout import Layout
from vector_svc.ranking.query import questions
from vector_svc.ranking.signals import Shortlist, measure
from vector_svc.ranking.table import Table
from vector_svc.ranking.visibility import visible
from vector_svc.ranking.weights import WEIGHTS

_SCORE_SCALE = 5.0  # spreads the scores of a reply over 0 to 1


class UserIndex:
    """Not thread-safe."""

    def __init__(self, weights: Mapping[str, float] = WEIGHTS) -> None:
        self.weights = weights
        self._table = Table()
        self._layout: Layout | None = None
        """That of the last search. The next will most often see the same rows."""

    def __len__(self) -> int:
        return len(self._table)

    @property
    def nbytes(self) -> int:
        return self._table.nbytes

    def apply(self, items: Sequence[Item]) -> None:
        """Takes new, changed and gone items, in the order of their versions."""
        self._table.apply(items)
        self._layout = None

    def set_vectors(self, vectors: Mapping[int, NDArray[Any]]) -> None:
        """Takes a unit row for each of an item's `texts_to_embed`, by seq. Unknown seqs are ignored."""
        self._table.set_vectors(vectors)
        self._layout = None

    def missing_vectors(self) -> dict[int, int]:
        """The passage count of each item that has no vectors, by seq."""
        return dict(self._table.unembedded)

    def search(self, request: FindRequest, query_vectors: NDArray[Any] | None, now: datetime) -> list[Match]:
        """Best first. `query_vectors` has a unit row for each of `query_texts`."""
        shortlists = self.shortlists(request, query_vectors, now)
        if not shortlists or (layout := self._layout) is None:
            return []
        matches: dict[int, Match] = {}
        for shortlist in shortlists:
            for match in self._best(layout, shortlist, request):
                if match.seq not in matches or match.hit.score > matches[match.seq].hit.score:
                    matches[match.seq] = match
        return sorted(matches.values(), key=lambda match: -match.hit.score)[: request.search.limit]

    def shortlists(self, request: FindRequest, query_vectors: NDArray[Any] | None, now: datetime) -> list[Shortlist]:
        """What `search` weighs, for each question in the request."""
        mask = visible(self._table, request, now)
        if not mask.any():
            return []
        if self._layout is None or not np.array_equal(mask, self._layout.mask):
            self._layout = Layout(self._table, mask)
        asked = questions(request)
        vectors = [None] * len(asked) if query_vectors is None else list(np.asarray(query_vectors, np.float32))
        moment = (time_field(request.search, "as_of") or now).astimezone(zone_named(request.search.time_zone))
        return [
            measure(self._layout, question, vector, moment, request.search.limit)
            for question, vector in zip(asked, vectors, strict=True)
        ]

    def _best(self, layout: Layout, shortlist: Shortlist, request: FindRequest) -> list[Match]:
        """The best passage of each of the best items. The first scores 1, so each question has its answer on top."""
        score = scoring.scores(layout, shortlist, self.weights)
        order = np.argsort(-score)
        if request.strong_only:
            order = order[scoring.strong(layout, shortlist, score)[order]]
        best_passage: dict[int, int] = {}
        for seq, at in zip(shortlist.seqs[order].tolist(), order.tolist(), strict=True):
            best_passage.setdefault(seq, at)
            if len(best_passage) == request.search.limit:
                break
        chosen = np.array(list(best_passage.values()), np.intp)
        matches = []
        for seq, row, shown, cosine, reason in zip(
            best_passage,
            layout.rows[shortlist.places[chosen]].tolist(),
            np.exp((score[chosen] - score.max()) / _SCORE_SCALE).tolist(),
            shortlist.cosine[chosen].tolist(),
            scoring.reasons(shortlist, chosen),
            strict=True,
        ):
            hit = self._table.hit(row)
            hit.score, hit.reason = shown, reason
            matches.append(Match(seq=seq, hit=hit, similarity=cosine))
        return matches
