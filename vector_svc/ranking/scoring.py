"""Turns signals into a score, a verdict on whether a row is worth a prompt's room, and a reason.

A context asks for *evidence* as well as a score, against the bars below. What it keeps depends on the message:

- One that names a speaker keeps all that score near the best.
- A personal one ("I", "my", "you said", a follow-up, someone spoken of) keeps nothing unless a passage clears the
  personal bar, has nearly all of the words, or has the date. Then it keeps those that score near that passage.
- One that asks about the user's past does the same with a lower bar, and keeps more. A general one has a higher bar.
- One that wants help keeps the user's nearest instructions on how to give it.
- One in neither English nor Chinese counts as personal, since its pronouns can't be read. It also keeps the user's best
  messages in such languages, on almost any evidence.
- A request for advice also keeps the best facts and stated tastes, on almost any evidence.
- One that says "I" or "my" also keeps the facts whose predicate it asks for, as "job" does for `occupation`.
- Any keeps each fact that clears the facts' bar, and the nearest constraints if the budget can't hold them all.
"""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from tiermem.internal.v1.vector_pb2 import FindRequest
from tiermem.v1.memory_pb2 import KIND_FACT, ROLE_USER
from vector_svc.ranking.layout import Layout
from vector_svc.ranking.segments import label
from vector_svc.ranking.signals import Shortlist
from vector_svc.ranking.speakers import Whom
from vector_svc.ranking.table import Floats, Indices, Mask

Scores = NDArray[np.float64]

# Bars for the evidence: the cosine, plus so much of the share of the question's words.
_COVERAGE = 0.3
_GENERAL_BAR = 0.55
_PERSONAL_BAR = 0.4
_LOOKING_BACK_BAR = _FACT_BAR = 0.3
# What counts as plain evidence, whatever the cosine: it is from the day asked about, or has nearly all of the words.
_PLAIN_EVIDENCE, _NEARLY_ALL = 0.7, 0.8
# "I can't stand cilantro" bears on a request for a recipe, though the two are hardly alike.
_TASTE_BAR = 0.05
_MOST_FACTS_OF_TASTE, _MOST_TASTES = 5, 10
_INSTRUCTION_BAR, _MOST_INSTRUCTIONS = 0.15, 3
_MOST_ASKED_FOR = _MOST_CONSTRAINTS = 10
# No facts are learned in other languages, so there the user's messages have to do the work of the profile.
_OTHER_LANGUAGE_BAR, _MOST_IN_OTHER_LANGUAGE = 0.1, 5
# How far a row may score under the best one that clears its bar.
_GENERAL_MARGIN = 4.0
_PERSONAL_MARGIN = 9.0
# How many rows come with a match that just clears its bar, and how many more for a whole point of evidence over it.
_FEWEST, _FEWEST_LOOKING_BACK, _ROWS_FOR_EVIDENCE = 8, 24, 100


def scores(layout: Layout, shortlist: Shortlist, weights: Mapping[str, float]) -> Scores:
    signals = np.array([shortlist.signals[name] for name in weights], np.float64)
    total: Scores = np.array(list(weights.values())) @ signals + layout.recency[shortlist.places]
    return total


def evidence_of(shortlist: Shortlist) -> Floats:
    """With no vector, the words have to speak for the meaning too."""
    return np.where(shortlist.cosine == 0, shortlist.coverage, shortlist.cosine + _COVERAGE * shortlist.coverage)


