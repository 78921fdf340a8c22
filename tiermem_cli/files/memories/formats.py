"""Tells a file's format from the first piece that shows it, and reads all pieces as that."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import Any, Protocol

from tiermem_cli.errors import CommandError
from tiermem_cli.files.json_files import Fault, ListEnd, Piece
from tiermem_cli.files.memories import mem0
from tiermem_cli.files.memories.chatgpt import ChatGptExport
from tiermem_cli.files.memories.claude import ClaudeExport
from tiermem_cli.files.memories.container import Part
from tiermem_cli.files.memories.fields import InvalidRecord, as_object
from tiermem_cli.files.memories.messages import Messages
from tiermem_cli.files.memories.own_export import OwnExport
from tiermem_cli.files.memories.records import Notice, Reading
from tiermem_cli.files.memories.sharegpt import ShareGpt

_PIECES_TO_TELL_BY = 100
_KNOWN = "It takes an export of Tiermem, mem0, ChatGPT or Claude, ShareGPT's format, or messages with a role."


class Format(Protocol):
    title: str
    names_users: bool

    def recognises(self, fields: dict[str, Any]) -> bool: ...

    def read(self, place: str, fields: dict[str, Any]) -> Iterator[Reading]:
        """Raises `InvalidRecord` to skip the rest of the piece."""

    def finish(self) -> Iterator[Reading]: ...


def read(parts: Iterator[Part], name: str) -> tuple[Format, Iterator[Reading]]:
    formats: list[Format] = [OwnExport(), ChatGptExport(), ClaudeExport(), mem0.Mem0Export(), Messages(), ShareGpt()]
    seen = []
    for part in islice(parts, _PIECES_TO_TELL_BY):
        seen.append(part)
        if isinstance(part, Piece) and isinstance(part.value, dict):
            for each in formats:
                if each.recognises(part.value):
                    return each, _readings(each, chain(seen, parts))
    if all(isinstance(part, ListEnd) for part in seen):
        raise CommandError(f"{name} holds no records.")
    cause = f" At {seen[0].place}: {seen[0].reason}" if isinstance(seen[0], Fault) else ""
    raise CommandError(f"{name} is in no format that the import knows. {_KNOWN}{cause}")


def _readings(format_: Format, parts: Iterator[Part]) -> Iterator[Reading]:
    for part in parts:
        if isinstance(part, Fault):
            yield part
        elif isinstance(part, ListEnd):
            yield from map(Notice, mem0.truncation_warnings(part) if isinstance(format_, mem0.Mem0Export) else ())
        else:
            try:
                yield from format_.read(part.place, as_object(part.value))
            except InvalidRecord as why:
                yield Fault(part.place, str(why))
    yield from format_.finish()
