"""Measures the rows that may answer a question, by each of the signals that `weights` weighs."""

import math
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import numpy as np
from numpy.typing import NDArray

from language import dates, words
from tiermem.v1.memory_pb2 import KIND_FACT, ROLE_ASSISTANT, ROLE_USER
from vector_svc.embedding.calibration import Embedded, Scale
from vector_svc.ranking.intent import Intent
from vector_svc.ranking.keywords import Keywords
from vector_svc.ranking.layout import Layout
from vector_svc.ranking.query import Question
from vector_svc.ranking.segments import label
from vector_svc.ranking.speakers import Asked, Whom, asked_about
from vector_svc.ranking.table import Floats, Indices, Mask
from vector_svc.ranking.timing import date_fit

_SHORTLIST = 200
# The turns around a message, and how much of a word found there is lent to it. An answer follows its subject.
_OFFSETS = np.arange(-6, 5)
_SELF = 6
_PREVIOUS = _SELF - 1
_WINDOW = (np.where(_OFFSETS < 0, 0.8, 0.6) ** np.abs(_OFFSETS)).astype(np.float32)[:, None]
_REACH = np.array([0, 0, 0, 0.4, 0.6, 0.8, 1, 0.5, 0.4, 0, 0], np.float32)[:, None]
_GOOD_COSINE = 0.6
_TINY = 1e-6

Signals = dict[str, NDArray[Any]]


@dataclass(frozen=True, slots=True)
class Shortlist:
    """Each array has a value for each of `places`."""

    intent: Intent
    places: Indices
    seqs: NDArray[np.int64]
    signals: Signals
    cosine: Floats
    """0 where it is not known."""
    coverage: Floats
    """The share of the question's words that the row has, the rarer ones counting for more."""
    whom: Whom


class _Surroundings:
    """The shortlisted places and the turns around each. `near` and `linked` are by offset, then place."""

    def __init__(self, layout: Layout, places: Indices) -> None:
        self.layout = layout
        self.places = places
        self.rows = layout.rows[places]
        self.near, self.linked = layout.around(places, _OFFSETS)
        self.previous = self.near[_PREVIOUS]
        self.in_dialogue = layout.in_dialogue[places]
        self.answers = self.linked[_PREVIOUS] & layout.new_speaker[places] & layout["asks"][self.previous]

    def __getitem__(self, column: str) -> NDArray[Any]:
        return self.layout.table.columns[column][self.rows]

    def greatest(self, values: Floats, before: int, after: int) -> Floats:
        """Among each place and so many turns on either side."""
        turns = slice(_SELF - before, _SELF + after + 1)
        greatest: Floats = np.where(self.linked[turns], values[self.near[turns]], -np.inf).max(0)
        return greatest


@dataclass(frozen=True, slots=True)
class KeywordMatch:
    """What a question's words alone say of each place. It can be worked out while the question is being embedded."""

    layout: Layout
    question: Question
    asked: Asked
    keywords: Keywords
    date: Floats


def match_words(layout: Layout, question: Question, now: datetime) -> KeywordMatch:
    """`now` is in the asker's zone."""
    spans, undated = dates.read(question.text, now.date())
    asked = asked_about(layout, question)
    # The "tonight" of "What should I cook tonight?" says nothing of when the answer was said.
    date = date_fit(layout, [] if question.intent.wants_advice else spans, now.tzinfo)
    return KeywordMatch(layout, question, asked, Keywords(layout, question, undated, asked.terms), date)


