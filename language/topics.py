"""Reads a short text for what it is about: which kinds of fact it names, whose they are, and its other words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from language.en import topics as en
from language.phrases import listed, matcher
from language.relations import Relation, relations_in
from language.stems import root, search_form
from language.text import HAN, has_han
from language.words import segment
from language.zh import topics as zh

_OPEN = "note habit constraint goal"
_MEANINGS = {
    # A kind of cue, the predicates that it names on its own, and those that it also fits if the value is named too.
    "born": ("birthday hometown", "age"),
    "name": ("name", "pet family"),
    "employer": ("employer", "occupation"),
    "job": ("occupation employer", _OPEN),
    "education": ("education", f"skill {_OPEN}"),
    "diet": ("diet", "constraint"),
    "reply_style": ("reply_style", "likes dislikes"),
    "budget": ("budget", "constraint"),
    "money": ("budget risk_tolerance", _OPEN),
    "dislikes": ("dislikes", f"diet reply_style {_OPEN}"),
    "avoids": ("", f"dislikes diet allergy {_OPEN}"),
    "favorite": ("favorite", "likes"),
    "likes": ("likes", f"favorite reply_style risk_tolerance diet {_OPEN}"),
    "allergy": ("allergy", "health constraint"),
    "health": ("health allergy", "constraint"),
    "illness": ("health", "allergy constraint"),
    "keeps": ("pet", f"owns {_OPEN}"),
    "owns": ("owns", "pet"),
    "goal": ("goal", _OPEN),
    "constraint": ("constraint", "diet allergy"),
}
_CUES = [
    (matcher(phrases), frozenset(means.split()), frozenset(f"{means} {allows} note".split()))
    for language in (en, zh)
    for kind, phrases in language.CUES.items()
    for means, allows in [_MEANINGS.get(kind, (kind, ""))]
]


def _either(name: str) -> re.Pattern[str]:
    return matcher(f"{getattr(en, name)}, {getattr(zh, name)}")


def _words(name: str) -> frozenset[str]:
    return frozenset(f"{getattr(en, name)} {getattr(zh, name)}".split())


EVERY, OFTEN, POINTS_BACK, SUPPOSES = map(_either, ("EVERY", "OFTEN", "POINTS_BACK", "SUPPOSES"))
ONE_OF_MANY, LEADS_TO_A_NAME, ASKS_OF_SELF = map(_either, ("ONE_OF_MANY", "LEADS_TO_A_NAME", "ASKS_OF_SELF"))
MEDICAL, FOLLOWS_A_VERB = re.compile(en.MEDICAL), matcher(en.FOLLOWS_A_VERB)  # Chinese has no words to cut off
MEDICINE, TAKES = _either("MEDICINE"), _either("TAKES")
GENERIC, EVERYDAY_NAMES = _words("GENERIC"), _words("EVERYDAY_NAMES")
_FIRST, _SECOND, _THIRD = map(_either, ("FIRST_PERSON", "SECOND_PERSON", "THIRD_PERSON"))
_PAST, _NEGATION, _POSSESSES = map(_either, ("PAST", "NEGATIONS", "POSSESSES"))
_STOP_WORDS = _words("STOP_WORDS")
_LIGHT_VERBS, _CATEGORIES = (frozenset(map(root, _words(name))) for name in ("LIGHT_VERBS", "CATEGORIES"))
_GROUPS = [frozenset(map(root, group.split())) for group in listed(en.SYNONYMS + zh.SYNONYMS)]
_SYNONYMS = {
    word: frozenset().union(*(each for each in _GROUPS if word in each)) for group in _GROUPS for word in group
}
_MY_NEW = re.compile(r"(?<=my )new\b|(?<=的)新(?= )")
_TOGETHER = re.compile(r"(?:\b(?:and|with) (?:my |your )?|[和跟与][我你]?的?)$")
_WORD = re.compile(rf"[{HAN}]+|[^\W_{HAN}]+")
_VERB_AND_OBJECT = re.compile("([我吃喝踢弹养]|[打看听](?=..))(.+)")  # the segmenter keeps 喝咖啡 whole
_FORMS_OF_A_CHARACTER = ("{}", "小{}", "只{}", "{}咪", "{}子", "{0}{0}", "橘{}")
_SUFFIXES = "市省者人症"  # 苏州市 is 苏州, and 素食者 is 素食
_MARKER = re.compile(r"\[redacted:\w+\]")


@dataclass(frozen=True)
class Term:
    text: str
    """An English stem or a Chinese word; for a cue, its own words."""
    start: int
    end: int
    means: frozenset[str] = frozenset()
    """The predicates that a cue names. `favorite` stands for every `favorite_…`."""
    allows: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Reading:
    text: str
    """In search form."""
    words: tuple[Term, ...]
    cues: tuple[Term, ...]
    relations: tuple[Relation, ...]
    first_person: bool
    negated: bool
    past: bool

    @property
    def possesses(self) -> bool:
        return not self.cues and _POSSESSES.match(self.text) is not None

    @property
    def telling_words(self) -> list[Term]:
        """Without those that may be left out, unless there are no others."""
        return [word for word in self.words if not self.is_light(word)] or list(self.words)

    def is_light(self, word: Term) -> bool:
        """It can be left out, as in "I like drinking tea". In "my driving test" it is no verb, and can't."""
        return word.text in _LIGHT_VERBS and not self.text.endswith(("my ", "the ", "的"), 0, word.start)


