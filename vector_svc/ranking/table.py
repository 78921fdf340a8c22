"""One user's memories as columns, a row for each passage, kept up to date segment by segment."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tiermem.internal.v1.vector_pb2 import Segment
from tiermem.v1.memory_pb2 import Hit
from vector_svc.embedding import unpacked
from vector_svc.ranking.postings import Postings, TermPostings
from vector_svc.ranking.segments import COLUMNS, ROW

Floats = NDArray[np.float32]
Mask = NDArray[np.bool_]
Indices = NDArray[np.intp]

_BYTES_PER_ROW = 500  # in Python's own dicts, on the high side


class Table:
    """The rows of an item that is gone are wiped and used again, so nothing of it stays.

    It holds dicts of strings, bytes and tuples, and no lists or messages, for the garbage collector to pass over.
    """

    def __init__(self) -> None:
        kinds = {name: ROW[name] for name in COLUMNS} | dict.fromkeys(("alive", "embedded"), np.dtype(np.bool_))
        self.columns: dict[str, NDArray[Any]] = {name: np.zeros(0, kind) for name, kind in kinds.items()}
        self.vectors: Floats = np.zeros((0, 0), np.float32)
        self.texts: dict[int, str] = {}
        self.terms: dict[int, str] = {}
        """Each row's, in order and with spaces between."""
        self.by_term = TermPostings()
        self.by_label = Postings()
        self.by_name = Postings()
        """By each word of the speaker's name."""
        self.by_tie = Postings()
        """By the label of "name", a name and its identity, and a relationship by "relation", its type, from and to."""
        self.unembedded: dict[int, int] = {}
        """How many vectors each item lacks."""
        self.size = 0
        """No row from here on has ever been used."""
        self._rows: dict[int, tuple[int, ...]] = {}
        self._entries: dict[int, bytes] = {}
        self._free: list[int] = []
        self._text_bytes = 0

    def __len__(self) -> int:
        return len(self._entries)

    def __getitem__(self, column: str) -> NDArray[Any]:
        return self.columns[column][: self.size]

    @property
    def nbytes(self) -> int:
        postings = self.by_term.nbytes + self.by_label.nbytes + self.by_name.nbytes + self.by_tie.nbytes
        arrays = sum(column.nbytes for column in (self.vectors, *self.columns.values()))
        return self._text_bytes + len(self.texts) * _BYTES_PER_ROW + postings + arrays

    def labelled(self, *labels: str) -> Mask:
        """The rows that have any of these labels."""
        mask = np.zeros(self.size, np.bool_)
        for label in labels:
            mask[self.by_label[label]] = True
        return mask

    def hit(self, row: int) -> Hit:
        hit = Segment.Entry.FromString(self._entries[int(self.columns["key"][row])]).hit
        hit.text = self.texts[row]
        return hit

    def apply(self, segments: Sequence[Segment]) -> None:
        self._make_room(self.size - len(self._free) + sum(len(segment.texts) for segment in segments))
        for segment in segments:
            records = np.frombuffer(segment.rows, ROW)
            keys = records["key"][records["part"] == 0].tolist()
            changed = [key for key in keys if key in self._rows]
            # An item's text never changes, so its vectors outlive a change.
            kept = {key: self.vectors[self._rows_with_vectors(key)] for key in changed if key not in self.unembedded}
            self._remove([*changed, *(key for key in segment.gone if key in self._rows)])
            self._add(segment, records, keys)
            self.set_vectors(kept)

    def set_vectors(self, vectors: Mapping[int, NDArray[Any]]) -> None:
        for key, matrix in vectors.items():
            if key not in self._rows:
                continue
            shape = (len(self._rows_with_vectors(key)), self.vectors.shape[1] or matrix.shape[-1])
            if matrix.shape != shape:
                raise ValueError(f"Item {key} needs vectors of shape {shape}, not {matrix.shape}.")
            self._embed(list(self._rows[key]), matrix)
            self.unembedded.pop(key, None)

    def _rows_with_vectors(self, key: int) -> list[int]:
        rows = self._rows[key]
        return list(rows[:1] if self.columns["long_reply"][rows[0]] else rows)

    def _embed(self, rows: list[int] | Indices, vectors: Floats) -> None:
        if not self.vectors.shape[1]:
            self.vectors = np.zeros((len(self.vectors), vectors.shape[1]), np.float32)
        self.vectors[rows] = vectors
        self.columns["embedded"][rows] = True

    def _remove(self, keys: list[int]) -> None:
        rows = [row for key in keys for row in self._rows.pop(key)]
        if not rows:
            return
        for key in keys:
            self.unembedded.pop(key, None)
        for column in (self.vectors, *self.columns.values()):
            column[rows] = 0
        packed = [self._entries.pop(key) for key in keys]
        texts, terms = [self.texts.pop(row) for row in rows], [self.terms.pop(row) for row in rows]
        self._text_bytes -= _sizes(packed, texts, terms)
        entries, alive = [Segment.Entry.FromString(each) for each in packed], self.columns["alive"]
        self.by_term.prune((term for each in terms for term in each.split()), alive)
        self.by_label.prune((label for entry in entries for label in entry.labels), alive)
        self.by_name.prune((name for entry in entries for name in entry.names), alive)
        self.by_tie.prune((tie for entry in entries for tie in entry.ties), alive)
        self._free += rows

    def _add(self, segment: Segment, records: NDArray[Any], keys: list[int]) -> None:
        rows = self._take_rows(len(records))
        at = np.array(rows, np.intp)
        for name in COLUMNS:
            self.columns[name][at] = records[name]
        self.columns["alive"][at] = True
        starts = np.flatnonzero(records["part"] == 0).tolist()
        self._rows.update(zip(keys, (rows[a:b] for a, b in pairwise([*starts, len(rows)])), strict=True))
        packed, texts, terms = segment.entries[:], segment.texts[:], segment.terms[:]
        self._entries.update(zip(keys, packed, strict=True))
        self.texts.update(zip(rows, texts, strict=True))
        self.terms.update(zip(rows, terms, strict=True))
        self._text_bytes += _sizes(packed, texts, terms)
        for name in ("by_term", "by_label", "by_name", "by_tie"):
            getattr(self, name).add(getattr(segment, name), at)
        if segment.vectors:
            which = np.cumsum(~records["long_reply"] | (records["part"] == 0)) - 1
            self._embed(at, unpacked(segment.vectors, int(which[-1]) + 1)[which])
        else:
            self.unembedded.update((key, len(self._rows_with_vectors(key))) for key in keys)

    def _take_rows(self, count: int) -> tuple[int, ...]:
        used = [self._free.pop() for _ in range(min(count, len(self._free)))]
        first, self.size = self.size, self.size + count - len(used)
        return (*used, *range(first, self.size))

    def _make_room(self, rows: int) -> None:
        if rows > len(self.vectors):
            capacity = rows + rows // 4 + 8
            self.vectors = _grown(self.vectors, capacity)
            self.columns = {name: _grown(column, capacity) for name, column in self.columns.items()}


def _sizes(*groups: Iterable[str | bytes]) -> int:
    return sum(sum(map(sys.getsizeof, group)) for group in groups)


def _grown(column: NDArray[Any], capacity: int) -> NDArray[Any]:
    grown = np.zeros((capacity, *column.shape[1:]), column.dtype)
    grown[: len(column)] = column
    return grown
