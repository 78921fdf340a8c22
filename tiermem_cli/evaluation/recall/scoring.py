"""Evidence recall: the share of a question's evidence that was found, averaged over questions."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

from tiermem_cli.evaluation.recall.conversations import Question


@dataclass(frozen=True)
class Outcome:
    user: str
    question: Question
    found: tuple[str, ...]
    """The ids of the first k hits."""
    in_context: tuple[str, ...] | None = None
    """The ids of the messages in the context, if one was built."""


@dataclass(frozen=True)
class Score:
    """The shares run from 0 to 1."""

    questions: int
    recall: float
    context_recall: float | None


def recall(question: Question, message_ids: Iterable[str]) -> float:
    return len(question.evidence.intersection(message_ids)) / len(question.evidence)


def score(outcomes: Sequence[Outcome]) -> Score:
    in_context = [recall(each.question, each.in_context) for each in outcomes if each.in_context is not None]
    return Score(
        questions=len(outcomes),
        recall=fmean(recall(each.question, each.found) for each in outcomes),
        context_recall=fmean(in_context) if in_context else None,
    )


def score_by_kind(outcomes: Iterable[Outcome]) -> dict[str, Score]:
    groups = defaultdict(list)
    for outcome in outcomes:
        groups[outcome.question.kind].append(outcome)
    return {kind: score(groups[kind]) for kind in sorted(groups)}
