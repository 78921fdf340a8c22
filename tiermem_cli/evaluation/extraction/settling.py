"""Sees the settled pass through, or says why it fails. Until it is through, the facts are the quick pass's."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from tiermem import AsyncClient, Discarded
from tiermem_cli.errors import CommandError
from tiermem_cli.evaluation.replies import LOADING_SECONDS

# Seconds after each failure. The eighth parks the job, unless the provider is only busy: the rest outlast a limit on
# calls a minute.
_PAUSES = (0, 0.2, 0.5, 1, 1, 2, 3, 10, 20, 35)
_SLOW_SECONDS = 200  # a flush gives up on a job that is still running a little after this
_MOST_LISTED = 200  # by one flush


@dataclass(frozen=True)
class Settled:
    discarded: list[Discarded]
    is_complete: bool
    """False if more may have been discarded."""


@dataclass(frozen=True)
class Settler:
    client: AsyncClient
    clock: Callable[[], float] = time.monotonic
    sleep: Callable[[float], Awaitable[None]] = asyncio.sleep

    async def settle(self, user: str) -> Settled:
        """Returns once the chosen extractor has read all of the user's messages."""
        discarded: list[Discarded] = []
        is_complete, pauses = True, iter(_PAUSES)
        while True:
            began = self.clock()
            reply = await self.client.flush(user, timeout=LOADING_SECONDS)
            discarded += reply.discarded
            is_complete = is_complete and len(reply.discarded) < _MOST_LISTED
            if "extract" not in reply.pending:
                return Settled(discarded, is_complete)
            if self.clock() - began > _SLOW_SECONDS:
                is_complete = False  # the job goes on, and reports to no one
            if cause := await self._parked_error(user):
                raise _failure(cause)
            if (pause := next(pauses, None)) is None:
                raise _failure(reply.failure or "If no warning above says why, the model is too slow.")
            await self.sleep(pause)

    async def _parked_error(self, user: str) -> str:
        parked = [job async for job in self.client.list_parked_jobs()]
        return next((job.last_error for job in parked if (job.user, job.kind) == (user, "extract")), "")


def _failure(cause: str) -> CommandError:
    return CommandError(f"Can't measure, since extraction keeps failing. {cause}")
