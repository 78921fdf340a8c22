"""Matches a question's words, by BM25 over the rows that the request may see."""

import math
from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from language import words
from vector_svc.ranking.layout import Layout
from vector_svc.ranking.query import Question
from vector_svc.ranking.table import Floats, Indices

_SATURATION, _LENGTH_EFFECT = 1.2, 0.5  # BM25's k1 and b
_TINY = 1e-6
_MOST_TERMS = 32
_MOST_EARLIER_TERMS = 8
# What a term counts for, if not 1.
_FRAMING_SHARE, _EARLIER_SHARE, _KIN_SHARE = 0.3, 0.7, 0.5
# These frame a question, and are seldom in its answer.
_FRAMING = frozenset(
    words.terms_of("""
        kind type sort mention discuss talk say tell describe share recently thing many often long likely according
        conversation based assume get go make take remember recall remind let please recommend suggest
        day week month year ago time total altogether different order first last earliest latest earlier previous
        previously past pass number current currently start chat summary summarize overview list give provide bring
        throughout across tip advice idea help good best want wondering looking
        说 提到 聊 记得 告诉 之前 以前 上次 推荐 另外 现在 平时 一共 总共 总结 建议
    """)
)


class _Found(NamedTuple):
    term: str
    share: float
    rarity: float
    exact: Indices
    kin: Indices


class Keywords:
    """`counts` has a line for each term that is found and a column for each place, and `rarity` weighs its lines."""

    def __init__(self, layout: Layout, question: Question, undated: str, speaker_terms: Collection[str]) -> None:
        self._layout = layout
        asked = words.terms_of(question.text)
        plain = set(words.terms_of(undated)) - _FRAMING  # dates are matched by time, and only loosely by their words
        shares = {term: 1.0 if term in plain else _FRAMING_SHARE for term in asked if term not in speaker_terms}
        shares = shares or dict.fromkeys(asked, 1.0)
        own = self._find(shares)
        earlier = [term for term in words.terms_of(question.earlier) if term not in shares and term not in _FRAMING]
        found = own[:_MOST_TERMS] + self._find(dict.fromkeys(earlier, _EARLIER_SHARE))[:_MOST_EARLIER_TERMS]
        unmatched = min(sum(shares.values()) - sum(term.share for term in own), _MOST_TERMS)

        self.rarest = _rarity(layout.size, 0)
        self.rarity: Floats = np.array([term.share * term.rarity for term in found], np.float32)
        self.whole = max(float(self.rarity.sum()) + self.rarest * unmatched, _TINY)
        """What a text with each of the question's terms would score, counting those that no row has."""
        # Even a word that every row has is a part of the question.
        parts = np.array([term.share * (term.rarity + self.rarest) / 2 for term in found], np.float32)
        self._parts = parts / max(float(parts.sum()) + self.rarest * unmatched, _TINY)
        self.counts: Floats = np.zeros((len(found), layout.size), np.float32)
        self.scores: Floats = np.zeros(layout.size, np.float32)
        for counts, rarity, term in zip(self.counts, self.rarity, found, strict=True):
            counts[term.kin] = _KIN_SHARE
            counts[term.exact] = np.bincount(term.exact)[term.exact]
            having = np.concatenate([term.exact, term.kin])
            self.scores[having] += rarity * _saturated(counts[having], layout.relative_length[having])

    def bm25(self, counts: Floats, relative_length: Floats) -> Floats:
        return self.rarity @ _saturated(counts, relative_length)

    def coverage(self, counts: Floats) -> Floats:
        """From 0 to 1: how much of the question each column of counts has."""
        coverage: Floats = self._parts @ counts.clip(max=1)
        return coverage

    def _find(self, shares: dict[str, float]) -> list[_Found]:
        """Those of the terms that some row has, the weightiest first."""
        layout, by_term = self._layout, self._layout.table.by_term
        found = []
        for term, share in shares.items():
            exact, kin = (layout.seen(rows) for rows in (by_term[term], by_term.kin_of(term)))
            if len(exact) or len(kin):
                having = np.count_nonzero(np.bincount(exact if len(exact) else kin))
                found.append(_Found(term, share, _rarity(layout.size, int(having)), exact, kin))
        return sorted(found, key=lambda term: -term.share * term.rarity)


def _saturated(counts: Floats, relative_length: Floats) -> Floats:
    damping = _SATURATION * (1 - _LENGTH_EFFECT + _LENGTH_EFFECT * relative_length)
    saturated: Floats = (_SATURATION + 1) * counts / (counts + damping)
    return saturated


def _rarity(rows: int, having: int) -> float:
    return math.log(1 + (rows - having + 0.5) / (having + 0.5))