def strong(layout: Layout, shortlist: Shortlist, score: Scores, request: FindRequest) -> Mask:
    """Which rows are worth a prompt's room. A score only compares rows, and some row is always the best."""
    places, session_id = shortlist.places, request.session_id
    evidence = evidence_of(shortlist)
    is_fact = layout["kind"][places] == KIND_FACT
    kept = np.zeros(len(places), np.bool_)
    if request.nearest_constraints:
        kept[_best_of(layout["constrains"][places], evidence, _MOST_CONSTRAINTS)] = True
    if shortlist.whom is Whom.SPEAKER:
        best = score.max() if is_fact.all() else score[~is_fact].max()  # a short fact outscores the messages around it
        return kept | (score >= float(best) - _PERSONAL_MARGIN)
    near = np.zeros_like(kept)
    near[_near_a_clear_match(shortlist, score, evidence)] = True
    # The question itself, or the turn that it follows, may be stored, and would outshine all that was said before.
    if session_id and (own := layout.table.labelled(label("session", session_id))[layout.rows[places]]).any():
        near[_near_a_clear_match(shortlist, score, evidence, ~own)] = True
    kept |= shortlist.signals["profile"] | np.where(is_fact, evidence >= _FACT_BAR, near)
    tastes = shortlist.signals["taste"] & (evidence >= _TASTE_BAR)
    kept[_best_of(tastes & is_fact, score, _MOST_FACTS_OF_TASTE)] = True
    kept[_best_of(tastes & ~is_fact, score, _MOST_TASTES)] = True
    kept[_best_of(shortlist.signals["instruction"] >= _INSTRUCTION_BAR, score, _MOST_INSTRUCTIONS)] = True
    kept[_best_of(shortlist.signals["asked_for"], score, _MOST_ASKED_FOR)] = True
    if shortlist.intent.is_personal or shortlist.intent.wants_advice or shortlist.intent.other_language:
        unread = layout["other_language"][places] & (layout["role"][places] == ROLE_USER)
        kept[_best_of(unread & (evidence >= _OTHER_LANGUAGE_BAR), evidence, _MOST_IN_OTHER_LANGUAGE)] = True
    return kept


def _near_a_clear_match(shortlist: Shortlist, score: Scores, evidence: Floats, among: Mask | bool = True) -> Indices:
    """Nothing, unless some row clears the bar. The further it clears it, the more rows come with it."""
    intent = shortlist.intent
    personal = intent.is_personal or intent.other_language or shortlist.whom is Whom.SPOKEN_OF
    bar, margin = (_PERSONAL_BAR, _PERSONAL_MARGIN) if personal else (_GENERAL_BAR, _GENERAL_MARGIN)
    fewest = _FEWEST
    if intent.is_personal and intent.looks_back:
        bar, fewest = _LOOKING_BACK_BAR, _FEWEST_LOOKING_BACK
    if personal or not intent.is_sentence:
        plain = (shortlist.signals["date"] >= 1) | (shortlist.coverage >= _NEARLY_ALL)
        evidence = np.maximum(evidence, _PLAIN_EVIDENCE * plain)
    clear = (evidence >= bar) & among
    if not clear.any():
        return np.flatnonzero(clear)
    most = fewest + int(_ROWS_FOR_EVIDENCE * (evidence[clear].max() - bar))
    return _best_of((score >= score[clear].max() - margin) & among, score, most)


def _best_of(mask: Mask, score: Scores | Floats, most: int) -> Indices:
    among = np.flatnonzero(mask)
    return among[np.argsort(-score[among])[:most]]


def reasons(shortlist: Shortlist, chosen: Indices) -> list[str]:
    """For each of these positions in the shortlist, the signals that speak for it, in words."""
    signals = shortlist.signals
    keyword_match = shortlist.coverage > 0
    grounds = {
        "a fact about the user": signals["profile"],
        "may bear on the advice": signals["taste"],
        "shares words": keyword_match,
        "close in meaning": shortlist.cosine >= 0.35,
        "answers a matching question": signals["words_of_question"] >= 0.5,
        "near matching words": ~keyword_match & (signals["words"] > 0) & (signals["words_of_question"] < 0.5),
        "the person asked about": (signals["speaker"] > 0) & (shortlist.whom is not Whom.UNNAMED),
        "the date asked about": signals["date"] >= 0.5,
    }
    held = np.array(list(grounds.values()), np.bool_)[:, chosen].T.tolist()
    return [
        ", ".join(text for text, holds in zip(grounds, row, strict=True) if holds) or "a weak match" for row in held
    ]
