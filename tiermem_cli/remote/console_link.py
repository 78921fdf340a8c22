"""`tiermem console`: a fresh link that signs in to the console."""

import json
import sys
from pathlib import Path

from svc_kit.paths import default_data_dir
from svc_kit.settings import PREFIX
from tiermem import Client
from tiermem_cli.environment import read_settings
from tiermem_cli.errors import CommandError
from tiermem_cli.server import folder_state


def print_link(client: Client, user: str | None, url: str | None, data_dir: Path | None) -> None:
    origin = url or _local_origin((data_dir or default_data_dir()).expanduser())
    if not origin.startswith(("http://", "https://")):
        raise CommandError("--url is not a URL. Give one such as https://memory.example.com.")
    link = client.create_key_link(all_tenants=True) if user is None else client.create_user_link(user, on_behalf=True)
    sys.stdout.write(f"{origin.rstrip('/')}{link.path}\n")


def _local_origin(folder: Path) -> str:
    running = folder_state.running_address(folder)
    if running is None or read_settings().address not in (None, "", running):
        raise CommandError(f"{PREFIX}ADDRESS does not say where a browser finds that Tiermem. Give that with --url.")
    return f"http://{json.loads((folder / 'up.json').read_bytes())['http']}"
