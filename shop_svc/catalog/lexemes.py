"""Products as `tsvector`s and keywords as `tsquery`s, written out here so that PostgreSQL parses no one's text.

Weights tell where a lexeme stands: A in the title, B in the last level of the category, C above it, D in the
description. Each lexeme starts with its catalogue's number, so that a search reads no other tenant's part of the index.
Chinese is indexed by character pairs, since a title and a request may be segmented differently, and by the last
character of each segmented word, so that 酒 finds 红酒 and not 酒店.
"""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from language.stems import search_form
from language.text import has_han
from language.words import segment
from shop_svc.keyword import Keyword
from shop_svc.terms import levels_of, pairs, shelf_names, spelled, stem_of, tokens, written
from tiermem.v1.shop_service_pb2 import Product

_HEAD, _NAME, _CATEGORY = "$", "=", "#"  # marks of lexemes that are no words
_FIRST_CHARACTERS, _LAST_CHARACTERS = 1000, 500  # of a description
_LONGEST_NAME = 60
_AFTER_THE_THING = re.compile(r"[,(|]| [-–] | (?:with|for|in|w/) | \d")


def document(catalog: int, product: Product) -> str:
    places: dict[str, set[tuple[int, str]]] = defaultdict(set)
    *upper, leaf = levels_of(product.category) or [""]
    fields = [(product.title, "A"), (leaf, "B"), *((level, "C") for level in upper)]
    position = 1
    for text, weight in [*fields, (indexed_part(product.description), "D")]:
        for mark in _marks(text, weight):
            places[mark].add((position, weight))
        for token in tokens(text):
            for lexeme, offset in _indexed(token):
                places[lexeme].add((position + offset, weight))
            position += _width(token)
        position += 1  # no phrase runs from one field into the next
    places[_category_mark(product.category)].add((1, "B"))
    return " ".join(
        f"'{catalog} {lexeme}':{','.join(f'{at}{weight}' for at, weight in sorted(found))}"
        for lexeme, found in places.items()
    )


def indexed_part(description: str) -> str:
    """Its end too, where options, tags and ingredients stand."""
    if len(description) <= _FIRST_CHARACTERS + _LAST_CHARACTERS:
        return description
    end = re.sub("^[A-Za-z]+", "", description[-_LAST_CHARACTERS - 1 :])  # the end of "pear" is no "ear"
    return f"{description[:_FIRST_CHARACTERS]}\n{end}"


def _indexed(token: str) -> Iterator[tuple[str, int]]:
    if not has_han(token):
        yield stem_of(token), 0
        return
    yield from ((pair, at) for at, pair in enumerate(pairs(token)))
    end = 0
    for word in segment(token):
        end += len(word)
        yield word[-1], end - 1


def _marks(text: str, weight: str) -> Iterator[str]:
    if weight == "A":
        thing = tokens(_AFTER_THE_THING.split(search_form(text), maxsplit=1)[0])[-1:]
        yield from _heads([*map(stem_of, thing), *filter(has_han, tokens(text))])
    elif weight != "D":
        names = list(shelf_names(text))
        yield from (_NAME + name[:_LONGEST_NAME] for name in (*names, spelled(text)))
        if weight == "B":
            yield from _heads(" ".join(names).split())


def _heads(words: Iterable[str]) -> Iterator[str]:
    for word in words:
        yield from (_HEAD + end for end in ({word[-1], word[-2:]} if has_han(word) else [word]))


def _category_mark(category: str) -> str:
    return _CATEGORY + hashlib.blake2b(category.encode(), digest_size=8).hexdigest()


def _width(word: str) -> int:
    return len(word) if has_han(word) else 1


class Queries:
    """The `tsquery`s of one catalogue."""

    def __init__(self, catalog: int) -> None:
        self._catalog = catalog
        self.nothing = self._lexeme(_CATEGORY)

    def of(self, keyword: Keyword) -> dict[str, str]:
        """`every` finds the products, and each of the others is a field of `Fit`."""
        if keyword.category:
            every = self._lexeme(_category_mark(keyword.category))
            return dict.fromkeys(("every", "in_order", "on_shelf", "sure"), every) | dict.fromkeys(
                ("in_title", "heads_title", "in_department"), self.nothing
            )
        words, thing = keyword.words, keyword.up_to_head
        lone = len(words) == 1
        name = spelled(written(thing)).split()[-1]
        head = _HEAD + (name[-2:] if has_han(name) else name)
        whole = _NAME + spelled(written(words))[:_LONGEST_NAME]
        names = {whole, *(_NAME + spelled(written(thing[-count:]))[:_LONGEST_NAME] for count in (1, 2))}
        sure = [f"({self._phrase(thing[-1:], lone, 'AD')})", *map(self._lexeme, sorted(names))]
        return {
            "every": " & ".join(f"({self._phrase([word], lone)})" for word in words),
            "in_order": self._phrase(words, lone),
            "in_title": " & ".join(f"({self._phrase([word], lone, 'A')})" for word in words),
            "heads_title": self._lexeme(head, "A"),
            "on_shelf": self._lexeme(head, "B"),
            "in_department": self._lexeme(whole, "C"),
            "sure": " | ".join([*sure, self._lexeme(head, "B")] if has_han(name) else sure),
        }

    def any_phrase(self, phrases: Iterable[str]) -> str:
        each = (self._phrase(words, lone=False) for words in map(tokens, phrases) if words)
        return " | ".join(f"({phrase})" for phrase in each) or self.nothing

    def all_and_any(self, words: Sequence[str], phrases: Sequence[str]) -> str:
        parts = [self._phrase([word], lone=False) for word in words] + ([self.any_phrase(phrases)] if phrases else [])
        return " & ".join(f"({part})" for part in parts) or self.nothing

    def any_term(self, terms: Iterable[str], categories: Iterable[str]) -> str:
        return " | ".join(map(self._lexeme, [*sorted(terms), *map(_category_mark, categories)])) or self.nothing

    def _phrase(self, words: Sequence[str], lone: bool, weights: str = "") -> str:
        """A single character must end a word if it is the `lone` word of a keyword, and may stand anywhere if not."""
        parts, position, last = [], 0, 0
        for word in words:
            anywhere = "*" if has_han(word) and len(word) == 1 and not lone else ""
            for offset, lexeme in enumerate((pairs(word) or [word]) if has_han(word) else [stem_of(word)]):
                parts += [f"<{position + offset - last}>", self._lexeme(lexeme, anywhere + weights)]
                last = position + offset
            position += _width(word)
        return " ".join(parts[1:])

    def _lexeme(self, text: str, labels: str = "") -> str:
        return f"'{self._catalog} {text}'" + (f":{labels}" if labels else "")
