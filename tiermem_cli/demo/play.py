"""`tiermem demo`: a conversation through a real, temporary Tiermem. What it shows is what the API answered."""

import asyncio
import sys
import tempfile
from functools import partial
from pathlib import Path

from tiermem import AsyncClient, ChangeEntry, Message
from tiermem_cli.demo import shopping, tour
from tiermem_cli.demo.script import SESSIONS, Turn
from tiermem_cli.environment import read_trial_settings
from tiermem_cli.output import turn_report
from tiermem_cli.output.terminal import console
from tiermem_cli.server.cluster import run_temporary_cluster
from tiermem_cli.server.up import Serving, serve_folder
from tiermem_cli.stopping import Stopper

_MOST_SHOWN = 5
_CALL_SECONDS = 60
_MOST_POLLS, _POLL_SECONDS = 300, 0.1


def demo(stopper: Stopper, shop: bool, serve: bool) -> None:
    settings = read_trial_settings()
    sys.stderr.write("Starting a temporary Tiermem: PostgreSQL, Redis, Milvus Lite and the services. No LLM is used.\n")
    sys.stderr.write("A first run downloads the stores and the models, which later runs share.\n")
    if not serve:
        run_temporary_cluster(settings, shopping.play if shop else _play_and_leave, stopper)
        return
    with tempfile.TemporaryDirectory(prefix="tiermem-") as folder:
        serve_folder(settings, Path(folder), 0, 0, partial(_play_and_stay, shop), stopper)


async def _play_and_leave(address: str, key: str) -> None:
    await _play(address, key)
    console().print(
        "\nNothing is kept. Add --serve to look at it in a browser, or run `tiermem up` for a memory that lasts."
    )


async def _play_and_stay(shop: bool, serving: Serving) -> None:
    await (shopping.play if shop else _play)(serving.grpc, serving.key)
    sys.stdout.write(await tour.prepare(serving, _CALL_SECONDS))  # not through Rich, which would break a link
    sys.stdout.flush()


async def _play(address: str, key: str) -> None:
    screen = console()
    async with AsyncClient(address, key, timeout=_CALL_SECONDS) as client:
        for user, sessions in SESSIONS.items():
            for number, turns in enumerate(sessions, 1):
                screen.print()
                screen.rule(f"{user}, session {number}", align="left", style="dim")
                for turn in turns:
                    screen.print(f"> {turn.message}", style="bold")
                    screen.print(turn_report.layout(await _turn(client, user, str(number), turn)))


async def _turn(client: AsyncClient, user: str, session: str, turn: Turn) -> list[turn_report.Row]:
    """What an app does around its model call."""
    seen = len(await _changes(client, user))
    context = await client.build_context(user, turn.message, session_id=session)
    reply = [Message(role="assistant", content=turn.reply)] if turn.reply else []
    added = await client.add_messages(user, session, [Message(role="user", content=turn.message), *reply])
    changes = await _new_changes(client, user, seen) if turn.tells_a_fact else []
    changed = {change.entity_id for change in changes}
    return [
        *turn_report.recalled(context, _MOST_SHOWN),
        *turn_report.replied(turn.reply),
        *turn_report.learned([fact async for fact in client.list_facts(user) if fact.id in changed], changes),
        *turn_report.forgot(added.forgotten),
        *turn_report.left_out([*context.degraded, *added.degraded]),
    ]


async def _changes(client: AsyncClient, user: str) -> list[ChangeEntry]:
    """Newest first."""
    return [change async for change in client.list_changes(user, entity_type="fact")]


async def _new_changes(client: AsyncClient, user: str, seen: int) -> list[ChangeEntry]:
    for _ in range(_MOST_POLLS):
        if new := (changes := await _changes(client, user))[: len(changes) - seen]:
            return new
        await asyncio.sleep(_POLL_SECONDS)
    return []
