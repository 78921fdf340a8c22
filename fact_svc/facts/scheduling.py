"""When each statement of a slot takes effect: "I start in May" waits for May, and "since March" reaches back."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import NamedTuple

from fact_svc.facts.statement import Statement
from language.values.keys import retraction_covers
from svc_kit.memory.vocabulary import Predicate

_DAWN, _DOOM = datetime.min.replace(tzinfo=UTC), datetime.max.replace(tzinfo=UTC)


class Effect(NamedTuple):
    statement: Statement
    """With the time of its effect as `said_at`."""
    called_off_by: Statement | None = None


def as_they_take_effect(in_order: Sequence[Statement], predicate: Predicate) -> Iterator[Effect]:
    ahead: list[Statement] = []
    last_said: dict[str, datetime] = {}
    for statement in in_order:
        for effect in _due(ahead, statement.said_at):
            last_said[_matter(effect.statement, predicate)] = effect.statement.said_at
            yield effect
        same = [at for at, each in enumerate(ahead) if (each.kind, each.value_key) == _claim(statement)]
        if statement.valid_from:
            for at in same:  # the day has moved
                ahead[at] = replace(ahead[at], valid_from=max(statement.valid_from, statement.said_at))
        if statement.valid_from and statement.valid_from > statement.said_at:
            ahead.append(statement)
        elif same and statement.message_seq and not statement.valid_from:  # it speaks of what is still to come
            ahead.append(replace(statement, valid_from=ahead[same[0]].valid_from))
        else:
            yield from _called_off(ahead, statement, predicate)
            yield Effect(_reaching_back(statement, last_said))
        last_said[_matter(statement, predicate)] = statement.said_at
    yield from _due(ahead, _DOOM)


def _claim(statement: Statement) -> tuple[str, str]:
    return statement.kind, statement.value_key


def _matter(statement: Statement, predicate: Predicate) -> str:
    """Values that add up have nothing to do with each other's dates, and may be derived apart."""
    return statement.value_key if predicate.many and statement.kind == "assert" else ""


def _due(ahead: list[Statement], now: datetime) -> Iterator[Effect]:
    """Takes them out of `ahead`. On one day, the old job is left before the new one begins."""
    due = [replace(each, said_at=each.valid_from) for each in ahead if each.valid_from and each.valid_from <= now]
    ahead[:] = [each for each in ahead if each.valid_from and each.valid_from > now]
    return map(Effect, sorted(due, key=lambda each: (each.said_at, each.kind == "assert")))


def _called_off(ahead: list[Statement], statement: Statement, predicate: Predicate) -> Iterator[Effect]:
    """Takes them out of `ahead`. "I quit my job" names none, and leaves the next one."""
    is_retraction = statement.kind == "retract" and statement.value_key and not statement.successor_key
    for each in list(ahead) if is_retraction else ():
        if each.kind == "assert" and retraction_covers(statement.value_key, each.value_key, predicate):
            ahead.remove(each)
            yield Effect(each, called_off_by=statement)


def _reaching_back(statement: Statement, last_said: dict[str, datetime]) -> Statement:
    """It stops at what was last said on the matter, so that the newest word still has the last say."""
    if not statement.valid_from:
        return statement
    earlier = (last_said.get(key, _DAWN) for key in ("", statement.value_key))
    return replace(statement, said_at=max(statement.valid_from, *earlier))
