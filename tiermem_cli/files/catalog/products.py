"""The products of a file, be it CSV or JSON."""

import math
import re
from collections.abc import Iterator
from decimal import Decimal
from typing import IO, Any

from tiermem import ProductDict
from tiermem_cli.errors import CommandError
from tiermem_cli.files.catalog.columns import places_in
from tiermem_cli.files.catalog.prices import decimal_mark, read_price
from tiermem_cli.files.catalog.table import read_table
from tiermem_cli.files.json_files import Fault, Piece, read_json_items, read_json_lines
from tiermem_cli.files.memories.fields import InvalidRecord, as_object, text_in

_HEAD_BYTES = 2**12
_OPENS_DOCUMENT = re.compile(r'\[\s*[{\]]|\{[ \t]*[\r\n]|\{\s*"products"\s*:')
_OPENS_LINE = re.compile(r'^\{ *"[^"]', re.MULTILINE)
_WHOLE_NUMBER = re.compile(r"^(\d+)\.0$")  # as a data frame writes one
_ROUNDED = re.compile(r"\d[.,]\d+E\+\d+")


def read_products(file: IO[bytes], name: str, mark: str, encoding: str, unread: set[str]) -> Iterator[Piece | Fault]:
    """The whole file is read once at the call, for its decimal mark, so one that can't be read changes nothing."""
    prices = (row.value.get("price") for row in _rows(file, name, encoding, unread) if isinstance(row, Piece))
    shown = decimal_mark(price for price in prices if isinstance(price, str))
    return (_product(row, mark or shown) for row in _rows(file, name, encoding, unread))


def _rows(file: IO[bytes], name: str, encoding: str, unread: set[str]) -> Iterator[Piece | Fault]:
    file.seek(0)
    head = file.read(_HEAD_BYTES)
    file.seek(0)
    if head.startswith((b"PK\x03", b"\xd0\xcf")):
        raise CommandError(f"{name} is a spreadsheet or a zip. Save it as CSV in UTF-8.")
    opening = head.decode("utf-8-sig", errors="replace").lstrip()
    if _OPENS_DOCUMENT.match(opening):
        parts = read_json_items(file, name, ("products",))
        return (_by_field(part, unread) for part in parts if isinstance(part, Piece))
    if _OPENS_LINE.search(opening):
        return (_by_field(part, unread) if isinstance(part, Piece) else part for part in read_json_lines(file))
    return read_table(file, name, encoding, unread)


def _by_field(piece: Piece, unread: set[str]) -> Piece | Fault:
    try:
        keys = list(as_object(piece.value))
    except InvalidRecord as error:
        return Fault(piece.place, str(error))
    chosen = {field: keys[found[0]] for field, found in places_in(keys).items()}
    unread.update(set(keys) - set(chosen.values()))
    return Piece(piece.place, {field: piece.value[key] for field, key in chosen.items()})


def _product(row: Piece | Fault, mark: str) -> Piece | Fault:
    if isinstance(row, Fault):
        return row
    try:
        return Piece(row.place, _checked(row.value, mark))
    except InvalidRecord as error:
        return Fault(row.place, str(error))


def _checked(fields: dict[str, Any], mark: str) -> ProductDict:
    if isinstance(levels := fields.get("category"), list) and all(isinstance(level, str) for level in levels):
        fields["category"] = " / ".join(levels)
    id_, title, category, description = (
        text_in(fields, name).strip().replace("\r\n", "\n") for name in ("id", "title", "category", "description")
    )
    if not (id_ and title):
        raise InvalidRecord(f"It has no {'title' if id_ else 'id'}.")
    if _ROUNDED.fullmatch(id_):
        raise InvalidRecord(f"id is {id_}, as a spreadsheet rounds a long number. Format that column as text.")
    price = fields.get("price")
    if type(price) not in (str, int, float, Decimal, type(None)):
        raise InvalidRecord("price is not a number.")
    amount = read_price(price, mark) if isinstance(price, str) else price
    if isinstance(amount, float) and math.isnan(amount):
        amount = None
    id_ = _WHOLE_NUMBER.sub(r"\1", id_)
    return {"id": id_, "title": title, "category": category, "description": description, "price": amount}
