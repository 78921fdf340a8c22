"""The rows of an Excel workbook, from each sheet that lists products."""

import re
import warnings
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from datetime import date, time, timedelta
from functools import cache
from typing import IO, Any

from tiermem_cli.errors import CommandError
from tiermem_cli.files.catalog.columns import plain_name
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
from tiermem_cli.files.memories.fields import InvalidRecord

MOST_UNPACKED_BYTES = 256 * 2**20
MOST_SHEETS = 200
_MOST_ROWS = 2**20  # as in Excel
_EXACT_DIGITS = 15
_PICTURES = re.compile(r"xl/media/.*\.(?:png|jpe?g|gif|bmp|tiff?|emf|wmf|webp)", re.IGNORECASE)
_MERGED_DOWN = re.compile(rb"""<(?:\w+:)?mergeCell ref=["']([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})""")
_SAVE_IT = "Open the file in a spreadsheet program, and save it."
_PRICES, _NAMING = ("price", "sale_price"), ("id", "sku", "title")


def read_spreadsheet(file: IO[bytes], name: str, unread: Unread) -> Iterator[Row | Fault]:
    with _explained(name), ExitStack() as stack:
        _check_archive(file, name)

        @cache
        def book(*, results: bool) -> Any:
            """openpyxl gives either formulas or their results, and most files need only one reading."""
            from openpyxl import load_workbook

            loaded = load_workbook(file, read_only=True, data_only=results, keep_links=False)
            for sheet in loaded.worksheets:
                sheet.reset_dimensions()  # some programs state a size of one cell
            return stack.enter_context(closing(loaded))

        def results_of(title: str, width: int) -> Iterator[Any]:
            yield from book(results=True)[title].iter_rows(max_col=width)

        for sheet, header in _product_sheets(book(results=False).worksheets, name, unread):
            header.check(f"{name}, sheet {sheet.title},")
            unread.columns |= header.columns.unread
            yield from _rows(sheet, header, enumerate(results_of(sheet.title, len(header.names)), 1))


@contextmanager
def _explained(name: str) -> Iterator[None]:
    """openpyxl has no error of its own for a broken file, and warns of styles that don't matter here."""
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="openpyxl")
            yield
    except CommandError:
        raise
    except Exception as error:
        cause = str(error).partition("\n")[0][:100] or type(error).__name__
        raise CommandError(f"{name} is a damaged or incomplete spreadsheet ({cause}). Save it again.") from None


def _check_archive(file: IO[bytes], name: str) -> None:
    """zipfile reads no more of a member than its stated size, unless it is packed in another way than these two."""
    members = zipfile.ZipFile(file).infolist()
    if not any(each.filename.endswith("workbook.xml") for each in members):
        raise CommandError(
            f"{name} is a zip, or a spreadsheet other than .xlsx. Unpack it, or save it as .xlsx or CSV."
        )
    if any(each.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for each in members):
        raise CommandError(f"{name} is packed in an unusual way. {_SAVE_IT}")
    # Pictures are not read, but any member may be passed off as one.
    text = sum(each.file_size - each.compress_size * bool(_PICTURES.fullmatch(each.filename)) for each in members)
    if text > MOST_UNPACKED_BYTES:
        raise CommandError(f"{name} unpacks to over the limit of {MOST_UNPACKED_BYTES // 2**20} MB. Save it as CSV.")


