"""The parts of migrations that need Python, and run for one owner at a time.

A migration appends a step's name to `owners.upgrades` and queues a sweep. That job, or the owner's next call if it
comes first, runs the step. A released step stays here for good: a database may skip any number of releases.
"""

from collections.abc import Awaitable, Callable

from fact_svc.store.writer import Writer
from fact_svc.upgrades import adding_up, value_keys

_STEPS: dict[str, Callable[[Writer], Awaitable[None]]] = {
    "adding_up": adding_up.upgrade,
    "value_keys": value_keys.upgrade,
}


async def run_upgrades(writer: Writer) -> None:
    if names := writer.owner["upgrades"]:
        for name in names:
            await _STEPS[name](writer)
        await writer.db.run("finish_upgrades")
        writer.circumstances = {}
