"""Turns signals into a score, a verdict on whether a row is worth a prompt's room, and a reason."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from vector_svc.ranking.layout import Layout
from vector_svc.ranking.signals import Shortlist
from vector_svc.ranking.table import Mask

Scores = NDArray[np.float64]


def scores(layout: Layout, shortlist: Shortlist, weights: Mapping[str, float]) -> Scores:
    signals = np.array([shortlist.signals[name] for name in weights], np.float64)
    total: Scores = np.array(list(weights.values())) @ signals + layout.recency[shortlist.places]
    return total


def strong(layout: Layout, shortlist: Shortlist, score: Scores) -> Mask:
    return (shortlist.coverage > 0.3) | (shortlist.cosine > 0.3)


def reasons(shortlist: Shortlist, chosen: list[int]) -> list[str]:
    """For each of these positions in the shortlist, the signals that speak for it, in words."""
    signals = shortlist.signals
    worded = signals["words"] > 0
    grounds = {
        "a fact about the user": signals["profile"],
        "shares words": worded,
        "close in meaning": shortlist.cosine >= 0.35,
        "answers a matching question": signals["words_in_question"] >= 0.5,
        "near matching words": ~worded & (signals["words_nearby"] > 0) & (signals["words_in_question"] < 0.5),
        "the person asked about": (signals["speaker"] > 0) & shortlist.named,
        "the date asked about": signals["date"] >= 0.5,
    }
    held = np.array(list(grounds.values()), np.bool_)[:, chosen].T.tolist()
    return [
        ", ".join(text for text, holds in zip(grounds, row, strict=True) if holds) or "a weak match" for row in held
    ]
