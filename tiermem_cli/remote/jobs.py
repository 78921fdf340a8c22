"""`tiermem jobs` and `status`: the work in the background."""

from contextlib import suppress
from typing import Annotated

import typer

import tiermem
from tiermem_cli.options import AsJson, DataDir, leaves_it_to_subcommand
from tiermem_cli.output.progress import count
from tiermem_cli.output.tables import Columns, show, show_list
from tiermem_cli.remote.connection import connected

app = typer.Typer()


@app.callback(invoke_without_command=True)
def jobs(context: typer.Context, as_json: AsJson = False, data_dir: DataDir = None) -> None:
    """List the background jobs that kept failing, or queue them again."""
    if leaves_it_to_subcommand(context):
        return
    columns: Columns[tiermem.ParkedJob] = {
        "USER": lambda job: job.user,
        "KIND": lambda job: job.kind,
        "TRIES": lambda job: job.attempts,
        "PARKED": lambda job: job.parked_at,
        "ERROR": lambda job: job.last_error,
    }
    with connected(data_dir) as client:
        show_list(client.list_parked_jobs(), as_json, columns, "No job is parked.")


@app.command()
def retry(
    user: Annotated[str | None, typer.Option("--user", "-u", metavar="USER", show_default="every user's")] = None,
    as_json: AsJson = False,
    data_dir: DataDir = None,
) -> None:
    """Queue the parked jobs again."""
    with connected(data_dir) as client:
        reply = client.retry_parked_jobs(only_user=user)
        show(reply, as_json, f"Queued {count(reply.retried, 'job')} again.")


def status(as_json: AsJson = False, data_dir: DataDir = None) -> None:
    """Say whether Tiermem answers and takes your key, and how much work is waiting."""
    with connected(data_dir) as client:
        backlog = None
        with suppress(tiermem.PermissionDenied):  # which a key gets only once it is known
            backlog = client.get_backlog()
        answer = f"Tiermem at {client.address} answers, and takes the key."
        show({"address": client.address, "backlog": backlog}, as_json, answer, *_describe(backlog))


def _describe(backlog: "tiermem.GetBacklogResponse | None") -> list[str]:
    if backlog is None:
        return ["Only the bootstrap key sees the waiting work."]
    return [
        f"Users waiting for extraction: {backlog.users_to_extract:,}; for indexing: {backlog.users_to_index:,}; "
        f"for the graph: {backlog.users_to_graph:,}.",
        f"Parked jobs: {backlog.parked:,}.{' `tiermem jobs` says why.' if backlog.parked else ''}",
    ]
