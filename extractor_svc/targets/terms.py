"""Reads a request, or a clause of a message, into the terms that are compared."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise

from extractor_svc.targets import lexicon
from language.phrases import matcher
from language.relations import relations_in
from language.stems import root
from language.text import HAN, fold, has_han
from language.words import segment


@dataclass(frozen=True)
class Term:
    text: str
    """An English stem or a Chinese word; for a cue, its own words."""
    start: int
    end: int
    means: frozenset[str] = frozenset()
    allows: frozenset[str] = frozenset()
    """Holds `means`, and is empty for a plain word."""


@dataclass(frozen=True)
class Reading:
    text: str
    words: tuple[Term, ...]
    cues: tuple[Term, ...]
    relations: frozenset[str]
    """The people whom it names by what they are to the user, each as its kind and traits."""
    first_person: bool
    negated: bool
    past: bool

    @property
    def possesses(self) -> bool:
        return not self.cues and _POSSESSES.match(self.text) is not None


_CUES = [
    (matcher(cue.phrases), frozenset(cue.means.split()), frozenset(f"{cue.means} {cue.allows}".split()))
    for cue in lexicon.CUES
]
_PAST = matcher(lexicon.PAST)
_NEGATION = matcher(lexicon.NEGATIONS)
_FIRST_PERSON = matcher(lexicon.FIRST_PERSON)
_MY_NEW = re.compile(r"(?<=my )new\b|(?<=的)新(?= )")
_POSSESSES = matcher(lexicon.POSSESSES)
_STOP_WORDS = frozenset(lexicon.STOP_WORDS.split())
_WORD = re.compile(rf"[{HAN}]+|[^\W_{HAN}]+")
_VERB_AND_OBJECT = re.compile("([我吃喝踢弹养]|[打看听](?=..))(.+)")  # rjieba keeps 喝咖啡 whole
_FORMS_OF_A_CHARACTER = ("{}", "小{}", "只{}", "{}咪", "{}子", "{0}{0}")
_SUFFIXES = "市省者人"  # 苏州市 is 苏州, and 素食者 is 素食
_MARKER = re.compile(r"\[redacted:\w+\]")


@cache
def _synonyms() -> dict[str, frozenset[str]]:
    groups = [frozenset(map(root, line.split())) for line in lexicon.SYNONYMS]
    return {word: group for group in groups for word in group}


def read(text: str) -> Reading:
    text = _MARKER.sub(" ", fold(text))
    found = [(match, means, allows) for pattern, means, allows in _CUES for match in pattern.finditer(text)]
    cues: list[Term] = []
    for match, means, allows in sorted(found, key=lambda each: (each[0].start(), -each[0].end())):
        if not cues or match.start() >= cues[-1].end:
            cues.append(Term(match[0], *match.span(), means, allows))
    edges = [0, *(edge for cue in cues for edge in (cue.start, cue.end)), len(text)]
    rest = "".join(text[a:b] if n % 2 == 0 else " " * (b - a) for n, (a, b) in enumerate(pairwise(edges)))

    relations = frozenset(" ".join([each.kind, *sorted(each.traits)]) for each, _, _ in relations_in(rest))
    for _, start, end in list(relations_in(rest)):
        rest = rest[:start] + " " * (end - start) + rest[end:]
    past, negated = bool(_PAST.search(rest)), bool(_NEGATION.search(rest))
    for pattern in (_PAST, _NEGATION, _MY_NEW):
        rest = pattern.sub(lambda match: " " * len(match[0]), rest)
    return Reading(text, tuple(words_of(rest)), tuple(cues), relations, bool(_FIRST_PERSON.search(text)), negated, past)


def words_of(text: str) -> Iterator[Term]:
    """The words of a folded text that carry meaning."""
    for run in _WORD.finditer(text):
        at = run.start()
        for word in _segment(run[0]) if has_han(run[0]) else [run[0]]:
            if word not in _STOP_WORDS:
                yield Term(root(word), at, at + len(word))
            at += len(word)


def _segment(run: str) -> Iterator[str]:
    for word in segment(run):
        joined = None if word in _STOP_WORDS else _VERB_AND_OBJECT.fullmatch(word)
        yield from joined.groups() if joined else (word,)


def is_light(word: Term, reading: Reading) -> bool:
    """It can be left out, as in "I like drinking tea". In "my driving test" it is no verb, and can't."""
    is_noun = reading.text.endswith(("my ", "the ", "的"), 0, word.start)
    return not is_noun and word.text in _stems_of(lexicon.LIGHT_VERBS)


def is_category(word: Term) -> bool:
    return word.text in _stems_of(lexicon.CATEGORIES)


@cache
def _stems_of(listing: str) -> frozenset[str]:
    return frozenset(map(root, listing.split()))


class Wording:
    """A text that can be asked whether it holds a word."""

    def __init__(self, text: str) -> None:
        self._text = fold(text)

    @cached_property
    def _stems(self) -> frozenset[str]:
        runs = set(_WORD.findall(self._text))
        return frozenset(word for run in runs for word in (_segment(run) if has_han(run) else [root(run)]))

    def holds(self, term: Term) -> bool:
        if term.allows:
            is_one_word = not has_han(term.text) and " " not in term.text
            return root(term.text) in self._stems if is_one_word else term.text in self._text
        return any(map(self._has, _synonyms().get(term.text, (term.text,))))

    def _has(self, word: str) -> bool:
        if not has_han(word):
            return word in self._stems
        if len(word) == 1:  # 猫 is in 小猫, and not in 熊猫.
            return word in self._text and any(form.format(word) in self._stems for form in _FORMS_OF_A_CHARACTER)
        # Chinese is cut differently in different sentences, so its words are sought as substrings.
        if len(word) > 2:
            return (word[:-1] if word[-1] in _SUFFIXES else word) in self._text
        # A verb may be split around its aspect: 吵架 is in 吵了一架.
        return word[0] in self._text and bool(re.search(f"{word[0]}(?:[了过]一?[个次场]?)?{word[1]}", self._text))
