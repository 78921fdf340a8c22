"""Embeds on this machine's CPU, with CTranslate2 and 8-bit weights."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import ctranslate2
import numpy as np
from tokenizers import Tokenizer

from vector_svc.embedding import Vectors, unit_rows
from vector_svc.embedding.conversion import converted_model
from vector_svc.embedding.tuning import tune_process

_BATCH_TOKENS = 320  # larger batches fall out of the CPU's cache, and are no faster
_MOST_CHARACTERS_A_TOKEN = 16


class LocalEmbedder:
    def __init__(self, model: str, cache_dir: Path, *, threads: int = 1) -> None:
        """`threads` calls of `encode` can run at once, each on one core. They share the weights."""
        folder, self._card = converted_model(model, cache_dir)
        self.identity = f"local {self._card.digest} {self._card.pooling} {self._card.max_tokens}"
        tune_process()
        self._encoder = ctranslate2.Encoder(str(folder), compute_type="int8", inter_threads=threads, intra_threads=1)
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(self._card.max_tokens)

    def encode(self, texts: Sequence[str]) -> Vectors:
        """One unit row for each text. What is past the model's length is not read."""
        tokens = [self._tokenize(text) for text in texts]
        vectors = np.empty((len(texts), self._card.dimensions), np.float32)
        for batch in _batches([len(ids) for ids in tokens]):
            states = np.asarray(self._encoder.forward_batch([tokens[row] for row in batch]).last_hidden_state)
            for row, state in zip(batch, states, strict=True):
                # A sum points the same way as the mean.
                vectors[row] = state[0] if self._card.pooling == "cls" else state[: len(tokens[row])].sum(axis=0)
        return unit_rows(vectors)

    def close(self) -> None:
        self._encoder.unload_model()

    def _tokenize(self, text: str) -> list[int]:
        text = text[: self._card.max_tokens * _MOST_CHARACTERS_A_TOKEN]  # the tokenizer reads all before it cuts
        ids: list[int] = self._tokenizer.encode(text.lower() if self._card.lower_case else text).ids
        return ids


def _batches(lengths: Sequence[int]) -> Iterator[list[int]]:
    """Row numbers, in groups of like length so that little is spent on padding."""
    batch: list[int] = []
    for row in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and (len(batch) + 1) * lengths[row] > _BATCH_TOKENS:
            yield batch
            batch = []
        batch.append(row)
    if batch:
        yield batch
