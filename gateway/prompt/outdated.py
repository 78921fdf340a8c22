"""Finds the values that a text states and that no longer hold, such as the old city in "Since you live in Leeds"."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from gateway.prompt.matching import plain
from svc_kit.language import HAN, has_han
from tiermem.internal.v1.fact_pb2 import ProfileFact
from tiermem.v1.memory_pb2 import Hit

_NAMES = ("name", "city", "hometown", "employer", "occupation")
"""Any mention of such a value leans on it. One of "coffee" leans on a liking only if it ties it to the user."""
_THE_USER = re.compile(r"\b(?:i|im|ive|me|my|we|our|you|your|youre|user)\b|[我你您咱]|用户")
_SENTENCE = re.compile(r"(?:[^.!?\n。！？]|\.(?=\w))+")
_ARTICLE = re.compile(r"^(?:an?|the|my) ")
_SUFFIX = re.compile(r"(?<=..)(?:[市省县]|(?:有限)?公司|集团)$|(?<=[a-z]{3})s$")
_PROPER = re.compile(r"\b[A-Z][a-z]{3,}\b")
_LONGEST_VALUE = 200  # characters. A longer one is not said again word for word


@dataclass(frozen=True)
class _Ended:
    fact: Hit
    until: int
    """Microseconds."""
    forms: Sequence[str]
    """The ways that the value may be written, in plain form."""
    successors: Sequence[str]
    person: Sequence[str]
    """What another person is called, if it was theirs."""


class EndedValues:
    def __init__(self, ended: Iterable[ProfileFact], active: Sequence[ProfileFact]) -> None:
        holding: dict[tuple[str, str], list[str]] = {}
        for each in active if (ended := list(ended)) else ():
            holding.setdefault(_slot(each.match.hit), []).append(each.match.hit.value)
        self._ended = [
            _ended(each, holding.get(_slot(each.match.hit), []))
            for each in ended
            if len(each.match.hit.value) <= _LONGEST_VALUE
        ]

    def stated_in(self, text: str, said_at: int, *, by_user: bool) -> list[Hit]:
        """`said_at` is in microseconds."""
        if not self._ended:
            return []
        words = plain(text)
        return [
            each.fact
            for each in self._ended
            if any(form in words for form in each.forms) and _states(words, each, said_at, by_user)
        ]


def _states(words: str, ended: _Ended, said_at: int, by_user: bool) -> bool:
    was_current = said_at < ended.until
    # Later on the user speaks of it knowingly, and so does a reply that names the new value too.
    if not was_current and (by_user or _has(words, ended.successors)):
        return False
    if ended.person:
        return _has(words, ended.forms) and _has(words, ended.person)
    if was_current and ended.fact.predicate in _NAMES:
        return _has(words, ended.forms)
    return any(_has(sentence, ended.forms) and _THE_USER.search(sentence) for sentence in _SENTENCE.findall(words))


def _has(words: str, forms: Iterable[str]) -> bool:
    return any(form in words and re.search(_as_words(form), words) for form in forms)


def _as_words(form: str) -> str:
    before = "" if has_han(form[0]) else rf"(?<![^\W{HAN}])"
    after = "" if has_han(form[-1]) else rf"(?:e?s)?(?![^\W{HAN}])"
    return before + re.escape(form) + after


def _slot(fact: Hit) -> tuple[str, str]:
    return fact.about.identity, fact.predicate


def _ended(each: ProfileFact, holding: Sequence[str]) -> _Ended:
    """People shorten names: "Fernway Logistics" is "Fernway". But York is not outdated for having been New York."""
    fact, successors = each.match.hit, [_stem(value) for value in holding]
    names = [plain(word) for word in _PROPER.findall(fact.value)[:1]]
    forms = [form for form in (_stem(fact.value), *names) if form and not _has(" | ".join(successors), [form])]
    person = [plain(name) for name in (fact.about.identity, fact.about.name, fact.about.relation) if name]
    return _Ended(fact, each.valid_to.ToMicroseconds(), forms, list(filter(None, successors)), person)


def _stem(value: str) -> str:
    return _SUFFIX.sub("", _ARTICLE.sub("", " ".join(plain(value).split()).strip(".。")))
