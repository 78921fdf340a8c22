"""When two values are the same one, and how a fact reads as a sentence."""

import re

from language.text import HAN, fold, has_han, language_of
from svc_kit.memory.vocabulary import ME, Predicate

_EDGES = " .,;:!?\"'“”‘’。，、；：！？「」《》"
_ARTICLE = re.compile(r"^(?:an?|the) (?=\w\w)")
_CONSUMING = re.compile(r"^(?:(?:eating|drinking|to eat|to drink) |[吃喝])(?=.)")
_ACTIVITY = re.compile(r"^(?:(?:playing|watching|listening to|reading|doing|going) |[打踢听聽看玩弹彈])")
_PLURAL = re.compile(r"(?<=[a-z]{2}[a-hj-rtv-z])s$")
_LETTER = rf"[^\W{HAN}]"


def key_of(value: str, predicate: Predicate) -> str:
    """Equal for "Peanuts!" and "peanut". Keys are stored, so a change here needs a migration."""
    key = _ARTICLE.sub("", fold(value).strip(_EDGES) or fold(value))
    if predicate.opposite:
        key = _CONSUMING.sub("", key)
    return _PLURAL.sub("", key) if predicate.many else key  # a single value may be a name: Adam is not Adams


def mentions(text: str, *keys: str) -> bool:
    """Whether the text holds one of these values' keys as whole words, or in the plural."""
    folded = fold(text)
    return any(key and key in folded and re.search(_as_words(key), folded) for key in keys)


def _as_words(key: str) -> str:
    before = "" if has_han(key[0]) else f"(?<!{_LETTER})"
    after = "" if has_han(key[-1]) else f"(?:e?s)?(?!{_LETTER})"
    return before + re.escape(key) + after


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


def sentence(subject: str, predicate: Predicate, value: str, excerpt: str) -> str:
    english, chinese = sentences(subject, predicate, value)
    return chinese if has_han(value) or language_of(excerpt) == "zh" else english


def sentences(subject: str, predicate: Predicate, value: str) -> tuple[str, str]:
    english, chinese = ("The user", "用户") if subject == ME else (subject, subject)
    return f"{english} {predicate.en} {value}", f"{chinese}{predicate.zh}{value}"
