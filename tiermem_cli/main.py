"""The command line. A command imports its work only when it runs, so that `--help` is quick."""

import io
import sys
from pathlib import Path
from typing import Annotated

import typer

from tiermem_cli.exits import fail, running
from tiermem_cli.options import AsJson, DataDir
from tiermem_cli.remote import catalog, changes, jobs, keys, queries, tenants
from tiermem_cli.remote.connection import connected
from tiermem_cli.server import ports, services

app = typer.Typer(
    help="Tiered memory for LLM apps. Start with `tiermem demo`. Settings are TIERMEM_* environment variables.",
    add_completion=False,
    pretty_exceptions_enable=False,
)

app.add_typer(queries.app)
app.add_typer(changes.app)
app.add_typer(tenants.app, name="tenants", rich_help_panel="Administration")
app.add_typer(keys.app, name="keys", rich_help_panel="Administration")
app.add_typer(catalog.app, name="catalog", rich_help_panel="Administration")
app.add_typer(jobs.app, name="jobs", rich_help_panel="Administration")
app.command(rich_help_panel="Administration")(jobs.status)


@app.command()
def demo(
    shop: Annotated[bool, typer.Option("--shop", help="Play a shopper's searches instead.")] = False,
    serve: Annotated[bool, typer.Option("--serve", help="Then stay up, to look at it in the console.")] = False,
) -> None:
    """Play a short conversation, and show what is recalled, learned and forgotten. Needs no key."""
    with running(until_stopped=serve) as stopper:
        from tiermem_cli.demo.play import demo

        demo(stopper, shop, serve)


@app.command()
def up(
    data_dir: DataDir = None,
    http_port: Annotated[int, typer.Option(min=0, max=65535, metavar="PORT", help="For REST.")] = ports.HTTP_PORT,
    grpc_port: Annotated[int, typer.Option(min=0, max=65535, metavar="PORT", help="For gRPC.")] = ports.GRPC_PORT,
) -> None:
    """Run every service and store on this machine, on loopback, until Ctrl-C."""
    with running(until_stopped=True) as stopper:
        from tiermem_cli.server.up import up

        up(data_dir, http_port, grpc_port, stopper)


@app.command()
def console(
    user: Annotated[
        str | None, typer.Option("--user", "-u", metavar="USER", help="To this user's own memory instead.")
    ] = None,
    url: Annotated[
        str | None,
        typer.Option("--url", metavar="URL", help="Where a browser finds the gateway.", show_default="that of `up`"),
    ] = None,
    data_dir: DataDir = None,
) -> None:
    """Print a link that signs in to the web console. It works once, within 5 minutes."""
    with connected(data_dir) as client:
        from tiermem_cli.remote.console_link import print_link

        print_link(client, user, url, data_dir)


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
    with running(until_stopped=True) as stopper:
        from tiermem_cli.server.serve import serve

        serve(name, listen, http_listen, stopper)


@app.command()
def doctor(as_json: AsJson = False, data_dir: DataDir = None) -> None:
    """Check the stores and each model that the settings name, with small real calls, and name the cure for a fault."""
    with running() as stopper:
        from tiermem_cli.doctor.command import doctor

        doctor(data_dir, as_json, stopper)


@app.command()
def migrate() -> None:
    """Bring the database of TIERMEM_POSTGRES_URL up to date, and end. The services also do this as they start."""
    with running() as stopper:
        from tiermem_cli.server.setup import migrate

        migrate(stopper)


@app.command()
def fetch() -> None:
    """Download the embedding model into the cache, for a machine that will have no network."""
    with running():
        from tiermem_cli.server.setup import fetch

        fetch()


@app.command()
def mcp(
    user: Annotated[str | None, typer.Option(help="Whose memory.", show_default="the user of a token")] = None,
    scope: Annotated[str, typer.Option(help="Gives the agent memories of its own.")] = "",
    also_read: Annotated[
        list[str] | None,
        typer.Option(metavar="USER", help="Read this user's memory too, and never change it. Repeat for up to four."),
    ] = None,
    data_dir: DataDir = None,
) -> None:
    """Serve one user's memory as MCP tools, on standard input and output."""
    with running(until_stopped=True) as stopper:
        from tiermem_cli.remote.mcp import serve_mcp

        serve_mcp(user, scope, also_read or [], data_dir, stopper)


@app.command("import")
def import_(
    file: Annotated[Path, typer.Argument(help="An export of Tiermem, mem0, ChatGPT or Claude, or a chat log.")],
    user: Annotated[
        str | None,
        typer.Option("--user", "-u", metavar="USER", help="Put all of it under this user.", show_default="the file's"),
    ] = None,
    as_json: AsJson = False,
    data_dir: DataDir = None,
) -> None:
    """Bring in memories from a file. Running it again adds only what is missing."""
    with connected(data_dir) as client:
        from tiermem_cli.remote.import_memories import import_file

        import_file(client, file, user, as_json)


@app.command()
def reindex(data_dir: DataDir = None) -> None:
    """Rebuild a running Tiermem's vectors and graph from PostgreSQL, as after a change of embedding model."""
    with connected(data_dir) as client:
        from tiermem_cli.remote.reindex import reindex

        reindex(client)


@app.command()
def backup(file: Annotated[Path, typer.Argument(help="The new file to write.")], data_dir: DataDir = None) -> None:
    """Copy all long-term memory of a data folder to a file, whether or not Tiermem is running on it."""
    with running():
        from tiermem_cli.server.backup import backup

        backup(file, data_dir)


@app.command()
def restore(file: Annotated[Path, typer.Argument(help="From `tiermem backup`.")], data_dir: DataDir = None) -> None:
    """Fill a new data folder from a backup."""
    with running():
        from tiermem_cli.server.backup import restore

        restore(file, data_dir)


@app.command("eval")
def evaluate(
    file: Annotated[Path, typer.Argument(help="JSON Lines: each has a user's `messages`, or their `sessions`.")],
    k: Annotated[int, typer.Option("--k", "-k", min=1, max=200, help="How many hits count, for `messages`.")] = 10,
    context_tokens: Annotated[
        int, typer.Option(min=0, max=200_000, help="The context's budget; 0 leaves the context out.")
    ] = 1000,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, with each hit or miss.")] = False,
) -> None:
    """Measure recall or extraction on your own conversations, in a temporary Tiermem.

    A file of `messages` measures recall, with your embedding settings and no chat model.

    A file of `sessions` measures which facts are learned, with your extractor too: it calls your model, if one is set.
    """
    with running() as stopper:
        from tiermem_cli.evaluation.command import evaluate

        evaluate(file, k, context_tokens, as_json, stopper)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a terminal that has no Chinese is no reason to fail
    try:
        sys.exit(app(sys.argv[1:] or ["--help"], prog_name="tiermem", standalone_mode=False))
    except typer.TyperException as error:
        command = context.command_path if (context := getattr(error, "ctx", None)) else "tiermem"
        fail(f"{error.format_message().rstrip('.')}. See `{command} --help`.".replace("?.", "?"), status=2)
