"""Turns texts into unit vectors, with a local model or an OpenAI-compatible endpoint."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]


class Embedder(Protocol):
    identity: str
    """Vectors are comparable only if their embedders have the same identity."""

    def encode(self, texts: Sequence[str]) -> Vectors:
        """One unit row for each text, in order. It blocks, and several threads may call it at once."""

    def close(self) -> None: ...


def unit_rows(vectors: Vectors) -> Vectors:
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, 1e-12), np.float32)
