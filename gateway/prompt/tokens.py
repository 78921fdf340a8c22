"""Counts tokens with no tokenizer, since the model is not known. Two texts never count for more joined than apart."""

import math
import re

from svc_kit.language import HAN

_TOKENS_PER_HAN = 1.25
"""Tokenizers that were trained on little Chinese take about this; the others, under one."""
_MOST_CHARACTERS_PER_TOKEN = 4.4
_HAN = re.compile(f"[{HAN}]")
_PIECE = re.compile(rf"[A-Za-z]{{1,8}}|[0-9]{{1,3}}|[!-/:-@\[-`{{-~]{{1,2}}\n?|[^ {HAN}]")
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")  # emoji and rare characters take two or more
_ELLIPSIS = "…"


def count_tokens(text: str) -> int:
    pieces: float = len(_PIECE.findall(text))
    if not text.isascii():
        pieces += _TOKENS_PER_HAN * len(_HAN.findall(text)) + len(_ASTRAL.findall(text))
    return math.ceil(max(pieces, len(text) / _MOST_CHARACTERS_PER_TOKEN))


def shorten(text: str, most_tokens: int) -> str:
    """The text, or as much of its start as fits with an ellipsis."""
    if count_tokens(text) <= most_tokens:
        return text
    fits, too_long = 0, min(len(text), math.ceil(most_tokens * _MOST_CHARACTERS_PER_TOKEN) + 1)
    while too_long - fits > 1:
        middle = (fits + too_long) // 2
        if count_tokens(text[:middle] + _ELLIPSIS) <= most_tokens:
            fits = middle
        else:
            too_long = middle
    return text[:fits] + _ELLIPSIS if fits else ""
