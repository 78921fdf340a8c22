"""Finds the conversations in the zip of a ChatGPT or Claude export. Nothing is written to disk."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, NamedTuple

from tiermem_cli.errors import CommandError

MOST_UNPACKED_BYTES = 2 * 2**30
MOST_NESTED_BYTES, MOST_NESTED = 16 * 2**30, 100
"""Of the zips within a zip, which hold the user's pictures too."""
_CONVERSATIONS = re.compile(r"(?:.*/)?conversations(?:-\d+)?\.json", re.IGNORECASE)


class Member(NamedTuple):
    archive: zipfile.ZipFile
    info: zipfile.ZipInfo


@contextmanager
def explaining_damage(name: str) -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, NotImplementedError, zlib.error, EOFError, OSError, ValueError):
        raise CommandError(f"{name} is a damaged or incomplete zip. Download it again.") from None


def conversations_in(file: IO[bytes], name: str) -> list[Member]:
    """zipfile reads no more of a member than its stated size, so that can be relied on."""
    with explaining_damage(name):
        outer = zipfile.ZipFile(file)
        members = _conversations(outer) or [
            member for info in _nested(outer, name) for member in _conversations(zipfile.ZipFile(outer.open(info)))
        ]
    if not members:
        raise CommandError(
            f"{name} holds no conversations.json, as ChatGPT's and Claude's exports do. Unpack it, and name a file."
        )
    _check([member.info for member in members], MOST_UNPACKED_BYTES, name)
    return members


def _conversations(archive: zipfile.ZipFile) -> list[Member]:
    """In the order of the file, since each step back in a nested zip unpacks it from its start."""
    found = (info for info in archive.infolist() if _CONVERSATIONS.fullmatch(info.filename))
    return [Member(archive, info) for info in sorted(found, key=lambda info: info.header_offset)]


def _nested(archive: zipfile.ZipFile, name: str) -> list[zipfile.ZipInfo]:
    """OpenAI's privacy portal puts the conversations in zips of their own, beside others of files and payments."""
    zips = [info for info in archive.infolist() if re.fullmatch(r"(?!__MACOSX/).*\.zip", info.filename, re.IGNORECASE)]
    zips = [info for info in zips if "conversation" in info.filename.lower()] or zips
    if len(zips) > MOST_NESTED:
        raise CommandError(f"{name} holds over {MOST_NESTED} zips. Unpack it, and name one.")
    _check(zips, MOST_NESTED_BYTES, name)
    return zips


def _check(infos: list[zipfile.ZipInfo], most_bytes: int, name: str) -> None:
    if sum(info.file_size for info in infos) > most_bytes:
        limit = f"{most_bytes // 2**30} GB"
        raise CommandError(f"{name} unpacks to over the limit of {limit}. If you trust it, import its files unpacked.")
    # The other methods unpack a block whole, whatever size was stated.
    if any(
        info.flag_bits & 1 or info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for info in infos
    ):
        raise CommandError(f"{name} is encrypted, or packed in an unusual way. Unpack it, and name a file.")
