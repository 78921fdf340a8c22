"""An inverted index that rows can join and leave.

It is made of bytearrays and dicts of strings, which the garbage collector does not walk as it does arrays and sets.
With thousands of indexes in memory, that walk would stop every search for longer than its deadline.
"""

from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from tiermem.internal.v1.vector_pb2 import Segment

_BYTES_PER_ROW = np.dtype(np.intc).itemsize
_BYTES_PER_KEY = 200
_ROOT = 4  # letters
_LARGEST_FAMILY = 200  # More terms than this with one root are codes, and not words.


class Postings:
    def __init__(self) -> None:
        self._rows: dict[str, bytearray] = {}
        self._entries = 0

    def __contains__(self, key: str) -> bool:
        return key in self._rows

    def __iter__(self) -> Iterator[str]:
        return iter(self._rows)

    def __getitem__(self, key: str) -> NDArray[np.intc]:
        """A row stands once for each time that it was added under the key."""
        return np.frombuffer(self._rows.get(key, b""), np.intc).copy()

    @property
    def nbytes(self) -> int:
        return len(self._rows) * _BYTES_PER_KEY + self._entries * _BYTES_PER_ROW

    def add(self, postings: Segment.Postings, places: NDArray[np.intp]) -> None:
        """`places` has the row that each of the segment's own has become."""
        if not postings.keys:
            return
        added = places[np.frombuffer(postings.rows, "<i4")].astype(np.intc).tobytes()
        ends = (np.frombuffer(postings.counts, "<i4").cumsum() * _BYTES_PER_ROW).tolist()
        for key, (start, end) in zip(postings.keys[:], pairwise([0, *ends]), strict=True):
            if (rows := self._rows.get(key)) is None:
                rows = self._rows[key] = bytearray()
                self._opened(key)
            rows += added[start:end]
        self._entries += len(added) // _BYTES_PER_ROW

    def prune(self, keys: Iterable[str], alive: NDArray[np.bool_]) -> None:
        """Drops the dead rows under these keys, and a key with its last row."""
        for key in set(keys):
            rows = self[key]
            kept = rows[alive[rows]]
            self._entries -= len(rows) - len(kept)
            if len(kept):
                self._rows[key] = bytearray(kept.tobytes())
            else:
                del self._rows[key]
                self._closed(key)

    def _opened(self, key: str) -> None:
        """The key has its first row."""

    def _closed(self, key: str) -> None:
        """The key has lost its last row."""


class TermPostings(Postings):
    """Also finds the words that a stemmer leaves apart: "photo" and "photography", "injured" and "injury"."""

    def __init__(self) -> None:
        super().__init__()
        self._by_root: dict[str, dict[str, None]] = {}

    @property
    def nbytes(self) -> int:
        return super().nbytes + len(self._by_root) * 2 * _BYTES_PER_KEY

    def kin_of(self, term: str) -> NDArray[np.intc]:
        """The rows of other terms that begin with this one, that it begins with, or that share five letters with it."""
        rows = bytearray()
        family = self._by_root.get(term[:_ROOT], ())
        for other in family if len(family) <= _LARGEST_FAMILY else ():
            if other != term and (other.startswith(term[: _ROOT + 1]) or term.startswith(other)):
                rows += self._rows[other]
        return np.frombuffer(rows, np.intc)

    def _opened(self, key: str) -> None:
        if len(key) >= _ROOT and key.isalpha():
            self._by_root.setdefault(key[:_ROOT], {})[key] = None

    def _closed(self, key: str) -> None:
        if family := self._by_root.get(key[:_ROOT]):
            family.pop(key, None)
            if not family:
                del self._by_root[key[:_ROOT]]
