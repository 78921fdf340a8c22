"""Text as the model takes it. Training and reading both come through here."""

import unicodedata
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, NamedTuple

from tokenizers import Tokenizer

from language.text import has_han, to_simplified

START, END = 0, 2
"""The ids of `<s>` and `</s>`."""
LOWER, CAPITAL, CONTEXT = range(3)
"""A token's type. The text is folded to lower case, so that one word table serves however people type."""
SHORT_TOKENS = 20
"""Only a message this short is read with what came before it. A longer one stands on its own, at half the cost."""
_CONTEXT_TOKENS = 24
_CONTEXT_CHARACTERS = 200
_SAME = {"’": "'", "‘": "'", "“": '"', "”": '"', "\n": "¶", "\r": " "}

Source = Literal["question", "message"]


class Token(NamedTuple):
    source: Source | None
    """None for a token that is never part of a value."""
    start: int
    end: int


@dataclass
class Encoded:
    ids: list[int] = field(default_factory=lambda: [START])
    types: list[int] = field(default_factory=lambda: [CONTEXT])
    tokens: list[Token] = field(default_factory=lambda: [Token(None, 0, 0)])


def plain(text: str) -> str:
    """In lower case, one width and one Chinese script, character for character. A change here needs a new model."""
    return "".join(map(_plain_character, text))


@lru_cache(maxsize=20_000)
def _plain_character(character: str) -> str:
    if character in _SAME:
        return _SAME[character]
    if unicodedata.category(character)[0] in "CZ":
        return " "
    folded = to_simplified(character) if has_han(character) else unicodedata.normalize("NFKC", character).lower()
    return folded if len(folded) == 1 else character


def encode(tokenizer: Tokenizer, message: str, question: str = "", earlier: str = "") -> Encoded:
    """`question` is the assistant's, and `earlier` the user's previous message."""
    encoded, pieces = Encoded(), _pieces(tokenizer, message)
    if len(pieces) <= SHORT_TOKENS and (question or earlier):
        _append(encoded, _pieces(tokenizer, earlier[-_CONTEXT_CHARACTERS:])[-_CONTEXT_TOKENS:], None)
        _append(encoded, _pieces(tokenizer, question)[-_CONTEXT_TOKENS:], "question")
    _append(encoded, pieces, "message", message)
    return encoded


def _pieces(tokenizer: Tokenizer, text: str) -> list[tuple[int, int, int]]:
    """Each token's id, start and end. The space before a word is no part of it."""
    folded = plain(text)
    encoding = tokenizer.encode(folded, add_special_tokens=False)
    return [
        (number, start + (folded[start:end][:1] == " "), end)
        for number, (start, end) in zip(encoding.ids, encoding.offsets, strict=True)
    ]


def _append(encoded: Encoded, pieces: list[tuple[int, int, int]], source: Source | None, message: str = "") -> None:
    for number, start, end in pieces:
        encoded.ids.append(number)
        encoded.types.append(CONTEXT if not message else CAPITAL if message[start : start + 1].isupper() else LOWER)
        encoded.tokens.append(Token(source, start, end))
    encoded.ids.append(END)
    encoded.types.append(CONTEXT)
    encoded.tokens.append(Token(None, 0, 0))
