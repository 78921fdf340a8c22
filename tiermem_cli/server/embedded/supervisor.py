"""Starts child processes, restarts those that die, and stops them in order."""

import json
import logging
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

import psutil

from tiermem_cli.server.embedded.data_folder import DataFolder
from tiermem_cli.server.embedded.errors import explain_os_errors
from tiermem_cli.server.embedded.ledger import Ledger, end_processes

_logger = logging.getLogger(__name__)

_LAUNCHER = Path(__file__).with_name("launcher.py")
_FIRST_PAUSE, _LONGEST_PAUSE = 0.1, 5.0  # seconds before a restart
_STEADY = 30.0  # seconds of life after which a child's earlier deaths are forgiven
_STDERR = 2


class User(NamedTuple):
    uid: int
    gid: int


@dataclass(frozen=True)
class _Program:
    command: Sequence[str]
    env: Mapping[str, str]
    nice: int
    cwd: Path | None
    user: User | None
    log: Path | None
    stop_signal: int
    grace: float
    restart: bool


class Child:
    """One supervised program, across its restarts."""

    def __init__(self, name: str, program: _Program, ledger: Ledger) -> None:
        self.name = name
        self.log = program.log
        self.deaths = 0
        """How many times it has ended without being asked to."""
        self._program = program
        self._ledger = ledger
        self._stopping = threading.Event()
        self._spawning = threading.Lock()
        self._spawn()
        self._watcher = threading.Thread(target=self._watch, name=f"watch {name}", daemon=True)
        self._watcher.start()

    @property
    def pid(self) -> int:
        return self._process.pid

    def wait(self) -> int:
        """Wait until it has ended for good, and return its exit status."""
        self._watcher.join()
        return self._popen.returncode

    def stop(self) -> None:
        self._stopping.set()
        with self._spawning:
            end_processes({self._process: self._program.stop_signal}, self._program.grace)
        self._watcher.join(self._program.grace)

    def _spawn(self) -> None:
        program = self._program
        orders = {"nice": program.nice, "cwd": program.cwd and str(program.cwd), "user": program.user}
        with program.log.open("ab") if program.log else nullcontext(_STDERR) as output:
            popen = subprocess.Popen(
                [sys.executable, "-I", "-S", _LAUNCHER, *program.command],
                env=program.env,
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=output,
                start_new_session=True,  # out of the terminal's reach, so that Ctrl-C is ours alone
            )
        assert popen.stdin
        with suppress(BrokenPipeError), popen.stdin:  # a launcher that is already dead counts as a death
            process = psutil.Process(popen.pid)
            self._ledger.add(process, program.stop_signal)
            self._popen, self._process = popen, process
            popen.stdin.write(json.dumps(orders).encode())

    def _watch(self) -> None:
        pause = _FIRST_PAUSE
        while True:
            began = time.monotonic()
            status = self._popen.wait()
            if self._stopping.is_set() or not self._program.restart:
                return
            self.deaths += 1
            if time.monotonic() - began > _STEADY:
                pause = _FIRST_PAUSE
            if self._stopping.wait(pause):
                return
            pause = min(2 * pause, _LONGEST_PAUSE)
            how = f"was ended by signal {-status}" if status < 0 else f"exited with status {status}"
            _logger.warning("%s %s; starting it again.%s", self.name, how, f" See {self.log}" if self.log else "")
            with self._spawning:
                if self._stopping.is_set():
                    return
                try:
                    self._spawn()
                except (OSError, psutil.Error) as error:  # out of memory or disk, which may pass
                    _logger.warning("Can't start %s: %s", self.name, error)


class Supervisor:
    """A context manager that stops its children on exit, the last one first."""

    def __init__(self, folder: DataFolder) -> None:
        self.folder = folder
        self._stops = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stops.close()

    def start(
        self,
        name: str,
        command: Sequence[str],
        *,
        env: Mapping[str, str] | None = None,
        inherit_env: bool = True,
        nice: int = 0,
        cwd: Path | None = None,
        user: User | None = None,
        log: Path | None = None,
        stop_signal: int = signal.SIGTERM,
        grace: float = 10.0,
        restart: bool = True,
    ) -> Child:
        """Start a child, without waiting for it.

        `env` is laid over this process's environment, unless `inherit_env` is false. Output goes to `log`, or else
        to our standard error. To stop, the child gets `stop_signal`, and is killed `grace` seconds later.
        """
        env = {**(os.environ if inherit_env else {}), **(env or {})}
        program = _Program(command, env, nice, cwd, user, log, stop_signal, grace, restart)
        with explain_os_errors(f"Can't start {name}", "Check the free memory, and the data folder's disk."):
            child = Child(name, program, self.folder.ledger)
        self._stops.callback(child.stop)
        return child