def _product_sheets(sheets: list[Any], name: str, unread: Unread) -> list[tuple[Any, Header]]:
    """The likeliest, and those like it. A list of suppliers has names and ids too."""
    if len(sheets) > MOST_SHEETS:
        raise CommandError(f"{name} has over the limit of {MOST_SHEETS} sheets. Split it.")
    found = []
    for sheet in sheets:
        head = sheet.iter_rows(max_row=ROWS_ABOVE_HEADER, max_col=MOST_COLUMNS + 1, values_only=True)
        rows = [trimmed("" if cell is None else str(cell) for cell in row) for row in head]
        if sheet.sheet_state != "visible":
            unread.sheets[sheet.title] = "it is hidden"
        elif header := best_header(Header(number, row) for number, row in enumerate(rows, 1)):
            found.append((sheet, header))
        elif any(rows):
            unread.sheets[sheet.title] = "it has no header with a title"
    if not found:
        raise CommandError(f"{name} {NO_HEADER}")
    first, best = max(found, key=lambda each: (_kind(each[1])[0], each[1].weight))
    for sheet, header in found:
        if _kind(header) != _kind(best):
            unread.sheets[sheet.title] = f"its columns are unlike those of {first.title}"
    return [each for each in found if _kind(each[1]) == _kind(best)]


def _kind(header: Header) -> tuple[bool, str]:
    places = header.columns.places
    return any(each in places for each in _PRICES), plain_name(header.names[places["title"]])


def _rows(sheet: Any, header: Header, results: Iterator[tuple[int, Any]]) -> Iterator[Row | Fault]:
    columns, merged = header.columns, _merged(sheet)
    above: dict[str, tuple[int, Any]] = {}
    below = sheet.iter_rows(min_row=header.number + 1, max_col=len(header.names))
    for number, cells in enumerate(below, header.number + 1):
        if number > _MOST_ROWS:
            raise CommandError(f"Sheet {sheet.title} has over the limit of {_MOST_ROWS:,} rows.")
        if (
            all(cell.value is None for cell in cells)
            or trimmed(str(cell.value or "") for cell in cells) == header.names
        ):
            continue
        place, fields = f"{sheet.title}, row {number}", {}
        has_formula = any(cells[at].data_type == "f" for at in columns.places.values())
        shown = next(row for at, row in results if at == number) if has_formula else cells
        try:
            for field, at in columns.places.items():
                if field in above and number <= above[field][0]:
                    fields[field] = above[field][1]
                    continue
                fields[field] = _value(field, shown[at], is_formula=cells[at].data_type == "f")
                if last := merged.get((at, number)):
                    above[field] = last, fields[field]
        except InvalidRecord as error:
            yield Fault(place, str(error))
        else:
            if any(value != "" for value in fields.values()):
                yield Row(place, columns.layout, fields)


def _merged(sheet: Any) -> Mapping[tuple[int, int], int]:
    """From the first cell of each merged range to its last row. openpyxl tells this only of a sheet held in memory."""
    from openpyxl.utils import column_index_from_string

    with sheet._get_source() as source:
        ranges = _MERGED_DOWN.findall(source.read())
    return {(column_index_from_string(column.decode()) - 1, int(first)): int(last) for column, first, last in ranges}


def _value(field: str, cell: Any, is_formula: bool) -> str | float:
    """As it is shown. A price stays a number, which no decimal mark can confuse."""
    value = cell.value
    # Programs that can't work a formula out leave it empty, or write 0.
    if is_formula and cell.data_type == "n" and (value is None or (value == 0 and field in ("price", *_NAMING))):
        raise InvalidRecord(f"{field} is a formula with no saved result, or with 0. {_SAVE_IT}")
    if cell.data_type == "e" and value != "#N/A":
        raise InvalidRecord(f"{field} is the error {value}. Mend its formula.")
    if value is None or cell.data_type == "e":
        return ""
    if isinstance(value, date | time | timedelta) and field in (*_PRICES, *_NAMING):
        raise InvalidRecord(f"{field} is the date or time {value}. Format that column as text, and type it again.")
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value).strip()
    if field in _PRICES:
        return round(float(value), 6)  # 0.1 + 0.2
    if value != int(value):
        return str(value)
    if field in _NAMING and abs(value) >= 10**_EXACT_DIGITS:
        raise InvalidRecord(f"{field} is {value:.0f}, and a spreadsheet rounds so long a number. Format it as text.")
    zeros = cell.number_format or ""
    return str(int(value)).zfill(0 if zeros.strip("0") else len(zeros))
