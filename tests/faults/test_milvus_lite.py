import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import numpy as np

from tiermem_cli.server.embedded import Supervisor, open_data_folder
from tiermem_cli.server.embedded.milvus import start_milvus
from vector_svc.milvus import Milvus

OWNERS, WRITES, ITEMS = range(1, 7), 25, 8


def test_what_several_replicas_wrote_at_once_survives_a_kill(tmp_path):
    with open_data_folder(tmp_path) as folder, Supervisor(folder) as supervisor:
        lite = start_milvus(supervisor)
        lite.wait_until_ready(time.monotonic() + 120)
        with closing(Milvus(lite.url, "")) as milvus:
            milvus.create("vectors", 384, "")
            milvus.load("vectors")

        def write(owner):
            with closing(Milvus(lite.url, "")) as replica:
                for first in range(0, WRITES * ITEMS, ITEMS):
                    replica.upsert("vectors", owner, dict.fromkeys(range(first, first + ITEMS), np.ones((1, 384))))

        with ThreadPoolExecutor(len(OWNERS)) as replicas:
            list(replicas.map(write, OWNERS))
        os.kill(killed := lite.child.pid, signal.SIGKILL)
        while lite.child.pid == killed:
            time.sleep(0.05)
        lite.wait_until_ready(time.monotonic() + 120)

        with closing(Milvus(lite.url, "")) as milvus:
            milvus.load("vectors")
            kept = [len(milvus.stored("vectors", owner, range(WRITES * ITEMS))) for owner in OWNERS]
    assert kept == [WRITES * ITEMS] * len(OWNERS)
