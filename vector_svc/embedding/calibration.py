"""Puts any model's cosines on one scale: that of the default model, on which the ranker's weights and bars were set.

Unrelated texts have a cosine near 0.05 with the default model, and over 0.7 with the e5 family. So each model is
measured on a few built-in pairs, and its cosines are shifted and stretched until the unrelated ones lie as the default
model's do. A bar then lets through as few unrelated texts with any model.
"""

import tomllib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from language.text import Language, language_of
from vector_svc.embedding import Embedder, Role, Vectors

_SEPARATION = 1.0  # in deviations. Models that read a language have 2 to 3, and those that don't have about 0
_LEAST_DEVIATION = 0.005  # under this, stretching would only enlarge the rounding of stored vectors
_SIDES: tuple[Role, Role] = ("query", "passage")


class Measures(NamedTuple):
    """Of one model's cosines in one language."""

    unrelated: float
    deviation: float
    """These two are the mean and the standard deviation, for a question and a message with nothing in common."""
    related: float
    between_messages: float
    """Where queries have a prefix of their own, two unrelated messages are nearer than a question is to either."""


REFERENCE: Mapping[Language, Measures] = {
    "en": Measures(0.047, 0.097, 0.333, 0.071),
    "zh": Measures(0.133, 0.108, 0.450, 0.173),
}


@dataclass(frozen=True)
class Scale:
    gain: float = 1.0
    query_shift: float = 0.0
    message_shift: float = 0.0

    def of_query(self, cosines: Vectors) -> Vectors:
        return self._moved(cosines, self.query_shift)

    def of_messages(self, cosines: Vectors) -> Vectors:
        return self._moved(cosines, self.message_shift)

    def _moved(self, cosines: Vectors, shift: float) -> Vectors:
        return cosines if self.gain == 1 and not shift else np.clip(cosines * self.gain + shift, -1, 1)


class Embedded(NamedTuple):
    """A query's vector, and how to read its cosines."""

    vector: Vectors
    scale: Scale

    def cosines(self, rows: Vectors) -> Vectors:
        return self.scale.of_query(rows @ self.vector)


@dataclass(frozen=True)
class Calibration:
    scales: Mapping[Language, Scale]
    unread: Sequence[Language] = ()
    """The languages in which the model can't tell related texts from others, unless they share words."""

    def embedded(self, queries: Sequence[str], vectors: Vectors) -> list[Embedded | None]:
        """None for one that the embedder refused."""
        return [
            Embedded(vector, self.scales[language_of(query)]) if vector.any() else None
            for query, vector in zip(queries, vectors, strict=True)
        ]


AS_THEY_ARE = Calibration(dict.fromkeys(REFERENCE, Scale()))


def measure(questions: Vectors, messages: Vectors) -> Measures:
    """Each question bears on the message in the same place, and on no other."""
    cosines, apart = questions @ messages.T, ~np.eye(len(questions), dtype=np.bool_)
    between = (messages @ messages.T)[apart].mean()
    return Measures(*map(float, (cosines[apart].mean(), cosines[apart].std(), cosines.diagonal().mean(), between)))


def calibration_of(measured: Mapping[Language, Measures]) -> Calibration:
    scales = {}
    for language, own in measured.items():
        wanted = REFERENCE[language]
        gain = wanted.deviation / max(own.deviation, _LEAST_DEVIATION)
        shifts = wanted.unrelated - gain * own.unrelated, wanted.between_messages - gain * own.between_messages
        scales[language] = Scale(gain, *shifts)
    unread = [name for name, own in measured.items() if own.related - own.unrelated <= _SEPARATION * own.deviation]
    return Calibration(scales, unread)


class Calibrator:
    """It keeps what it has embedded, so that it gets there in the end under a provider's lowest rate limit."""

    def __init__(self, embedder: Embedder) -> None:
        self._embedder = embedder
        self._rows: dict[tuple[Language, Role], list[Vectors]] = defaultdict(list)

    def measures(self) -> dict[Language, Measures]:
        """It blocks, and raises what the embedder does."""
        pairs = tomllib.loads(Path(__file__).with_name("pairs.toml").read_text(encoding="utf-8"))
        with ThreadPoolExecutor(2 * len(REFERENCE), "calibrate") as threads:
            work = {
                name: [threads.submit(self._side, pairs[name], name, role) for role in _SIDES] for name in REFERENCE
            }
        return {name: measure(questions.result(), messages.result()) for name, (questions, messages) in work.items()}

    def _side(self, pairs: Sequence[Sequence[str]], language: Language, role: Role) -> Vectors:
        texts, rows = [pair[_SIDES.index(role)] for pair in pairs], self._rows[language, role]
        while left := texts[len(rows) :][: self._embedder.texts_a_step]:
            rows += list(self._embedder.encode(left, role))
        return np.array(rows)