def measure(keyword_match: KeywordMatch, embedded: Embedded | None, limit: int) -> Shortlist:
    """A first pass over every row picks a shortlist, and a second looks closely."""
    layout, question, asked, keywords, date = (
        keyword_match.layout,
        keyword_match.question,
        keyword_match.asked,
        keyword_match.keywords,
        keyword_match.date,
    )
    cosine, meaning = _meaning(layout, embedded, keywords)
    profile = (layout["kind"] == KIND_FACT) & question.intent.wants_profile

    intent, names_no_one = question.intent, asked.whom is Whom.UNNAMED
    wants_help = names_no_one and not intent.looks_back
    from_user = layout["role"] != ROLE_ASSISTANT
    taste = (layout["kind"] == KIND_FACT) | layout["states_a_taste"] | (layout["first_person"] & ~layout.in_dialogue)
    taste &= from_user & intent.wants_advice
    instruction = layout["instructs"] & (layout["role"] == ROLE_USER) & (wants_help and intent.is_sentence)

    matched = _of_best(keywords.scores)
    nearby = layout.spread(matched)
    own = 2 * matched + 6 * meaning + 4 * date + np.float32(1) * taste + np.float32(2) * instruction
    rough = own + 2 * nearby + layout.spread(nearby) + 2 * layout.spread(meaning) + 2 * asked.share
    places = _best_places(layout, own, rough + 10 * profile, limit)

    rows = _Surroundings(layout, places)
    coverage = keywords.coverage(keywords.counts[:, places])
    signals = {
        **_word_signals(rows, keywords, question, looks_back=names_no_one and intent.looks_back),
        **_meaning_signals(rows, meaning, embedded.scale if embedded else None, wants_help=wants_help),
        **_trait_signals(rows, question),
        "taste": taste[places],
        "instruction": instruction[places] * meaning[places],
        "follows_a_hit": _follows_a_hit(rows, rough),
        "speaker": asked.share[places],
        "spoken_of": asked.share[places] * (asked.whom is Whom.SPOKEN_OF),
        "date": date[places],
        "exact": coverage * (not question.intent.is_sentence),
        "profile": profile[places],
        "asked_for": _asked_for(rows, question),
    }
    return Shortlist(question.intent, places, rows["seq"], signals, cosine[places], coverage, asked.whom)


def _asked_for(rows: _Surroundings, question: Question) -> Mask:
    """The user's own facts whose predicate the question names."""
    terms = words.terms_of(question.text) if question.intent.is_personal else []
    return rows.layout.table.labelled(*(label("asked by", term) for term in terms))[rows.rows]


def _word_signals(rows: _Surroundings, keywords: Keywords, question: Question, *, looks_back: bool) -> Signals:
    counts = keywords.counts[:, rows.near] * rows.linked  # by term, offset and place
    present = counts.clip(max=1)
    window = _WINDOW * rows.linked
    window_length = (rows.layout.relative_length[rows.near] * window).sum(0) / window.sum(0)
    # The scale lies between a long question's whole weight and one rare word's, so a vague match stays small.
    scale = math.sqrt(keywords.whole * keywords.rarest)
    in_window = keywords.bm25((counts * _WINDOW).sum(1), window_length) / scale
    layout, own = rows.layout, keywords.scores[rows.places] / scale
    best = max(float(keywords.scores.max()), _TINY)
    introduced = present[:, _SELF] * (present[:, _SELF - 4 : _SELF].max(1) == 0)
    return {
        "words": in_window,
        "words_for_a_list": in_window * (rows.in_dialogue & question.intent.wants_list),
        "words_all_found": keywords.coverage((present * _REACH).max(1)) ** 2,
        "words_introduced": keywords.rarity @ introduced / best,
        "words_of_question": keywords.scores[rows.previous]
        / best
        * rows.answers
        * (layout["part"][rows.previous] == 0)
        * (rows["role"] != ROLE_ASSISTANT),
        "words_recalled": own * looks_back,
    }


def _meaning_signals(rows: _Surroundings, meaning: Floats, scale: Scale | None, *, wants_help: bool) -> Signals:
    layout, own = rows.layout, meaning[rows.places]
    run = layout.run[rows.places]
    session_mean = np.add.reduceat(meaning, layout.run_starts)[run] / layout.run_sizes[run]
    commonplace, repeats = _likenesses(rows, scale)
    return {
        "meaning": _of_best(own - meaning.mean()),
        "meaning_alone": own * ~rows.in_dialogue,
        "meaning_nearby": rows.greatest(meaning, before=4, after=2),
        "meaning_of_session": np.maximum.reduceat(meaning, layout.run_starts)[run],
        "stands_out": (own - session_mean) * wants_help,
        "commonplace": commonplace,
        "repeats_previous": repeats * (rows.linked[_PREVIOUS] & rows.in_dialogue),
    }


