"""A real server that speaks Bolt and Cypher, on loopback: ArcadeDB, from its makers' wheel, which holds a JRE."""

import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from filelock import FileLock
from neo4j import GraphDatabase
from neo4j.exceptions import DriverError, Neo4jError

from tests.cluster import eventually
from tests.tiermem_cli.processes import free_ports

PACKAGE = "arcadedb-embedded==26.10.2.post1"
USER, PASSWORD = "root", "a-password-for-tests"


class BoltServer:
    def __init__(self, cache_dir, folder):
        self._home, self._folder = _installed(cache_dir), folder
        self._bolt_port, self._http_port = free_ports(2)
        self.uri = f"bolt://127.0.0.1:{self._bolt_port}"

    def start(self):
        options = {
            "server.rootPath": self._folder,
            "server.rootPassword": PASSWORD,
            "server.defaultDatabases": "neo4j[]",
            "server.plugins": "Bolt:com.arcadedb.bolt.BoltProtocolPlugin",
            "bolt.host": "127.0.0.1",
            "bolt.port": self._bolt_port,
            "server.httpIncomingHost": "127.0.0.1",
            "server.httpIncomingPort": self._http_port,
            "support.autoRegister": "false",
        }
        command = [self._home / "jre/bin/java", "-Xmx512m", "-XX:TieredStopAtLevel=1", "-cp", f"{self._home}/jars/*"]
        command += [
            *(f"-Darcadedb.{name}={value}" for name, value in options.items()),
            "com.arcadedb.server.ArcadeDBServer",
        ]
        with (self._folder / "server.log").open("ab") as log:
            self._process = subprocess.Popen(command, stdout=log, stderr=log, cwd=self._folder)
        eventually(self._answers, 120)

    def kill(self):
        self._process.kill()
        self._process.wait()

    def query(self, cypher, **parameters):
        with (
            GraphDatabase.driver(self.uri, auth=(USER, PASSWORD)) as driver,
            driver.session(database="neo4j") as session,
        ):
            return [tuple(record) for record in session.run(cypher, parameters)]

    def _answers(self):
        assert self._process.poll() is None, (self._folder / "server.log").read_text()
        with suppress(DriverError, Neo4jError):
            return self.query("RETURN 1")
        return False


def _installed(cache_dir):
    target = cache_dir / PACKAGE.replace("==", "-")
    with FileLock(f"{target}.lock"):
        if not target.exists():
            with tempfile.TemporaryDirectory(dir=cache_dir) as scratch:
                uv = shutil.which("uv") or Path(__file__).parents[1] / ".uv/bin/uv"
                options = ["--quiet", "--no-deps", "--python", sys.executable, "--target", f"{scratch}/new"]
                subprocess.run([uv, "pip", "install", *options, PACKAGE], check=True)
                Path(scratch, "new").rename(target)
    return target / "arcadedb_embedded"
