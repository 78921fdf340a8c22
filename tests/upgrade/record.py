"""Has a release store the sample, and keeps its backup and its answers in `releases/NAME`.

Run it as `python -m tests.upgrade.record NAME PATH/TO/THAT/RELEASE/bin/tiermem`.
"""

import hashlib
import json
import os
import re
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

import httpx2

from svc_kit.paths import default_cache_dir
from tests.cluster import Tenant, eventually
from tests.scripted_model import ScriptedModel
from tests.tiermem_cli.processes import Rest, free_ports
from tests.upgrade import reads, sample
from tiermem_cli.server.embedded.stores import fetch_programs

RELEASES = Path(__file__).with_name("releases")
_ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.upper().startswith("TIERMEM_")}


def postgres(program, *arguments):
    command = [fetch_programs(default_cache_dir()) / program, *arguments]
    return subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout


def record(name, command):
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch).chmod(0o711)  # under root, PostgreSQL runs as another user
        data, backup = Path(scratch, "data"), Path(scratch, "backup")
        with _serving(command, data) as http:
            admin = Tenant(http, sample.KEYS["bootstrap"], "default")
            secrets, replies = sample.fill(admin)
            eventually(lambda: not admin.get("/admin/backlog")["users_to_index"])
            keys = sample.KEYS | secrets
            expected = {"replies": replies, "searches": reads.searches(http, keys)}
            expected["reads"] = {each: reads.read(http, keys, each) for each in reads.names(http, keys)}
            subprocess.run([command, "backup", backup, "--data-dir", data], env=_ENVIRONMENT, check=True)
            expected["recorded_at"] = datetime.now(UTC).isoformat()
        dump = postgres("pg_restore", "--no-owner", "--no-privileges", "--file=-", backup)

    for key, secret in secrets.items():  # so that no key in the repository looks like a real one
        dump = dump.replace(_hashed(secret), _hashed(sample.KEYS[key]))
    folder = RELEASES / name
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "dump.sql").write_text(re.sub(r"(?m)^(--( .*)?|\\(un)?restrict .*|)\n", "", dump), encoding="utf-8")
    (folder / "expected.json").write_text(_as_lines(expected) + "\n", encoding="utf-8")


@contextmanager
def _serving(command, data):
    http_port, grpc_port = free_ports(2)
    up = [command, "up", f"--data-dir={data}", f"--http-port={http_port}", f"--grpc-port={grpc_port}"]
    with ScriptedModel() as model, httpx2.Client(base_url=f"http://127.0.0.1:{http_port}", trust_env=False) as http:
        http.timeout = 300
        settings = {"BOOTSTRAP_KEY": sample.KEYS["bootstrap"], "EXTRACTOR": "rules", "RECALL_TIMEOUT_MS": "30000"}
        settings |= {"LLM_BASE_URL": model.base_url, "LLM_MODEL": "scripted", "LOG_LEVEL": "warning"}
        settings |= {"EXTRACT_IDLE_MINUTES": "60"}  # what waits must outlast a slow start of the test
        environment = _ENVIRONMENT | {f"TIERMEM_{name}": value for name, value in settings.items()}
        with subprocess.Popen(up, env=environment, stdout=subprocess.DEVNULL) as process:
            try:
                eventually(lambda: process.poll() is not None or Rest(http_port).is_ready(), 500)
                yield http
            finally:
                process.terminate()


def _hashed(secret):
    return hashlib.sha256(secret.encode()).hexdigest()


def _as_lines(value, depth=3):
    """JSON with a line for each item of a read."""
    if depth and value and isinstance(value, dict):
        pairs = (f"{_as_lines(key)}:{_as_lines(each, depth - 1)}" for key, each in value.items())
        return "{\n" + ",\n".join(pairs) + "\n}"
    if depth and value and isinstance(value, list):
        return "[\n" + ",\n".join(_as_lines(each, 0) for each in value) + "\n]"
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


if __name__ == "__main__":
    record(*sys.argv[1:])
