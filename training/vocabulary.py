"""The part of the base model's 250,000 tokens that English and Chinese need, in lower case and simplified script."""

import json
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from tokenizers import Tokenizer, models, pre_tokenizers

from language.reader.tokens import plain
from language.text import has_han

_SPECIAL = 4  # <s>, <pad>, </s> and <unk> come first


def pruned(base: Path, texts: Iterable[str], english_words: Iterable[str]) -> tuple[Tokenizer, list[int]]:
    """The tokenizer, and each of its tokens' row in the base model. A rare word falls apart into shorter tokens."""
    pieces = [(piece, score) for piece, score in json.loads(base.read_bytes())["model"]["vocab"]]
    whole = _tokenizer(pieces)
    encodings = whole.encode_batch([*map(plain, texts), *english_words])
    used = Counter(number for encoding in encodings for number in encoding.ids)

    def is_kept(row: int, piece: str) -> bool:
        bare = piece.removeprefix("▁")
        is_basic = has_han(bare) or (len(bare) <= 2 and bare.isascii()) or (len(bare) == 1 and bare < "ɐ")
        return row < _SPECIAL or row in used or (is_basic and plain(bare) == bare)

    rows = [row for row, (piece, _) in enumerate(pieces) if is_kept(row, piece)]
    return _tokenizer([pieces[row] for row in rows]), rows


def _tokenizer(pieces: list[tuple[str, float]]) -> Tokenizer:
    """With no special tokens of its own, so that a user's `</s>` stays text."""
    defused = [(f"▁ {piece}", score) for piece, score in pieces[:_SPECIAL]]
    tokenizer = Tokenizer(models.Unigram([*defused, *pieces[_SPECIAL:]], unk_id=_SPECIAL - 1))
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence([pre_tokenizers.WhitespaceSplit(), pre_tokenizers.Metaspace()])
    return tokenizer
