"""Fits the weights under which a softmax over each shortlist gives the evidence the most probability."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from bench.ranking.cases import NOW, Case, Embeddings
from vector_svc.ranking import query_texts

Array = NDArray[np.float64]

_RIDGE = 0.1
_MOST_STEPS = 30


@dataclass(frozen=True)
class Example:
    fold: int
    signals: Array
    """A line for each signal, and a column for each row of the shortlist."""
    wanted: Array
    """Each row's share of the evidence."""


def examples_of(cases: Sequence[Case], embed: Embeddings, names: Sequence[str]) -> list[Example]:
    examples = []
    for case in cases:
        request = case.request(10)
        shortlist, *others = case.index.shortlists(request, embed(query_texts(request)), NOW)
        if others:  # the labels don't say which of the questions a message answers
            continue
        signals = np.array([shortlist.signals[name] for name in names], np.float64)
        wanted = np.zeros(len(shortlist.seqs))
        for seq in case.evidence:
            if len(passages := np.flatnonzero(shortlist.seqs == seq)):
                match = shortlist.coverage + shortlist.cosine
                wanted[passages[match[passages].argmax()]] = 1 / len(case.evidence)
        examples.append(Example(case.fold, signals, wanted))
    return examples


def fit(examples: Sequence[Example]) -> Array:
    """Newton's method. The loss is convex, so there is one answer and no seed."""
    weights = np.zeros(len(examples[0].signals))
    loss, gradient, curvature = _loss(examples, weights)
    step = np.linalg.solve(curvature, gradient)
    for _ in range(_MOST_STEPS):
        if np.abs(step).max() < 1e-3:
            break
        tried, gradient, curvature = _loss(examples, weights - step)
        if tried < loss:
            weights, loss, step = weights - step, tried, np.linalg.solve(curvature, gradient)
        else:
            step = step / 2
    return weights


def _loss(examples: Sequence[Example], weights: Array) -> tuple[float, Array, Array]:
    """With its first and second derivatives."""
    loss, gradient, curvature = _RIDGE / 2 * float(weights @ weights), _RIDGE * weights, _RIDGE * np.eye(len(weights))
    for example in examples:
        signals, mass = example.signals, example.wanted.sum()
        log_chance = weights @ signals
        log_chance -= np.logaddexp.reduce(log_chance)
        chance = np.exp(log_chance)
        centred = signals - (signals @ chance)[:, None]
        loss -= float(example.wanted @ log_chance)
        gradient -= centred @ example.wanted
        curvature += mass * (centred * chance) @ centred.T
    return loss, gradient, curvature
