"""Cuts the words of products and requests alike: English into stems, and Chinese into words and character pairs."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from language.stems import search_form, stem
from language.text import HAN, has_han
from language.words import segment

_TOKEN = re.compile(rf"[{HAN}]+|\d+|[^\W\d_{HAN}]+")
_APOSTROPHE = re.compile(r"(?<=\w)'(?=\w)")
_LEVELS = re.compile(r"[/>›»|]")
_PARTS = re.compile(r"[、,;&]| and |与")
_LONGEST_WORD = 40
_JOINERS = frozenset(["the", "of", "and", "or", "with", "for", "in", "to", "by", "n"])
# They say how a shelf is kept, and not what is on it.
_SHELF_WORDS = re.compile(
    r"\b(?:packaged|frozen|canned|jarred|fresh|dried|dry|bulk|refrigerated|prepared|other|more|specialty|counter"
    r"|products?|goods|supplies)\b|类$|制品$|^(?:冷冻|冷藏|新鲜|其他)"
)


def tokens(text: str) -> list[str]:
    """Words, numbers and runs of Han characters, without the little words that join them."""
    return [token for token in _TOKEN.findall(_APOSTROPHE.sub("", search_form(text))) if token not in _JOINERS]


@lru_cache(maxsize=50_000)
def stem_of(word: str) -> str:
    return word if has_han(word) else stem(word[:_LONGEST_WORD])


def spelled(text: str) -> str:
    """One spelling for comparing phrases, with a space between tokens."""
    return " ".join(map(stem_of, tokens(text)))


def words_of(text: str) -> tuple[str, ...]:
    """As a request's words. Single characters side by side are taken for a name that the segmenter does not know."""
    words: list[str] = []
    for token in tokens(text):
        after_single = False
        for word in segment(token) if has_han(token) else [token]:
            if after_single and len(word) == 1:
                words[-1] += word
            else:
                words.append(word)
            after_single = len(word) == 1
    return tuple(words)


def respelled(text: str, typos: Mapping[str, str]) -> str:
    for typed, meant in typos.items():
        text = text.replace(typed, meant) if has_han(typed) else re.sub(f"(?<![a-z]){typed}(?![a-z])", meant, text)
    return text


def written(words: tuple[str, ...]) -> str:
    return re.sub(f"(?<=[{HAN}]) (?=[{HAN}])", "", " ".join(words))


def pairs(run: str) -> list[str]:
    return [run[at : at + 2] for at in range(len(run) - 1)]


def terms_of(text: str) -> frozenset[str]:
    """For telling how alike two texts are."""
    return frozenset(
        term for token in tokens(text) for term in ((pairs(token) or [token]) if has_han(token) else [stem_of(token)])
    )


def levels_of(category: str) -> list[str]:
    return [level.strip() for level in _LEVELS.split(search_form(category)) if level.strip()]


def shelf_names(level: str) -> Iterator[str]:
    """What a level of a category holds, spelled: "Frozen Fish & Seafood" holds "fish" and "seafood"."""
    for part in _PARTS.split(level):
        if name := spelled(_SHELF_WORDS.sub(" ", part.strip())):
            yield name
