"""Chinese text as the rules see it: in one script, and cut into tagged words."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

from language.text import has_han, to_simplified

# Forms that OpenCC's character table leaves as they are.
_VARIANTS = {"妳": "你", "牠": "它", "著": "着", "「": "“", "」": "”", "『": "“", "』": "”", "…": ",", "\r": "\n"}


class Word(NamedTuple):
    text: str
    tag: str
    """jieba's: n noun, nr name, ns place, v verb, a adjective, r pronoun, m numeral, eng Latin, and so on."""


class Lexicon:
    """A set of words, written with spaces between them."""

    def __init__(self, words: str | Iterable[str]) -> None:
        self._words = frozenset(words.split() if isinstance(words, str) else words)
        longest_first = sorted(self._words, key=lambda word: (-len(word), word))
        self._by_initial: dict[str, list[str]] = {}
        for word in longest_first:
            self._by_initial.setdefault(word[0], []).append(word)
        self._endings = tuple(longest_first)
        self._any = re.compile("|".join(map(re.escape, longest_first)))

    def __contains__(self, word: str) -> bool:
        return word in self._words

    def __iter__(self) -> Iterator[str]:
        return iter(self._endings)

    def __or__(self, other: "Lexicon") -> "Lexicon":
        return Lexicon(self._words | other._words)

    def all_at(self, text: str, start: int = 0) -> list[str]:
        """The words that begin at `start`, longest first."""
        return [word for word in self._by_initial.get(text[start : start + 1], ()) if text.startswith(word, start)]

    def at(self, text: str, start: int = 0) -> str:
        return next(iter(self.all_at(text, start)), "")

    def ending(self, text: str) -> str:
        return next(word for word in self._endings if text.endswith(word)) if text.endswith(self._endings) else ""

    def within(self, text: str) -> bool:
        return self._any.search(text) is not None

    def find_all(self, text: str) -> Iterator[re.Match[str]]:
        return self._any.finditer(text)


def simplified(text: str) -> str:
    """Simplified characters and ASCII punctuation, one for one, so that a span of it is the same span of `text`."""
    return text.translate({ord(character): _simplified(character) for character in set(text)})


def tagged(text: str) -> list[Word]:
    import rjieba  # its dictionary takes memory that English-only tenants need not spend

    return [Word(*pair) for pair in rjieba.tag(text)]


def boundaries(text: str) -> set[int]:
    return {0, *accumulate(len(word.text) for word in tagged(text))}


def in_dictionary(text: str) -> bool:
    """Whether it is one known word, rather than one that the tagger guessed."""
    import rjieba

    return len(rjieba.cut(text, False)) == 1


def _simplified(character: str) -> str:
    if character in _VARIANTS:
        return _VARIANTS[character]
    plain: str = to_simplified(character) if has_han(character) else unicodedata.normalize("NFKC", character)
    if len(plain) != 1:
        return character
    # Emoji end a clause as a comma does. Controls and lone surrogates must not reach the tagger.
    return "," if plain not in "\n\t" and unicodedata.category(plain) in ("So", "Cc", "Cs", "Cf") else plain
