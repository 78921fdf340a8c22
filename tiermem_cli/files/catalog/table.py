"""The rows of a CSV, as spreadsheets and shops save one."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, product
from typing import IO

from tiermem_cli.errors import CommandError
from tiermem_cli.files.catalog.rows import (
    MOST_COLUMNS,
    NO_HEADER,
    ROWS_ABOVE_HEADER,
    Header,
    Row,
    Unread,
    best_header,
    trimmed,
)
from tiermem_cli.files.json_files import Fault

_SEPARATORS = ",;\t|"
_LONGEST_LINE = 2**20
_KEPT_AS_TEXT = re.compile(r'="(.*)"')  # how an export stops Excel from dropping an id's zeros


def read_table(file: IO[bytes], name: str, encoding: str, unread: Unread) -> Iterator[Row | Fault]:
    csv.field_size_limit(_LONGEST_LINE)  # a shop's HTML may hold whole pictures
    try:
        text = io.TextIOWrapper(file, encoding=_marked(file, encoding), newline="")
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


def _marked(file: IO[bytes], encoding: str) -> str:
    """A byte-order mark counts, unless the user has named another encoding than the default."""
    if codecs.lookup(encoding).name != "utf-8":
        return encoding
    mark = file.read(2)
    file.seek(0)
    return "utf-16" if mark in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE) else "utf-8-sig"


def _lines(text: IO[str], name: str) -> Iterator[str]:
    while line := text.readline(_LONGEST_LINE):
        if len(line) == _LONGEST_LINE:
            raise CommandError(f"{name} has a line over the limit of {_LONGEST_LINE:,} characters.")
        yield line


def _rows(lines: Iterator[str], name: str, unread: Unread) -> Iterator[Row | Fault]:
    head = list(islice(lines, ROWS_ABOVE_HEADER))
    readings: dict[Header, str] = {}
    for (number, line), each in product(enumerate(head, 1), _SEPARATORS):
        names = next(csv.reader([line], delimiter=each, skipinitialspace=True), [])
        readings.setdefault(Header(number, _cells(names[: MOST_COLUMNS + 1])), each)
    if not (header := best_header(readings)):
        raise CommandError(f"{name} {NO_HEADER}")
    header.check(name)
    separator, columns, width = readings[header], header.columns, len(header.names)
    unread.columns |= columns.unread
    below = _unpadded(chain(head[header.number :], lines), separator)
    reader = csv.reader(below, delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        first = header.number + reader.line_num + 1
        try:
            cells = _cells(next(reader))
        except StopIteration:
            return
        except csv.Error as error:
            last = header.number + reader.line_num
            place = f"line {first}" if first == last else f"lines {first} to {last}"
            yield Fault(place, f"A quote is not closed, or a cell is too long ({error}).")
            continue
        if len(cells) > width:
            cure = f"Put quotes around a cell that holds {separator!r}."
            yield Fault(f"line {first}", f"It has {len(cells)} cells, and the header {width}. {cure}")
        elif cells and cells != header.names:
            fields = {field: cells[at] if at < len(cells) else "" for field, at in columns.places.items()}
            yield Row(f"line {first}", columns.layout, fields)


def _unpadded(lines: Iterable[str], separator: str) -> Iterator[str]:
    """Without the blanks around quoted cells, at which a strict reader stops. A lax one would miss an open quote."""
    blank, edge = r"[ \xa0]" if separator == "\t" else r"[ \t\xa0]", re.escape(separator)
    padding = re.compile(rf'(?<="){blank}++(?=[{edge}\r\n]|$)|(?<![^{edge}])(?! *+"){blank}++(?=")')
    return (padding.sub("", line) if '"' in line else line for line in lines)


def _cells(row: list[str]) -> tuple[str, ...]:
    return trimmed(kept[1] if (kept := _KEPT_AS_TEXT.fullmatch(cell.strip())) else cell for cell in row)
