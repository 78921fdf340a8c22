import asyncio
import threading
from contextlib import closing

import numpy as np

from vector_svc.embedding.lanes import Lanes


class HeldEmbedder:
    """Gives each text's number as its vector, and holds back any text but the query."""

    identity = "held"

    def __init__(self):
        self.released = threading.Event()

    def encode(self, texts):
        if texts != ["-1"]:
            self.released.wait(60)
        return np.array([[float(text)] for text in texts], np.float32)

    def close(self):
        self.released.set()


async def test_query_is_answered_while_bulk_work_fills_its_lanes():
    embedder = HeldEmbedder()
    with closing(Lanes(embedder, for_queries=1, for_bulk=2)) as lanes:
        bulk = asyncio.gather(*(lanes.passages([str(number) for number in range(50)]) for _ in range(3)))
        await asyncio.sleep(0)
        assert (await lanes.queries(["-1"])).tolist() == [[-1]]
        assert not bulk.done()
        embedder.released.set()
        assert [rows[:, 0].tolist() for rows in await bulk] == [list(range(50))] * 3
