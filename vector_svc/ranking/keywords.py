"""Matches a question's words, by BM25 over the rows that the request may see."""

import math
from collections.abc import Collection
from itertools import pairwise

import numpy as np

from vector_svc.ranking import words
from vector_svc.ranking.layout import Layout
from vector_svc.ranking.query import Question
from vector_svc.ranking.table import Floats

_SATURATION, _LENGTH_EFFECT = 1.2, 0.5  # BM25's k1 and b
_MOST_TERMS = 32
_MOST_EARLIER_TERMS = 8
# What a term counts for, if not 1.
_FRAMING_SHARE, _EARLIER_SHARE, _KIN_SHARE = 0.3, 0.7, 0.5
# These frame a question, and are seldom in its answer.
_FRAMING = frozenset(
    words.terms_of("""
        kind type sort mention discuss talk say tell describe share recently thing many often long likely according
        conversation based assume get go make take remember recall remind let please recommend suggest
        说 提到 聊 记得 告诉 之前 以前 上次 推荐 另外 现在 平时
    """)
)


class Keywords:
    """`counts` has a line for each term that is found and a column for each place, and `rarity` weighs its lines."""

    def __init__(self, layout: Layout, text: str, question: Question, speaker_terms: Collection[str]) -> None:
        self._layout = layout
        asked = words.terms_of(text)
        self.pairs = set(pairwise(asked))
        self.rarest = _rarity(layout.size, 0)
        shares = {term: _FRAMING_SHARE if term in _FRAMING else 1.0 for term in asked if term not in speaker_terms}
        shares = shares or dict.fromkeys(asked, 1.0)
        own = self._rarest_found(shares, _MOST_TERMS)
        earlier = {
            term: _EARLIER_SHARE
            for term in words.terms_of(question.earlier)
            if term not in shares and term not in _FRAMING
        }
        found = own + self._rarest_found(earlier, _MOST_EARLIER_TERMS)
        self.terms = [term for term, _, _ in found]
        self.rarity: Floats = np.array([rarity for _, rarity, _ in found], np.float32)
        self.counts: Floats = np.array([counts for _, _, counts in found], np.float32).reshape(-1, layout.size)
        unmatched = sum(share for term, share in shares.items() if term not in self.terms)
        self.whole = max(float(self.rarity.sum()) + self.rarest * min(unmatched, _MOST_TERMS), 1e-6)
        """What a text with each of the question's terms would score, counting those that no row has."""
        self.scores = self.bm25(self.counts, layout.relative_length)

    def bm25(self, counts: Floats, relative_length: Floats) -> Floats:
        damping = _SATURATION * (1 - _LENGTH_EFFECT + _LENGTH_EFFECT * relative_length)
        scores: Floats = (self.rarity * (_SATURATION + 1)) @ (counts / (counts + damping))
        return scores

    def _rarest_found(self, shares: dict[str, float], limit: int) -> list[tuple[str, float, Floats]]:
        layout, by_term = self._layout, self._layout.table.by_term
        found = []
        for term, share in shares.items():
            exact, kin = layout.seen(by_term[term]), layout.seen(by_term.kin_of(term))
            if spread := len(np.unique(exact if len(exact) else kin)):
                found.append((share * _rarity(layout.size, spread), term, exact, kin))
        found.sort(key=lambda entry: -entry[0])
        return [
            (
                term,
                rarity,
                np.maximum(layout.count(exact), _KIN_SHARE * layout.count(kin).clip(max=1))
                if len(kin)
                else layout.count(exact),
            )
            for rarity, term, exact, kin in found[:limit]
        ]


def _rarity(rows: int, having: int) -> float:
    return math.log(1 + (rows - having + 0.5) / (having + 0.5))
