"""From a slot's statements to its values and when each held. The order in which they are given does not matter."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal, NamedTuple

from fact_svc.values import retraction_covers
from svc_kit.vocabulary import Predicate

Status = Literal["candidate", "active", "superseded", "expired"]


class Slot(NamedTuple):
    subject: str
    predicate: str
    scope: str


@dataclass(frozen=True, kw_only=True)
class Statement:
    seq: int
    subject: str
    predicate: str
    scope: str
    kind: Literal["assert", "retract", "replace", "end"] = "assert"
    """`retract` and `replace` end a value, or with none every value; `end` sets the `valid_to` of one."""
    value: str
    value_key: str
    said_at: datetime
    arrival: int
    """Its message's place in the order of arrival, or its own. Of two statements at one time, the later wins."""
    stored_at: datetime
    valid_to: datetime | None = None
    successor_key: str = ""
    """For `replace`: the value that took over, if that is known."""
    confidence: float = 1.0
    candidate: bool = False
    """It supports a value that holds, but can't make one hold."""
    pinned: bool = False
    verified: bool = False
    type: str = "fact"
    topic: str = ""
    source_type: str = ""
    source_id: str = ""
    metadata: dict[str, Any] = field(default_factory=dict)
    message_seq: int | None = None
    excerpt: str = ""
    fact_seq: int | None = None

    @property
    def slot(self) -> Slot:
        return Slot(self.subject, self.predicate, self.scope)


@dataclass
class Span:
    """One value, for one unbroken stretch of time."""

    support: list[Statement]
    valid_from: datetime
    status: Status
    valid_to: datetime | None = None
    ended_by: Statement | None = None

    @property
    def key(self) -> str:
        return self.support[0].value_key

    @property
    def confidence(self) -> float:
        """Each statement is a further chance that the value is right."""
        return round(1 - math.prod(1 - statement.confidence for statement in self.support), 6)


def derive(statements: Iterable[Statement], predicate: Predicate) -> list[Span]:
    spans: list[Span] = []
    holding: dict[str, Span] = {}
    candidates: dict[str, Span] = {}

    def end(keys: Iterable[str], status: Status, statement: Statement) -> None:
        for key in list(keys):
            span = holding.pop(key)
            if not _is_over(span, statement.said_at):
                span.status, span.valid_to, span.ended_by = status, statement.said_at, statement

    for statement in sorted(statements, key=lambda each: (each.said_at, each.arrival, each.seq)):
        key = statement.value_key
        if key in holding and _is_over(holding[key], statement.said_at):
            del holding[key]
        if statement.kind == "retract":
            end((held for held in holding if retraction_covers(key, held, predicate)), "expired", statement)
        elif statement.kind == "replace":
            end((held for held in holding if key in ("", held)), "superseded", statement)
        elif statement.kind == "assert" and key in holding:
            holding[key].support.append(statement)
        elif statement.kind == "assert":
            if key not in candidates:
                candidates[key] = Span([], statement.said_at, "candidate")
                spans.append(candidates[key])
            candidates[key].support.append(statement)
            if not statement.candidate:
                if not predicate.many:
                    end(holding, "superseded", statement)
                holding[key] = candidates.pop(key)
                holding[key].status, holding[key].valid_from = "active", statement.said_at
        if statement.valid_to and key in holding:
            holding[key].status, holding[key].valid_to = "expired", max(statement.valid_to, holding[key].valid_from)
    return spans


def _is_over(span: Span, time: datetime) -> bool:
    return span.valid_to is not None and span.valid_to <= time
