"""A data folder, held by one run at a time."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import filelock

from tiermem_cli.server.embedded.errors import StartError, explain_os_errors
from tiermem_cli.server.embedded.ledger import RUN_DIR_PREFIX, Ledger, end_orphans, open_ledger

FORMAT = 10
"""Raised with each migration of the database, and each change of the folder's layout."""
_FORMAT_FILE = "format"
_LOCK_PATIENCE = 1.0  # seconds; a run that was killed this instant may not have let go yet
_LOG_LIMIT = 10_000_000  # bytes


@dataclass(frozen=True)
class DataFolder:
    path: Path
    run_dir: Path
    """For sockets: its path is short, only this user can enter it, and it lasts as long as the run."""
    ledger: Ledger

    def open_log(self, name: str) -> Path:
        """The path of a store's log. A large one is first set aside, in place of the one before."""
        log = self.path / "logs" / f"{name}.log"
        log.parent.mkdir(0o700, exist_ok=True)
        if log.exists() and log.stat().st_size > _LOG_LIMIT:
            log.replace(log.with_suffix(".log.1"))
        return log

    def make_run_dir_for(self, name: str, uid: int, gid: int) -> Path:
        """A directory like `run_dir`, for a child that runs as another user."""
        path = self.run_dir.with_name(name)
        path.mkdir(0o700)
        os.chown(path, uid, gid)
        path.parent.chmod(0o711)
        return path


@contextmanager
def open_data_folder(path: Path) -> Iterator[DataFolder]:
    """Create the folder if need be, lock it, and end whatever a killed run left behind."""
    path = Path(os.path.realpath(path.expanduser()))
    with ExitStack() as stack:
        with explain_os_errors(f"Can't use {path} as the data folder", "Choose a folder that you can write to."):
            if path.exists() and not path.is_dir():
                raise StartError(f"The data folder {path} is a file. Choose a folder.")
            check_format(path)
            path.mkdir(0o700, parents=True, exist_ok=True)
            try:
                stack.enter_context(filelock.FileLock(path / "lock", _LOCK_PATIENCE, thread_local=False))
            except filelock.Timeout:
                raise StartError(
                    f"The data folder {path} is in use by another Tiermem. Stop that one, or choose another folder."
                ) from None
            if _format_of(path) != FORMAT:
                (path / _FORMAT_FILE).write_text(f"{FORMAT}\n")
            end_orphans(path / "running.jsonl")
            run_root = _make_run_root()
            ledger = stack.enter_context(open_ledger(path / "running.jsonl", run_root))
            run_dir = run_root / "s"
            run_dir.mkdir(0o700)
        yield DataFolder(path, run_dir, ledger)


def check_format(path: Path) -> None:
    """Before anything is opened: even starting a store would change its files."""
    if (found := _format_of(path)) > FORMAT:
        raise StartError(
            f"The data folder {path} was written by a newer Tiermem (format {found}; this one reads {FORMAT}). "
            "Upgrade this one. The folder is untouched."
        )


def _format_of(path: Path) -> int:
    """0 for a new folder, or a file that a crash left empty."""
    file = path / _FORMAT_FILE
    text = file.read_text(errors="replace").strip() if file.exists() else ""
    if text and not (text.isascii() and text.isdecimal() and len(text) < 9):
        raise StartError(f"{file} holds no format number, so {path} may not be Tiermem's. Choose another data folder.")
    return int(text or 0)


def is_in_use(path: Path) -> bool:
    try:
        with filelock.FileLock(path / "lock", timeout=0):
            return False
    except filelock.Timeout:
        return True


def _make_run_root() -> Path:
    # TMPDIR is second choice, because a socket's whole path must fit in about 100 bytes.
    with explain_os_errors("Can't make a directory for sockets", "Make /tmp writable, or set TMPDIR to a short path."):
        parent = "/tmp" if os.access("/tmp", os.W_OK) else tempfile.gettempdir()
        if len(os.fsencode(parent)) > 48:
            raise OSError(f"/tmp is not writable, and {parent} is too long")
        return Path(tempfile.mkdtemp(prefix=RUN_DIR_PREFIX, dir=parent))
