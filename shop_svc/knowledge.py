"""What the search knows of the world: the lists of `knowledge.toml`, or those that a tenant has put in their place."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from importlib import resources

from language.stems import search_form
from language.text import has_han
from shop_svc.spelling import may_be_mistyped, one_slip_from, swaps_of
from shop_svc.terms import spelled, tokens, written
from tiermem.v1.shop_service_pb2 import ExclusionGroup, Occasion, ShopKnowledge

_LONGEST_NAME = 40
_SHORTEST_CUE = 5
_SAYS_FREE = re.compile("^无|[- ]free$")


@cache
def _built_in() -> ShopKnowledge:
    """The file writes each list of words as one text, with commas."""
    tables = tomllib.loads((resources.files(__package__) / "knowledge.toml").read_text(encoding="utf-8"))

    def listed(value: str | bool) -> list[str] | bool:
        return [" ".join(word.split()) for word in value.split(",")] if isinstance(value, str) else value

    lists = {name: [{key: listed(each[key]) for key in each} for each in table] for name, table in tables.items()}
    return ShopKnowledge(**lists)  # type: ignore[arg-type]


def in_force(own: ShopKnowledge) -> ShopKnowledge:
    default = _built_in()
    return ShopKnowledge(
        occasions=own.occasions or default.occasions,
        groups=own.groups or default.groups,
        synonyms=own.synonyms or default.synonyms,
    )


def any_of(phrases: Iterable[str]) -> str:
    """An expression for spelled text, with the longest first: whole words in English, and any place in Chinese."""
    by_start = defaultdict[str, list[str]](list)
    for words in sorted(filter(None, map(spelled, phrases)), key=len, reverse=True):
        by_start[words[0]].append(re.escape(words[1:]) + ("" if has_han(words[-1]) else "(?![^ ])"))
    # `re` tries each alternative at each place, so it is told what they have in common.
    groups = {start: f"{re.escape(start)}(?:{'|'.join(rests)})" for start, rests in by_start.items()}
    parts = []
    if english := "|".join(group for start, group in groups.items() if not has_han(start)):
        parts.append(f"(?<![^ ])(?:{english})")
    if chinese := "".join(filter(has_han, groups)):
        parts.append(f"(?=[{chinese}])(?:{'|'.join(groups[start] for start in chinese)})")
    return "|".join(parts) or "(?!)"


def _joined(name: str) -> str:
    return re.sub("[- ]", "", name)


def _as_typed(name: str) -> str:
    """With a hyphen, a space or neither between its words, and in the plural."""
    words = "[- ]?".join(map(re.escape, re.split("[- ]+", name)))
    return words if has_han(name) else rf"(?<![a-z]){words}s?(?![a-z])"


class Knowledge:
    def __init__(self, own: ShopKnowledge) -> None:
        lists = in_force(own)
        self._occasions = {spelled(name): each for each in lists.occasions for name in each.names}
        self._occasion_name = re.compile(any_of(name for each in lists.occasions for name in each.names))
        self._groups = {spelled(name): group for group in lists.groups for name in group.names}
        self._diets = [(re.compile(any_of(group.diets)), group) for group in lists.groups if group.diets]
        self._synonyms = {spelled(word): each.words for each in lists.synonyms for word in each.words}
        excludable = {search_form(word) for group in lists.groups for word in (*group.names, *group.kinds)}
        self._excludable_words, self._excludable = excludable, set(map(spelled, excludable))
        # A remembered diet of "gluten" means none of it, and a request for gluten does not.
        diets = {search_form(diet) for group in lists.groups for diet in group.diets if not self.group(diet)}
        diets = {diet for diet in diets if tokens(diet) and not _SAYS_FREE.search(diet)}
        self._diet_called = {_joined(diet): diet for diet in sorted(diets)}
        self.diet_names = "|".join(map(_as_typed, sorted(diets, key=lambda diet: (-len(diet), diet)))) or "(?!)"
        """An expression for plain text."""
        occasions = (search_form(name) for each in lists.occasions for name in each.names)
        self.cues = frozenset([*diets, *(name for name in occasions if len(name) >= _SHORTEST_CUE)])
        """Words that change how a request is read."""

    def knows(self, phrase: str) -> bool:
        words = spelled(phrase)
        return phrase in self.cues or any(words in each for each in (self._excludable, self._occasions, self._synonyms))

    def occasions_in(self, text: str) -> list[Occasion]:
        """None unless the text holds nothing else: "birthday cake" asks for a cake."""
        words = spelled(text)
        if self._occasion_name.sub("", words).strip():
            return []
        return [self._occasions[name] for name in self._occasion_name.findall(words)]

    def group(self, name: str) -> ExclusionGroup | None:
        return self._groups.get(spelled(name))

    def as_listed(self, name: str) -> str:
        """As its group has it: "nuts" for the "nut" of "nut-free"."""
        names = group.names if (group := self.group(name)) else ()
        return next((each for each in names if spelled(each) == spelled(name)), name)

    def group_at_start(self, text: str) -> str:
        """The longest name."""
        text = text[:_LONGEST_NAME]
        ends = range(len(text), 0, -1) if has_han(text) else [m.end() for m in re.finditer(r"\w+", text)][::-1]
        return next((text[:end] for end in ends if self.group(text[:end])), "")

    def is_excludable(self, name: str) -> bool:
        return spelled(name) in self._excludable

    def excludable_like(self, word: str) -> list[str]:
        """What it may be a typo of. A real word counts only as a group's name with letters swapped, as "diary" does."""
        if self.knows(word) or len(word) > _LONGEST_NAME:
            return []
        if may_be_mistyped(word):
            return sorted(
                each for each in one_slip_from(word) if {each, each.removesuffix("s")} & self._excludable_words
            )
        return sorted(filter(self.group, swaps_of(word) & self._excludable_words)) if word.isascii() else []

    def diet_called(self, said: str) -> str:
        """`said` matches `diet_names`."""
        return self._diet_called.get(name := _joined(said)) or self._diet_called[name.removesuffix("s")]

    def with_included(self, group: ExclusionGroup) -> list[ExclusionGroup]:
        found = [group]
        for each in found:
            for included in filter(None, map(self.group, each.includes)):
                if not any(included is known for known in found):
                    found.append(included)
        return found

    def left_out_by(self, diet: str) -> list[ExclusionGroup]:
        return [group for names, group in self._diets if names.search(spelled(diet))]

    def swaps(self, words: tuple[str, ...]) -> Iterator[str]:
        """The words, with a synonym in place of one or two of them."""
        for start in range(len(words)):
            for end in range(start + 1, min(start + 2, len(words)) + 1):
                said = spelled(written(words[start:end]))
                for other in self._synonyms.get(said, ()):
                    if spelled(other) != said:
                        yield " ".join((*words[:start], other, *words[end:]))
