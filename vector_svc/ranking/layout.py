"""The rows that a request may see, laid out so that the turns of a conversation stand side by side."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tiermem.v1.memory_pb2 import ROLE_ASSISTANT
from vector_svc.ranking.table import Floats, Indices, Mask, Table

_TIE_BREAK = 0.01
_NOWHERE = np.zeros(0, np.intp)


class Layout:
    """Its arrays are by *place*: the position in `rows`. A *run* is a stretch of places that are read together.

    A session in which two or more speak is one run. Elsewhere neighbours are just notes that arrived in a row, so each
    is a run of its own, unless it points back to the one before ("It took nine days").
    """

    def __init__(self, table: Table, mask: Mask) -> None:
        self.table = table
        self.mask = mask
        rows = np.flatnonzero(mask)
        self.rows: Indices = rows[np.lexsort([table[name][rows] for name in ("part", "seq", "thread")])]
        self.size = len(rows)
        self._columns: dict[str, NDArray[Any]] = {}
        self._place = np.full(table.size, self.size)
        self._place[self.rows] = np.arange(self.size)

        new_thread = _changes(self["thread"])
        self.new_speaker: Mask = _changes(self["speaker"]) & ~new_thread
        dialogues = np.logical_or.reduceat(self.new_speaker, np.flatnonzero(new_thread))
        self.in_dialogue: Mask = dialogues[np.cumsum(new_thread) - 1]
        self.continues: Mask = ~new_thread & (self.in_dialogue | self["points_back"])
        self.run_starts: Indices = np.flatnonzero(~self.continues)
        self.run: Indices = np.cumsum(~self.continues) - 1
        self.run_sizes: Indices = np.diff(self.run_starts, append=self.size)
        self.item_starts: Indices = np.flatnonzero(self["part"] == 0)
        self.item: Indices = np.cumsum(self["part"] == 0) - 1
        self.relative_length: Floats = (self["length"] + 1) / (self["length"].mean() + 1)
        self.recency: NDArray[np.float64] = self["seq"] * (_TIE_BREAK / max(1, self["seq"].max()))
        """Added to a score, it puts the later of two equals first."""

    def __getitem__(self, column: str) -> NDArray[Any]:
        if column not in self._columns:
            self._columns[column] = self.table[column][self.rows]
        return self._columns[column]

    @cached_property
    def usual(self) -> Floats:
        """The mean vector of all but the assistant's replies."""
        counted = (self.mask & self.table["embedded"] & (self.table["role"] != ROLE_ASSISTANT)).astype(np.float32)
        return np.asarray(counted @ self.table.vectors[: self.table.size] / max(float(counted.sum()), 1))

    def seen(self, rows: NDArray[Any]) -> Indices:
        """The places of those of these rows that may be seen."""
        if not len(rows):
            return _NOWHERE
        places: Indices = self._place.take(rows)
        return places[places < self.size]

    def around(self, places: Indices, offsets: Indices) -> tuple[Indices, Mask]:
        """For each offset and place, the place so far from it, and whether that is in the same run."""
        wanted = places + offsets[:, None]
        near = wanted.clip(0, self.size - 1)
        return near, (near == wanted) & (self.run[near] == self.run[places])

    def spread(self, values: Floats) -> Floats:
        """For each place, the greater value of its two neighbours in the run, or 0."""
        linked = self.continues[1:]
        spread = np.zeros_like(values)
        spread[1:] = values[:-1] * linked
        np.maximum(spread[:-1], values[1:] * linked, out=spread[:-1])
        return spread


def _changes(values: NDArray[Any]) -> Mask:
    changes = np.ones(len(values), np.bool_)
    changes[1:] = values[1:] != values[:-1]
    return changes
