"""One of every service and store, each a process of its own, so that its CPU and memory can be told apart."""

import asyncio
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from bench.speed.figures import memory_mb
from svc_kit.rpc.channels import connect, is_serving
from svc_kit.settings import PREFIX
from tiermem_cli.server import ports, services
from tiermem_cli.server.embedded import Supervisor, open_data_folder, start_stores

KEY = secrets.token_urlsafe(24)
_EXTRACTOR_NICE = 10  # as in `tiermem up`


@dataclass(frozen=True)
class Fleet:
    addresses: dict[str, str]
    pids: dict[str, int]

    @property
    def address(self) -> str:
        return self.addresses["gateway"]

    async def ready(self) -> None:
        for name, address in self.addresses.items():
            async with connect(name, address, None) as channel:
                while not await is_serving(channel):
                    await asyncio.sleep(0.5)

    def cpu_seconds(self) -> dict[str, float]:
        used = {name: _family_seconds(psutil.Process(pid)) for name, pid in self.pids.items()}
        return used | {"the clients": sum(psutil.Process().cpu_times()[:2])}

    def memory_mb(self) -> dict[str, int]:
        return {name: memory_mb([pid]) for name, pid in self.pids.items()}


def _family_seconds(head: psutil.Process) -> float:
    total = 0.0
    for process in (head, *head.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])  # with those of its children that have ended
    return total


@contextmanager
def run_fleet(path: Path, cache_dir: Path) -> Iterator[Fleet]:
    """It is not ready yet when the block begins."""
    with open_data_folder(path) as folder, Supervisor(folder) as supervisor:
        stores = start_stores(supervisor, cache_dir)
        stores.wait_until_ready()
        addresses = {name: f"unix:{folder.run_dir}/{name}" for name in services.NAMES if name != "shop"}
        settings = {f"{name}_address": address for name, address in addresses.items() if name != "gateway"} | {
            "bootstrap_key": KEY,
            "service_secret": secrets.token_urlsafe(24),
            "postgres_url": stores.postgres_url,
            "redis_url": stores.redis_url,
            "milvus_uri": stores.milvus_uri,
            "extractor": "rules",
            "log_level": "warning",
            "drain_seconds": 0,
        }
        env = {PREFIX + name.upper(): str(value) for name, value in settings.items()}
        pids = {}
        for name, address in addresses.items():
            http = ["--http-listen", f"{ports.LOOPBACK}:0"] if name == "gateway" else []
            command = [sys.executable, "-m", "tiermem_cli", "serve", name, "--listen", address, *http]
            pids[name] = supervisor.start(name, command, env=env, nice=_EXTRACTOR_NICE * (name == "extractor")).pid
        yield Fleet(addresses, pids | stores.pids)
