"""Counts tokens with no tokenizer, since the model is not known. Two texts never count for more joined than apart."""

import math
import re
from collections.abc import Callable

from language.text import HAN

_TOKENS_PER_HAN = 1.25
"""Tokenizers that were trained on little Chinese take about this; the others, under one."""
_MOST_CHARACTERS_PER_TOKEN = 4.4
_HAN = re.compile(f"[{HAN}]")
_PIECE = re.compile(rf"[A-Za-z]{{1,8}}|[0-9]{{1,3}}|[!-/:-@\[-`{{-~]{{1,2}}\n?|[^ {HAN}]")
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")  # emoji and rare characters take two or more
ELLIPSIS = "…"


def count_tokens(text: str) -> int:
    pieces: float = len(_PIECE.findall(text))
    if not text.isascii():
        pieces += _TOKENS_PER_HAN * len(_HAN.findall(text)) + len(_ASTRAL.findall(text))
    return math.ceil(max(pieces, len(text) / _MOST_CHARACTERS_PER_TOKEN))


def shorten(text: str, most_tokens: int) -> str:
    """The text, or as much of its start as fits with an ellipsis."""
    return _cut(text, most_tokens, lambda size: text[:size] + ELLIPSIS)


def truncate_middle(text: str, most_tokens: int) -> str:
    """The text, or its start and its end. What a long message asks often stands last."""
    return _cut(text, most_tokens, lambda size: f"{text[: size - size // 3]}{ELLIPSIS}{text[len(text) - size // 3 :]}")


def _cut(text: str, most_tokens: int, cut_to: Callable[[int], str]) -> str:
    longest = math.ceil(most_tokens * _MOST_CHARACTERS_PER_TOKEN)
    if len(text) <= longest and count_tokens(text) <= most_tokens:
        return text
    fits, too_long = 0, min(len(text), longest + 1)
    while too_long - fits > 1 + fits // 32:  # the last few characters are not worth counting it all again
        middle = (fits + too_long) // 2
        if count_tokens(cut_to(middle)) <= most_tokens:
            fits = middle
        else:
            too_long = middle
    return cut_to(fits) if fits else ""
