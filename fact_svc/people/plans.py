"""Which known event a message tells of again, moves or cancels. When that would be a guess, it is none."""

from collections.abc import Sequence
from typing import NamedTuple

from language.events import subject_of, without_plan_words
from language.text import fold
from language.words import roots


class KnownPlan(NamedTuple):
    description: str
    was_just_told: bool
    """In this message, or in the user's last one of its session."""


def is_same_event(one: str, other: str) -> bool:
    """Of two descriptions on one day."""
    return roots(without_plan_words(subject_of(one))) == roots(without_plan_words(subject_of(other)))


def meant_plan(words: str, plans: Sequence[KnownPlan], named: str = "") -> int | None:
    """The position of the plan that the words move or cancel. "They moved it" means the one that was just told.

    `named` is a part of its description, from an extractor that can tell which it is in any words or language.
    """
    if len(holding := [at for at, plan in enumerate(plans) if named and fold(named) in fold(plan.description)]) == 1:
        return holding[0]
    subject = subject_of(words)
    telling = roots(without_plan_words(subject))
    fitting = [at for at, plan in enumerate(plans) if subject and _fits(subject, telling, plan.description)]
    if len(fitting) > 1 or not (fitting or telling):
        fitting = [at for at in fitting or range(len(plans)) if plans[at].was_just_told]
    return fitting[0] if len(fitting) == 1 else None


def described(words: str, old: str) -> str:
    """The new description, which must say what moved."""
    if roots(without_plan_words(subject_of(words))) or not (subject := subject_of(old)):
        return words
    return f"{subject[:1].upper()}{subject[1:]}: {words}"


def _fits(subject: str, telling: frozenset[str], description: str) -> bool:
    """One may say less than the other, but "the call with Ana" is not "the call with Tom"."""
    known = subject_of(description)
    if not telling:
        return roots(subject) <= roots(known)
    own = roots(without_plan_words(known))
    return telling <= own or (bool(own) and own <= telling)
