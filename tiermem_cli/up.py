"""`tiermem up`: everything, on loopback, until it is told to stop."""

import shlex
import sys
import time
from pathlib import Path

from pydantic import SecretStr

from svc_kit.paths import default_data_dir
from svc_kit.settings import PREFIX
from tiermem_cli import folder_state, ports
from tiermem_cli.cluster import run_cluster
from tiermem_cli.embedded import open_data_folder
from tiermem_cli.environment import read_settings
from tiermem_cli.errors import CommandError
from tiermem_cli.stopping import Stopper, until_stopped

_WELCOME = """\
Tiermem is ready, after {seconds:.1f} s. Ctrl-C stops it.
  HTTP  http://{http}
  gRPC  {grpc}
  Data  {folder}
  Key   {key_place}

Tell it something, and ask for it back:
  KEY={key_in_shell}
  curl http://{http}/api/v1/users/ada/messages -H "Authorization: Bearer $KEY" -H "Content-Type: application/json" \\
    -d '{{"session_id": "s1", "messages": [{{"role": "user", "content": "I am allergic to sesame."}}]}}'
  curl http://{http}/api/v1/users/ada/context -H "Authorization: Bearer $KEY" -H "Content-Type: application/json" \\
    -d '{{"message": "What am I allergic to?"}}'
"""


def up(data_dir: Path | None, http_port: int, grpc_port: int, stopper: Stopper) -> None:
    began = time.monotonic()
    if http_port == grpc_port != 0:
        raise CommandError(f"--http-port and --grpc-port are both {http_port}. Give each its own.")
    settings = read_settings()
    with (
        ports.listen(f"{ports.LOOPBACK}:{http_port}", "--http-port") as http_socket,
        ports.listen(f"{ports.LOOPBACK}:{grpc_port}", "--grpc-port") as grpc_socket,
        open_data_folder(data_dir or default_data_dir()) as folder,
        folder_state.announce(folder.path, ports.address_of(grpc_socket), ports.address_of(http_socket)),
    ):
        if settings.bootstrap_key:
            key_place, key_in_shell = f"in {PREFIX}BOOTSTRAP_KEY", f"${PREFIX}BOOTSTRAP_KEY"
        else:
            key = folder_state.read_or_make_key(folder.path)
            settings = settings.model_copy(update={"bootstrap_key": SecretStr(key)})
            key_file = str(folder.path / folder_state.KEY_FILE)
            key_place, key_in_shell = f"in {key_file}", f"$(cat {shlex.quote(key_file)})"

        async def welcome_and_serve(grpc_address: str) -> None:
            welcome = _WELCOME.format(
                seconds=time.monotonic() - began,
                http=ports.address_of(http_socket),
                grpc=grpc_address,
                folder=folder.path,
                key_place=key_place,
                key_in_shell=key_in_shell,
            )
            sys.stdout.write(welcome)
            sys.stdout.flush()
            await until_stopped()

        run_cluster(settings, folder, grpc_socket, http_socket, welcome_and_serve, stopper)
