"""What every format is read into."""

import json
import uuid
from dataclasses import dataclass

from tiermem import ExportResponseDict
from tiermem_cli.files.json_files import Fault

_NAMESPACE = uuid.UUID("8d1f6c0e-52b7-4a39-9c64-e3a07b5d21f8")


@dataclass(frozen=True)
class Record:
    place: str
    user: str
    """Whom the file gives it to, if anyone."""
    content: ExportResponseDict


@dataclass(frozen=True)
class Notice:
    """Something to know about the file as a whole."""

    text: str


@dataclass(frozen=True)
class LeftOut:
    """What is not stored by design, and is no fault of the file's."""

    count: int
    noun: str
    why: str


Reading = Record | Fault | Notice | LeftOut


def derived_id(*source: object) -> str:
    """A change here would make every file that was imported before look new."""
    return str(uuid.uuid5(_NAMESPACE, json.dumps(source, default=str)))
