"""Reads files of JSON piece by piece, so that their size does not matter. Each piece knows its place in the file."""

import io
import json
import re
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import IO, Any

import ijson  # type: ignore[import-untyped]

from tiermem_cli.errors import CommandError

MOST_PIECE_BYTES = 64 * 2**20
"""Of one line, or one item of a list, since that is held in memory."""
_MOST_DEPTH = 100
_READ_BYTES = 2**18
_TOO_BIG = f"is over the limit of {MOST_PIECE_BYTES // 2**20} MB"
_NOT_UTF_8 = "is not UTF-8. Save the file as UTF-8."
_ESCAPE_LENGTH = len(r"\ud83d")
_WHOLE_OR_HALF = re.compile(r"(\\\\|\\ud[89ab]\w\w\\ud[c-f]\w\w)|\\ud[89a-f]\w\w", re.IGNORECASE)

_Events = Iterator[tuple[str, Any]]


@dataclass(frozen=True)
class Piece:
    place: str
    """Such as `line 3`."""
    value: Any


@dataclass(frozen=True)
class Fault:
    """Why the piece at a place can't be used."""

    place: str
    reason: str


@dataclass(frozen=True)
class ListEnd:
    """It follows the items of a list."""

    fields: dict[str, Any]
    """What else was in the object around the list."""
    length: int


@contextmanager
def open_file(path: Path) -> Iterator[IO[bytes]]:
    try:
        file = path.open("rb")
    except OSError as error:
        raise CommandError(f"Can't read {path}: {error.strerror}.") from None
    with file:
        if not file.seekable():
            raise CommandError(f"{path} is a pipe. Save its content to a file, and name that.")
        yield file


@contextmanager
def _as_text(file: IO[bytes], errors: str) -> Iterator[IO[str]]:
    text = io.TextIOWrapper(file, encoding="utf-8-sig", errors=errors)
    try:
        yield text
    finally:
        if not file.closed:
            text.detach()  # or it would close the caller's file


def read_lines(file: IO[bytes]) -> Iterator[Piece | Fault]:
    """The text of each line that is not blank, without its ending."""
    with _as_text(file, errors="surrogateescape") as text:
        for number, line in enumerate(iter(lambda: text.readline(MOST_PIECE_BYTES), ""), 1):
            place = f"line {number}"
            if len(line) == MOST_PIECE_BYTES and not line.endswith("\n"):
                while (rest := text.readline(_READ_BYTES)) and not rest.endswith("\n"):
                    pass
                yield Fault(place, f"It {_TOO_BIG}.")
            elif not _is_whole(line):
                yield Fault(place, f"It {_NOT_UTF_8}")
            elif line := line.lstrip("\ufeff").strip():  # files that were joined keep each one's mark
                yield Piece(place, line)


def _is_whole(text: str) -> bool:
    try:
        text.encode()
    except UnicodeEncodeError:
        return False
    return True


def read_json_lines(file: IO[bytes]) -> Iterator[Piece | Fault]:
    """A broken line costs only itself."""
    for line in read_lines(file):
        yield line if isinstance(line, Fault) else _parsed(line)


def _parsed(line: Piece) -> Piece | Fault:
    try:
        return Piece(line.place, json.loads(line.value))
    except json.JSONDecodeError as error:
        return Fault(line.place, f"It is not JSON: {error.msg.removesuffix(' at')} at column {error.colno}.")
    except (RecursionError, ValueError):
        return Fault(line.place, "It is nested too deeply, or holds too long a number.")


def read_json_items(file: IO[bytes], name: str, list_keys: tuple[str, ...] = ()) -> Iterator[Piece | ListEnd]:
    """The items of each list in the file, be it bare or under one of `list_keys`. Any other value is one item.

    There is no reading on after broken JSON, so that is a CommandError, which calls the file by `name`.
    """
    with _as_text(file, errors="strict") as text:
        yield from _read_items(_Utf8Source(text), name, list_keys)


def _read_items(source: "_Utf8Source", name: str, list_keys: tuple[str, ...]) -> Iterator[Piece | ListEnd]:
    count = 0
    events = ijson.basic_parse(source, multiple_values=True, buf_size=_READ_BYTES)
    try:
        for event, value in events:
            for item in _top_level(event, value, events, list_keys):
                source.bytes_in_piece = 0
                if isinstance(item, ListEnd):
                    yield item
                else:
                    count += 1
                    yield Piece(f"item {count}", item)
    except _Unreadable as error:
        raise CommandError(f"{name}, item {count + 1}: it {error}.") from None
    except UnicodeError:
        raise CommandError(f"{name} {_NOT_UTF_8}") from None
    except (ijson.JSONError, ArithmeticError, ValueError) as error:
        cause = str(error).partition("\n")[0].partition("error: ")[2].rstrip(".") or "a value can't be read"
        raise CommandError(f"{name} is cut off or not JSON after item {count}: {cause}. Export it again.") from None


class _Unreadable(Exception):
    pass


class _Utf8Source:
    """What ijson reads: the text as UTF-8, and only so much of it for one piece."""

    def __init__(self, text: IO[str]) -> None:
        self._text = text
        self.bytes_in_piece = 0

    def read(self, size: int) -> bytes:
        """Half of a character, as a program leaves that cuts an emoji, becomes U+FFFD: ijson would stop at it."""
        texts = [self._counted(size)]
        while "\\" in texts[-1][-_ESCAPE_LENGTH:]:  # so as not to end inside an escape, or a pair of them
            texts.append(self._counted(_ESCAPE_LENGTH))
        return _WHOLE_OR_HALF.sub(lambda found: found[1] or "\ufffd", "".join(texts)).encode()

    def _counted(self, size: int) -> str:
        text = self._text.read(size)
        self.bytes_in_piece += len(text.encode())
        if self.bytes_in_piece > MOST_PIECE_BYTES:
            raise _Unreadable(_TOO_BIG)
        return text


def _top_level(event: str, value: Any, events: _Events, list_keys: tuple[str, ...]) -> Iterator[Any]:
    if event == "start_array":
        yield ListEnd({}, (yield from _counted_items(events)))
    elif event == "start_map":
        fields, lengths = {}, []
        for key in _keys(events):
            event, value = next(events)
            if event == "start_array" and key in list_keys:
                lengths.append((yield from _counted_items(events)))
            else:
                fields[key] = _built(event, value, events, 1)
        yield ListEnd(fields, sum(lengths)) if lengths else fields
    else:
        yield value


def _counted_items(events: _Events) -> Generator[Any, None, int]:
    length = 0
    for item in _items(events, 1):
        length += 1
        yield item
    return length


def _items(events: _Events, depth: int) -> Iterator[Any]:
    for event, value in events:
        if event == "end_array":
            return
        yield _built(event, value, events, depth)


def _keys(events: _Events) -> Iterator[str]:
    for event, key in events:
        if event == "end_map":
            return
        yield key


def _built(event: str, value: Any, events: _Events, depth: int) -> Any:
    """ijson's own builder has no limit on depth, and its memory grows with the square of it."""
    if depth > _MOST_DEPTH:
        raise _Unreadable("is nested too deeply")
    if event == "start_array":
        return list(_items(events, depth + 1))
    if event == "start_map":
        return {key: _built(*next(events), events, depth + 1) for key in _keys(events)}
    return float(value) if isinstance(value, Decimal) else value
