"""Runs the load, and prints its tables.

docs/reference/benchmarks.md has the figures. With `--parts overload`, a refused client asks again a second later. Once
the gateway has used up its share of the cores, every call first waits in gRPC's queue, and that wait is most of a
refusal's time and of the quiet caller's.

All parts together take under an hour.
"""

import asyncio
import tempfile
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import grpc
import typer
import uvloop

from bench.load.fleet import KEY, Fleet, run_fleet
from bench.load.tables import show
from bench.load.traffic import HISTORY, Calls, User, drive, users_of
from bench.speed.conversations import read_conversations
from tiermem import AsyncClient, TiermemError
from tiermem_cli.environment import read_settings

_CLIENTS = (1, 16, 64)
_FLOOD = 512
_STEADY_CLIENTS = 16
_PARTS = "contexts,overload,turns,memory"


def main(
    files: Annotated[list[Path], typer.Argument(help="Conversations in the shape of `tiermem eval`.")],
    users: Annotated[int, typer.Option(min=2)] = 1000,
    seconds: Annotated[float, typer.Option(help="Of each run.")] = 30,
    minutes: Annotated[float, typer.Option(help="Of the run that watches memory.")] = 20,
    parts: Annotated[str, typer.Option(help="Which to run.")] = _PARTS,
    folder: Annotated[Path | None, typer.Option(help="Keeps the users for the next run.")] = None,
) -> None:
    everyone = users_of([read_conversations(file) for file in files], users)
    with (
        tempfile.TemporaryDirectory() as scratch,
        run_fleet(folder or Path(scratch), read_settings().cache_dir) as fleet,
    ):
        uvloop.run(_run(fleet, everyone, seconds, minutes, parts.split(",")))


async def _run(fleet: Fleet, users: Sequence[User], seconds: float, minutes: float, parts: Sequence[str]) -> None:
    await fleet.ready()
    async with AsyncClient(fleet.address, KEY) as root, grpc.aio.insecure_channel(fleet.address) as channel:
        calls = Calls(channel, KEY)
        await _prepare(fleet, root, calls, users)
        if "contexts" in parts:
            await _by_clients("contexts", fleet, root, calls, users, seconds)
        if "overload" in parts:
            await _overload(fleet, root, calls, users, seconds)
        if "turns" in parts:
            await _by_clients("turns", fleet, root, calls, users, seconds)
        if "memory" in parts:
            await _memory(fleet, root, calls, users, minutes)


async def _prepare(fleet: Fleet, root: AsyncClient, calls: Calls, users: Sequence[User]) -> None:
    known = {each.id async for each in root.list_users()}
    waiting, before = iter(users), fleet.cpu_seconds()

    async def prepare() -> None:
        for user in waiting:
            if user.name not in known:
                await calls.fill(user)
            while await calls.context(user):  # until their index is in memory
                await asyncio.sleep(0.2)

    await asyncio.gather(*(prepare() for _ in range(4)))
    if not known:
        show("ms of CPU", {"a message, until learned from": _cpu_ms(fleet, before, HISTORY * len(users))})


def _cpu_ms(fleet: Fleet, before: Mapping[str, float], count: int) -> dict[str, str]:
    """For each of so many things that were done since."""
    used = {name: total - before[name] for name, total in fleet.cpu_seconds().items()}
    return {name: f"{1000 * total / count:.1f}" for name, total in (used | {"all": sum(used.values())}).items()}


async def _settle(root: AsyncClient) -> float:
    """The seconds until what was stored can be found by meaning."""
    began = time.perf_counter()
    while (await root.get_backlog()).users_to_index:
        await asyncio.sleep(0.2)
    return time.perf_counter() - began


async def _by_clients(
    kind: str, fleet: Fleet, root: AsyncClient, calls: Calls, users: Sequence[User], seconds: float
) -> None:
    speed, cpu = {}, {}
    for clients in _CLIENTS:
        await _settle(root)
        before = fleet.cpu_seconds()
        tally = await drive(calls.context if kind == "contexts" else calls.turn, users, clients, seconds)
        speed[f"{clients} at once"] = tally.figures() | {"indexed after, s": f"{await _settle(root):.1f}"}
        cpu[f"{clients} at once"] = _cpu_ms(fleet, before, len(tally.answered))
    show(kind, speed)
    show(f"ms of CPU, {kind}", cpu)


async def _overload(fleet: Fleet, root: AsyncClient, calls: Calls, users: Sequence[User], seconds: float) -> None:
    """A quiet caller asks five times a second, on a connection of its own, beside far too many others."""
    with suppress(TiermemError):
        await root.create_tenant("quiet")
    key, rows = (await root.create_key("app", tenant="quiet")).secret, {}
    async with grpc.aio.insecure_channel(fleet.address, [("grpc.use_local_subchannel_pool", 1)]) as channel:
        other_tenant, same_tenant = Calls(channel, key), Calls(channel, KEY)
        await other_tenant.fill(users[0])
        for busy, flooded, quiet in (("tenant", users, other_tenant), ("user", users[1:2], same_tenant)):
            flood, calm = await asyncio.gather(
                drive(calls.context, flooded, _FLOOD, seconds), drive(quiet.context, users[:1], 1, seconds, pause=0.2)
            )
            rows |= {f"a {busy} with {_FLOOD} at once": flood.figures(), f"a quiet {busy} beside it": calm.figures()}
    show("overload", rows)


async def _memory(fleet: Fleet, root: AsyncClient, calls: Calls, users: Sequence[User], minutes: float) -> None:
    """In a run this long, sessions go idle and are extracted, and the indexes outgrow their cache."""
    speed, memory, before, turns = {}, {"at the start": fleet.memory_mb()}, fleet.cpu_seconds(), 0
    for part in range(1, 5):
        tally = await drive(calls.turn, users, _STEADY_CLIENTS, 60 * minutes / 4)
        turns += len(tally.answered)
        backlog, when = await root.get_backlog(), f"to minute {minutes * part / 4:g}"
        speed[when] = tally.figures() | {"to index": backlog.users_to_index, "to extract": backlog.users_to_extract}
        memory[when] = fleet.memory_mb()
    show(f"turns, {_STEADY_CLIENTS} at once", speed)
    show("MB", {when: each | {"all": sum(each.values())} for when, each in memory.items()})
    show("ms of CPU", {f"{turns:,} turns": _cpu_ms(fleet, before, turns)})


if __name__ == "__main__":
    typer.run(main)
