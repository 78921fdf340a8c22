"""The client of the Tiermem that a command means."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import tiermem
from tiermem_cli.exits import exit_now, running


@contextmanager
def connected(data_dir: Path | None) -> Iterator["tiermem.Client"]:
    with running():
        from tiermem_cli.environment import read_settings
        from tiermem_cli.remote.discovery import find_gateway

        with tiermem.Client(*find_gateway(read_settings(), data_dir)) as client:
            try:
                yield client
                sys.stdout.flush()
            except BrokenPipeError:  # as after `| head`
                exit_now(128 + signal.SIGPIPE)
