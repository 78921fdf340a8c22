"""One user's searchable memory."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from language.dates import zone_named
from svc_kit.clock import time_field
from tiermem.internal.v1.vector_pb2 import FindRequest, Match, Segment
from tiermem.v1.memory_pb2 import KIND_EPISODE
from vector_svc.embedding.calibration import Embedded
from vector_svc.ranking import scoring
from vector_svc.ranking.layout import Layout
from vector_svc.ranking.people import people_asked_about, rows_about
from vector_svc.ranking.query import Question, questions
from vector_svc.ranking.signals import KeywordMatch, Shortlist, match_words, measure
from vector_svc.ranking.table import Mask, Table
from vector_svc.ranking.visibility import knowable, visible
from vector_svc.ranking.weights import WEIGHTS

# What was said a moment ago is often still being embedded, and is found by its words. That is no fault to report.
_MOST_NEW, _NEW_SECONDS = 20, 5
_SCORE_SCALE = 5.0  # spreads the scores of a reply over 0 to 1

Queries = Sequence[Embedded | None] | None


@dataclass(frozen=True)
class Prepared:
    changes: int
    """How often the index had changed. It is of no use after one more."""
    keyword_match: list[KeywordMatch] = field(default_factory=list)
    people: list[list[str]] = field(default_factory=list)
    """For each question, the identities of those whom it asks about."""
    lacking_from: int | None = None
    """The version of the first item that the request may see and that has no vectors, unless such are few and new."""

    @property
    def looks_back(self) -> bool:
        return any(each.question.intent.looks_back for each in self.keyword_match)


class UserIndex:
    """Not thread-safe."""

    def __init__(self, weights: Mapping[str, float] = WEIGHTS) -> None:
        self.weights = weights
        self._table = Table()
        self._changes = 0
        self._layout: Layout | None = None
        """That of the last search. The next will most often see the same rows."""

    def __len__(self) -> int:
        return len(self._table)

    @property
    def nbytes(self) -> int:
        return self._table.nbytes

    def apply(self, *segments: Segment) -> None:
        """Takes new, changed and gone items, in the order of their versions."""
        self._table.apply(segments)
        self._layout, self._changes = None, self._changes + 1

    def set_vectors(self, vectors: Mapping[int, NDArray[Any]]) -> None:
        """Takes a unit row for each of an item's `texts_to_embed`, by seq. Unknown seqs are ignored."""
        self._table.set_vectors(vectors)
        self._layout, self._changes = None, self._changes + 1

    def missing_vectors(self) -> dict[int, int]:
        """How many vectors each item lacks that has none, by seq."""
        return dict(self._table.unembedded)

    def prepare(self, request: FindRequest, now: datetime, asked: Sequence[Question] = ()) -> Prepared:
        """The part of a search that needs no vector. `asked` spares it reading the request again."""
        mask = visible(self._table, request, now)
        prepared = Prepared(self._changes, lacking_from=self._lacking_from(mask, now))
        if not mask.any():
            return prepared
        if self._layout is None or not np.array_equal(mask, self._layout.mask):
            self._layout = Layout(self._table, mask)
        moment = (time_field(request.search, "as_of") or now).astimezone(zone_named(request.search.time_zone))
        follows_people = self._table.by_tie.nbytes and list(request.search.kinds) != [KIND_EPISODE]
        known = knowable(self._table, request, now) if follows_people else None
        for question in asked or questions(request):
            prepared.keyword_match.append(match_words(self._layout, question, moment))
            prepared.people.append([] if known is None else people_asked_about(self._table, known, question))
        return prepared

    def search(
        self, request: FindRequest, queries: Queries, now: datetime, prepared: Prepared | None = None
    ) -> list[Match]:
        """Best first. `queries` has one for each of `query_texts`."""
        if prepared is None or prepared.changes != self._changes:
            prepared = self.prepare(request, now)
        matches: dict[int, Match] = {}
        for keyword_match, people, query in zip(
            prepared.keyword_match, prepared.people, queries or repeat(None), strict=False
        ):
            ranked = self._best(keyword_match.layout, measure(keyword_match, query, request.search.limit), request)
            for match in (*ranked, *self._about(people, keyword_match, query)):
                if match.seq not in matches or match.hit.score > matches[match.seq].hit.score:
                    matches[match.seq] = match
        return sorted(matches.values(), key=lambda match: -match.hit.score)[: request.search.limit]

    def shortlists(self, request: FindRequest, queries: Queries, now: datetime) -> list[Shortlist]:
        """What `search` weighs, for each question in the request."""
        each = zip(self.prepare(request, now).keyword_match, queries or repeat(None), strict=False)
        return [measure(keyword_match, query, request.search.limit) for keyword_match, query in each]

    def _lacking_from(self, mask: Mask, now: datetime) -> int | None:
        table = self._table
        if not table.unembedded:
            return None
        lacking = np.flatnonzero(mask & ~table["embedded"] & (table["part"] == 0))
        overdue = table["stored"][lacking] < (now.timestamp() - _NEW_SECONDS) * 1e6
        return int(table["version"][lacking].min()) if len(lacking) > _MOST_NEW or overdue.any() else None

    def _about(self, people: Sequence[str], keyword_match: KeywordMatch, query: Embedded | None) -> Iterator[Match]:
        for identity in people:
            found = rows_about(self._table, keyword_match.layout.mask, identity, keyword_match.question, query)
            for row, (score, cosine) in found.items():
                hit = self._table.hit(row)
                hit.score, hit.reason = score, "about the person asked about"
                yield Match(seq=int(self._table["seq"][row]), hit=hit, similarity=cosine, evidence=cosine)

    def _best(self, layout: Layout, shortlist: Shortlist, request: FindRequest) -> list[Match]:
        """The first scores 1, so each question has its answer on top."""
        score = scoring.scores(layout, shortlist, self.weights)
        order = np.argsort(-score)
        if request.strong_only:
            order = order[scoring.strong(layout, shortlist, score, request)[order]]
        chosen = order[: request.search.limit]
        matches = []
        for seq, row, shown, cosine, evidence, reason in zip(
            shortlist.seqs[chosen].tolist(),
            layout.rows[shortlist.places[chosen]].tolist(),
            np.exp((score[chosen] - score.max()) / _SCORE_SCALE).tolist(),
            shortlist.cosine[chosen].tolist(),
            scoring.evidence_of(shortlist)[chosen].tolist(),
            scoring.reasons(shortlist, chosen),
            strict=True,
        ):
            hit = self._table.hit(row)
            hit.score, hit.reason = shown, reason
            matches.append(Match(seq=seq, hit=hit, similarity=cosine, evidence=evidence))
        return matches
