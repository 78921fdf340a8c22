"""When two values are the same one, and when a text names a value."""

import re
from typing import Protocol

from language.plurals import plurals, singular
from language.text import HAN, fold, has_han

_EDGES = " .,;:!?\"'“”‘’。，、；：！？「」《》"
_ARTICLE = re.compile(r"^(?:an?|the) (?=\w\w)")
_CONSUMING = re.compile(r"^(?:(?:eating|drinking|to eat|to drink) |[吃喝])(?=.)")
_ACTIVITY = re.compile(r"^(?:(?:playing|watching|listening to|reading|doing|going) |[打踢听看玩弹])")
_LETTER = rf"[^\W{HAN}]"


class Predicate(Protocol):
    """As much of a predicate as bears on how its values are compared."""

    @property
    def many(self) -> bool: ...
    @property
    def opposite(self) -> str: ...
    @property
    def standing(self) -> bool: ...


def key_of(value: str, predicate: Predicate) -> str:
    """Two values are the same if their keys are: "Peanuts!" and "peanut", 雞蛋 and 鸡蛋.

    Keys are stored, so a change here needs a migration.
    """
    key = _ARTICLE.sub("", fold(value).strip(_EDGES) or fold(value))
    if predicate.opposite:
        key = _CONSUMING.sub("", key)
    return singular(key) if predicate.many else key  # a single value may be a name: Wells is not Well


def mentions(text: str, *keys: str) -> bool:
    """Whether the text holds one of these values' keys as whole words, or in the plural."""
    folded = fold(text)
    forms = (form for key in keys if key for form in (key, *plurals(key)))
    return any(form in folded and re.search(_as_words(form), folded) for form in forms)


def _as_words(form: str) -> str:
    before = "" if has_han(form[0]) else f"(?<!{_LETTER})"
    after = "" if has_han(form[-1]) else f"(?!{_LETTER})"
    return before + re.escape(form) + after


def retraction_covers(retracted: str, held: str, predicate: Predicate) -> bool:
    """Selling the car ends "a red car". But not liking dogs leaves hot dogs, and an allergy needs its own words."""
    if not retracted or retracted == held:
        return True
    if predicate.opposite:
        return _ACTIVITY.sub("", held) == retracted
    return not (predicate.many and predicate.standing) and mentions(held, retracted)


def is_distinctive(key: str) -> bool:
    """Long enough that a text which holds it is likely to be about it."""
    return len(key) >= (2 if has_han(key) else 3)
