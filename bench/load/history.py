"""What a long history costs: on disk, in a vector_svc that has yet to load it, and in the console's lists.

The first search follows a restart, and is repeated until it is not degraded. A console's page is the call for its 25
rows, without the browser. In the run of docs/reference/benchmarks.md, a page of facts, sessions and history took 16, 11
and 17 ms with 1,000 messages, and 15, 11 and 15 ms with 10,000.
"""

import statistics
import tempfile
import time
from collections.abc import AsyncIterator, Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
import uvloop

from bench.load.fleet import KEY, Fleet, run_fleet
from bench.load.tables import show
from bench.speed.conversations import Conversation, in_calls, long_history, read_conversations
from tiermem import AsyncClient
from tiermem_cli.environment import read_settings

_SIZES = {1_000: 8, 10_000: 1}
"""How many users have so many messages. Each is also given a tenth as many facts."""
_PAGE = 25
_REPEATS = 20


def main(file: Annotated[Path, typer.Argument(help="Conversations in the shape of `tiermem eval`.")]) -> None:
    conversations, cache_dir = read_conversations(file), read_settings().cache_dir
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with run_fleet(folder, cache_dir) as fleet:
            uvloop.run(fleet.ready())
            empty = _disk_bytes(folder)
            uvloop.run(_fill(fleet, conversations))
        messages = sum(size * users for size, users in _SIZES.items())
        grown = {store: round((size - empty[store]) / messages) for store, size in _disk_bytes(folder).items()}
        show("on disk", {"bytes a message": grown})
        with run_fleet(folder, cache_dir) as fleet:
            uvloop.run(_measure(fleet, conversations[0].questions[0].text))


def _users(size: int) -> list[str]:
    return [f"{size}-{number}" for number in range(_SIZES[size])]


def _disk_bytes(folder: Path) -> dict[str, int]:
    stores = {"PostgreSQL": "postgres/base", "Milvus Lite": "milvus"}
    return {name: sum(file.stat().st_size for file in (folder / path).rglob("*")) for name, path in stores.items()}


async def _fill(fleet: Fleet, conversations: Sequence[Conversation]) -> None:
    async with AsyncClient(fleet.address, KEY, timeout=600) as client:
        await client.create_fact("warm-up", "tea")
        for size in _SIZES:
            history = long_history(conversations, size)
            for user in _users(size):
                for call in in_calls(history):
                    await client.add_messages(
                        user, call[0].session, [{"role": "user", "content": each.text} for each in call]
                    )
                for number, message in enumerate(history[::10]):
                    await client.create_fact(user, f"{message.text[:60]} ({number})")
                while (await client.flush(user)).pending:
                    pass


async def _measure(fleet: Fleet, question: str) -> None:
    await fleet.ready()
    async with AsyncClient(fleet.address, KEY, timeout=600) as client:
        await client.search("warm-up", "喝茶 tea")
        loads = {f"{size:,} messages": await _load(fleet, client, _users(size), question) for size in _SIZES}
        show("a first search", loads)
        show("ms for a page", {f"{size:,} messages": await _pages(client, _users(size)[0]) for size in _SIZES})


async def _load(fleet: Fleet, client: AsyncClient, users: Sequence[str], question: str) -> dict[str, str]:
    cpu, memory, began = fleet.cpu_seconds(), fleet.memory_mb()["vector"], time.perf_counter()
    for user in users:
        while (await client.search(user, question)).degraded:
            pass
    figures = {"ms": 1000 * (time.perf_counter() - began)}
    used = {name: 1000 * (total - cpu[name]) for name, total in fleet.cpu_seconds().items()}
    figures |= {f"ms of CPU, {name}": used[name] for name in ("vector", "fact", "PostgreSQL", "Milvus Lite")}
    figures["MB in vector"] = fleet.memory_mb()["vector"] - memory
    return {name: f"{total / len(users):.1f}" for name, total in figures.items()}


async def _pages(client: AsyncClient, user: str) -> dict[str, str]:
    lists: dict[str, Callable[..., AsyncIterator[object]]] = {
        "facts": partial(client.list_facts, user, newest_first=True, include_expired=True),
        "filtered facts": partial(client.list_facts, user, newest_first=True, contains="no such words"),
        "sessions": partial(client.list_sessions, user),
        "history": partial(client.list_changes, user),
        "events": partial(client.list_events, user),
    }
    return {name: await _first_page_ms(items) for name, items in lists.items()}


async def _first_page_ms(items: Callable[..., AsyncIterator[object]]) -> str:
    seconds = []
    for _ in range(_REPEATS):
        began = time.perf_counter()
        await anext(items(page_size=_PAGE), None)
        seconds.append(time.perf_counter() - began)
    return f"{1000 * statistics.median(seconds):.1f}"


if __name__ == "__main__":
    typer.run(main)
