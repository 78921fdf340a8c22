"""Measures the rows that may answer a question, by each of the signals that `weights` weighs."""

from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tiermem.v1.memory_pb2 import KIND_FACT
from vector_svc.ranking import dates
from vector_svc.ranking.keywords import Keywords
from vector_svc.ranking.layout import Layout
from vector_svc.ranking.query import Question
from vector_svc.ranking.speakers import asked_about
from vector_svc.ranking.table import Floats, Indices
from vector_svc.ranking.timing import date_fit

_SHORTLIST = 200
# The turns around a message, and how much of a word found there is lent to it. An answer follows its subject.
_OFFSETS = np.arange(-6, 5)
_SELF = 6
_PREVIOUS = _SELF - 1
_WINDOW = (0.8 ** np.abs(_OFFSETS)).astype(np.float32)[:, None]
_REACH = np.array([0, 0, 0, 0.4, 0.6, 0.8, 1, 0.5, 0.4, 0, 0], np.float32)[:, None]
_GOOD_COSINE = 0.6
_TINY = 1e-6


@dataclass(frozen=True, slots=True)
class Shortlist:
    """Each array has a value for each of `places`."""

    places: Indices
    seqs: NDArray[np.int64]
    signals: dict[str, NDArray[Any]]
    cosine: Floats
    """0 where it is not known."""
    coverage: Floats
    """The share of the question's words, by rarity, that the row or the turns next to it have."""
    keywords: Keywords
    named: bool
    """The question names someone whom the memory knows."""


def measure(layout: Layout, question: Question, vector: Floats | None, now: datetime, limit: int) -> Shortlist:
    """`now` is in the asker's time zone."""
    spans, undated = dates.read(question.text, now.date())
    asked = asked_about(layout, question)
    keywords = Keywords(layout, undated, question, asked.terms)
    matched = _of_best(keywords.scores)
    cosine, meaning = _meaning(layout, vector, keywords)
    date = date_fit(layout, spans, now.tzinfo)
    profile = (layout["kind"] == KIND_FACT) & question.wants_profile

    nearby = layout.spread(matched)
    rough = (
        2 * matched
        + 2 * nearby
        + layout.spread(nearby)
        + 6 * meaning
        + 2 * layout.spread(meaning)
        + 2 * asked.share
        + 4 * date
    )
    places = _best_places(layout, rough + 10 * profile, limit)

    near, linked = layout.around(places, _OFFSETS)
    dialogue = layout.in_dialogue[places]
    previous = near[_PREVIOUS]
    answers = linked[_PREVIOUS] & layout.new_speaker[places] & layout["asks"][previous]
    counts = keywords.counts[:, near] * linked  # term, offset, place
    window = _WINDOW * linked
    window_length = (layout.relative_length[near] * window).sum(0) / window.sum(0)
    present = counts.clip(max=1)
    reached = keywords.rarity @ (present * _REACH).max(1)
    introduced = keywords.rarity @ (present[:, _SELF] * (present[:, _SELF - 4 : _SELF].max(1) == 0))
    scale = np.sqrt(keywords.whole * keywords.rarest)
    best = max(float(keywords.scores.max()), _TINY)
    own = meaning[places]
    turn = places - layout.run_starts[layout.run[places]]
    signals = {
        "words": keywords.scores[places] / keywords.whole,
        "words_nearby": _of_best(reached),
        "words_in_window": keywords.bm25((counts * _WINDOW).sum(1), window_length) / scale,
        "words_introduced": introduced / best,
        "words_in_question": matched[previous] * answers,
        "phrase": _phrases(layout, keywords, places, present[:, _SELF]),
        "meaning": own,
        "meaning_rel": _of_best(own - meaning.mean()),
        "meaning_alone": own * ~dialogue,
        "meaning_of_question": meaning[previous] * answers,
        "meaning_of_session": np.maximum.reduceat(meaning, layout.run_starts)[layout.run[places]],
        "speaker": asked.share[places],
        "date": date[places],
        "time_wanted": layout["has_time"][places] & question.wants_time,
        "name_wanted": layout["has_name"][places] & question.wants_name,
        "has_date": (layout["last_day"][places] > 0) & dialogue,
        "has_name": layout["has_name"][places] & dialogue,
        "first_person": layout["first_person"][places] | ~dialogue,
        "asks": layout["asks"][places],
        "length": np.log(layout.relative_length[places]) * dialogue,
        "opening": dialogue / (1 + turn / 2),
        "outdated": layout["outdated"][places],
        "profile": profile[places],
    }
    return Shortlist(
        places, layout["seq"][places], signals, cosine[places], reached / keywords.whole, keywords, asked.named
    )


def _meaning(layout: Layout, vector: Floats | None, keywords: Keywords) -> tuple[Floats, Floats]:
    """The cosines, and the same with a guess from the keywords for each row that has no vector yet."""
    table, embedded = layout.table, layout["embedded"]
    covered = (keywords.scores / keywords.whole).clip(max=1)
    if vector is None or not embedded.any():
        return np.zeros(layout.size, np.float32), _GOOD_COSINE * covered
    cosine = (table.vectors[: table.size] @ vector)[layout.rows]
    if embedded.all():
        return cosine, cosine
    usual, best = np.median(cosine[embedded]), max(_GOOD_COSINE, cosine.max())
    return cosine, np.where(embedded, cosine, usual + (best - usual) * np.sqrt(covered))


def _best_places(layout: Layout, rough: Floats, limit: int) -> Indices:
    """Enough places for `limit` different items, even if one long message has many of the best."""
    rough = rough + layout.recency
    size = max(_SHORTLIST, 2 * limit)
    while size < layout.size:
        places = np.argpartition(rough, -size)[-size:]
        if len(set(layout["seq"][places].tolist())) >= limit:
            return places
        size *= 4
    return np.arange(layout.size)


def _phrases(layout: Layout, keywords: Keywords, places: Indices, present: Floats) -> Floats:
    """1 where two words that follow each other in the question do so too."""
    found = np.zeros(len(places), np.float32)
    for at in np.flatnonzero(present.sum(0) >= 2):
        found[at] = not keywords.pairs.isdisjoint(pairwise(layout.table.passages[layout.rows[places[at]]].terms))
    return found


def _of_best(values: Floats) -> Floats:
    return values / max(float(values.max()), _TINY)
