"""A whole Tiermem on one machine: the stores and extractor_svc as children, and the other services in this process.

Only the gateway's two ports are on the network. The stores and the other services use unix sockets in a private
directory under /tmp.
"""

import asyncio
import os
import secrets
import socket
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import TypeVar

from pydantic import SecretStr

from svc_kit.settings import PREFIX, Settings
from svc_kit.telemetry import tracing
from svc_kit.telemetry.logs import configure_logging, log
from tiermem_cli.server import folder_state, ports, services
from tiermem_cli.server.embedded import (
    Child,
    DataFolder,
    StartError,
    Supervisor,
    open_data_folder,
    start_stores,
)
from tiermem_cli.server.metrics_page import serving_metrics
from tiermem_cli.stopping import Stopper

T = TypeVar("T")

_IN_PROCESS = ("fact", "session", "recall", "vector", "shop")  # each calls only those before it
_INTERNAL = (*_IN_PROCESS, "extractor")
_NOT_FOR_EXTRACTOR = ("bootstrap_key", "api_key", "postgres_url", "redis_url", "milvus_token", "embedding_api_key")
_MIRRORS = ("conda_forge_url", "model_hub_url")  # each may hold a password
_TLS = ("tls_cert_file", "tls_key_file", "tls_ca_file", "tls_server_name")
_EXTRACTOR_NICE = 10  # Linux ignores it where its scheduler's autogroups are on
_MOST_DEATHS = 2
_REMIND_EVERY = 20.0  # seconds


def run_cluster(
    settings: Settings,
    folder: DataFolder,
    grpc_socket: socket.socket,
    http_socket: socket.socket,
    work: Callable[[str], Awaitable[T]],
    stopper: Stopper,
) -> T:
    """Start everything, run `work` with the gateway's gRPC address once every tier can serve, and stop everything.

    `grpc_socket` only holds the port, until gRPC takes it.
    """
    configure_logging(settings.log_level)
    addresses = {f"{name}_address": f"unix:{folder.run_dir}/{name}" for name in _INTERNAL}
    # The services talk over private sockets, and to no one else's.
    own = {**addresses, "service_secret": secrets.token_urlsafe(24)}
    if settings.metrics_listen:
        own["metrics_listen"] = f"unix:{folder.run_dir}/metrics"
    with (
        serving_metrics(settings.metrics_listen, own.get("metrics_listen")),
        tracing.exporting("tiermem"),
        Supervisor(folder) as supervisor,
    ):
        stores = start_stores(
            supervisor,
            settings.cache_dir,
            settings.conda_forge_url,
            postgres=not settings.postgres_url,
            redis=not settings.redis_url,
            milvus=not settings.milvus_uri,
        )
        extractor = _start_extractor(supervisor, own)
        for name in (*_IN_PROCESS, "gateway"):  # seconds of importing, while the children start
            services.load(name)
        stores.wait_until_ready()
        alone = {"service_secret": SecretStr(own["service_secret"]), "drain_seconds": 0}
        embedded = store_settings(stores.urls, folder.path)
        settings = settings.model_copy(update=dict.fromkeys(_TLS) | addresses | alone | embedded)
        folder_state.announce_stores(folder.path, stores.urls)

        async def serve() -> T:
            async with _services(settings, extractor, grpc_socket, http_socket) as address:
                await _wait_until_serving(settings, extractor)
                services.exempt_from_collection()
                return await work(address)

        return stopper.run(serve())


def run_temporary_cluster(settings: Settings, work: Callable[[str, str], Awaitable[T]], stopper: Stopper) -> T:
    """The same, on free ports and a folder that goes afterwards. `work` gets the address and a key."""
    key = secrets.token_urlsafe(24)
    settings = settings.model_copy(update={"bootstrap_key": SecretStr(key), "metrics_listen": None})
    with (
        ports.listen(f"{ports.LOOPBACK}:0", "a free port") as grpc_socket,
        ports.listen(f"{ports.LOOPBACK}:0", "a free port") as http_socket,
        tempfile.TemporaryDirectory(prefix="tiermem-") as path,
        open_data_folder(Path(path)) as folder,
    ):
        return run_cluster(settings, folder, grpc_socket, http_socket, lambda address: work(address, key), stopper)


def store_settings(urls: Mapping[str, str], disk: Path | None) -> dict[str, object]:
    """Those that name the embedded stores, and undo what was set for others."""
    update: dict[str, object] = {}
    if url := urls.get("postgres_url"):
        update |= {"postgres_url": SecretStr(url), "postgres_disk": disk, "postgres_pooled": False}
    if url := urls.get("redis_url"):
        update |= {"redis_url": SecretStr(url), "redis_cluster": False}
    if url := urls.get("milvus_uri"):
        update |= {"milvus_uri": url, "milvus_token": None}
    return update


def _start_extractor(supervisor: Supervisor, own: dict[str, str]) -> Child:
    """It reads its settings from the environment as we did, less the secrets that it has no use for."""
    withheld = {*_NOT_FOR_EXTRACTOR, *_MIRRORS, *_TLS, *own, "metrics_listen"}
    passed_on = {PREFIX + name.upper() for name in Settings.model_fields.keys() - withheld}
    env = {
        name: value
        for name, value in os.environ.items()
        if name.upper() in passed_on or not name.upper().startswith(PREFIX)
    }
    return supervisor.start(
        "extractor_svc",
        [sys.executable, "-P", "-m", "tiermem_cli", "serve", "extractor", "--listen", own["extractor_address"]],
        env=env | {PREFIX + name.upper(): value for name, value in own.items()},
        inherit_env=False,
        nice=_EXTRACTOR_NICE,
    )


@asynccontextmanager
async def _services(
    settings: Settings, extractor: Child, grpc_socket: socket.socket, http_socket: socket.socket
) -> AsyncIterator[str]:
    """They stop in the order that calls run, so that a call in hand can finish."""
    async with AsyncExitStack() as stack:
        for name in _IN_PROCESS:
            await stack.enter_async_context(services.load(name)(settings, getattr(settings, f"{name}_address")))
        stack.push_async_callback(asyncio.to_thread, extractor.stop)
        address = ports.address_of(grpc_socket)
        grpc_socket.close()
        await stack.enter_async_context(services.load("gateway")(settings, address, http_socket))
        yield address


async def _wait_until_serving(settings: Settings, extractor: Child) -> None:
    from svc_kit.rpc.channels import (
        connect,
        is_serving,  # gRPC is slow to import, so the children start first
    )
    from svc_kit.rpc.trust import Trust

    reminder = time.monotonic() + _REMIND_EVERY
    for name in _INTERNAL:
        async with connect(services.package(name), getattr(settings, f"{name}_address"), Trust.of(settings)) as channel:
            while not await is_serving(channel):
                if extractor.deaths > _MOST_DEATHS:
                    raise StartError("extractor_svc stopped as it was starting. Its own lines, above, say why.")
                if time.monotonic() > reminder:
                    reminder = time.monotonic() + _REMIND_EVERY
                    log.warning("still waiting for a service or its store", service=services.package(name))
                await asyncio.sleep(0.05)
