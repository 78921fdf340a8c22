"""What a mistyped word may have been. A real word is never taken for a typo: no one who asks for beer wants beef."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache
from importlib import resources
from string import ascii_lowercase

from language.text import has_han
from language.words import segment
from shop_svc.attributes import is_attribute
from shop_svc.terms import spelled, tokens
from tiermem.v1.shop_service_pb2 import Product

_SHORTEST, _SHORT, _LONGEST = 3, 4, 20  # letters
_LONGEST_CHINESE = 4
_KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_KEYS = {key: (row, column) for row, keys in enumerate(_KEY_ROWS) for column, key in enumerate(keys)}
_SOUND_ALIKE = ({"c", "k"}, {"c", "s"}, {"s", "z"}, {"i", "y"})
_FOR_A_TITLE = 3
_BLURRED = re.compile("(?<=[zcs])h|(?<=n)g$")  # as many speakers don't tell zh from z, or ing from in


@cache
def english_words() -> frozenset[str]:
    from spellchecker import SpellChecker

    lines = (resources.files(__package__) / "shop_words.txt").read_text(encoding="utf-8").splitlines()
    more = (word for line in lines if not line.startswith("#") for word in line.split())
    return frozenset([*SpellChecker().word_frequency.dictionary, *(word + end for word in more for end in ("", "s"))])


def may_be_mistyped(word: str) -> bool:
    return _SHORTEST <= len(word) <= _LONGEST and word.isascii() and word.isalpha() and word not in english_words()


def swaps_of(word: str) -> set[str]:
    """With two letters the other way round."""
    return {word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(len(word) - 1)} - {word}


def one_slip_from(word: str) -> set[str]:
    """A short word is one letter from many, so only the likelier slips count for it."""
    found, is_long = swaps_of(word), len(word) > _SHORT
    for at in range(len(word) + 1):
        before, after = word[:at], word[at:]
        found.update(before + letter + after for letter in ascii_lowercase if at or len(word) > _SHORTEST)
        if after:
            found.update(before + new + after[1:] for new in ascii_lowercase if is_long or _is_near(after[0], new))
            if is_long or any(_is_near(after[0], beside) for beside in before[-1:] + after[1:2]):
                found.add(before + after[1:])
        if min(len(before), len(after)) >= _SHORTEST and {before, after} <= english_words():
            found.add(f"{before} {after}")
    return {each for each in found if len(each) >= _SHORTEST} - {word}


def _is_near(one: str, other: str) -> bool:
    (row, column), (other_row, other_column) = _KEYS[one], _KEYS[other]
    across = abs(column - other_column + (row - other_row) / 2)  # each row of keys starts further right
    return (abs(row - other_row) <= 1 and across <= 1) or {one, other} in _SOUND_ALIKE


def broken_words(text: str) -> Iterator[str]:
    """Stretches of Chinese that may be one word with a wrong character, which leaves a character standing alone."""
    for run in filter(has_han, tokens(text)):
        words = segment(run, guess=False)
        for count in range(_LONGEST_CHINESE, 1, -1):
            for start in range(len(words) - count + 1):
                parts = words[start : start + count]
                is_broken = any(len(part) == 1 for part in parts) and not any(map(is_attribute, parts))
                if is_broken and len(stretch := "".join(parts)) <= _LONGEST_CHINESE:
                    yield stretch


def sounding_like(stretch: str) -> set[str]:
    """The words that differ by one character of the same sound, which is the slip that typing pinyin makes."""
    sounds, characters = _sounds()
    changed = {
        stretch[:at] + other + stretch[at + 1 :]
        for at, character in enumerate(stretch)
        for other in characters.get(sounds.get(character, ""), ())
    }
    # Any two characters stand side by side in some title. Three seldom do by chance, and may be a newer word.
    return {word for word in changed - {stretch} if len(word) > 2 or len(segment(word, guess=False)) == 1}


@cache
def _sounds() -> tuple[Mapping[str, str], Mapping[str, list[str]]]:
    """Of the characters in everyday use, which are those of GB 2312, and the other way round."""
    from pypinyin import lazy_pinyin

    common = [each for each in map(chr, range(0x4E00, 0xA000)) if each.encode("gb2312", errors="ignore")]
    sounds = {each: _BLURRED.sub("", lazy_pinyin(each)[0]) for each in common}
    characters = defaultdict(list)
    for character, sound in sounds.items():
        characters[sound].append(character)
    return sounds, dict(characters)


def likeliest(candidates: Collection[str], products: Iterable[Product]) -> str:
    """The one that these products use most, if any."""
    texts = [
        (f" {spelled(text)} ", set(tokens(text)), weight)
        for each in products
        for text, weight in ((f"{each.title} {each.category}", _FOR_A_TITLE), (each.description, 1))
    ]
    everything, uses = "".join(text for text, _, _ in texts), Counter[str]()
    for candidate in sorted(candidates):
        sought = candidate if has_han(candidate) else f" {spelled(candidate)} "
        if sought.strip() and sought in everything:
            for text, words, weight in texts:
                # Many strings have the stem of a word without being one.
                if sought in text and (candidate in words or not may_be_mistyped(candidate)):
                    uses[candidate] += 2 * weight + (candidate in words)
    return uses.most_common(1)[0][0] if uses else ""
