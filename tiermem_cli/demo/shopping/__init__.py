"""`tiermem demo --shop`: four requests that a keyword search fails, in each language, on a made-up catalogue."""

import csv
from importlib import resources

from tiermem import AsyncClient, SearchProductsResponse
from tiermem_cli.output import turn_report
from tiermem_cli.output.terminal import console

SHOPPERS = {
    "Maya": {
        "said": "My girlfriend loves jasmine tea.",
        "bought": "en-20",
        "asks": [
            "New Year treats",
            "gift boxes without meat",
            "a gift for my girlfriend",
            "the jacket I bought last time",
        ],
    },
    "小林": {
        "said": "我女朋友喜欢珍珠项链。",
        "bought": "zh-20",
        "asks": ["年货", "除了肉之外的礼盒", "送女朋友的礼物", "上次买的那种外套"],
    },
}

_SHOWN = 5
_FLUSH_SECONDS = 60


async def play(address: str, key: str) -> None:
    screen = console()
    lines = (resources.files(__package__) / "catalog.csv").read_text(encoding="utf-8").splitlines()
    async with AsyncClient(address, key, timeout=_FLUSH_SECONDS) as client:
        rows = list(csv.DictReader(lines))
        titles = {row["id"]: row["title"] for row in rows}
        await client.put_products(
            [
                {"id": row["id"], "title": row["title"], "category": row["category"], "price": float(row["price"])}
                for row in rows
            ]
        )
        for user, shopper in SHOPPERS.items():
            said, bought = str(shopper["said"]), str(shopper["bought"])
            await client.add_messages(user, "1", [{"role": "user", "content": said}], scope="shopping")
            await client.create_event(
                user,
                event_type="purchase",
                description=titles[bought],
                scope="shopping",
                metadata={"product_id": bought},
            )
            await client.flush(user)
            screen.print()
            screen.rule(user, align="left", style="dim")
            screen.print(turn_report.layout([("said", said, ""), ("bought", titles[bought], "")]))
            for query in shopper["asks"]:
                screen.print(f"> {query}", style="bold")
                screen.print(turn_report.layout(_rows(await client.search_products(user, query, limit=_SHOWN))))


def _rows(found: SearchProductsResponse) -> list[turn_report.Row]:
    return [
        *(("recalled", hit.text, "") for hit in found.memories),
        *(("searched", ", ".join(each.keywords), f"scored {each.score:.2f}") for each in found.iterations),
        ("answer", found.message, ""),
        *(("", product.title, product.category) for product in found.products),
        *turn_report.left_out(found.degraded),
    ]
