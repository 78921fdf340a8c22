"""Runs the model."""

import gzip
import hashlib
import secrets
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np
from cachetools import TTLCache
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from language.reader.spans import Scores, Span, spans_of
from language.reader.tokens import Encoded, Source, encode
from language.reader.tuning import tune_process

MODEL = Path(__file__).with_name("model")
WEIGHTS = "model.bin.gz"
MOST_TOKENS = 256
"""What is past them is not read. Callers cut a message into passages that stay well under."""
_LANES = 2  # batches at once
_BATCHES_A_TURN = 4
_REMEMBERED, _REMEMBERED_SECONDS = 50_000, 3600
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

        tune_process()
        files = {name: (folder / name).read_bytes() for name in ("config.json", "vocabulary.json")}
        files["model.bin"] = gzip.decompress((folder / WEIGHTS).read_bytes())
        self._encoder = ctranslate2.Encoder(
            "reader", files=files, compute_type="int8", inter_threads=_LANES, intra_threads=1
        )
        self._lanes = ThreadPoolExecutor(_LANES, "reader")
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.enable_truncation(MOST_TOKENS)
        self._heads = load_file(folder / "heads.safetensors")
        # A live message is read twice. Spans are positions, and the keys are salted hashes, so no text is kept.
        self._recent = TTLCache[bytes, list[Span]](_REMEMBERED, _REMEMBERED_SECONDS)
        self._salt, self._lock = secrets.token_bytes(16), threading.Lock()

    def read(self, passages: Sequence[Passage]) -> list[list[Span]]:
        """The spans of each. Any thread may call this."""
        keys = [hashlib.blake2b(repr(each).encode(), digest_size=16, key=self._salt).digest() for each in passages]
        with self._lock:
            found = {key: spans for key in keys if (spans := self._recent.get(key)) is not None}
        new = {key: passage for key, passage in zip(keys, passages, strict=True) if key not in found}
        found.update(zip(new, self._read(list(new.values())), strict=True))
        with self._lock:
            self._recent.update(found)
        return [list(found[key]) for key in keys]

    def _read(self, passages: Sequence[Passage]) -> list[list[Span]]:
        encoded = [encode(self._tokenizer, *passage) for passage in passages]
        found: list[list[Span]] = [[] for _ in passages]
        batches = list(_batches(encoded))
        # A few at a time, so that another caller's one message does not wait behind all of an import.
        for at in range(0, len(batches), _BATCHES_A_TURN):
            turn = batches[at : at + _BATCHES_A_TURN]
            all_scores = self._lanes.map(self._scores, ([encoded[row] for row in batch] for batch in turn))
            for batch, batch_scores in zip(turn, all_scores, strict=True):
                for row, scores in zip(batch, batch_scores, strict=True):
                    texts: dict[Source, str] = {"message": passages[row].text, "question": passages[row].question}
                    found[row] = spans_of(scores, encoded[row].tokens, texts)
        return found

    def _scores(self, batch: Sequence[Encoded]) -> Scores:
        ids, types = [each.ids for each in batch], [each.types for each in batch]
        states = np.asarray(self._encoder.forward_batch(ids, token_type_ids=types).last_hidden_state)
        scores: Scores = states @ self._heads["weight"].T + self._heads["bias"]
        return scores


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
