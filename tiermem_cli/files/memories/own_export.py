"""Tiermem's own export. Its records go to the server as they are."""

from collections.abc import Iterator
from typing import Any, cast

from tiermem import ExportResponseDict
from tiermem_cli.errors import CommandError
from tiermem_cli.files.memories.fields import object_in, text_in
from tiermem_cli.files.memories.records import Reading, Record

_FORMAT = 1
_HEADER = "tiermem_export"
_FOR_READERS = ({"fact"}, {"audit"})


class OwnExport:
    title, names_users = "Tiermem export", True

    def __init__(self) -> None:
        self._user = ""
        self._header: list[Record] = []

    def recognises(self, fields: dict[str, Any]) -> bool:
        return len(fields) == 1 and all(
            kind in ExportResponseDict.__annotations__ and isinstance(value, dict) for kind, value in fields.items()
        )

    def read(self, place: str, fields: dict[str, Any]) -> Iterator[Reading]:
        if _HEADER in fields:
            yield from self.finish()  # exports may have been joined
            self._user = ""  # what follows a broken header must not go to the user before
            header = object_in(fields, _HEADER)
            if text_in(header, "format") != str(_FORMAT):
                raise CommandError(f"The export at {place} is not in format {_FORMAT}. Upgrade Tiermem.")
            self._user = text_in(header, "user")
            self._header = [Record(place, self._user, cast(ExportResponseDict, fields))]
        elif fields.keys() not in _FOR_READERS:
            yield Record(place, self._user, cast(ExportResponseDict, fields))

    def finish(self) -> Iterator[Reading]:
        """The header goes last, since it may turn consent off."""
        yield from self._header
        self._header = []
