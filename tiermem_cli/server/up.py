"""`tiermem up`: everything, on loopback, until it is told to stop."""

import shlex
import sys
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path

from pydantic import SecretStr

from svc_kit.paths import default_data_dir
from svc_kit.settings import PREFIX, Settings
from tiermem_cli.environment import read_settings
from tiermem_cli.errors import CommandError
from tiermem_cli.server import folder_state, ports
from tiermem_cli.server.cluster import run_cluster
from tiermem_cli.server.embedded import open_data_folder
from tiermem_cli.stopping import Stopper, until_stopped

_WELCOME = """\
Tiermem is ready, after {seconds:.1f} s. Ctrl-C stops it.
  HTTP  http://{http}
  gRPC  {grpc}
  Data  {folder}
  Key   {key_place}

Open the console. This link works once, within 5 minutes; `{for_another}` makes another.
  {link}

Tell it something, and ask for it back:
  KEY={key_in_shell}
  curl http://{http}/api/v1/users/ada/messages -H "Authorization: Bearer $KEY" -H "Content-Type: application/json" \\
    -d '{{"session_id": "s1", "messages": [{{"role": "user", "content": "I am allergic to sesame."}}]}}'
  curl http://{http}/api/v1/users/ada/context -H "Authorization: Bearer $KEY" -H "Content-Type: application/json" \\
    -d '{{"message": "What am I allergic to?"}}'
"""


@dataclass(frozen=True)
class Serving:
    http: str
    grpc: str
    folder: Path
    key: str


def up(data_dir: Path | None, http_port: int, grpc_port: int, stopper: Stopper) -> None:
    began = time.monotonic()
    if http_port == grpc_port != 0:
        raise CommandError(f"--http-port and --grpc-port are both {http_port}. Give each its own.")
    settings = read_settings()

    async def welcome(serving: Serving) -> None:
        key_file = str(serving.folder / folder_state.KEY_FILE)
        is_set = bool(settings.bootstrap_key)
        text = _WELCOME.format(
            seconds=time.monotonic() - began,
            http=serving.http,
            grpc=serving.grpc,
            folder=serving.folder,
            key_place=f"in {PREFIX}BOOTSTRAP_KEY" if is_set else f"in {key_file}",
            key_in_shell=f"${PREFIX}BOOTSTRAP_KEY" if is_set else f"$(cat {shlex.quote(key_file)})",
            link=await _admin_link(serving),
            for_another=console_command(serving.folder if data_dir else None),
        )
        sys.stdout.write(text)
        sys.stdout.flush()

    serve_folder(settings, data_dir or default_data_dir(), http_port, grpc_port, welcome, stopper)


def serve_folder(
    settings: Settings,
    data_dir: Path,
    http_port: int,
    grpc_port: int,
    once_ready: Callable[[Serving], Awaitable[None]],
    stopper: Stopper,
) -> None:
    with (
        ports.listen(f"{ports.LOOPBACK}:{http_port}", "--http-port") as http_socket,
        ports.listen(f"{ports.LOOPBACK}:{grpc_port}", "--grpc-port") as grpc_socket,
        open_data_folder(data_dir) as folder,
        folder_state.announce(folder.path, ports.address_of(grpc_socket), ports.address_of(http_socket)),
    ):
        key = settings.bootstrap_key or SecretStr(folder_state.read_or_make_key(folder.path))

        async def serve(grpc_address: str) -> None:
            await once_ready(Serving(ports.address_of(http_socket), grpc_address, folder.path, key.get_secret_value()))
            await until_stopped()

        settings = settings.model_copy(update={"bootstrap_key": key})
        run_cluster(settings, folder, grpc_socket, http_socket, serve, stopper)


def console_command(folder: Path | None) -> str:
    return "tiermem console" + (f" --data-dir {shlex.quote(str(folder))}" if folder else "")


async def _admin_link(serving: Serving) -> str:
    from tiermem import AsyncClient, TiermemError  # gRPC is slow to import, so the children start first

    try:
        async with AsyncClient(serving.grpc, serving.key) as client:
            return f"http://{serving.http}{(await client.create_key_link(all_tenants=True)).path}"
    except TiermemError as error:  # no reason to stop serving
        return f"(It could not be made: {error})"
