"""Tables for people and JSON for scripts. Remembered text is shown as text, and can't steer the terminal."""

import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime
from typing import TypeVar

import tiermem
from tiermem_cli.errors import CommandError
from tiermem_cli.output.terminal import console, escaped, one_line

T = TypeVar("T")
Columns = Mapping[str, Callable[[T], object]]

_GAP = 2
_NARROWEST = 20


def say(line: str) -> None:
    sys.stdout.write(f"{one_line(line)}\n")


def note(line: str) -> None:
    sys.stderr.write(f"{one_line(line)}\n")


def write_json(value: object) -> None:
    """One line, in UTF-8 whatever the locale."""
    line = tiermem.to_json(value)
    if sys.stdout.isatty():
        line = escaped(line)
    sys.stdout.buffer.write(f"{line}\n".encode())


def show(value: object, as_json: bool, *lines: str) -> None:
    if as_json:
        write_json(value)
    else:
        for line in lines:
            say(line)


def show_list(items: Iterable[T], as_json: bool, columns: Columns[T], if_empty: str) -> None:
    listed = list(items)
    if as_json:
        write_json(listed)
    elif not listed:
        note(if_empty)
    else:
        filled = {head: [cell(read(item)) for item in listed] for head, read in columns.items()}
        _table({head: cells for head, cells in filled.items() if any(cells)})


def cell(value: object) -> str:
    if isinstance(value, datetime):
        return f"{value.astimezone():%Y-%m-%d %H:%M}"
    return "" if value is None else one_line(value if isinstance(value, str) else tiermem.to_json(value))


def confirm(question: str, yes: bool) -> None:
    if yes:
        return
    if not sys.stdin.isatty():
        raise CommandError("This can't be undone, and there is no terminal to ask on. Add --yes.")
    sys.stderr.write(f"{one_line(question)} This can't be undone. [y/N] ")
    sys.stderr.flush()
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise CommandError("Nothing was changed.")


def _table(columns: Mapping[str, Sequence[str]]) -> None:
    """An id is never cut, since it is there to be copied. In a pipe, nor is a row."""
    from rich.cells import cell_len, set_cell_size
    from rich.table import Column, Table

    rows = [tuple(columns), *zip(*columns.values(), strict=True)]
    widths = [max(map(cell_len, cells)) for cells in zip(*rows, strict=True)]
    screen = console()
    if not screen.is_terminal:
        for row in rows:
            sys.stdout.write((" " * _GAP).join(map(set_cell_size, row, widths)).rstrip() + "\n")
        return
    least = [width if head == "ID" else min(width, _NARROWEST) for head, width in zip(columns, widths, strict=True)]
    if sum(least) + _GAP * (len(least) - 1) <= screen.width:
        heads = [
            Column(head, overflow="fold", no_wrap=head == "ID" or width <= _NARROWEST)
            for head, width in zip(columns, widths, strict=True)
        ]
        table = Table(*heads, box=None, pad_edge=False)
        for row in rows[1:]:
            table.add_row(*row)
    else:  # a record at a time, a field a line
        table = Table.grid(Column(style="bold", no_wrap=True), Column(overflow="fold"), padding=(0, _GAP))
        for row in rows[1:]:
            for head, text in zip(columns, row, strict=True):
                if text:
                    table.add_row(head, text)
            table.add_row()
    screen.print(table)
