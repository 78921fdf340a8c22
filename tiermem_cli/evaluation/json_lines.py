"""Reads JSON Lines, however the file was saved."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tiermem_cli.errors import CommandError
from tiermem_cli.evaluation.fields import Fault

MOST_FILE_BYTES = 256 * 2**20


def numbered_lines(path: Path) -> Iterator[tuple[int, str]]:
    """Those that are not blank."""
    for number, line in enumerate(_read_text(path).split("\n"), 1):  # not splitlines: JSON may hold a bare U+2028
        if (unmarked := line.lstrip("\ufeff")).strip():  # files that were joined keep each one's mark
            yield number, unmarked


def parse_object(line: str, shape: str) -> dict[str, Any]:
    """`shape` tells the user what a line should look like."""
    if line.lstrip().startswith("["):
        raise Fault(f"this is a JSON array. {shape} Convert it with: jq -c '.[]'")
    try:
        value = json.loads(line)
    except json.JSONDecodeError as error:
        raise Fault(f"this is not JSON ({error.msg.removesuffix(' at')} at column {error.colno}). {shape}") from None
    except (RecursionError, ValueError):
        raise Fault(f"this is nested too deeply, or holds too long a number. {shape}") from None
    if not isinstance(value, dict):
        raise Fault(f"this is not an object. {shape}")
    return value


def _read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_FILE_BYTES + 1)
    except OSError as error:
        raise CommandError(f"Can't read {path}: {error.strerror}.") from None
    if len(data) > MOST_FILE_BYTES:
        raise CommandError(f"{path} is over the limit of {MOST_FILE_BYTES // 2**20} MB. Split it.")
    try:
        return data.decode(json.detect_encoding(data)).replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise CommandError(f"{path}, line {line}: this is not UTF-8. Save the file as UTF-8.") from None
