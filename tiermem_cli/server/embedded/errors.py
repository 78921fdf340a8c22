"""How a failed start is reported."""

from collections.abc import Iterator
from contextlib import contextmanager

from tiermem_cli.errors import CommandError


class StartError(CommandError):
    """The data folder or a child process could not be set up."""


@contextmanager
def explain_os_errors(problem: str, cure: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        where = f": {error.filename}" if error.filename else ""
        raise StartError(f"{problem} ({error.strerror or error}{where}). {cure}") from error
