"""The record of what one run has started, and the clean-up that works from it.

A ledger is a file of JSON lines: a heading, then one line for each process. Whoever comes first settles it: the run
as it ends, its watchdog if the run is killed, or the next run if the watchdog was killed too.

Run as a script, this file is the watchdog, so it imports nothing from the project.
"""

import fcntl
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

import psutil

RUN_DIR_PREFIX = "tiermem-run-"
_GRACE = 5.0  # seconds; short, because the next start may be waiting


class Ledger:
    def __init__(self, path: Path) -> None:
        self._path = path

    def add(self, process: psutil.Process, stop_signal: int) -> None:
        self._append({"pid": process.pid, "started": _start_time(process), "signal": stop_signal})

    def _append(self, entry: Mapping[str, object]) -> None:
        # The line break goes first, so that a line cut short by a full disk does not spoil the next.
        with self._path.open("a", encoding="ascii") as file:
            file.write("\n" + json.dumps(entry))


@contextmanager
def open_ledger(path: Path, run_root: Path) -> Iterator[Ledger]:
    """Begin a ledger. When the block or this process ends, so do the ledger's processes, and `run_root` is removed."""
    path.touch(0o600, exist_ok=False)
    ledger = Ledger(path)
    try:
        ledger._append({"run_root": str(run_root), "folder": _identity(path.parent)})
        # The watchdog gets the file and not its name, which may be the next run's by the time it wakes.
        with path.open("rb") as file:
            watchdog = subprocess.Popen(
                [sys.executable, "-P", __file__, str(file.fileno())],
                pass_fds=[file.fileno()],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
        with watchdog:
            yield ledger
    finally:
        end_orphans(path)


def end_orphans(path: Path) -> None:
    """End what the ledger at `path` lists, if there is one, and remove it."""
    with suppress(FileNotFoundError), path.open("rb") as file:
        entries = _read(file)
        # In a copy of a data folder, the ledger lists the processes of the original, which may be in use.
        if entries and entries[0].get("folder") == _identity(path.parent):
            _clean_up(entries)
        path.unlink()


def end_processes(stop_signals: Mapping[psutil.Process, int], grace: float) -> None:
    """Ask each process to stop. Kill those that are still there after `grace` seconds, and whatever they started."""
    family = list(stop_signals)
    for process, stop_signal in stop_signals.items():
        with suppress(psutil.Error):  # psutil checks the start time before it signals
            family += process.children(recursive=True)
            process.send_signal(stop_signal)
    _wait(list(stop_signals), grace)
    for process in family:
        with suppress(psutil.Error):
            process.kill()
    _wait(family, _GRACE)


def _wait(processes: list[psutil.Process], timeout: float) -> None:
    # psutil's own wait would sit out the timeout on a zombie, and in a container with no init nobody reaps orphans.
    deadline = time.monotonic() + timeout
    while any(map(_is_alive, processes)) and time.monotonic() < deadline:
        time.sleep(0.01)


def _is_alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False


def _read(file: BinaryIO) -> list[dict[str, Any]]:
    # Held until the file is closed: a second SIGINT, from a second cleaner, would cut Milvus Lite's shutdown short.
    fcntl.flock(file, fcntl.LOCK_EX)
    entries = []
    for line in file:
        with suppress(ValueError):  # a power cut can leave anything
            entries.append(json.loads(line))
    return [entry for entry in entries if isinstance(entry, dict)]


def _clean_up(entries: list[dict[str, Any]]) -> None:
    heading, *started = entries
    survivors = {}
    for entry in started:
        with suppress(psutil.Error, KeyError):
            process = psutil.Process(entry["pid"])
            if _start_time(process) == entry["started"]:
                survivors[process] = entry["signal"]
    end_processes(survivors, _GRACE)
    run_root = Path(heading["run_root"])
    if run_root.name.startswith(RUN_DIR_PREFIX):
        shutil.rmtree(run_root, ignore_errors=True)


def _start_time(process: psutil.Process) -> str:
    """What tells this process from any other that has had, or will have, its pid."""
    boot_id = Path("/proc/sys/kernel/random/boot_id")
    if not boot_id.exists():
        return f"{process.create_time():.2f}"
    # On Linux the date of a process's start moves when the clock is set. Its distance from the boot does not.
    booted = psutil.boot_time()
    return f"{boot_id.read_text().strip()}+{psutil.Process(process.pid).create_time() - booted:.2f}"


def _identity(folder: Path) -> list[int]:
    status = folder.stat()
    return [status.st_dev, status.st_ino]


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # a service manager sends it to every process of the run
    sys.stdin.buffer.read()  # returns when the run closes the pipe, or dies
    with os.fdopen(int(sys.argv[1]), "rb") as inherited:
        _clean_up(_read(inherited))
