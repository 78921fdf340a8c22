"""Embeds on this machine's CPU, with ONNX Runtime and 8-bit weights."""

import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from language.words import gist
from vector_svc.embedding import NO_PREFIXES, Prefixes, Role, Vectors, unit_rows
from vector_svc.embedding.conversion import converted_model

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # or its import reports to Microsoft, and keeps an id of this machine

import onnxruntime

_MOST_CHARACTERS_A_TOKEN = 16


class LocalEmbedder:
    """It reads a text's gist, which has half the tokens and is found as well."""

    # A batch is under a tenth faster, and its texts would share one rounding, so that each changed the others' vectors.
    texts_a_step = 1

    def __init__(
        self,
        model: str,
        cache_dir: Path,
        prefixes: Prefixes = NO_PREFIXES,
        *,
        hub_url: str | None = None,
        has_second_core: bool = False,
    ) -> None:
        folder, self._card = converted_model(model, cache_dir, hub_url)
        self._prefixes = Prefixes(
            prefixes.query or self._card.query_prefix, prefixes.passage or self._card.passage_prefix
        )
        self.identity = self._prefixes.before(
            f"local gist {self._card.digest} {self._card.pooling} {self._card.max_tokens}", "passage"
        )
        self._layers = _session(folder, threads=1)
        self._hurried = _session(folder, threads=2) if has_second_core else self._layers
        # Mapped, so that only the words in use take memory.
        self._words, self._scales, self._places = (
            np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r")) for name in ("words", "scales", "places")
        )
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(self._card.max_tokens)

    def encode(self, texts: Sequence[str], role: Role = "passage", hurry: bool = False) -> Vectors:
        """One unit row for each text. What is past the model's length is not read."""
        rows = [self._vector(text, role, self._hurried if hurry else self._layers) for text in texts]
        return unit_rows(np.array(rows, np.float32).reshape(len(texts), self._card.dimensions))

    def close(self) -> None:
        """It holds nothing but memory."""

    def _vector(self, text: str, role: Role, layers: onnxruntime.InferenceSession) -> Vectors:
        text = gist(text[: self._card.max_tokens * _MOST_CHARACTERS_A_TOKEN])  # the tokenizer reads all before it cuts
        text = self._prefixes.before(text, role)
        ids = self._tokenizer.encode(text.lower() if self._card.lower_case else text).ids
        tokens = self._words[ids] * self._scales[ids, None] + self._places[: len(ids)]
        states: Vectors = layers.run(None, {"tokens": tokens[None]})[0][0]
        # A sum points the same way as the mean.
        return np.asarray(states[0] if self._card.pooling == "cls" else states.sum(axis=0))


def _session(folder: Path, threads: int) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.add_session_config_entry("session.force_spinning_stop", "1")  # or a thread spins on after each call
    return onnxruntime.InferenceSession(folder / "layers.onnx", options, ["CPUExecutionProvider"])
