"""An inverted index that rows can join and leave."""

from array import array
from collections.abc import Hashable, Iterable, Iterator
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

Key = TypeVar("Key", bound=Hashable)

_BYTES_PER_KEY = 200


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
