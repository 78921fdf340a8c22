"""A `tiermem up` with its defaults, called as an app would: through the gateway's gRPC port."""

import os
import re
import secrets
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import grpc

from bench.speed.conversations import Message, in_calls
from bench.speed.figures import memory_mb
from svc_kit.clock import to_timestamp
from svc_kit.settings import PREFIX
from tiermem.v1 import admin_service_pb2_grpc, memory_pb2, memory_service_pb2_grpc
from tiermem.v1.admin_service_pb2 import GetBacklogRequest
from tiermem.v1.memory_service_pb2 import (
    AddMessagesRequest,
    BuildContextRequest,
    FlushRequest,
    SearchRequest,
)

KEY = secrets.token_urlsafe(24)
_AUTHORIZATION = (("authorization", f"Bearer {KEY}"),)
_POLL_SECONDS = 0.05
_PATIENCE = 3600.0


class Tiermem:
    def __init__(self, pid: int, channel: grpc.Channel, url: str, address: str, start_seconds: float) -> None:
        self.url = url
        self.address = address
        self.pid = pid
        self.start_seconds = start_seconds
        self.degraded = 0
        """How many searches were answered with a leg missing."""
        self._memory = memory_service_pb2_grpc.MemoryServiceStub(channel)
        self._admin = admin_service_pb2_grpc.AdminServiceStub(channel)

    def ingest(self, user: str, messages: Sequence[Message]) -> float:
        """The seconds until they can be found by meaning."""
        began = time.perf_counter()
        self.add(user, messages)
        self.wait_until_indexed()
        return time.perf_counter() - began

    def add(self, user: str, messages: Sequence[Message], *, extracted: bool = True) -> None:
        """An assistant's messages are indexed like a user's, but no facts are extracted from them."""
        for call in in_calls(messages):
            said = [
                memory_pb2.Message(
                    id=m.id,
                    role=memory_pb2.ROLE_USER if extracted and not m.is_reply else memory_pb2.ROLE_ASSISTANT,
                    name=m.speaker,
                    content=m.text,
                    created_at=to_timestamp(m.time),
                )
                for m in call
            ]
            request = AddMessagesRequest(user=user, session_id=call[0].session, messages=said)
            self._memory.AddMessages(request, metadata=_AUTHORIZATION, timeout=_PATIENCE)

    def wait_until_indexed(self) -> None:
        give_up = time.monotonic() + _PATIENCE
        while (backlog := self._admin.GetBacklog(GetBacklogRequest(), metadata=_AUTHORIZATION)).users_to_index:
            if backlog.parked or time.monotonic() > give_up:
                raise SystemExit("Tiermem's indexing is stuck. Its own lines, above, say why.")
            time.sleep(_POLL_SECONDS * min(backlog.users_to_index, 20))

    def settle(self, user: str) -> None:
        """Finish the user's extraction, and the indexing of its facts."""
        if self._memory.Flush(FlushRequest(user=user), metadata=_AUTHORIZATION, timeout=_PATIENCE).pending:
            raise SystemExit("Tiermem left work pending after a flush. Its own lines, above, say why.")

    def search(self, user: str, query: str, limit: int) -> tuple[list[str], float]:
        """The ids of the messages found, and the seconds taken."""
        began = time.perf_counter()
        request = SearchRequest(user=user, query=query, limit=limit, kinds=[memory_pb2.KIND_EPISODE])
        reply = self._memory.Search(request, metadata=_AUTHORIZATION)
        self.degraded += bool(reply.degraded)
        return [hit.message_id for hit in reply.results], time.perf_counter() - began

    def context(self, user: str, message: str) -> tuple[memory_pb2.Context, float]:
        began = time.perf_counter()
        request = BuildContextRequest(user=user, message=message, long_term=True)
        return self._memory.BuildContext(request, metadata=_AUTHORIZATION).context, time.perf_counter() - began

    def memory_mb(self) -> int:
        return memory_mb([self.pid])


@contextmanager
def run_tiermem(folder: Path, cache_dir: Path, **settings: str) -> Iterator[Tiermem]:
    env = {name: value for name, value in os.environ.items() if not name.upper().startswith(PREFIX)}
    env |= {f"{PREFIX}BOOTSTRAP_KEY": KEY, f"{PREFIX}CACHE_DIR": str(cache_dir), f"{PREFIX}LOG_LEVEL": "warning"}
    env |= {PREFIX + name: value for name, value in settings.items()}
    command = [sys.executable, "-m", "tiermem_cli", "up", f"--data-dir={folder}", "--http-port=0", "--grpc-port=0"]
    began = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env) as server:
        assert server.stdout
        try:
            shown = (found[1] for line in server.stdout if (found := re.match(r"\s*(?:HTTP|gRPC)\s+(\S+)", line)))
            url, address = next(shown, ""), next(shown, "")
            if not address:
                raise SystemExit("Tiermem did not start. Its own lines, above, say why.")
            with grpc.insecure_channel(address, options=[("grpc.enable_http_proxy", 0)]) as channel:
                yield Tiermem(server.pid, channel, url, address, time.perf_counter() - began)
        finally:
            server.terminate()
            server.communicate()
