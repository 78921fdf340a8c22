"""How a command ends."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, NoReturn

from tiermem_cli.errors import CommandError
from tiermem_cli.output.terminal import one_line
from tiermem_cli.server import services

if TYPE_CHECKING:
    from tiermem_cli.stopping import Stopper


@contextmanager
def running(*, until_stopped: bool = False) -> Iterator["Stopper"]:
    """Ends a foreseen failure with one line, and a stop with none. For a server, being stopped is success."""
    from tiermem_cli.stopping import Interrupted, Stopper

    services.tune_libraries()
    try:
        yield Stopper()
    except Interrupted as stop:
        exit_now(0 if until_stopped else stop.status)
    except Exception as error:
        from svc_kit.conda_forge import InstallError
        from svc_kit.settings import SetupError
        from tiermem.errors import TiermemError

        while isinstance(error, ExceptionGroup) and len(error.exceptions) == 1:
            error = error.exceptions[0]
        if not isinstance(error, CommandError | SetupError | InstallError | TiermemError):
            raise
        fail(str(error))


def fail(cause_and_cure: str, status: int = 1) -> NoReturn:
    sys.stderr.write(f"tiermem: {one_line(cause_and_cure)}\n")
    exit_now(status)


def exit_now(status: int) -> NoReturn:
    """Everything is closed by now, and a normal exit would wait for any thread that is still downloading."""
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError):
            stream.flush()
    os._exit(status)
