"""From a slot's statements to its values and when each held. The order in which they are given does not matter."""

import math
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, NamedTuple

from fact_svc.facts.scheduling import as_they_take_effect
from fact_svc.facts.statement import Statement
from language.values.conflicts import conflict, position, takes_back
from language.values.keys import retraction_covers
from svc_kit.memory.policy import Activation
from svc_kit.memory.vocabulary import Predicate

Status = Literal["candidate", "verified", "active", "superseded", "expired", "rejected", "withdrawn"]


def stage_of(statement: Statement, activation: Activation) -> Status:
    """How far a statement has come. With `active`, the policy admits it."""
    match statement.decision:
        case "confirmed" | "approved" if statement.hearsay and activation != "automatic":
            return "candidate"
        case "":
            return "active" if activation == "automatic" and not statement.candidate else "candidate"
        case "confirmed":
            return "verified" if activation == "reviewed" else "active"
        case "approved":
            return "active"
        case closed:
            return closed


@dataclass
class Span:
    """One value, for one unbroken stretch of time, or one proposal of it."""

    support: list[Statement]
    valid_from: datetime
    status: Status
    valid_to: datetime | None = None
    ended_by: Statement | None = None
    admitted: bool = False
    """It is or once was active."""
    single: bool = True
    """It is the slot's main value, of which one holds at a time."""
    vouched: list[Statement] = field(default_factory=list)
    """The part of its support that has come as far as it has. The rest adds evidence, and changes nothing else."""

    @property
    def key(self) -> str:
        return self.support[0].value_key

    @property
    def value(self) -> str:
        return self.support[0].value

    @property
    def waits(self) -> bool:
        return self.status in ("candidate", "verified")

    @property
    def confidence(self) -> float:
        """Each statement is a further chance that the value is right."""
        return round(1 - math.prod(1 - statement.confidence for statement in self.support), 6)


class Value(NamedTuple):
    words: str
    single: bool


def displaces(predicate: Predicate, new: Value, old: Value) -> bool:
    """A new main job ends the main job and leaves one on the side. Vegan ends vegetarian and leaves gluten-free."""
    return (new.single and old.single) or (predicate.adds != "never" and conflict(predicate.name, new.words, old.words))


def derive(statements: Iterable[Statement], predicate: Predicate, activation: Activation = "automatic") -> list[Span]:
    timeline = _Timeline(predicate)
    in_order = sorted(statements, key=lambda each: (each.said_at, each.arrival, each.seq))
    for statement, called_off_by in as_they_take_effect(in_order, predicate):
        if called_off_by:
            timeline.call_off(statement, called_off_by)
        else:
            timeline.take(statement, stage_of(statement, activation))
    return timeline.spans


@dataclass
class _Timeline:
    predicate: Predicate
    spans: list[Span] = field(default_factory=list)
    holding: dict[str, Span] = field(default_factory=dict)
    waiting: dict[str, Span] = field(default_factory=dict)
    closed: dict[tuple[str, Status, int | None], Span] = field(default_factory=dict)
    alike: dict[Hashable, tuple[Value, list[Span]]] = field(default_factory=dict)
    """The admitted spans that nothing has displaced, grouped so that a new value is compared with one of each group."""

    def take(self, statement: Statement, stage: Status) -> None:
        key = statement.value_key
        if key in self.holding and _is_over(self.holding[key], statement.said_at):
            del self.holding[key]
        if statement.kind == "assert":
            self._assert(statement, stage)
        elif statement.successor_key and stage != "active":
            return
        elif statement.kind == "retract":
            self._retract(statement)
        elif statement.kind == "replace":
            self._end((held for held in self.holding if key in ("", held)), "superseded", statement)
        elif key in self.holding:
            _limit(self.holding[key], statement)

    def call_off(self, statement: Statement, retraction: Statement) -> None:
        self._assert(statement, "withdrawn")
        self.closed[statement.value_key, "withdrawn", statement.fact_seq].ended_by = retraction

    def _assert(self, statement: Statement, stage: Status) -> None:
        key = statement.value_key
        if statement.bygone and stage in ("candidate", "verified") and key not in self.holding:
            stage = "expired"
        if stage not in ("candidate", "verified", "active"):
            place = (key, stage, statement.fact_seq)
            span = self.closed[place] = self.closed.get(place) or self._begin(statement, stage)
        elif key in self.holding:
            span = self.holding[key]
            if stage == "active" and self._is_single(statement) and not self._has_main_value(statement.said_at):
                span.single = True  # the job that was on the side is now spoken of as the job
                self._group(span, span.value)
        else:
            span = self.waiting[key] = self.waiting.get(key) or self._begin(statement, "candidate")
            if stage == "active":
                span.single = self._is_single(statement)
                self._displace(Value(statement.value, span.single), statement)
                self._group(span, statement.value)
                self.holding[key] = self.waiting.pop(key)
                span.admitted, span.valid_from = True, statement.said_at
            if stage not in ("candidate", span.status):
                span.status, span.valid_to, span.vouched = stage, None, []
        span.support.append(statement)
        if stage == ("active" if span.admitted else span.status):
            span.vouched.append(statement)
            _limit(span, statement)

    def _begin(self, statement: Statement, status: Status) -> Span:
        self.spans.append(Span([], statement.said_at, status, single=self._is_single(statement)))
        return self.spans[-1]

    def _adds(self, statement: Statement) -> bool:
        return statement.adds and self.predicate.adds != "never"

    def _is_single(self, statement: Statement) -> bool:
        return not (self.predicate.many or self._adds(statement))

    def _has_main_value(self, time: datetime) -> bool:
        return any(span.single and not _is_over(span, time) for span in self.holding.values())

    def _group(self, span: Span, words: str) -> None:
        likeness = span.single, position(self.predicate.name, words)
        self.alike.setdefault(likeness, (Value(words, span.single), []))[1].append(span)

    def _displace(self, new: Value, statement: Statement) -> None:
        for likeness, (old, spans) in list(self.alike.items()):
            if displaces(self.predicate, new, old):
                del self.alike[likeness]
                self._end((each.key for each in spans if self.holding.get(each.key) is each), "superseded", statement)

    def _retract(self, statement: Statement) -> None:
        def covered(spans: dict[str, Span]) -> list[str]:
            return [
                key
                for key, span in spans.items()
                if retraction_covers(statement.value_key, key, self.predicate)
                or (self._adds(statement) and takes_back(self.predicate.name, statement.value, span.value))
            ]

        self._end(covered(self.holding), "expired", statement)
        for key in covered(self.waiting):
            span = self.waiting.pop(key)
            span.status, span.ended_by = "withdrawn", statement

    def _end(self, keys: Iterable[str], status: Status, statement: Statement) -> None:
        for key in list(keys):
            span = self.holding.pop(key)
            if not _is_over(span, statement.said_at):
                # A day in the past that it names can't be before the value was last said to hold.
                ended_at = max(statement.said_at, span.support[-1].said_at)
                span.status, span.valid_to, span.ended_by = status, ended_at, statement


def _limit(span: Span, statement: Statement) -> None:
    if statement.valid_to:
        span.valid_to = max(statement.valid_to, span.valid_from)
        if span.admitted:
            span.status = "expired"


def _is_over(span: Span, time: datetime) -> bool:
    return span.valid_to is not None and span.valid_to <= time
