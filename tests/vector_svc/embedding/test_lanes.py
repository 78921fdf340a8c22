import asyncio
import threading
import time
from contextlib import closing
from types import SimpleNamespace

import numpy as np
import pytest

from vector_svc.embedding import lanes as module
from vector_svc.embedding.lanes import Lanes


class HeldEmbedder:
    """Gives each text's number as its vector, and holds back any text but the query."""

    identity = "held"
    texts_a_step = 1

    def __init__(self):
        self.released = threading.Event()
        self.calls, self.hurried = [], []

    def encode(self, texts, role="passage", hurry=False):
        self.hurried += [texts] * hurry
        self.calls.append(texts)
        if texts != ["-1"]:
            self.released.wait(60)
        return np.array([[float(text)] for text in texts], np.float32)

    def close(self):
        self.released.set()


async def test_query_is_answered_while_bulk_work_fills_its_lanes():
    embedder = HeldEmbedder()
    with closing(Lanes(embedder, for_queries=1, for_bulk=2)) as lanes:
        await lanes.queries(["-1"])
        bulk = asyncio.gather(*(lanes.passages([str(number) for number in range(50)]) for _ in range(3)))
        await asyncio.sleep(0)
        assert (await lanes.queries(["-1"])).tolist() == [[-1]]
        assert not bulk.done()
        assert embedder.hurried == [["-1"]]  # only the first, which had the cores to itself
        embedder.released.set()
        assert [rows[:, 0].tolist() for rows in await bulk] == [list(range(50))] * 3


async def until_called(embedder):
    while not embedder.calls:  # noqa: ASYNC110 (it polls another thread)
        await asyncio.sleep(0.01)


async def test_small_job_waits_for_one_step_of_the_large_ones_however_long_they_have_waited(monkeypatch):
    embedder = HeldEmbedder()
    with closing(Lanes(embedder, for_queries=1, for_bulk=1)) as lanes:
        large = asyncio.gather(*(lanes.passages(["7"] * 50, had=20_000) for _ in range(4)))
        await until_called(embedder)
        monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=lambda: time.monotonic() + 3600))
        small = asyncio.create_task(lanes.passages(["1", "2", "3"]))
        await asyncio.sleep(0)
        embedder.released.set()
        await asyncio.gather(large, small)
    assert embedder.calls[:5] == [["7"], ["1"], ["2"], ["3"], ["7"]]


async def test_steps_that_no_one_waits_for_are_not_taken_and_a_failure_reaches_its_caller():
    embedder = HeldEmbedder()
    with closing(Lanes(embedder, for_queries=1, for_bulk=1)) as lanes:
        given_up = asyncio.create_task(lanes.passages(["1", "2", "3"]))
        await until_called(embedder)
        given_up.cancel()
        await asyncio.wait([given_up])
        embedder.released.set()
        with pytest.raises(ValueError, match="could not convert"):
            await lanes.passages(["no number"], had=20_000)
    assert embedder.calls == [["1"], ["no number"]]


async def test_flood_of_small_jobs_does_not_stop_a_large_one():
    embedder = HeldEmbedder()
    with closing(Lanes(embedder, for_queries=1, for_bulk=1)) as lanes:
        jobs = asyncio.gather(*(lanes.passages(["1"]) for _ in range(100)), lanes.passages(["7"], had=20_000))
        await until_called(embedder)
        embedder.released.set()
        await jobs
    assert embedder.calls.index(["7"]) in (32, 33)
