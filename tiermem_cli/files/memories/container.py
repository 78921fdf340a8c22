"""Takes a file apart into pieces, whether it is JSON Lines, one JSON document, or ChatGPT's zip."""

import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import IO

from tiermem_cli.errors import CommandError
from tiermem_cli.files.json_files import Fault, ListEnd, Piece, read_json_items, read_json_lines

MOST_UNPACKED_BYTES = 2 * 2**30
_HEAD_BYTES = 2**16
_LIST_KEYS = ("results", "memories")
_OPENS_DOCUMENT = re.compile(rf'\[|\{{[ \t]*[\r\n]|\{{[^{{\[\r\n]*"(?:{"|".join(_LIST_KEYS)})"\s*:\s*\[')
_CONVERSATIONS = re.compile(r"(?:.*/)?conversations(?:-\d+)?\.json")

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
    """Nothing is written to disk. zipfile reads no more of a member than its stated size, so that can be relied on."""
    damaged = CommandError(f"{name} is a damaged or incomplete zip. Download it again.")
    try:
        archive = zipfile.ZipFile(file)
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OSError):
        raise damaged from None
    members = [member for member in archive.infolist() if _CONVERSATIONS.fullmatch(member.filename)]
    if not members:
        raise CommandError(f"{name} holds no conversations.json, as ChatGPT's export does. Unpack it, and name a file.")
    if (size := sum(member.file_size for member in members)) > MOST_UNPACKED_BYTES:
        limit = f"{MOST_UNPACKED_BYTES // 2**30} GB"
        raise CommandError(f"{name} unpacks to over the limit of {limit}. If you trust it, import its files unpacked.")
    # The other methods unpack a block whole, whatever size was stated.
    if any(
        each.flag_bits & 1 or each.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for each in members
    ):
        raise CommandError(f"{name} is encrypted, or packed in an unusual way. Unpack it, and name a file.")
    position = 0

    def parts() -> Iterator[Part]:
        nonlocal position
        for member in sorted(members, key=lambda member: member.filename):
            start = position
            try:
                with archive.open(member) as content:
                    for part in read_json_items(content, f"{name}: {member.filename}"):
                        position = start + content.tell()
                        yield (
                            replace(part, place=f"{member.filename}, {part.place}") if isinstance(part, Piece) else part
                        )
            except (zipfile.BadZipFile, NotImplementedError, zlib.error, EOFError, OSError):
                raise damaged from None

    return Container(parts(), size, lambda: position)
