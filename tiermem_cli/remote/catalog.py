"""`tiermem catalog`: the products of the key's tenant."""

from itertools import islice
from pathlib import Path
from typing import Annotated, Literal

import typer

import tiermem
from tiermem_cli.options import AsJson, DataDir, User, leaves_it_to_subcommand
from tiermem_cli.output.progress import count
from tiermem_cli.output.tables import Columns, note, show, show_list
from tiermem_cli.remote.connection import connected

app = typer.Typer()

Limit = Annotated[int, typer.Option("--limit", "-n", min=1, metavar="N", help="How many at most.")]
COLUMNS: "Columns[tiermem.Product]" = {
    "ID": lambda product: product.id,
    "TITLE": lambda product: product.title,
    "CATEGORY": lambda product: product.category,
    "PRICE": lambda product: product.price,
}


@app.callback(invoke_without_command=True)
def catalog(
    context: typer.Context,
    every: Annotated[bool, typer.Option("--all", help="Not only the first 50.")] = False,
    as_json: AsJson = False,
    data_dir: DataDir = None,
) -> None:
    """List, import, search or delete the products of a shop."""
    if leaves_it_to_subcommand(context):
        return
    with connected(data_dir) as client:
        products = client.list_products()
        empty = "There are no products. Add some with `tiermem catalog import FILE`."
        show_list(islice(products, None if every else 50), as_json, COLUMNS, empty)
        if next(products, None):
            note("There are more. `--all` shows them.")


@app.command("import")
def import_(
    file: Annotated[Path, typer.Argument(help="CSV, .xlsx or JSON, or an export of Shopify or WooCommerce.")],
    decimal: Annotated[
        Literal["point", "comma"] | None,
        typer.Option(help="The decimal mark, for a file whose prices don't show it, as 1,200 does not."),
    ] = None,
    encoding: Annotated[str, typer.Option(metavar="NAME", help="Of a CSV, such as gb18030 or cp1252.")] = "utf-8",
    as_json: AsJson = False,
    data_dir: DataDir = None,
) -> None:
    """Add or update the products of a file, and remove those that it marks as not on sale."""
    with connected(data_dir) as client:
        from tiermem_cli.remote.import_catalog import import_catalog

        import_catalog(client, file, {"point": ".", "comma": ",", None: ""}[decimal], encoding, as_json)


@app.command()
def search(
    query: Annotated[str, typer.Argument(help="In a shopper's words. It is stored as their message.")],
    user: User = "guest",
    limit: Limit = 10,
    as_json: AsJson = False,
    data_dir: DataDir = None,
) -> None:
    """Search as a shopper."""
    with connected(data_dir) as client:
        found = client.search_products(user, query, limit=limit)
        show(found, as_json, found.message)
        if found.products and not as_json:
            show_list(found.products, False, COLUMNS, "")


@app.command()
def delete(
    ids: Annotated[list[str], typer.Argument(metavar="ID...", help="Up to 500.")],
    as_json: AsJson = False,
    data_dir: DataDir = None,
) -> None:
    """Remove products."""
    with connected(data_dir) as client:
        reply = client.delete_products(ids)
        show(reply, as_json, f"Deleted {count(reply.deleted, 'product')}; the catalogue has {reply.total:,}.")
