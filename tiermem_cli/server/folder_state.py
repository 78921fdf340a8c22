"""What `tiermem up` keeps in its data folder for other commands: the bootstrap key, and where it listens."""

import json
import os
import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from tiermem_cli.errors import CommandError
from tiermem_cli.server.embedded.data_folder import is_in_use
from tiermem_cli.server.embedded.errors import explain_os_errors

KEY_FILE = "bootstrap.key"
_STATE_FILE, _STORES_FILE = "up.json", "stores.json"
_SHORTEST_KEY = 16
_CURE = "Check that the data folder is yours and its disk has room."


def read_key(folder: Path) -> str | None:
    file = folder / KEY_FILE
    with explain_os_errors("Can't read the bootstrap key", _CURE):
        if not file.exists():
            return None
        key = file.read_text("utf-8-sig", errors="replace").strip()
    if len(key) < _SHORTEST_KEY or not (key.isascii() and key.isprintable()):
        raise CommandError(f"{file} holds no key of {_SHORTEST_KEY} or more ASCII characters. Delete it for a new one.")
    return key


def read_or_make_key(folder: Path) -> str:
    if not (key := read_key(folder)):
        key = f"tm_{secrets.token_hex(24)}"
        _write(folder / KEY_FILE, key)
    return key


@contextmanager
def announce(folder: Path, grpc_address: str, http_address: str) -> Iterator[None]:
    _write(folder / _STATE_FILE, json.dumps({"pid": os.getpid(), "grpc": grpc_address, "http": http_address}))
    try:
        yield
    finally:
        for name in (_STATE_FILE, _STORES_FILE):
            (folder / name).unlink(missing_ok=True)


def announce_stores(folder: Path, urls: Mapping[str, str]) -> None:
    _write(folder / _STORES_FILE, json.dumps(urls))


def running_stores(folder: Path) -> dict[str, str]:
    """The embedded ones of the `up` on this folder, by the name of the setting."""
    with suppress(FileNotFoundError):
        return dict(json.loads((folder / _STORES_FILE).read_bytes())) if running_address(folder) else {}
    return {}


def running_address(folder: Path) -> str | None:
    """The gRPC address of the `up` on this folder. A killed one leaves its file, and its port may be another's now."""
    with explain_os_errors(f"Can't look into {folder}", "Run this as the user that runs `tiermem up`."):
        try:
            address: str = json.loads((folder / _STATE_FILE).read_bytes())["grpc"]
        except (FileNotFoundError, NotADirectoryError, ValueError, KeyError, TypeError):
            return None
        return address if is_in_use(folder) else None


def _write(file: Path, line: str) -> None:
    """Whole or not at all, and for this user's eyes only."""
    draft = file.with_suffix(".new")
    with explain_os_errors(f"Can't write {file}", _CURE):
        draft.unlink(missing_ok=True)
        draft.touch(0o600)
        with draft.open("w", encoding="utf-8") as output:
            output.write(f"{line}\n")
            output.flush()
            os.fsync(output.fileno())
        draft.replace(file)
