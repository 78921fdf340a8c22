"""Sets what Tiermem holds at the end of a life beside that life's labels."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from language.text import fold
from svc_kit.memory.vocabulary import FAVORITE, ME
from tiermem import Discarded, Fact
from tiermem_cli.evaluation.extraction.lives import MOST_VALUE_BYTES, Alternatives, Label, Life, Question

_REFUSED = "the model refused the message"  # extractor_svc's reason, as a flush reports it


@dataclass(frozen=True)
class Answer:
    question: Question
    context: str

    @property
    def missing(self) -> list[Alternatives]:
        return [need for need in self.question.needs if not _holds_any(self.context, need)]


@dataclass(frozen=True)
class Outcome:
    life: Life
    facts: Sequence[Fact]
    """Those that are active at the end."""
    answers: Sequence[Answer] = ()
    discarded: Sequence[Discarded] = ()
    unreported: Sequence[str] = ()
    """The places of turns that were read, but of which `discarded` may not tell."""

    @property
    def not_learned(self) -> list[Label]:
        return [label for label in self.life.has if not self.matching(label)]

    @property
    def wrongly_held(self) -> list[Label]:
        return [label for label in self.life.lacks if self.matching(label)]

    @property
    def unanswerable(self) -> list[Answer]:
        return [answer for answer in self.answers if answer.missing]

    @property
    def refused(self) -> int:
        """How many messages the model would not read."""
        return len({each.message_id for each in self.discarded if each.reason == _REFUSED})

    def matching(self, label: Label) -> list[Fact]:
        return [fact for fact in self.facts if matches(fact, label)]


@dataclass(frozen=True)
class Tally:
    right: int
    total: int

    @property
    def share(self) -> float | None:
        return self.right / self.total if self.total else None


@dataclass(frozen=True)
class Score:
    learned: Tally
    not_held: Tally
    answerable: Tally


def matches(fact: Fact, label: Label) -> bool:
    predicates = {fact.predicate, "likes"} if fact.predicate.startswith(FAVORITE) else {fact.predicate}
    return (
        (fact.subject == ME) == label.about_user
        and not predicates.isdisjoint(label.predicates)
        and len(fact.value.encode()) <= MOST_VALUE_BYTES
        and _holds_any(fact.value, label.values)
    )


def score(outcomes: Sequence[Outcome]) -> Score:
    """Each label and each question counts once, whoever's it is."""

    def tally(counts: Iterable[tuple[Sequence[object], Sequence[object]]]) -> Tally:
        sizes = [(len(checked), len(missed)) for checked, missed in counts]
        return Tally(sum(total - missed for total, missed in sizes), sum(total for total, _ in sizes))

    return Score(
        learned=tally((each.life.has, each.not_learned) for each in outcomes),
        not_held=tally((each.life.lacks, each.wrongly_held) for each in outcomes),
        answerable=tally((each.answers, each.unanswerable) for each in outcomes),
    )


def score_by_language(outcomes: Iterable[Outcome]) -> dict[str, Score]:
    groups = defaultdict(list)
    for outcome in outcomes:
        groups[outcome.life.language].append(outcome)
    return {language: score(groups[language]) for language in sorted(groups)}


def refused_all(outcomes: Sequence[Outcome]) -> bool:
    """Then the facts are the local extractor's, and say nothing of the model."""
    reported = sum(each.life.turns - len(each.unreported) for each in outcomes)
    return sum(each.refused for each in outcomes) >= max(reported, 1)


def _holds_any(text: str, parts: Alternatives) -> bool:
    folded = fold(text)
    return any(fold(part) in folded for part in parts)
