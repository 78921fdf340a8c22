"""How the time of a shopping search grows with the catalogue: 5,000 products against 50,000, in one run.

The two sizes are searched in turns. The catalogues of docs/reference/benchmarks.md have 49,688 English and 42,643
Chinese products, so some rows are repeated. Their ratios at p50, in the order of its table, were 1.11, 1.39, 1.12 and
1.28.
"""

import json
import random
import statistics
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Table

from bench.speed.figures import percentiles
from bench.speed.tiermem_side import KEY, run_tiermem
from language.text import has_han
from tiermem import Client
from tiermem_cli.environment import read_settings

_SIZES = (5_000, 50_000)
_WRITTEN = {
    False: "snacks|organic|New Year treats|a gift for my mother|snacks without meat|something to clean the sink with",
    True: "女|年货|送妈妈的礼物|不要真皮的包|黑色外套|用来烧水的东西",
}


def main(
    files: Annotated[list[Path], typer.Argument(help="Catalogues in JSON Lines. One that is too short is repeated.")],
    queries: Annotated[int, typer.Option(min=2, help="How many to make from the catalogue's own words.")] = 100,
) -> None:
    table = Table("catalogue", "requests", "products", "import, a second", "p50, ms", "p95, ms", "p50 ratio")
    with (
        tempfile.TemporaryDirectory() as folder,
        run_tiermem(Path(folder), read_settings().cache_dir) as tiermem,
        Client(tiermem.address, KEY) as root,
    ):
        for number, file in enumerate(files):
            products = [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]
            random.Random(0).shuffle(products)
            shops = {size: _stocked(root, f"shop-{number}-{size}", products, size) for size in _SIZES}
            kinds = {
                "named": _queries(products[: min(queries, _SIZES[0])]),
                "broad": _WRITTEN[has_han(products[0]["title"])].split("|") * 5,
            }
            for kind, texts in kinds.items():
                seconds = defaultdict[int, list[float]](list)
                for text in texts:  # in turns, so that both sizes meet the same machine
                    for size, (client, _) in shops.items():
                        began = time.perf_counter()
                        client.search_products("shopper", text)
                        seconds[size].append(time.perf_counter() - began)
                for size, taken in seconds.items():
                    ratio = statistics.median(taken) / statistics.median(seconds[_SIZES[0]])
                    figures = (f"{size:,}", f"{shops[size][1]:,.0f}", *percentiles(taken).values(), f"{ratio:.2f}")
                    table.add_row(file.stem, kind, *map(str, figures))
    Console(width=120).print(table)


def _stocked(root: Client, tenant: str, products: list[dict[str, str]], size: int) -> tuple[Client, float]:
    """With a shopper who has memories. Also gives the products imported a second."""
    root.create_tenant(tenant)
    client = Client(root.address, root.create_key("admin", tenant=tenant).secret)
    rows = [products[at % len(products)] | {"id": str(at)} for at in range(size)]
    began = time.perf_counter()
    for start in range(0, size, 500):
        client.put_products(rows[start : start + 500])
    rate = size / (time.perf_counter() - began)
    for predicate, value in (("allergy", "peanuts"), ("likes", "lemon"), ("dislikes", "粉色")):
        client.create_fact("shopper", value, predicate=predicate, scope="shopping")
    client.flush("shopper")
    return client, rate


def _queries(products: list[dict[str, str]]) -> list[str]:
    """By turns the end of a title, and the last level of a category."""
    return [
        each["category"].split("/")[-1] if at % 2 else " ".join(each["title"].split()[-2:])
        for at, each in enumerate(products)
    ]


if __name__ == "__main__":
    typer.run(main)
