"""Turns a signal to stop into an orderly end, whatever the process is doing when it comes."""

import asyncio
import os
import signal
import time
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any, TypeVar

import uvloop

T = TypeVar("T")

_ECHO = 1.0  # seconds; a wrapper such as `timeout` passes on a signal that we have had already


class Interrupted(BaseException):
    """Unwinds the main thread. Not a KeyboardInterrupt, which Typer would catch."""

    def __init__(self, number: int) -> None:
        self.status = 128 + number


class Stopper:
    """The first signal raises `Interrupted`, or cancels what `run` is running. A later one exits at once."""

    def __init__(self) -> None:
        self._first: tuple[int, float] | None = None
        self._task: asyncio.Task[Any] | None = None
        signal.signal(signal.SIGINT, self._on_signal)
        signal.signal(signal.SIGTERM, self._on_signal)
        if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as under nohup
            signal.signal(signal.SIGHUP, self._on_signal)

    def run(self, work: Coroutine[Any, Any, T]) -> T:
        """Unlike `asyncio.run`, this does not wait for threads, one of which may be deep in a download."""
        loop: asyncio.AbstractEventLoop = uvloop.new_event_loop()
        asyncio.set_event_loop(loop)
        task: asyncio.Task[T] = loop.create_task(work)
        self._task = task
        if self._first:  # a library swallowed the exception
            self._task.cancel()
        try:
            return loop.run_until_complete(task)
        finally:
            if self._first:
                raise Interrupted(self._first[0])

    def _on_signal(self, number: int, _frame: object) -> None:
        if self._first:
            if time.monotonic() - self._first[1] > _ECHO:
                os._exit(128 + number)  # the data folder's watchdog ends the children
            return
        self._first = number, time.monotonic()
        if self._task is None:
            raise Interrupted(number)
        self._task.get_loop().call_soon_threadsafe(self._task.cancel)


async def until_stopped() -> None:
    """Return when the task is cancelled, so that the services end as they do after a block that went well."""
    with suppress(asyncio.CancelledError):
        await asyncio.Event().wait()
    if task := asyncio.current_task():
        task.uncancel()