def read(text: str) -> Reading:
    text = _MARKER.sub(" ", " ".join(search_form(text).split()))
    found = [(match, means, allows) for pattern, means, allows in _CUES for match in pattern.finditer(text)]
    cues: list[Term] = []
    for match, means, allows in sorted(found, key=lambda each: (each[0].start(), -each[0].end())):
        if not cues or match.start() >= cues[-1].end:
            cues.append(Term(match[0], *match.span(), means, allows))
    rest = _blanked(text, [(cue.start, cue.end) for cue in cues])
    relations = list(relations_in(rest))
    rest = _blanked(rest, [(start, end) for _, start, end in relations])
    negated = bool(_NEGATION.search(rest))
    past = bool(_PAST.search(rest)) or any(_PAST.fullmatch(cue.text) for cue in cues)
    rest = _blanked(rest, [each.span() for pattern in (_PAST, _NEGATION, _MY_NEW) for each in pattern.finditer(rest)])
    people = tuple(relation for relation, _, _ in relations)
    return Reading(text, tuple(_words_of(rest)), tuple(cues), people, bool(_FIRST.search(text)), negated, past)


def _blanked(text: str, stretches: list[tuple[int, int]]) -> str:
    for start, end in stretches:
        text = text[:start] + " " * (end - start) + text[end:]
    return text


def _words_of(text: str) -> Iterator[Term]:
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


def has_cue_like(cue: Term, text: str) -> bool:
    """It is much quicker than reading the text."""
    return any(pattern.search(text) for pattern, means, allows in _CUES if means & cue.means or allows == cue.allows)


def is_category(word: Term) -> bool:
    return word.text in _CATEGORIES


def needles(word: Term) -> list[str]:
    """A text that holds the word has one of these in its search form."""
    return [each[: 1 if has_han(each) else max(2, len(each) - 2)] for each in _SYNONYMS.get(word.text, (word.text,))]


def subject_at(text: str, position: int, *, by_user: bool) -> Literal["user", "other", ""]:
    """Who was last spoken of before that place in a sentence. The assistant says "you" for the user."""
    before = text[:position]
    user = max((each.end() for each in (_FIRST if by_user else _SECOND).finditer(before)), default=0)
    others = [end for _, start, end in relations_in(before) if not _TOGETHER.search(before, 0, start)]
    other = max([*others, *(each.end() for each in _THIRD.finditer(before))], default=0)
    return "other" if other > user else "user" if user else ""


def speaks_of_user(text: str, *, by_user: bool) -> bool:
    """ "My sister" does not."""
    relatives = {start for _, start, _ in relations_in(text)}
    pronouns = (_FIRST if by_user else _SECOND).finditer(text)
    return any(relatives.isdisjoint((each.end(), each.end() + 1)) for each in pronouns)


def own_relatives(text: str, *, by_user: bool) -> Iterator[Relation]:
    """Those that it calls the user's."""
    ends = {each.end() for each in (_FIRST if by_user else _SECOND).finditer(text)}
    return (relation for relation, start, _ in relations_in(text) if not ends.isdisjoint((start, start - 1)))


class Wording:
    """A text that can be asked whether it holds a word."""

    def __init__(self, text: str) -> None:
        self._text = search_form(text)

    @cached_property
    def _stems(self) -> frozenset[str]:
        runs = set(_WORD.findall(self._text))
        return frozenset(word for run in runs for word in (_segment(run) if has_han(run) else [root(run)]))

    def holds(self, term: Term) -> bool:
        if term.allows:
            is_one_word = not has_han(term.text) and " " not in term.text
            return root(term.text) in self._stems if is_one_word else term.text in self._text
        return any(map(self._has, _SYNONYMS.get(term.text, (term.text,))))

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
