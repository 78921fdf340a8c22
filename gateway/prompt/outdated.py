"""Finds the values that a text states and that no longer hold, such as the old city in "Since you live in Leeds"."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from gateway.prompt.matching import TASTES, content_terms, names_in, stating_terms
from language.relations import relations_in
from language.stems import search_form
from language.text import HAN, has_han
from language.words import roots
from svc_kit.memory.vocabulary import FAVORITE, NOTE
from tiermem.internal.v1.fact_pb2 import ProfileFact
from tiermem.v1.memory_pb2 import Hit

_THE_USER = re.compile(r"\b(?:i|im|ive|me|my|we|our|you|your|youre|user)\b|[我你您咱]|用户")
_OWNERS = ("my ", "your ", "our ", "我", "你", "您", "的")
_SENTENCE_END = re.compile(r"[!?\n。！？]|\.(?!\w)")
_LETTER = re.compile(rf"[^\W{HAN}]")
_WORD_END = re.compile(rf"(?:e?s)?(?![^\W{HAN}])")
_ARTICLE = re.compile(r"^(?:an?|the|my) ")
_SUFFIX = re.compile(r"(?<=..)(?:[市省县]|(?:有限)?公司|集团)$|(?<=[a-z]{3})s$")
_LONGEST_VALUE = 200  # characters. A longer one is not said again word for word
_A_STATEMENT = 3  # words. A note as long says the same in any sentence that holds it whole
_MOST_MENTIONS, _REACH = 5, 150  # that are looked at in one text, and the characters on each side of one


@dataclass(frozen=True)
class _Ended:
    fact: Hit
    until: int
    """Microseconds."""
    forms: Sequence[str]
    """The ways that the value may be written, in search form."""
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
        words = search_form(text) if self._ended else ""
        return [each.fact for each in self._ended if _states(text, words, each, said_at, by_user)]


def _states(text: str, words: str, ended: _Ended, said_at: int, by_user: bool) -> bool:
    fact, was_current = ended.fact, said_at < ended.until
    # Later on the user speaks of it knowingly, and so does a reply that names the new value too.
    if not _has(words, ended.forms) or (not was_current and (by_user or _has(words, ended.successors))):
        return False
    if ended.person:
        return fact.predicate != "name" and _has(words, ended.person)
    if not by_user and (names := names_in(fact.value)) and not any(name in text for name in names):
        return False  # a model writes a name with its capital, so "reading" is not the town
    if (
        fact.predicate == NOTE
        and was_current
        and len(roots(fact.value)) >= _A_STATEMENT
        and _has(words, ended.forms[:1])
    ):
        return True
    is_common = fact.predicate in (*TASTES, "age") or fact.predicate.startswith(FAVORITE)
    for sentence in _sentences_with(words, ended.forms):
        if any(sentence[:start].endswith(_OWNERS) for _, start, _ in relations_in(sentence)):
            continue  # it is as likely to be their city
        if was_current and not by_user and not is_common:
            return True  # a reply that names it leans on it
        rest, stating = content_terms(sentence) - roots(fact.value), stating_terms(fact.predicate)
        if _THE_USER.search(sentence) and (rest & stating or not rest):
            return True
    return False


def _sentences_with(words: str, forms: Iterable[str]) -> Iterator[str]:
    for start in (start for form in forms for start in _mentions(words, form)):
        before, after = words[max(start - _REACH, 0) : start], words[start : start + _REACH]
        yield _SENTENCE_END.split(before)[-1] + _SENTENCE_END.split(after)[0]


def _has(words: str, forms: Iterable[str]) -> bool:
    return any(True for form in forms for _ in _mentions(words, form))


def _mentions(words: str, form: str) -> Iterator[int]:
    """Where it stands as whole words."""
    start = -1
    for _ in range(_MOST_MENTIONS):
        if (start := words.find(form, start + 1)) < 0:
            return
        begins = has_han(form[0]) or not (start and _LETTER.match(words, start - 1))
        if begins and (has_han(form[-1]) or _WORD_END.match(words, start + len(form))):
            yield start


def _slot(fact: Hit) -> tuple[str, str]:
    return fact.about.identity, fact.predicate


def _ended(each: ProfileFact, holding: Sequence[str]) -> _Ended:
    """People shorten names: "Fernway Logistics" is "Fernway". But York is not outdated for having been New York."""
    fact, successors = each.match.hit, [_stem(value) for value in holding]
    names = [search_form(word) for word in names_in(fact.value) if len(word) > 3 or fact.predicate == "pet"][:1]
    forms = [form for form in (_stem(fact.value), *names) if form and not _has(" | ".join(successors), [form])]
    person = [search_form(name) for name in (fact.about.identity, fact.about.name, fact.about.relation) if name]
    return _Ended(fact, each.valid_to.ToMicroseconds(), forms, list(filter(None, successors)), person)


def _stem(value: str) -> str:
    return _SUFFIX.sub("", _ARTICLE.sub("", " ".join(search_form(value).split()).strip(".。")))
