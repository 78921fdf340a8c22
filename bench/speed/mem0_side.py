"""mem0 with its defaults and no LLM, over a PostgreSQL of its own with pgvector."""

import json
import os
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from bench.speed.conversations import Message, in_calls
from bench.speed.figures import memory_mb
from bench.speed.mem0_env import mem0_python, pgvector_prefix
from svc_kit.settings import LOCAL_EMBEDDING_MODEL
from tiermem_cli.server.embedded import Supervisor, open_data_folder
from tiermem_cli.server.embedded.postgres import start_postgres


class Mem0:
    def __init__(self, worker: "subprocess.Popen[str]", postgres_pid: int) -> None:
        self._worker = worker
        self._postgres_pid = postgres_pid

    def ingest(self, user: str, messages: Sequence[Message]) -> float:
        """The seconds until they can be found by meaning."""
        seconds = 0.0
        for call in in_calls(messages):
            # mem0 does not search a message's `name`, so the speaker goes in the text, where it can.
            texts = [f"{message.speaker}: {message.text}" if message.speaker else message.text for message in call]
            said = [{"role": "user", "content": text} for text in texts]
            seconds += self._ask(user=user, messages=said, ids=[message.id for message in call])["seconds"]
        return seconds

    def search(self, user: str, query: str, limit: int) -> tuple[list[str], float]:
        """The ids of the messages found, and the seconds taken."""
        reply = self._ask(user=user, query=query, limit=limit)
        return reply["found"], reply["seconds"]

    def settle(self, user: str) -> None:
        """mem0 leaves no work for later."""

    def memory_mb(self) -> int:
        return memory_mb([self._worker.pid, self._postgres_pid])

    def _ask(self, **order: Any) -> Any:
        assert self._worker.stdin
        assert self._worker.stdout
        self._worker.stdin.write(json.dumps(order) + "\n")
        self._worker.stdin.flush()
        if not (reply := self._worker.stdout.readline()):
            raise SystemExit("mem0 stopped. Its own lines, above, say why.")
        return json.loads(reply)


@contextmanager
def run_mem0(folder: Path, cache_dir: Path) -> Iterator[Mem0]:
    python, programs = mem0_python(cache_dir), pgvector_prefix(cache_dir) / "bin"
    with open_data_folder(folder) as data, Supervisor(data) as supervisor:
        postgres = start_postgres(supervisor, programs)
        postgres.wait_until_ready(time.monotonic() + 120)
        env = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
        env |= {"MEM0_TELEMETRY": "False", "MEM0_DIR": str(folder / "mem0"), "HF_HUB_DISABLE_TELEMETRY": "1"}
        env |= {"PYTHONWARNINGS": "ignore"}
        command = [str(python), "-P", str(Path(__file__).with_name("mem0_worker.py"))]
        with subprocess.Popen(
            [*command, postgres.url, LOCAL_EMBEDDING_MODEL],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env=env,
        ) as worker:
            try:
                yield Mem0(worker, postgres.child.pid)
            finally:
                worker.kill()
