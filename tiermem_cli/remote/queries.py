"""The commands that read a user's memory."""

from itertools import islice
from typing import Annotated, Any

import typer

import tiermem
from tiermem_cli.options import AsJson, AsOf, DataDir, Scope, User
from tiermem_cli.output.tables import Columns, cell, note, show_list, write_json
from tiermem_cli.remote.connection import connected

app = typer.Typer()
_command = app.command(rich_help_panel="A user's memory")


@_command
def search(
    query: Annotated[str, typer.Argument(help="Keywords, or a question.")],
    user: User,
    limit: Annotated[int, typer.Option("--limit", "-n", metavar="N", help="How many at most.")] = 10,
    kind: Annotated[
        list[str] | None,
        typer.Option(
            "--kind", metavar="KIND", help="Only fact, episode, event, profile or relationship. May be repeated."
        ),
    ] = None,
    scope: Scope = None,
    as_of: AsOf = None,
    as_json: AsJson = False,
    data_dir: DataDir = None,
) -> None:
    """Find memories, best first."""
    kinds: Any = kind  # the client refuses a word that it doesn't know, and lists those that it does
    columns: Columns[tiermem.Hit] = {
        "KIND": lambda hit: hit.kind,
        "WHEN": lambda hit: hit.created_at,
        "TEXT": lambda hit: f"{hit.text} (outdated)" if hit.outdated else hit.text,
        "SCOPE": lambda hit: hit.scope,
        "WHY": lambda hit: hit.reason,
    }
    with connected(data_dir) as client:
        found = client.search(user, query, limit=limit, kinds=kinds, scope=scope, as_of=as_of)
        if found.degraded:
            note(f"Some may be missing, since this was late or away: {', '.join(found.degraded)}.")
        show_list(found.results, as_json, columns, "Nothing matches.")


@_command
def facts(
    user: User,
    ended: Annotated[bool, typer.Option("--all", help="Also those that were replaced, faded or ended.")] = False,
    predicate: Annotated[str | None, typer.Option(metavar="WORD", help="Only this one, such as city.")] = None,
    subject: Annotated[str | None, typer.Option(metavar="WHO", help="Only about `me`, or another person.")] = None,
    as_of: AsOf = None,
    as_json: AsJson = False,
    data_dir: DataDir = None,
) -> None:
    """List the facts that hold."""
    columns: Columns[tiermem.Fact] = {
        "ID": lambda fact: fact.id,
        "ABOUT": lambda fact: None if fact.subject == "me" else fact.subject,
        "PREDICATE": lambda fact: fact.predicate,
        "VALUE": lambda fact: fact.value,
        "SCOPE": lambda fact: fact.scope,
        "STATUS": lambda fact: None if fact.status == "active" else fact.status,
        "SINCE": lambda fact: fact.valid_from,
        "UNTIL": lambda fact: fact.valid_to,
    }
    with connected(data_dir) as client:
        found = client.list_facts(user, subject=subject, predicate=predicate, include_expired=ended, as_of=as_of)
        show_list(found, as_json, columns, f"{user} has no such facts. They are learned in the background.")


@_command
def history(
    user: User,
    entity_id: Annotated[
        str | None, typer.Option("--id", metavar="ID", help="Only of this fact, event or person.")
    ] = None,
    limit: Annotated[int, typer.Option("--limit", "-n", min=0, metavar="N", help="How many at most; 0 for all.")] = 50,
    as_json: AsJson = False,
    data_dir: DataDir = None,
) -> None:
    """Show what changed, when and by whom, newest first."""
    columns: Columns[tiermem.ChangeEntry] = {
        "WHEN": lambda change: change.changed_at,
        "WHAT": lambda change: change.entity_type,
        "CHANGE": _describe,
        "BY": lambda change: change.actor,
        "WHY": lambda change: change.reason,
    }
    with connected(data_dir) as client:
        changes = client.list_changes(user, entity_id=entity_id)
        show_list(islice(changes, limit or None), as_json, columns, f"{user} has no such changes.")
        if next(changes, None):
            note("There are older changes. `--limit 0` shows all.")


@_command
def export(user: User, data_dir: DataDir = None) -> None:
    """Write all long-term memory of a user as JSON Lines."""
    with connected(data_dir) as client:
        for record in client.export(user):
            write_json(record)


def _describe(change: "tiermem.ChangeEntry") -> str:
    old, new = change.old_value, change.new_value
    if change.field_name == "create" and isinstance(new, dict):
        gist = (new.get(key) for key in ("predicate", "value", "name", "to_identity", "relation_type", "description"))
        return f"new: {' '.join(cell(each) for each in gist if each) or change.entity_id}"
    if old is None and new is None:
        return change.field_name
    return f"{change.field_name}: {cell(old) or '(none)'} → {cell(new) or '(none)'}"
