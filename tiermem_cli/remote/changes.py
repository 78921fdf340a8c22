"""The commands that change a user's memory."""

from dataclasses import asdict
from functools import partial
from typing import Annotated

import typer

from tiermem_cli.errors import CommandError
from tiermem_cli.options import AsJson, DataDir, Scope, User, Yes
from tiermem_cli.output.tables import confirm, note, show
from tiermem_cli.remote.connection import connected

app = typer.Typer()
_command = app.command(rich_help_panel="A user's memory")


@_command
def chat(
    user: User,
    session: Annotated[
        str | None, typer.Option(metavar="ID", help="Go on with this one.", show_default="a new one")
    ] = None,
    system: Annotated[str | None, typer.Option(metavar="TEXT", help="A system prompt.")] = None,
    model: Annotated[str | None, typer.Option(metavar="NAME", show_default="the server's")] = None,
    scope: Scope = None,
    as_json: AsJson = False,
    data_dir: DataDir = None,
) -> None:
    """Chat with the server's model, and see what each turn recalled. Ctrl-D ends it."""
    with connected(data_dir) as client:
        from tiermem_cli.remote.conversation import converse

        converse(client, user, session, as_json, partial(client.stream_chat, system=system, model=model, scope=scope))


@_command
def remember(
    text: Annotated[str, typer.Argument(help="Kept word for word.")],
    user: User,
    predicate: Annotated[
        str, typer.Option(metavar="WORD", help="What it is. One such as city replaces its old value.")
    ] = "note",
    subject: Annotated[str, typer.Option(metavar="WHO", help="Whom it is about.")] = "me",
    pinned: Annotated[bool, typer.Option("--pin", help="It never fades.")] = False,
    scope: Scope = None,
    as_json: AsJson = False,
    data_dir: DataDir = None,
) -> None:
    """Store a fact."""
    with connected(data_dir) as client:
        fact = client.create_fact(user, text, predicate=predicate, subject=subject, pinned=pinned, scope=scope)
        outcome = "Remembered" if fact.status == "active" else f"Stored as {fact.status}"
        show(fact, as_json, f"{outcome}: {fact.text} ({fact.id})")


@_command
def forget(
    user: User,
    query: Annotated[str | None, typer.Argument(help='What to forget, such as "where I live".')] = None,
    fact_id: Annotated[str | None, typer.Option("--id", metavar="ID", help="A fact, from `tiermem facts`.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say what would go.")] = False,
    yes: Yes = False,
    as_json: AsJson = False,
    data_dir: DataDir = None,
) -> None:
    """Forget something, with the sentences that give it away."""
    with connected(data_dir) as client:
        from tiermem_cli.output.turn_report import in_words

        if query and not fact_id:
            remove = partial(client.forget, user, query)
        elif fact_id and not query:
            remove = partial(client.delete_fact, user, fact_id)
        else:
            raise CommandError("Say what to forget, or name a fact with --id: one of the two.")
        going = remove(dry_run=True)
        if going.ambiguous:
            fitting = "; ".join(f"{fact.text} (--id {fact.id})" for fact in going.ambiguous)
            raise CommandError(f"Several facts fit that, so name one: {fitting}")
        if not in_words(going):
            raise CommandError("Nothing matches that. Try other words, or take an --id from `tiermem facts`.")
        if dry_run:
            show(going, as_json, f"Would forget {in_words(going)}.")
            return
        confirm(f"Forget {in_words(going)}?", yes)
        if not yes and in_words(remove(dry_run=True)) != in_words(going):
            raise CommandError("The memory changed meanwhile, so nothing was forgotten. Run this again.")
        gone = remove()
        show(gone, as_json, f"Forgot {in_words(gone)}.")


@_command
def erase(user: User, yes: Yes = False, as_json: AsJson = False, data_dir: DataDir = None) -> None:
    """Remove a user from every store."""
    with connected(data_dir) as client:
        confirm(f"Erase everything about {user} at {client.address}?", yes)
        receipt = client.erase_user(user)
        counts = asdict(receipt.counts) if receipt.counts else {}
        gone = (
            ", ".join(f"{number:,} from {store}" for store, number in counts.items() if number) or "nothing was stored"
        )
        show(receipt, as_json, f"Erased {user}: {gone}. The receipt is {receipt.receipt_id}.")
        if receipt.pending:
            note(f"Away for now: {', '.join(receipt.pending)}. Nothing left there is read, and a job will remove it.")
