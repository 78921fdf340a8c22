"""Asks a gateway until its reply is whole. A figure from degraded replies would mislead, so there is none."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import TypeVar

from tiermem import AsyncClient, Context
from tiermem_cli.errors import CommandError

Reply = TypeVar("Reply")

LOADING_SECONDS = 3600
_PAUSES = (0, 0.1, 0.5, 2, 5)  # seconds before each try
_OVER_BUDGET = "budget"  # nothing failed: what a small context leaves out is what is being measured


async def whole(call: Callable[[], Awaitable[Reply]], lacks: Callable[[Reply], Sequence[str]]) -> Reply:
    for pause in _PAUSES:
        await asyncio.sleep(pause)
        reply = await call()
        if not (missing := [part for part in lacks(reply) if part != _OVER_BUDGET]):
            return reply
    raise CommandError(f"Can't measure, since this keeps failing: {', '.join(missing)}. Check the embedding settings.")


async def catch_up(client: AsyncClient, user: str) -> None:
    """Returns once the user's background work is done."""
    await whole(lambda: client.flush(user, timeout=LOADING_SECONDS), lambda reply: reply.pending)


async def new_context(client: AsyncClient, user: str, message: str, tokens: int) -> Context:
    """What a new session that opens with `message` is told."""
    return await whole(lambda: client.build_context(user, message, max_tokens=tokens), lambda reply: reply.degraded)
