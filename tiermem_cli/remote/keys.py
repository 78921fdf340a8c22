"""`tiermem keys`."""

from typing import Annotated, Literal

import typer

import tiermem
from tiermem_cli.errors import CommandError
from tiermem_cli.options import AsJson, DataDir, Yes, leaves_it_to_subcommand
from tiermem_cli.output.tables import Columns, confirm, note, show, show_list
from tiermem_cli.remote.connection import connected

app = typer.Typer()

Tenant = Annotated[str | None, typer.Option(metavar="ID", help="Whose keys.", show_default="your key's")]


@app.callback(invoke_without_command=True)
def keys(context: typer.Context, tenant: Tenant = None, as_json: AsJson = False, data_dir: DataDir = None) -> None:
    """List a tenant's keys, make one, or revoke one."""
    if leaves_it_to_subcommand(context):
        return
    columns: Columns[tiermem.Key] = {
        "ID": lambda key: key.id,
        "ROLE": lambda key: key.role,
        "NAME": lambda key: key.name,
        "CREATED": lambda key: key.created_at,
        "REVOKED": lambda key: key.revoked_at,
    }
    with connected(data_dir) as client:
        show_list(
            client.list_keys(tenant=tenant),
            as_json,
            columns,
            "There are no keys. Make one with `tiermem keys create app`.",
        )


@app.command()
def create(
    role: Annotated[Literal["app", "reviewer", "admin"], typer.Argument(help="What it may do.")],
    tenant: Tenant = None,
    name: Annotated[str | None, typer.Option(metavar="TEXT", help="Who or what holds it.")] = None,
    as_json: AsJson = False,
    data_dir: DataDir = None,
) -> None:
    """Make a key, and print its secret alone, this once."""
    with connected(data_dir) as client:
        key = client.create_key(role, tenant=tenant, name=name)
        if not key.secret:  # a retry got the first try's key
            raise CommandError(f"The secret was lost on the way. Run `tiermem keys revoke {key.id}`, and make another.")
        note(f"Made the {key.role} key {key.id} of {key.tenant}. Its secret is shown only now.")
        show(key, as_json, key.secret)


@app.command()
def revoke(
    key_id: Annotated[str, typer.Argument(metavar="ID", help="From `tiermem keys`.")],
    yes: Yes = False,
    as_json: AsJson = False,
    data_dir: DataDir = None,
) -> None:
    """Stop a key, and the tokens that it made."""
    with connected(data_dir) as client:
        confirm(f"Revoke the key {key_id}, and its tokens?", yes)
        key = client.revoke_key(key_id)
        show(key, as_json, f"Revoked the {key.role} key {key.id} of {key.tenant}.")
