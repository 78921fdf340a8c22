"""`tiermem tenants`."""

import json
import math
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import Annotated, Any

import typer

import tiermem
from tiermem_cli.errors import CommandError
from tiermem_cli.options import AsJson, DataDir, Yes, leaves_it_to_subcommand
from tiermem_cli.output.tables import Columns, confirm, show, show_list, write_json
from tiermem_cli.remote.connection import connected

app = typer.Typer()

TenantId = Annotated[str, typer.Argument(metavar="TENANT", help="Lower-case letters, digits and hyphens.")]
_SETTINGS = typer.Argument(
    metavar="NAME=VALUE...", help="Of the policy, such as activation=reviewed or half_life_days.goal=30."
)


@app.callback(invoke_without_command=True)
def tenants(context: typer.Context, as_json: AsJson = False, data_dir: DataDir = None) -> None:
    """List the tenants, make one, or see and change a policy."""
    if leaves_it_to_subcommand(context):
        return
    columns: Columns[tiermem.Tenant] = {
        "ID": lambda tenant: tenant.id,
        "ACTIVATION": lambda tenant: tenant.policy and tenant.policy.activation,
        "CREATED": lambda tenant: tenant.created_at,
    }
    with connected(data_dir) as client:
        show_list(client.list_tenants(), as_json, columns, "There are no tenants.")


@app.command()
def create(
    tenant: TenantId,
    settings: Annotated[list[str] | None, _SETTINGS] = None,
    as_json: AsJson = False,
    data_dir: DataDir = None,
) -> None:
    """Make a tenant."""
    with connected(data_dir) as client:
        made = client.create_tenant(tenant, policy=policy_changes(settings or [], {}))
        show(made, as_json, f"Made {made.id}. Give it a key with `tiermem keys create admin --tenant {made.id}`.")


@app.command("show")
def show_policy(tenant: TenantId, as_json: AsJson = False, data_dir: DataDir = None) -> None:
    """Show a tenant's policy."""
    columns: Columns[tuple[str, object]] = {"NAME": lambda pair: pair[0], "VALUE": lambda pair: pair[1]}
    with connected(data_dir) as client:
        found = client.get_tenant(tenant)
        if as_json:
            write_json(found)
        else:
            show_list(asdict(found)["policy"].items(), False, columns, "It has no policy.")


@app.command("set")
def set_policy(
    tenant: TenantId,
    settings: Annotated[list[str], _SETTINGS],
    yes: Yes = False,
    as_json: AsJson = False,
    data_dir: DataDir = None,
) -> None:
    """Change a tenant's policy. What is not named is kept."""
    with connected(data_dir) as client:
        current = asdict(client.get_tenant(tenant))["policy"]
        changes = policy_changes(settings, current)
        days = changes.get("episode_retention_days")
        if isinstance(days, int | float) and 0 < days < (current["episode_retention_days"] or math.inf):
            confirm(f"Drop every message in {tenant} that is over {days} days old?", yes)
        show(client.update_tenant(tenant, changes), as_json, f"Changed {', '.join(changes)} of {tenant}.")


def policy_changes(settings: Iterable[str], current: Mapping[str, Any]) -> Any:
    """A value is JSON, or else text. The server replaces a field whole, so `a.b=` keeps the rest of the current `a`."""
    changes: dict[str, Any] = {}
    for setting in settings:
        path, equals, text = setting.partition("=")
        if not equals:
            raise CommandError(f"{setting} has no value. Write it as NAME=VALUE.")
        try:
            value = json.loads(text)
        except ValueError:
            value = text
        name, _, part = path.partition(".")
        whole = changes.get(name, current.get(name))
        changes[name] = {**(whole if isinstance(whole, dict) else {}), part: value} if part else value
    return changes
