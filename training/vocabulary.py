"""The part of the base model's 250,000 tokens that English and Chinese need, in lower case and simplified script."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from tokenizers import Tokenizer, models, pre_tokenizers

from language.reader.tokens import plain
from language.text import has_han

_SPECIAL = 4  # <s>, <pad>, </s> and <unk> come first


class Piece(NamedTuple):
    text: str
    score: float
    row: int


def pruned(base: Path, texts: Iterable[str], english_words: Iterable[str]) -> tuple[Tokenizer, list[int]]:
    """The tokenizer, and each of its tokens' row in the base model. A rare word falls apart into shorter tokens."""
    pieces = _folded(json.loads(base.read_bytes())["model"]["vocab"])
    encodings = _tokenizer(pieces).encode_batch([*map(plain, texts), *english_words])
    used = {number for encoding in encodings for number in encoding.ids}

    def is_basic(bare: str) -> bool:
        return has_han(bare) or (len(bare) <= 2 and bare.isascii()) or (len(bare) == 1 and bare < "ɐ")

    kept = [
        piece
        for number, piece in enumerate(pieces)
        if number < _SPECIAL or number in used or is_basic(piece.text.removeprefix("▁"))
    ]
    return _tokenizer(kept), [piece.row for piece in kept]


def _folded(vocabulary: Iterable[tuple[str, float]]) -> list[Piece]:
    """Each under its plain spelling, with the row of its commonest one: the base knows "Lisbon", and not "lisbon"."""
    best: dict[str, Piece] = {}
    for row, (text, score) in enumerate(vocabulary):
        if (key := plain(text)) not in best or best[key].score < score:
            best[key] = Piece(key, score, row)
    return list(best.values())


def _tokenizer(pieces: list[Piece]) -> Tokenizer:
    """With no special tokens of its own, so that a user's `</s>` stays text."""
    defused = [("▁ " * (number < _SPECIAL) + text, score) for number, (text, score, _) in enumerate(pieces)]
    tokenizer = Tokenizer(models.Unigram(defused, unk_id=_SPECIAL - 1))
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence([pre_tokenizers.WhitespaceSplit(), pre_tokenizers.Metaspace()])
    return tokenizer
