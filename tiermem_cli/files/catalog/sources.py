"""The rows of a file, be it a spreadsheet, CSV or JSON."""

import re
from collections.abc import Iterator
from typing import IO

from tiermem_cli.errors import CommandError
from tiermem_cli.files.catalog.columns import columns_of
from tiermem_cli.files.catalog.rows import MOST_COLUMNS, Row, Unread
from tiermem_cli.files.catalog.spreadsheet import read_spreadsheet
from tiermem_cli.files.catalog.table import read_table
from tiermem_cli.files.json_files import Fault, Piece, read_json_items, read_json_lines

_HEAD_BYTES = 2**12
_OPENS_DOCUMENT = re.compile(r'\[\s*[{\]]|\{[ \t]*[\r\n]|\{\s*"products"\s*:')
_OPENS_LINE = re.compile(r'^\{ *"[^"]', re.MULTILINE)


def read_rows(file: IO[bytes], name: str, encoding: str, unread: Unread) -> Iterator[Row | Fault]:
    head = file.read(_HEAD_BYTES)
    file.seek(0)
    if head.startswith(b"PK\x03"):
        return read_spreadsheet(file, name, unread)
    if head.startswith(b"\xd0\xcf"):
        raise CommandError(f"{name} is an .xls spreadsheet, or has a password. Save it as .xlsx or CSV, with none.")
    opening = head.decode("utf-8-sig", errors="replace").lstrip()
    if _OPENS_DOCUMENT.match(opening):
        parts = read_json_items(file, name, ("products",))
        return (_row(part, unread) for part in parts if isinstance(part, Piece))
    if _OPENS_LINE.search(opening):
        return (_row(part, unread) if isinstance(part, Piece) else part for part in read_json_lines(file))
    return read_table(file, name, encoding, unread)


def _row(piece: Piece, unread: Unread) -> Row | Fault:
    if not isinstance(piece.value, dict):
        return Fault(piece.place, "It is not a JSON object.")
    if len(piece.value) > MOST_COLUMNS:
        return Fault(piece.place, f"It has over the limit of {MOST_COLUMNS:,} fields.")
    columns, values = columns_of(tuple(piece.value)), list(piece.value.values())
    fields = {field: values[at] for field, at in columns.places.items()}
    unread.columns |= columns.unread
    return Row(piece.place, columns.layout, fields)
