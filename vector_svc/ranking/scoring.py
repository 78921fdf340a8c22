"""Turns signals into a score, a verdict on whether a row is worth a prompt's room, and a reason."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from tiermem.v1.memory_pb2 import KIND_FACT
from vector_svc.ranking.layout import Layout
from vector_svc.ranking.signals import Shortlist
from vector_svc.ranking.table import Mask

Scores = NDArray[np.float64]

# Bars for the cosine plus half the share of the question's words.
_GENERAL_BAR = 0.6
_PERSONAL_BAR = 0.45
_FACT_BAR = 0.3
_TASTE_BAR = 0.15  # "I can't stand cilantro" bears on a request for a recipe, though the two are hardly alike
# How far under the best score a row may be.
_MARGIN = 3.5
_MARGIN_IF_NAMED = 8.0


def scores(layout: Layout, shortlist: Shortlist, weights: Mapping[str, float]) -> Scores:
    signals = np.array([shortlist.signals[name] for name in weights], np.float64)
    total: Scores = np.array(list(weights.values())) @ signals + layout.recency[shortlist.places]
    return total


def strong(layout: Layout, shortlist: Shortlist, score: Scores) -> Mask:
    """Which rows are worth a prompt's room.

    A score only compares rows, and some row is always the best. So a row must also clear a bar in absolute terms, or
    score close to one that does.
    """
    question, signals, places = shortlist.question, shortlist.signals, shortlist.places
    if shortlist.named:
        return score >= score.max() - _MARGIN_IF_NAMED
    personal = question.of_user or question.of_assistant or bool(question.earlier)
    bar = np.full(len(places), _PERSONAL_BAR if personal else _GENERAL_BAR)
    is_fact = layout["kind"][places] == KIND_FACT
    bar[is_fact] = _FACT_BAR
    if question.wants_advice:
        bar[is_fact | layout["states_a_taste"][places]] = _TASTE_BAR
    # With no vector, the words have to speak for the meaning too.
    evidence = np.where(shortlist.cosine == 0, shortlist.coverage * 1.25, shortlist.cosine + shortlist.coverage / 2)
    clear: Mask = (evidence >= bar) | signals["profile"] | ((signals["date"] >= 1) & personal)
    if not clear.any():
        return clear
    best = score[clear].max()
    close = (score >= best - _MARGIN) & bool((evidence >= (_PERSONAL_BAR if personal else _GENERAL_BAR)).any())
    kept: Mask = close | (clear & (is_fact | (score >= best - _MARGIN_IF_NAMED)))
    return kept


def reasons(shortlist: Shortlist, chosen: list[int]) -> list[str]:
    """For each of these positions in the shortlist, the signals that speak for it, in words."""
    signals = shortlist.signals
    worded = shortlist.coverage > 0
    grounds = {
        "a fact about the user": signals["profile"],
        "shares words": worded,
        "close in meaning": shortlist.cosine >= 0.35,
        "answers a matching question": signals["words_of_question"] >= 0.5,
        "near matching words": ~worded & (signals["words"] > 0) & (signals["words_of_question"] < 0.5),
        "the person asked about": (signals["speaker"] > 0) & shortlist.named,
        "the date asked about": signals["date"] >= 0.5,
    }
    held = np.array(list(grounds.values()), np.bool_)[:, chosen].T.tolist()
    return [
        ", ".join(text for text, holds in zip(grounds, row, strict=True) if holds) or "a weak match" for row in held
    ]
