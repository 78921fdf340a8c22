"""Finds a table's header, and names the cells of the rows below it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from tiermem_cli.errors import CommandError
from tiermem_cli.files.catalog.columns import MAIN_FIELDS, Columns, Layout, columns_of

ROWS_ABOVE_HEADER = 50
MOST_COLUMNS = 2000
NO_HEADER = (
    f"has no header with a `title` column in its first {ROWS_ABOVE_HEADER} lines. Add one; `id`, `category`, "
    "`description` and `price` are read too."
)


@dataclass(frozen=True)
class Row:
    place: str
    layout: Layout
    fields: Mapping[str, Any]


@dataclass
class Unread:
    """What a file holds beside its products."""

    columns: set[str] = field(default_factory=set)
    sheets: dict[str, str] = field(default_factory=dict)
    """Each with the reason."""


@dataclass(frozen=True)
class Header:
    number: int
    """Of its row or line, from 1."""
    names: tuple[str, ...]

    @property
    def columns(self) -> Columns:
        return columns_of(self.names)

    @property
    def weight(self) -> int:
        """How sure it is that this is a header."""
        return len(self.columns.places)

    def check(self, name: str) -> None:
        if len(self.names) > MOST_COLUMNS:
            raise CommandError(f"{name} has over the limit of {MOST_COLUMNS:,} columns.")
        for main in MAIN_FIELDS:
            if count := self.columns.repeated.get(main):
                said = self.names[self.columns.places[main]]
                raise CommandError(f"{name} has {count} columns named {said}. Keep one as the {main}.")


def best_header(candidates: Iterable[Header]) -> Header | None:
    """The first that names most fields. A lone "Product" may well be a heading, or a cell under a foreign header."""
    rows = list(candidates)
    best = max(rows, key=lambda each: (each.weight, "title" in each.columns.places), default=None)
    if not (best and "title" in best.columns.places):
        return None
    wider = any(_filled(each.names) > 1 for each in rows if each.number < best.number)
    return None if best.weight == 1 and wider else best


def trimmed(cells: Iterable[str]) -> tuple[str, ...]:
    texts = [cell.strip().lstrip("\ufeff") for cell in cells]
    while texts and not texts[-1]:
        texts.pop()
    return tuple(texts)


def _filled(cells: Sequence[str]) -> int:
    return sum(map(bool, cells))
