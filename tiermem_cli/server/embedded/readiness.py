"""Waiting for a store that has been launched, and saying why if it does not come up."""

import socket
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from tiermem_cli.server.embedded.errors import StartError
from tiermem_cli.server.embedded.supervisor import Child

# One death proves little: the workers of a killed predecessor can hold on to its files for a moment.
_MOST_DEATHS = 3


@dataclass(frozen=True)
class Store:
    child: Child
    url: str
    is_ready: Callable[[], bool]

    def wait_until_ready(self, deadline: float) -> None:
        while not self.is_ready():
            if self.child.deaths > _MOST_DEATHS:
                raise failure(self.child, "stopped as it was starting")
            if time.monotonic() > deadline:
                raise failure(self.child, "did not get ready in time")
            time.sleep(0.02)


def failure(child: Child, what_happened: str) -> StartError:
    return StartError(f"{child.name} {what_happened}{_last_words(child.log)}. See its log, {child.log}")


def accepts_connections(path: Path) -> bool:
    with socket.socket(socket.AF_UNIX) as probe:
        probe.settimeout(1)
        return probe.connect_ex(str(path)) == 0


def _last_words(log: Path | None) -> str:
    try:
        lines = log.read_bytes()[-2000:].decode(errors="replace").strip().splitlines() if log else []
    except OSError:
        return ""
    # A program's last line is often only its farewell.
    errors = [line for line in lines if any(word in line.lower() for word in ("error", "fatal", "panic"))]
    return f" ({' '.join((errors or lines)[-1].split())[:200]})" if lines else ""
