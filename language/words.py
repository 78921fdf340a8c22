"""Cuts text into words, and into the terms that keyword search matches."""

import re
from collections import Counter
from functools import lru_cache

from language.en import words as en
from language.stems import root, search_form
from language.text import HAN
from language.zh import words as zh

_TOKEN = re.compile(rf"[{HAN}]+|[^\W_{HAN}]+(?:'[a-z]+)?")
_UNIT = re.compile(rf"[{HAN}]|[^\W_{HAN}]+(?:'[a-z]+)?")
_SHORT_FORM = re.compile(r"'(?:s|m|re|ve|ll|d)$")
_HAN = re.compile(f"[{HAN}]")
_LONGEST_WORD = 40
_STOP_WORDS = frozenset([*en.STOP_WORDS.split(), *zh.STOP_WORDS.split()])
_EMPTY = frozenset(["", *en.STOP_WORDS.split()]) - {"no", "nor", "not"}
_PUNCTUATION = "!\"'()*,-.:;?[]_`{}“”‘–—…。！？"
_BASE_FORM = {
    form: entry.split()[0]
    for language in (en, zh)
    for entry in language.IRREGULAR_FORMS.split("|")
    for form in entry.split()[1:]
}


def tokens(normalised: str) -> list[str]:
    """Words and runs of Han characters, in order."""
    return _TOKEN.findall(normalised)


def segment(run: str, *, guess: bool = True) -> list[str]:
    """The words in a run of Han characters. It may `guess` at words that its dictionary lacks."""
    import rjieba  # its dictionary is large, and not every service needs it

    return list(rjieba.cut(run, guess))


def units(text: str) -> list[str]:
    """Words and single Han characters, folded."""
    return _UNIT.findall(search_form(text))


def roots(text: str) -> frozenset[str]:
    """English stems and Han characters, small words too. They tell whether one short text holds another."""
    return frozenset(
        _root(word) if word.isascii() and len(word) <= _LONGEST_WORD else word for word in set(units(text))
    )


@lru_cache(maxsize=50_000)
def _root(word: str) -> str:
    return root(_SHORT_FORM.sub("", word))


def gist(text: str) -> str:
    """The text without English stop words or the punctuation around words. It keeps denials, and "US" and "IT".

    Chinese stays whole, since it is found less well without its small words.
    """
    bare = (word.strip(_PUNCTUATION) for word in text.replace("’", "'").split())
    kept = (
        word for word in bare if (len(word) > 1 and word.isupper()) or _SHORT_FORM.sub("", word.lower()) not in _EMPTY
    )
    return " ".join(kept) or text


def commonest(text: str, most: int) -> list[str]:
    """The words that a text uses most, in the order of their first use, and without the stop words."""
    counts = Counter[str]()
    for token in tokens(search_form(text)):
        words = segment(token) if _HAN.match(token) else [token]
        counts.update(word for word in words if len(word) > 1 and not word.isdigit() and _stem(word[:_LONGEST_WORD]))
    chosen = dict(counts.most_common(most))
    return [word[:_LONGEST_WORD] for word in counts if word in chosen]


def terms_of(text: str) -> list[str]:
    """English stems, and Chinese words and character pairs, without the stop words."""
    return terms(tokens(search_form(text)))


def terms(words: list[str]) -> list[str]:
    """What these tokens are matched by, with repeats."""
    found: list[str] = []
    for word in words:
        if not word.isascii() and _HAN.match(word):
            found += _chinese_terms(word)
        elif term := _stem(word[:_LONGEST_WORD]):
            found.append(term)
    return found


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    """Empty for a word that says nothing of the subject."""
    if word.endswith("n't"):
        return ""
    word = _SHORT_FORM.sub("", word)
    if word in _STOP_WORDS:
        return ""
    return root(_BASE_FORM.get(word, word))


def _chinese_terms(run: str) -> list[str]:
    """Words, and pairs of characters too, since a name is cut differently in different sentences."""
    words = [" " if word in _STOP_WORDS else word for word in segment(run)]
    pairs = [part[i : i + 2] for part in "".join(words).split() for i in range(len(part) - 1)]
    return pairs + [word for word in words if len(word) != 2 and word != " "]
