"""An inverted index that rows can join and leave."""

from array import array
from collections.abc import Hashable, Iterable, Iterator
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

Key = TypeVar("Key", bound=Hashable)

_BYTES_PER_KEY = 200
_ROOT = 4  # letters
_LARGEST_FAMILY = 200  # More terms than this with one root are codes, and not words.


class Postings(Generic[Key]):
    def __init__(self) -> None:
        self._rows: dict[Key, array[int]] = {}
        self._entries = 0

    def __contains__(self, key: Key) -> bool:
        return key in self._rows

    def __iter__(self) -> Iterator[Key]:
        return iter(self._rows)

    def __getitem__(self, key: Key) -> NDArray[np.intc]:
        """A row stands once for each time that it was added under the key."""
        return np.array(self._rows.get(key, ()), np.intc)

    @property
    def nbytes(self) -> int:
        return len(self._rows) * _BYTES_PER_KEY + self._entries * 4

    def add(self, row: int, keys: Iterable[Key]) -> None:
        for key in keys:
            if (rows := self._rows.get(key)) is None:
                rows = self._rows[key] = array("i")
                self._opened(key)
            rows.append(row)
            self._entries += 1

    def prune(self, keys: Iterable[Key], alive: NDArray[np.bool_]) -> None:
        """Drops the dead rows under these keys, and a key with its last row."""
        for key in set(keys):
            rows = self[key]
            kept = rows[alive[rows]]
            self._entries -= len(rows) - len(kept)
            if len(kept):
                self._rows[key] = array("i", kept.tobytes())
            else:
                del self._rows[key]
                self._closed(key)

    def _opened(self, key: Key) -> None:
        """The key has its first row."""

    def _closed(self, key: Key) -> None:
        """The key has lost its last row."""


class TermPostings(Postings[str]):
    """Also finds the words that a stemmer leaves apart: "photo" and "photography", "injured" and "injury"."""

    def __init__(self) -> None:
        super().__init__()
        self._by_root: dict[str, set[str]] = {}

    @property
    def nbytes(self) -> int:
        return super().nbytes + len(self._by_root) * 2 * _BYTES_PER_KEY

    def kin_of(self, term: str) -> NDArray[np.intc]:
        """The rows of other terms that begin with this one, that it begins with, or that share five letters with it."""
        rows = array("i")
        family = self._by_root.get(term[:_ROOT], ())
        for other in family if len(family) <= _LARGEST_FAMILY else ():
            if other != term and (other.startswith(term[: _ROOT + 1]) or term.startswith(other)):
                rows += self._rows[other]
        return np.array(rows, np.intc)

    def _opened(self, key: str) -> None:
        if len(key) >= _ROOT and key.isalpha():
            self._by_root.setdefault(key[:_ROOT], set()).add(key)

    def _closed(self, key: str) -> None:
        if family := self._by_root.get(key[:_ROOT]):
            family.discard(key)
            if not family:
                del self._by_root[key[:_ROOT]]
