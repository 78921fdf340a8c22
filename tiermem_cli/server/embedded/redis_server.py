"""The embedded Redis. It holds text as it was typed, so it writes nothing to disk."""

from pathlib import Path
from urllib.parse import quote

from tiermem_cli.server.embedded.readiness import Store, accepts_connections
from tiermem_cli.server.embedded.supervisor import Supervisor

MAJOR_VERSION = "8"


def start_redis(supervisor: Supervisor, programs: Path) -> Store:
    folder = supervisor.folder
    socket = folder.run_dir / "redis.sock"
    settings = {
        "port": "0",
        "unixsocket": str(socket),
        "unixsocketperm": "700",
        "save": "",
        "appendonly": "no",
        "crash-log-enabled": "no",  # a crash report quotes the command in hand
        "hide-user-data-from-log": "yes",
    }
    server = supervisor.start(
        "Redis",
        [str(programs / "redis-server"), *(word for name, value in settings.items() for word in (f"--{name}", value))],
        env={"LC_ALL": "C"},  # it exits if LANG names a locale that is not installed
        inherit_env=False,
        cwd=folder.run_dir,
        log=folder.open_log("redis"),
    )
    return Store(server, f"unix://{quote(str(socket))}", lambda: accepts_connections(socket))
