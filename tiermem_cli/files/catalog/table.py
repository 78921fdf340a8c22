"""The rows of a CSV, as spreadsheets and shops save one."""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from typing import IO

from tiermem_cli.errors import CommandError
from tiermem_cli.files.catalog.columns import places_in
from tiermem_cli.files.json_files import Fault, Piece

_SEPARATORS = ",;\t|"
_LINES_ABOVE_HEADER = 50
_LONGEST_LINE = 2**20
_KEPT_AS_TEXT = re.compile(r'="(.*)"')  # how an export stops Excel from dropping an id's zeros


def read_table(file: IO[bytes], name: str, encoding: str, unread: set[str]) -> Iterator[Piece | Fault]:
    """Each value holds a row's fields. The names of the other columns are added to `unread`."""
    try:
        is_utf_8 = codecs.lookup(encoding).name == "utf-8"
        text = io.TextIOWrapper(file, encoding="utf-8-sig" if is_utf_8 else encoding, newline="")
    except LookupError:
        raise CommandError(f"--encoding {encoding} is not known. Try utf-8, gb18030, cp1252 or utf-16.") from None
    try:
        yield from _rows(_lines(text, name), name, unread)
    except UnicodeError:
        raise CommandError(
            f"{name} is not {encoding} text. Save it as CSV in UTF-8, or add --encoding gb18030, cp1252 or utf-16."
        ) from None
    finally:
        if not file.closed:
            text.detach()  # or it would close the caller's file


def _lines(text: IO[str], name: str) -> Iterator[str]:
    while line := text.readline(_LONGEST_LINE):
        if len(line) == _LONGEST_LINE:
            raise CommandError(f"{name} has a line over the limit of {_LONGEST_LINE:,} characters.")
        yield line


def _find_header(lines: Iterator[str], name: str) -> tuple[int, str, list[str]]:
    for number, line in enumerate(islice(lines, _LINES_ABOVE_HEADER), 1):
        for separator in _SEPARATORS:
            header = next(csv.reader([line[: csv.field_size_limit()]], delimiter=separator, skipinitialspace=True), [])
            if {"id", "title"} <= places_in(header).keys():
                return number, separator, _trimmed(header)
    raise CommandError(
        f"{name} has no header with an `id` and a `title` column in its first {_LINES_ABOVE_HEADER} lines. Add one; "
        "`category`, `description` and `price` are read too."
    )


def _rows(lines: Iterator[str], name: str, unread: set[str]) -> Iterator[Piece | Fault]:
    above, separator, header = _find_header(lines, name)
    places = places_in(header)
    for field, found in places.items():
        if len(found) > 1:
            raise CommandError(f"{name} has {len(found)} columns named {header[found[0]]}. Keep one as the {field}.")
    unread.update(filter(None, set(header) - {header[at] for (at,) in places.values()}))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        first = above + reader.line_num + 1
        try:
            cells = _trimmed(next(reader))
        except StopIteration:
            return
        except csv.Error as error:
            last = above + reader.line_num
            place = f"line {first}" if first == last else f"lines {first} to {last}"
            yield Fault(place, f"A quote is not closed, or a cell is too long ({error}).")
            continue
        if len(cells) > len(header):
            cure = f"Put quotes around a cell that holds {separator!r}."
            yield Fault(f"line {first}", f"It has {len(cells)} cells, and the header {len(header)}. {cure}")
        elif cells and cells != header:
            yield Piece(f"line {first}", {field: cells[at] for field, (at,) in places.items() if at < len(cells)})


def _trimmed(row: list[str]) -> list[str]:
    cells = [kept[1] if (kept := _KEPT_AS_TEXT.fullmatch(cell)) else cell.strip().lstrip("\ufeff") for cell in row]
    while cells and not cells[-1]:
        cells.pop()
    return cells
