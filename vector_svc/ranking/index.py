"""One user's searchable memory."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tiermem.internal.v1.vector_pb2 import FindRequest, Match
from tiermem.internal.v1.work_pb2 import Item
from vector_svc.ranking import words
from vector_svc.ranking.query import query_texts
from vector_svc.ranking.table import Table
from vector_svc.ranking.visibility import visible


class UserIndex:
    """Not thread-safe."""

    def __init__(self) -> None:
        self._table = Table()

    def __len__(self) -> int:
        return len(self._table)

    @property
    def nbytes(self) -> int:
        return self._table.nbytes

    def apply(self, items: Sequence[Item]) -> None:
        """Takes new, changed and gone items, in the order of their versions."""
        self._table.apply(items)

    def set_vectors(self, vectors: Mapping[int, NDArray[Any]]) -> None:
        """Takes a unit row for each of an item's `texts_to_embed`, by seq. Unknown seqs are ignored."""
        self._table.set_vectors(vectors)

    def missing_vectors(self) -> dict[int, int]:
        """The passage count of each item that has no vectors, by seq."""
        return dict(self._table.unembedded)

    def search(self, request: FindRequest, query_vectors: NDArray[Any] | None, now: datetime) -> list[Match]:
        """Best first. `query_vectors` has a unit row for each of `query_texts`."""
        table = self._table
        mask = visible(table, request, now)
        score, cosine = np.zeros(table.size), np.zeros(table.size, np.float32)
        for term in set(words.terms(words.tokens(query_texts(request)[0]))):
            count = np.bincount(table.by_term[term], minlength=table.size) * mask
            score += np.log(1 + mask.sum() / (np.count_nonzero(count) + 0.5)) * count / (count + 0.5)
        if query_vectors is not None and table.vectors.shape[1]:
            cosine = table.vectors[: table.size] @ query_vectors[0]
        if request.strong_only:
            mask &= (score > 0) | (cosine > 0.3)
        score += 8 * cosine
        matches: dict[int, Match] = {}
        for row in np.argsort(-score):
            if len(matches) == request.search.limit:
                break
            if mask[row] and (seq := int(table["seq"][row])) not in matches:
                matches[seq] = Match(seq=seq, hit=table.hit(int(row)), similarity=float(cosine[row]))
                matches[seq].hit.score = score[row]
                matches[seq].hit.reason = "keywords and meaning"
        return list(matches.values())
