"""Fits the weights under which each piece of evidence most probably outranks all that is no evidence."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from bench.ranking.cases import NOW, Case, Embeddings

Array = NDArray[np.float64]

_RIDGE = 0.2
_MOST_STEPS = 30
_USUAL_SET = 350  # questions


@dataclass(frozen=True)
class Example:
    fold: int
    evidence: Array
    """A line for each shortlisted message of the evidence, and a column for each signal."""
    others: Array
    weight: float
    """Of each line of `evidence`."""


def examples_of(cases: Sequence[Case], embed: Embeddings, names: Sequence[str]) -> list[Example]:
    """Of one set. It counts by the square root of its size, so that neither the large nor the small ones decide."""
    examples = []
    for case in cases:
        request = case.request(10)
        shortlist, *more = case.index.shortlists(request, embed.queries(request), NOW)
        wanted = np.isin(shortlist.seqs, list(case.evidence))
        if more or wanted.all():  # the labels don't say which of several questions a message answers
            continue
        signals = np.array([shortlist.signals[name] for name in names], np.float64).T
        weight = (_USUAL_SET / len(cases)) ** 0.5 / len(case.evidence)
        examples.append(Example(case.fold, signals[wanted], signals[~wanted], weight))
    return examples


def fit(examples: Sequence[Example]) -> Array:
    """Newton's method. The loss is convex, so there is one answer and no seed."""
    weights = np.zeros(examples[0].others.shape[1])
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
        scores = example.others @ weights
        together = np.logaddexp.reduce(scores)
        chance = np.exp(scores - together)
        rival = chance @ example.others
        behind, spread = rival - example.evidence, example.others - rival
        surprise = np.logaddexp(0, together - example.evidence @ weights)
        losing = 1 - np.exp(-surprise)
        loss += example.weight * float(surprise.sum())
        gradient += example.weight * losing @ behind
        curvature += example.weight * losing.sum() * (spread.T * chance) @ spread
        curvature += example.weight * (behind.T * losing * (1 - losing)) @ behind
    return loss, gradient, curvature
