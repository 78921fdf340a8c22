"""Runs the model."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from language.reader.spans import Span, spans_of
from language.reader.tokens import Encoded, encode

MODEL = Path(__file__).with_name("model")
MOST_TOKENS = 256
"""What is past them is not read. Callers cut a message into passages that stay well under."""
_BATCH_TOKENS = 320  # larger batches fall out of the CPU's cache, and are no faster


class Passage(NamedTuple):
    text: str
    question: str = ""
    """What the assistant has just asked."""
    earlier: str = ""
    """What the user said before."""


class Reader:
    def __init__(self, folder: Path = MODEL) -> None:
        import ctranslate2  # it takes a while, and only the extractor needs it

        self._encoder = ctranslate2.Encoder(str(folder), compute_type="int8", intra_threads=1)
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.enable_truncation(MOST_TOKENS)
        self._heads = load_file(folder / "heads.safetensors")

    def read(self, passages: Sequence[Passage]) -> list[list[Span]]:
        """The spans of each. Any thread may call this."""
        encoded = [encode(self._tokenizer, *passage) for passage in passages]
        found: list[list[Span]] = [[] for _ in passages]
        for batch in _batches(encoded):
            ids, types = [encoded[row].ids for row in batch], [encoded[row].types for row in batch]
            states = np.asarray(self._encoder.forward_batch(ids, token_type_ids=types).last_hidden_state)
            for row, scores in zip(batch, states @ self._heads["weight"].T + self._heads["bias"], strict=True):
                passage = passages[row]
                found[row] = spans_of(
                    scores, encoded[row].tokens, {"message": passage.text, "question": passage.question}
                )
        return found


def _batches(encoded: Sequence[Encoded]) -> Iterator[list[int]]:
    """Row numbers, in groups of like length so that little is spent on padding."""
    batch: list[int] = []
    for row in sorted(range(len(encoded)), key=lambda row: len(encoded[row].ids)):
        if batch and (len(batch) + 1) * len(encoded[row].ids) > _BATCH_TOKENS:
            yield batch
            batch = []
        batch.append(row)
    if batch:
        yield batch