def _likenesses(rows: _Surroundings, scale: Scale | None) -> tuple[Floats, Floats]:
    """Of each row to the user's mean message, and to the turn before it."""
    layout, embedded = rows.layout, rows["embedded"]
    if scale is None:
        return np.zeros(len(embedded), np.float32), np.zeros(len(embedded), np.float32)
    this, previous = (layout.table.vectors[layout.rows[places]] for places in (rows.places, rows.previous))
    commonplace = scale.of_messages(np.where(embedded, this @ layout.usual, layout.usual @ layout.usual))
    repeats = scale.of_messages(np.einsum("ij,ij->i", this, previous))
    return commonplace, repeats * (embedded & layout["embedded"][rows.previous])


def _trait_signals(rows: _Surroundings, question: Question) -> Signals:
    """Most of these tell a turn with news in it from small talk, so what stands alone is not judged by them."""
    layout, in_dialogue = rows.layout, rows.in_dialogue
    turn = rows.places - layout.run_starts[layout.run[rows.places]]
    reply = rows["role"] == ROLE_ASSISTANT
    return {
        "long_reply": rows["long_reply"],
        "amount_wanted": rows["has_number"] & ~reply & question.intent.wants_amount,
        "has_time": rows["has_time"] & ~reply,
        "time_wanted": rows["has_time"] & question.intent.wants_time,
        "name_wanted": rows["has_name"] & question.intent.wants_name,
        "first_person": rows["first_person"] | ~in_dialogue,
        "asks": rows["asks"],
        "length": np.log(layout.relative_length[rows.places].clip(max=3)) * in_dialogue,
        "opening": in_dialogue / (1 + turn / 2),
        "outdated": rows["outdated"] & question.intent.wants_present,
    }


def _follows_a_hit(rows: _Surroundings, rough: Floats) -> Floats:
    """How likely the first pass found the two turns before it, whose subject it may carry on in other words."""
    best = rough[rows.places].max()
    before = slice(_SELF - 2, _SELF)
    chance: Floats = (np.exp(rough[rows.near[before]] - best) * rows.linked[before]).sum(0)
    return chance / float(np.exp(rough[rows.places] - best).sum())


def _meaning(layout: Layout, query: Embedded | None, keywords: Keywords) -> tuple[Floats, Floats]:
    """The cosines, and the same with a guess from the keywords for each row that has no vector yet."""
    table, embedded = layout.table, layout["embedded"]
    covered = (keywords.scores / keywords.whole).clip(max=1)
    if query is None or not embedded.any():
        return np.zeros(layout.size, np.float32), _GOOD_COSINE * covered
    cosine = query.cosines(table.vectors[: table.size])[layout.rows]
    if embedded.all():
        return cosine, cosine
    usual, best = np.median(cosine[embedded]), max(_GOOD_COSINE, cosine.max())
    return cosine * embedded, np.where(embedded, cosine, usual + (best - usual) * np.sqrt(covered))


def _best_places(layout: Layout, own: Floats, rough: Floats, limit: int) -> Indices:
    """Each of the best items, by the passage that does best on its `own`, or the first of such."""
    places = np.flatnonzero(own >= np.maximum.reduceat(own, layout.item_starts)[layout.item])
    places = places[np.diff(layout.item[places], prepend=-1) > 0]
    size = max(_SHORTLIST, 2 * limit)
    if len(places) <= size:
        return places
    return places[np.argpartition(rough[places] + layout.recency[places], -size)[-size:]]


def _of_best(values: Floats) -> Floats:
    return values / max(float(values.max()), _TINY)
