"""Starts the embedded stores side by side."""

import time
from pathlib import Path

from svc_kit import conda_forge
from tiermem_cli.server.embedded import postgres, redis_server
from tiermem_cli.server.embedded.errors import StartError, explain_os_errors
from tiermem_cli.server.embedded.milvus import start_milvus
from tiermem_cli.server.embedded.postgres import start_postgres
from tiermem_cli.server.embedded.readiness import Store
from tiermem_cli.server.embedded.redis_server import start_redis
from tiermem_cli.server.embedded.supervisor import Supervisor

_PACKAGES = [f"postgresql {postgres.MAJOR_VERSION}.*", f"redis-server {redis_server.MAJOR_VERSION}.*"]


class Stores:
    """Where the stores listen, which restarts don't change. One that was not started has None."""

    def __init__(self, postgres: Store | None, redis: Store | None, milvus: Store | None) -> None:
        self.postgres_url = postgres.url if postgres else None
        self.redis_url = redis.url if redis else None
        self.milvus_uri = milvus.url if milvus else None
        self._started = [store for store in (postgres, redis, milvus) if store]

    @property
    def urls(self) -> dict[str, str]:
        """Of those that were started, by the name of the setting."""
        return {name: url for name in ("postgres_url", "redis_url", "milvus_uri") if (url := getattr(self, name))}

    @property
    def pids(self) -> dict[str, int]:
        return {store.child.name: store.child.pid for store in self._started}

    def wait_until_ready(self, timeout: float = 300.0) -> None:
        """The default leaves PostgreSQL time to replay its log on a slow disk."""
        deadline = time.monotonic() + timeout
        for store in self._started:
            store.wait_until_ready(deadline)


def start_stores(
    supervisor: Supervisor,
    cache_dir: Path,
    mirror_url: str | None = None,
    *,
    postgres: bool = True,
    redis: bool = True,
    milvus: bool = True,
) -> Stores:
    """Launch the chosen stores, without waiting for them. Only a first start blocks, to download and to run initdb."""
    with explain_os_errors(
        f"Can't set up the stores in {supervisor.folder.path}", "Check that its files are yours and its disk has room."
    ):
        milvus_store = start_milvus(supervisor) if milvus else None  # first, as it is the slowest
        if not (postgres or redis):
            return Stores(None, None, milvus_store)
        programs = fetch_programs(cache_dir, mirror_url)
        redis_store = start_redis(supervisor, programs) if redis else None
        postgres_store = start_postgres(supervisor, programs) if postgres else None
    return Stores(postgres_store, redis_store, milvus_store)


def fetch_programs(cache_dir: Path, mirror_url: str | None = None) -> Path:
    try:
        return conda_forge.install(cache_dir, "stores", _PACKAGES, mirror_url=mirror_url) / "bin"
    except conda_forge.InstallError as error:
        raise StartError(str(error)) from error
