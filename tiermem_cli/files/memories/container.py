"""Takes a file apart into pieces, whether it is JSON Lines, one JSON document, or a zip."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import IO

from tiermem_cli.errors import CommandError
from tiermem_cli.files.json_files import Fault, ListEnd, Piece, read_json_items, read_json_lines
from tiermem_cli.files.memories.archive import conversations_in, explaining_damage

_HEAD_BYTES = 2**16
_LIST_KEYS = ("results", "memories")
_OPENS_DOCUMENT = re.compile(rf'\[|\{{[ \t]*[\r\n]|\{{[^{{\[\r\n]*"(?:{"|".join(_LIST_KEYS)})"\s*:\s*\[')

Part = Piece | Fault | ListEnd


@dataclass(frozen=True)
class Container:
    parts: Iterator[Part]
    size: int
    position: Callable[[], int]
    """How much of `size` has been read."""


def unpack(file: IO[bytes], name: str) -> Container:
    head, size = file.read(_HEAD_BYTES), file.seek(0, 2)
    file.seek(0)
    if head.startswith(b"PK"):
        return _archive(file, name)
    if b"\0" in head[:4]:
        raise CommandError(f"{name} is not UTF-8 text, nor a zip. Unpack it, or save it as UTF-8.")
    if not (opening := head.decode("utf-8-sig", errors="replace").lstrip()) and size == len(head):
        raise CommandError(f"{name} is empty.")
    is_document = _OPENS_DOCUMENT.match(opening)
    return Container(read_json_items(file, name, _LIST_KEYS) if is_document else read_json_lines(file), size, file.tell)


def _archive(file: IO[bytes], name: str) -> Container:
    members, position = conversations_in(file, name), 0

    def parts() -> Iterator[Part]:
        nonlocal position
        for archive, info in members:
            start = position
            with explaining_damage(name), archive.open(info) as content:
                for part in read_json_items(content, f"{name}: {info.filename}"):
                    position = start + content.tell()
                    yield replace(part, place=f"{info.filename}, {part.place}") if isinstance(part, Piece) else part

    return Container(parts(), sum(member.info.file_size for member in members), lambda: position)
