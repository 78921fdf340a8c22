"""Turns texts into unit vectors, with a local model or an OpenAI-compatible endpoint."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]
Role = Literal["query", "passage"]


class Prefixes(NamedTuple):
    """Some models were trained with a few words before each text, which say what it is."""

    query: str = ""
    passage: str = ""

    def before(self, text: str, role: Role) -> str:
        prefix = self.query if role == "query" else self.passage
        return f"{prefix} {text}" if prefix else text


NO_PREFIXES = Prefixes()


class Embedder(Protocol):
    identity: str
    """Vectors are comparable only if their embedders have the same identity."""
    texts_a_step: int
    """As many as are cheaper together than apart."""

    def encode(self, texts: Sequence[str], role: Role = "passage", hurry: bool = False) -> Vectors:
        """One unit row for each text, in order. It blocks, and several threads may call it at once.

        In a hurry it may take a second core, which saves a third of the time and costs a third more CPU.
        """

    def close(self) -> None: ...


def unit_rows(vectors: Vectors) -> Vectors:
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))[:, None]
    return np.asarray(vectors / np.maximum(lengths, 1e-12), np.float32)


def packed(vectors: Vectors) -> bytes:
    """A byte for each number. A unit row needs no scale beside it, and comes back with a cosine over 0.9999."""
    largest = np.maximum(np.abs(vectors).max(axis=1, keepdims=True), 1e-12)
    return bytes((vectors * (127 / largest)).round().astype(np.int8).tobytes())


def unpacked(data: bytes, count: int) -> Vectors:
    return unit_rows(np.frombuffer(data, np.int8).reshape(count, -1).astype(np.float32))
