"""The command line. A command imports its work only when it runs, so that `--help` is quick."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

from tiermem_cli import ports, services
from tiermem_cli.errors import CommandError

if TYPE_CHECKING:
    from tiermem_cli.stopping import Stopper

app = typer.Typer(
    help="Tiered memory for LLM apps. Start with `tiermem demo`. Settings are TIERMEM_* environment variables.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

DataDir = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="The data folder.", show_default="your data folder; /var/lib/tiermem for root"),
]


@app.command()
def demo() -> None:
    """Play a short conversation, and show what is recalled, learned and forgotten. Needs no key."""
    with _running() as stopper:
        from tiermem_cli.demo import demo

        demo(stopper)


@app.command()
def up(
    data_dir: DataDir = None,
    http_port: Annotated[int, typer.Option(min=0, max=65535, metavar="PORT", help="For REST.")] = ports.HTTP_PORT,
    grpc_port: Annotated[int, typer.Option(min=0, max=65535, metavar="PORT", help="For gRPC.")] = ports.GRPC_PORT,
) -> None:
    """Run every service and store on this machine, on loopback, until Ctrl-C."""
    with _running(until_stopped=True) as stopper:
        from tiermem_cli.up import up

        up(data_dir, http_port, grpc_port, stopper)


@app.command()
def serve(
    name: Annotated[str, typer.Argument(help=f"One of {', '.join(services.NAMES)}.")],
    listen: Annotated[
        str | None,
        typer.Option(metavar="HOST:PORT", help="For gRPC; or unix:PATH.", show_default="its port on loopback"),
    ] = None,
    http_listen: Annotated[
        str | None,
        typer.Option(
            metavar="HOST:PORT", help="For the gateway's REST.", show_default=f"{ports.LOOPBACK}:{ports.HTTP_PORT}"
        ),
    ] = None,
) -> None:
    """Run one service. It finds its store and the other services by the settings."""
    with _running(until_stopped=True) as stopper:
        from tiermem_cli.serve import serve

        serve(name, listen, http_listen, stopper)


@app.command()
def reindex(data_dir: DataDir = None) -> None:
    """Rebuild a running Tiermem's vectors and graph from PostgreSQL, as after a change of embedding model."""
    with _running() as stopper:
        from tiermem_cli.reindex import reindex

        reindex(data_dir, stopper)


@app.command()
def backup(file: Annotated[Path, typer.Argument(help="The new file to write.")], data_dir: DataDir = None) -> None:
    """Copy all long-term memory of a data folder to a file, whether or not Tiermem is running on it."""
    with _running():
        from tiermem_cli.backup import backup

        backup(file, data_dir)


@app.command()
def restore(file: Annotated[Path, typer.Argument(help="From `tiermem backup`.")], data_dir: DataDir = None) -> None:
    """Fill a new data folder from a backup."""
    with _running():
        from tiermem_cli.backup import restore

        restore(file, data_dir)


@app.command("eval")
def evaluate(
    file: Annotated[Path, typer.Argument(help="JSON Lines: each has a user, their messages, and questions.")],
    k: Annotated[int, typer.Option("--k", "-k", min=1, max=200, help="How many hits count.")] = 10,
    context_tokens: Annotated[
        int, typer.Option(min=0, max=200_000, help="The context's budget; 0 leaves the context out.")
    ] = 1000,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, with each question's hits.")] = False,
) -> None:
    """Measure recall on your own conversations, in a temporary Tiermem with your embedding settings."""
    with _running() as stopper:
        from tiermem_cli.evaluation.command import evaluate

        evaluate(file, k, context_tokens, as_json, stopper)


@contextmanager
def _running(*, until_stopped: bool = False) -> Iterator["Stopper"]:
    """Ends a foreseen failure with one line, and a stop with none. For a server, being stopped is success."""
    from tiermem_cli.stopping import Interrupted, Stopper

    services.tune_libraries()
    try:
        yield Stopper()
    except Interrupted as stop:
        _exit(0 if until_stopped else stop.status)
    except Exception as error:
        from svc_kit.conda_forge import InstallError
        from svc_kit.settings import SetupError
        from tiermem.errors import TiermemError

        while isinstance(error, ExceptionGroup) and len(error.exceptions) == 1:
            error = error.exceptions[0]
        if not isinstance(error, CommandError | SetupError | InstallError | TiermemError):
            raise
        sys.stderr.write(f"tiermem: {error}\n")
        _exit(1)


def _exit(status: int) -> NoReturn:
    """Everything is closed by now, and a normal exit would wait for any thread that is still downloading."""
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError):
            stream.flush()
    os._exit(status)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a terminal that has no Chinese is no reason to fail
    app(prog_name="tiermem")
