"""Where searches wait while vector_svc is busy. They hold short permits meanwhile, which bounds the queue.

Nothing waits unless vector_svc has said so: one that hangs or is away still costs a turn only its timeout.
"""

import asyncio
import math
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass, field
from typing import TypeVar

from gateway.overload.permits import Holder
from tiermem.errors import DeadlineExceeded, ResourceExhausted

Result = TypeVar("Result")

_TRY_ANOTHER_SECONDS = 0.05  # room may also come from another gateway's searches ending, or from a new replica
_BUSY_SECONDS = 1.0  # after a refusal, in which a late search is put down to the crowd, and not to an outage


@dataclass(eq=False)
class _Search:
    holder: Holder
    arrived: float = field(default_factory=time.monotonic)
    called: asyncio.Event = field(default_factory=asyncio.Event)


class SearchQueue:
    def __init__(self) -> None:
        self._waiting: set[_Search] = set()
        self._under_way: set[_Search] = set()
        self._timer: asyncio.TimerHandle | None = None
        self._busy_until = -math.inf

    async def run(
        self,
        holder: Holder,
        ask: Callable[[], Awaitable[Result]],
        patience: float,
        ran_out_of_time: Callable[[Result], bool],
    ) -> Result:
        """Asks until it is neither refused nor late in a crowd.

        Past its patience, in seconds, it raises ResourceExhausted itself.
        """
        search, must_wait = _Search(holder), bool(self._waiting)
        try:
            while True:
                if must_wait:
                    await self._wait(search, search.arrived + patience)
                self._under_way.add(search)
                try:
                    answer = await ask()
                    if not (ran_out_of_time(answer) and self._is_busy()):
                        return answer
                except DeadlineExceeded:
                    if not self._is_busy():
                        raise
                except ResourceExhausted:
                    self._busy_until = time.monotonic() + _BUSY_SECONDS
                # No other is called in its stead, so that fewer are under way.
                self._under_way.remove(search)
                must_wait = True
        finally:
            self._waiting.discard(search)
            if search in self._under_way:
                self._under_way.remove(search)
                self._call_next()

    def _is_busy(self) -> bool:
        return time.monotonic() < self._busy_until

    async def _wait(self, search: _Search, until: float) -> None:
        search.called.clear()
        self._waiting.add(search)
        self._keep_trying()
        try:
            async with asyncio.timeout(until - time.monotonic()):
                await search.called.wait()
        except TimeoutError:
            raise ResourceExhausted("vector_svc stayed busy. Try again shortly.") from None

    def _call_next(self) -> None:
        """First the tenant with the fewest searches under way, then such a user, then the longest wait."""
        if not self._waiting:
            return
        busy = Counter[Hashable](key for each in self._under_way for key in (each.holder.tenant, each.holder))
        search = min(self._waiting, key=lambda each: (busy[each.holder.tenant], busy[each.holder], each.arrived))
        self._waiting.remove(search)
        self._under_way.add(search)
        search.called.set()

    def _keep_trying(self) -> None:
        if self._waiting and not self._timer:
            self._timer = asyncio.get_running_loop().call_later(_TRY_ANOTHER_SECONDS, self._try_another)

    def _try_another(self) -> None:
        self._timer = None
        self._call_next()
        self._keep_trying()
