"""How soon what is said is a fact in another session's context, and what that adds to a chat turn.

For the turns without the quick pass, the extractor's process is paused. The model is a scripted server that answers at
once.
"""

import os
import random
import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Annotated

import psutil
import typer
from rich.console import Console
from rich.table import Table

from bench.speed.figures import percentiles
from bench.speed.tiermem_side import KEY, run_tiermem
from tests.scripted_model import ScriptedModel
from tiermem import Client
from tiermem_cli.environment import read_settings

_HOBBIES = ("rowing", "chess", "jazz", "pottery", "hiking", "sushi", "opera", "tennis", "poetry", "gardening")
_POLL_SECONDS = 0.02
_PAUSE = 0.1  # seconds between turns; shorter than a person's, so that turns meet the reading of those before
_PATIENCE = 30.0


def main(
    rounds: Annotated[int, typer.Option(min=1, help="Each has ten writes, and ten turns of each kind.")] = 20,
) -> None:
    load, waits, with_pass, without = os.getloadavg()[0], list[float](), list[float](), list[float]()
    with ScriptedModel() as model, tempfile.TemporaryDirectory() as folder:
        settings = {"LLM_BASE_URL": model.base_url, "LLM_MODEL": "scripted", "EXTRACTOR": "rules"}
        with (
            run_tiermem(Path(folder), read_settings().cache_dir, **settings) as tiermem,
            Client(tiermem.address, KEY) as client,
        ):
            children = psutil.Process(tiermem.pid).children(recursive=True)
            extractor = next(child for child in children if "extractor" in child.cmdline())
            _turns(client, "warm-up")
            client.flush("warm-up")
            for number in range(rounds):
                waits += (_until_known(client, f"writer-{number}-{hobby}", hobby) for hobby in _HOBBIES)
                for seconds, user in ((with_pass, f"with-{number}"), (without, f"without-{number}")):
                    with _paused(extractor) if seconds is without else nullcontext():
                        seconds += _turns(client, user)
                    client.flush(user)
    table = Table(f"{len(waits)} of each", "p50, ms", "p95, ms")
    rows = {"from a write to its fact": waits, "a turn with the quick pass": with_pass, "a turn without": without}
    for title, seconds in rows.items():
        table.add_row(title, *map(str, percentiles(seconds).values()))
    ratio = statistics.median(with_pass) / statistics.median(without)
    loads = f"{load:.1f} before and {os.getloadavg()[0]:.1f} after"
    Console().print(table, f"With the quick pass a turn takes {ratio:.2f}× as long. The load average was {loads}.")


def _until_known(client: Client, user: str, hobby: str) -> float:
    """The message itself can be recalled at once, so only a fact counts."""
    time.sleep(random.uniform(0, 0.25))  # or each write would come at the same point between the worker's ticks
    client.add_messages(user, "first", [{"role": "user", "content": f"I love {hobby}."}])
    began = time.perf_counter()
    while time.perf_counter() - began < _PATIENCE:
        context = client.build_context(user, "What do I like?", session_id="second")
        if any(memory.kind == "fact" for memory in context.memories):
            return time.perf_counter() - began
        time.sleep(_POLL_SECONDS)
    raise SystemExit(f"No fact was learned from “I love {hobby}.”")


def _turns(client: Client, user: str) -> list[float]:
    seconds = []
    for hobby in _HOBBIES:
        began = time.perf_counter()
        client.chat(user, "first", f"I love {hobby}. What should I do this weekend?")
        seconds.append(time.perf_counter() - began)
        time.sleep(_PAUSE)
    return seconds


@contextmanager
def _paused(process: psutil.Process) -> Iterator[None]:
    process.suspend()
    try:
        yield
    finally:
        process.resume()


if __name__ == "__main__":
    typer.run(main)
