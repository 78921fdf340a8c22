"""The notation that patterns are written in, and its matcher.

A template is a row of elements with spaces between them. It must cover a clause from after its subject and adverbs to
before its closing particles.

    住在|住        one of these words           @degree          a word of a class
    <place>       words of a kind              {city:place}     the same, kept as the value of a predicate
    {likes:thing+} a list of them              {-city:place}    a value that is retracted
    {diet:吃素}    words or a class as a value   的?               an element that may be missing
"""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from extractor_svc.rules.chinese import grammar
from extractor_svc.rules.chinese.kinds import KINDS
from extractor_svc.rules.chinese.words import Lexicon, boundaries, in_dictionary, tagged

_LONGEST_SLOT = 60  # characters; a list may take them all
_ALSO_BEGIN_NOUNS = Lexicon("爱 住 叫 升 会")  # 爱情, 住院
_CONSUMING = re.compile("[吃喝](?!(?:饭|水|鸡|瓜|醋|苦)$)点?(?=.)")
_COUNT = re.compile(f"(?:{grammar.NUMBER}[个只条辆台套部架把间位对窝群缸]|[个只辆俩仨])(?=.)")


@dataclass(frozen=True)
class Capture:
    predicate: str
    start: int
    end: int
    retracts: bool = False


@dataclass(frozen=True)
class _Element:
    words: Lexicon | None
    kind: Callable[[str], bool] | None
    optional: bool
    predicates: tuple[str, ...]
    is_list: bool

    @property
    def is_counted(self) -> bool:
        return any(predicate.lstrip("-") in ("pet", "family", "owns") for predicate in self.predicates)


class Template:
    def __init__(self, notation: str, classes: Mapping[str, Lexicon]) -> None:
        self._elements = [_element(part, classes) for part in notation.split()]
        self.predicates = {predicate for element in self._elements for predicate in element.predicates}
        self._required = [element.words for element in self._elements if element.words and not element.optional]

    def could_match(self, text: str) -> bool:
        return all(words.within(text) for words in self._required)

    def match(self, text: str, start: int) -> tuple[list[Capture], int] | None:
        """The values, and where the closing particles begin."""
        return next(self._matches(text, start, 0), None)

    def _matches(self, text: str, start: int, index: int) -> Iterator[tuple[list[Capture], int]]:
        start += text.startswith(" ", start)
        if index == len(self._elements):
            # The 吧 of 酒吧 is no particle.
            if grammar.is_tail(text, start) and (
                text[start : start + 1] not in "吧哈啦等" or start in boundaries(text)
            ):
                yield [], start
            return
        element = self._elements[index]
        if element.words:
            ends = [start + len(word) for word in element.words.all_at(text, start)]
        else:
            ends = list(range(start + 1, min(len(text), start + _LONGEST_SLOT) + 1))
        for end in ends:
            # The rest goes first: it fails on a literal for less than it costs to tag the slot.
            rest = next(self._matches(text, end, index + 1), None)
            if rest and (spans := _fill(element, text, start, end)):
                captures = [
                    Capture(predicate.lstrip("-"), *span, retracts=predicate.startswith("-"))
                    for span in spans
                    for predicate in element.predicates
                ]
                yield captures + rest[0], rest[1]
        if element.optional:
            yield from self._matches(text, start, index + 1)


def _element(notation: str, classes: Mapping[str, Lexicon]) -> _Element:
    body = notation.removesuffix("?")
    predicates = ""
    if body.startswith("{"):
        predicates, body = body[1:-1].split(":")
    name = body.strip("<>+")
    words = None
    if name not in KINDS:
        words = Lexicon(word for part in body.split("|") for word in (classes[part[1:]] if part[0] == "@" else [part]))
    return _Element(
        words, KINDS.get(name), notation.endswith("?"), tuple(filter(None, predicates.split(","))), body.endswith("+")
    )


def _fill(element: _Element, text: str, start: int, end: int) -> list[tuple[int, int]]:
    if element.kind is None:
        return [] if text[start:end] in _ALSO_BEGIN_NOUNS and _begins_noun(text[start:]) else [(start, end)]
    if element.is_list:
        items = [_bare(text, *item, counted=element.is_counted) for item in _items(text, start, end)]
        return items if all(low < high and element.kind(text[low:high]) for low, high in items) else []
    return [(start, end)] if element.kind(text[start:end]) else []


def _begins_noun(text: str) -> bool:
    first = tagged(text)[0]
    return (
        len(first.text) > 1 and first.tag[0] == "n" and first.text[1] not in "吃喝看听玩" and in_dictionary(first.text)
    )


def _items(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    position, in_title = start, False
    words = tagged(text[start:end])
    for index, word in enumerate(words):
        in_title = (in_title or word.text == "《") and word.text != "》"
        # In 周末和朋友一起爬山, 和 means "with".
        accompanies = word.text in "和跟与" and any(later.text in ("一起", "朋友", "家人") for later in words[index:])
        if word.text in grammar.LIST_JOINERS and position > start and not in_title and not accompanies:
            yield start, position
            start = position + len(word.text)
        position += len(word.text)
    yield start, end


def _bare(text: str, start: int, end: int, *, counted: bool) -> tuple[int, int]:
    """An item less its count, or its verb: to like eating a thing and to like the thing must give one value."""
    item = text[start:end]
    start += len(item) - len(item.lstrip())
    end -= len(item) - len(item.rstrip())
    prefix = (_COUNT if counted else _CONSUMING).match(text, start, max(start, end))
    return prefix.end() if prefix else start, end
