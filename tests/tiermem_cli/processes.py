"""Runs the `tiermem` command as a user would, and looks at what it starts."""

import json
import os
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil

TIERMEM = str(Path(sys.executable).with_name("tiermem"))
KEY = "tm_a-key-for-these-tests"
PATIENCE = 500  # seconds; a first start downloads the stores and the model

_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def environment(**settings):
    return os.environ | {f"TIERMEM_{name.upper()}": str(value) for name, value in settings.items()}


def tiermem(*arguments, **settings):
    command = [TIERMEM, *map(str, arguments)]
    return subprocess.run(command, env=environment(**settings), capture_output=True, encoding="utf-8", timeout=PATIENCE)


def one_line(done):
    """What a failed command said, which must be a single line."""
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1), done.stderr
    return done.stderr


def free_ports(count):
    with ExitStack() as stack:
        return [stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)]


def eventually(check):
    deadline = time.monotonic() + PATIENCE
    while not (result := check()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return result


def alive(processes):
    def is_alive(process):
        with suppress(psutil.NoSuchProcess):
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE

    return list(filter(is_alive, processes))


def command_of(process):
    with suppress(psutil.NoSuchProcess):
        return " ".join(process.cmdline())
    return ""


class Running:
    """A command that goes on until it is stopped."""

    def __init__(self, log, *arguments, wrapper=(), **settings):
        self._log = log
        with log.open("wb") as output:
            command = [*wrapper, TIERMEM, *map(str, arguments)]
            self.process = psutil.Popen(command, env=environment(**settings), stdout=output, stderr=output)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process.poll() is None:
            self.process.terminate()
            self.process.wait(PATIENCE)

    @property
    def output(self):
        return self._log.read_text()

    def wait_for(self, words):
        eventually(lambda: words in self.output or self.process.poll() is not None)
        assert words in self.output
        return self

    def family(self):
        return [self.process, *self.process.children(recursive=True)]

    def children(self, words):
        return [child for child in self.process.children() if words in command_of(child)]


class Rest:
    def __init__(self, port, key=KEY):
        self._port, self._key = port, key

    def call(self, path, body=None):
        request = urllib.request.Request(
            f"http://127.0.0.1:{self._port}{path}",
            None if body is None else json.dumps(body).encode(),
            {"Authorization": f"Bearer {self._key}", "Content-Type": "application/json"},
        )
        with _direct.open(request, timeout=PATIENCE) as reply:
            return reply.read()

    def is_ready(self):
        with suppress(OSError):
            return self.call("/readyz") is not None

    def post(self, user, route, **body):
        return json.loads(self.call(f"/api/v1/users/{user}/{route}", body))

    def say(self, user, *texts):
        self.post(user, "messages", session_id="s1", messages=[{"role": "user", "content": text} for text in texts])

    def learn(self, user):
        eventually(lambda: not self.post(user, "flush")["pending"])

    def allergies(self, user):
        facts = json.loads(self.call(f"/api/v1/users/{user}/facts?predicate=allergy"))["facts"]
        return [fact["value"] for fact in facts]


class Up(Running):
    def __init__(self, folder, **settings):
        self.data = folder / "data"
        self.http_port, self.grpc_port = free_ports(2)
        ports = ["--http-port", self.http_port, "--grpc-port", self.grpc_port]
        super().__init__(folder / "log", "up", "--data-dir", self.data, *ports, recall_timeout_ms=30_000, **settings)
        self._key = settings.get("bootstrap_key")

    def ready(self):
        self.wait_for("Tiermem is ready")
        self.key = self._key or (self.data / "bootstrap.key").read_text().strip()
        self.rest = Rest(self.http_port, self.key)
        return self
