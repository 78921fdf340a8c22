"""The embedded Milvus Lite."""

import signal
import sys

from tiermem_cli.server.embedded.readiness import Store, accepts_connections
from tiermem_cli.server.embedded.supervisor import Supervisor

# One user's vectors are too few to share out, and idle BLAS threads spin on the cores that a turn needs.
_ONE_THREAD = dict.fromkeys(
    ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"], "1"
)


def start_milvus(supervisor: Supervisor) -> Store:
    folder = supervisor.folder
    data = folder.path / "milvus"
    data.mkdir(0o700, exist_ok=True)
    # It listens on "HOST:PORT", so a host of "unix:NAME" gives a socket called "NAME:PORT".
    host, port = f"unix:{folder.run_dir}/milvus", "0"
    socket = folder.run_dir / f"milvus:{port}"
    # Lite has no lock on its log. Two writes at once garble it, and its next recovery drops all that came after them.
    options = [f"--data-dir={data}", f"--host={host}", f"--port={port}", "--max-workers=1"]
    server = supervisor.start(
        "Milvus Lite",
        [sys.executable, "-P", "-m", "milvus_lite", "server", *options],
        env={**_ONE_THREAD, "PYTHONUNBUFFERED": "1", "PYTHONUTF8": "1"},
        cwd=data,  # pymilvus reads any .env in the working directory
        log=folder.open_log("milvus"),
        stop_signal=signal.SIGINT,  # the only one on which it closes its files
        grace=20,
    )
    return Store(server, f"unix:{socket}", lambda: accepts_connections(socket))
