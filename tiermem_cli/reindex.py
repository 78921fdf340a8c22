"""`tiermem reindex`: has a running Tiermem rebuild its vectors and its graph, and waits for the end."""

import asyncio
import sys
import time
from pathlib import Path

from tiermem.v1.admin_service_pb2 import GetBacklogRequest, ReindexRequest
from tiermem_cli.discovery import find_gateway
from tiermem_cli.environment import read_settings
from tiermem_cli.errors import CommandError
from tiermem_cli.gateway_stubs import open_gateway
from tiermem_cli.progress import count, progress
from tiermem_cli.stopping import Stopper

_QUEUING_SECONDS = 600
_POLL_SECONDS = 0.5


def reindex(data_dir: Path | None, stopper: Stopper) -> None:
    stopper.run(_reindex(*find_gateway(read_settings(), data_dir)))


async def _reindex(address: str, key: str) -> None:
    began = time.monotonic()
    async with open_gateway(address, key) as gateway:
        users = (await gateway.admin.Reindex(ReindexRequest(), timeout=_QUEUING_SECONDS)).users
        sys.stderr.write(f"Queued {count(users, 'user')}. The rebuild goes on even if you stop this command.\n")
        parked_before = (await gateway.admin.GetBacklog(GetBacklogRequest())).parked
        with progress("Users reindexed", users) as report:
            while True:
                backlog = await gateway.admin.GetBacklog(GetBacklogRequest())
                if not (left := max(backlog.users_to_index, backlog.users_to_graph)):
                    break
                report(max(0, users - left))
                await asyncio.sleep(_POLL_SECONDS)
    if (parked := backlog.parked - parked_before) > 0:
        raise CommandError(f"{count(parked, 'job')} kept failing. GET /api/v1/admin/parked-jobs says why.")
    sys.stdout.write(f"Reindexed {count(users, 'user')} in {time.monotonic() - began:.1f} s.\n")
