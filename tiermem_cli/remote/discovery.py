"""Which running Tiermem a command means, and the key to call it with."""

from pathlib import Path

from svc_kit.paths import default_data_dir
from svc_kit.settings import PREFIX, Settings
from tiermem_cli.errors import CommandError
from tiermem_cli.server import folder_state


def find_gateway(settings: Settings, data_dir: Path | None) -> tuple[str, str]:
    """The gRPC address and the key. A data folder's key goes only to the `up` that runs on that folder."""
    folder = (data_dir or default_data_dir()).expanduser()
    if data_dir and settings.address and settings.address != folder_state.running_address(folder):
        raise CommandError(f"--data-dir and {PREFIX}ADDRESS don't name the same Tiermem. Leave out one of them.")
    if not (address := settings.address or folder_state.running_address(folder)):
        raise CommandError(
            f"No Tiermem is running on {folder}. Start it with `tiermem up`, name its folder with --data-dir, "
            f"or set {PREFIX}ADDRESS and {PREFIX}API_KEY."
        )
    if address.startswith(("http://", "https://")):
        raise CommandError(f"{PREFIX}ADDRESS is a URL. Set it to the gateway's gRPC HOST:PORT, such as 127.0.0.1:8421.")
    if secret := settings.api_key or settings.bootstrap_key:
        key = secret.get_secret_value().strip()
        if not (key.isascii() and key.isprintable()):
            name = "API_KEY" if settings.api_key else "BOOTSTRAP_KEY"
            raise CommandError(f"{PREFIX}{name} holds characters that no key has. Copy it again.")
        return address, key
    if address == folder_state.running_address(folder) and (kept := folder_state.read_key(folder)):
        return address, kept
    raise CommandError(f"No key is set for the Tiermem at {address}. Set {PREFIX}API_KEY.")
