"""`tiermem reindex`: has a running Tiermem rebuild its vectors and its graph, and waits for the end."""

import sys
import time

from tiermem import Client
from tiermem_cli.errors import CommandError
from tiermem_cli.output.progress import count, progress

_QUEUING_SECONDS = 600
_POLL_SECONDS = 0.5


def reindex(client: Client) -> None:
    began = time.monotonic()
    users = client.reindex(timeout=_QUEUING_SECONDS).users
    sys.stderr.write(f"Queued {count(users, 'user')}. The rebuild goes on even if you stop this command.\n")
    parked_before = client.get_backlog().parked
    with progress("Users reindexed", users) as report:
        while True:
            backlog = client.get_backlog()
            if not (left := max(backlog.users_to_index, backlog.users_to_graph)):
                break
            report(max(0, users - left))
            time.sleep(_POLL_SECONDS)
    if (parked := backlog.parked - parked_before) > 0:
        raise CommandError(f"{count(parked, 'job')} kept failing. `tiermem jobs` says why.")
    sys.stdout.write(f"Reindexed {count(users, 'user')} in {time.monotonic() - began:.1f} s.\n")
