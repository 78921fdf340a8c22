"""`tiermem mcp`: the gateway's MCP tools on standard input and output, for one user of a running Tiermem."""

import uuid
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from gateway.fronts.mcp.memory import Memory
from gateway.fronts.mcp.tools import build_server
from svc_kit.memory.vocabulary import ME
from svc_kit.telemetry.logs import configure_logging
from tiermem import AsyncClient
from tiermem._rpc import Rpc
from tiermem.errors import InvalidArgument
from tiermem.v1 import memory_service_pb2
from tiermem_cli.environment import read_settings
from tiermem_cli.errors import CommandError
from tiermem_cli.remote.discovery import find_gateway
from tiermem_cli.stopping import Stopper


class _Client(AsyncClient):
    async def send(self, method: str, request: Any) -> Any:
        if "request_id" in request.DESCRIPTOR.fields_by_name:
            request.request_id = str(uuid.uuid4())  # so that a retry forgets nothing more
        return await self._send(Rpc(memory_service_pb2.DESCRIPTOR, "MemoryService", method), request, None)


def serve_mcp(user: str | None, scope: str, also_read: Sequence[str], data_dir: Path | None, stopper: Stopper) -> None:
    settings = read_settings()
    configure_logging(settings.log_level)
    stopper.run(_serve(_Client(*find_gateway(settings, data_dir)), user, scope, also_read))


async def _serve(client: _Client, user: str | None, scope: str, also_read: Sequence[str]) -> None:
    async with client:
        try:
            await client.get_consent(user or ME)  # a host shows a failed start, but not why each tool fails
        except InvalidArgument:
            if user:
                raise
            raise CommandError("A key does not stand for a user. Name one with --user, or use their token.") from None
        memory = Memory(user or ME, scope, await _others(client, user or ME, also_read), client.send)
        await build_server(lambda _context: memory).run_stdio_async()


async def _others(client: _Client, user: str, also_read: Sequence[str]) -> list[str]:
    """It fails if they may not be read. A team may share one launch, so the user may be among them."""
    if not also_read:
        return []
    try:
        await client.build_context(user, "?", max_tokens=0, also_read=also_read)
    except InvalidArgument as error:
        raise CommandError(error.message.replace("also_read", "--also-read")) from None
    own = (await client.get_identity()).user or user
    return [each for each in also_read if each != own]
