"""Runs clients against a fleet while its processes are killed, frozen and restarted, and its model fails.

For a long run: `python -m tests.faults.harness --seed 1 --faults 200`. The seed fixes the faults and each client's
choices, and not how they interleave.
"""

# The stores are PostgreSQL behind PgBouncer, a Redis Cluster of three nodes and Milvus Lite, and the chat and embedding
# models are a scripted server. Some users have two clients at once. `make test-all` runs a round of 11 faults, and then
# breaks each guarantee in the stores to show that the checks notice.

import argparse
import random
import re
import secrets
import signal
import sys
import tempfile
import threading
import time
from collections import Counter
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from svc_kit.paths import default_cache_dir
from tests.faults.checks import violations
from tests.faults.clients import Client, History, letters
from tests.faults.fleet import SERVICES, Fleet
from tests.scripted_model import Reply, ScriptedModel

TARGETS = (*SERVICES, "postgres", "pgbouncer", "redis", "milvus")
_PAST_A_LEASE = 12  # seconds


def repeat_memories(request):
    """So that replies hold copies, which forgetting has to find."""
    block = re.search("<memories>(.*)</memories>", request["messages"][0]["content"], re.S)
    return f"I recall: {block[1][:300].rpartition(chr(10))[0] if block else 'nothing'}\n[Summary] Recalled."


def schedule(seed):
    """Endless. Each round hits every target once, and each three rounds do each thing to it."""
    chance = random.Random(seed)
    while True:
        kinds = {target: chance.sample(["kill", "freeze", "restart"], 3) for target in TARGETS}
        for round_ in range(3):
            faults = [(kinds[target][round_], target) for target in TARGETS] + [("fail", "model")]
            for kind, target in chance.sample(faults, len(faults)):
                replica = (
                    f"-{chance.randint(1, 3 if target == 'redis' else 2)}" if target in (*SERVICES, "redis") else ""
                )
                seconds = _PAST_A_LEASE if kind == "freeze" and chance.random() < 0.15 else chance.uniform(1, 3.5)
                yield kind, target + replica, seconds


def inflict(fleet, model, kind, name, seconds):
    if kind == "freeze":
        with fleet.frozen(name):
            time.sleep(seconds)
    elif kind == "fail":
        model.will(500, Reply("Late.", delay=5), Reply("Cut off.", breaks_off=True), "", 503)
        time.sleep(seconds)
        model.will(repeat_memories)
    else:
        politely = signal.SIGINT if name in ("postgres", "milvus") else signal.SIGTERM
        fleet.send(name, signal.SIGKILL if kind == "kill" else politely)
        time.sleep(seconds)  # the next fault may come before it is back


@contextmanager
def clients(fleet, seed, users):
    """Gives the users' histories."""
    stop = threading.Event()
    histories = [History(letters(secrets.randbelow(24**6), 6)) for _ in range(users)]
    threads = [
        Client(fleet.gateways, fleet.admin.key, history, f"{seed} {number} {rival}", stop, rival)
        for number, history in enumerate(histories)
        for rival in ((False, True) if number % 2 else (False,))
    ]
    for thread in threads:
        thread.start()
    try:
        yield histories
    finally:
        stop.set()
        for thread in threads:
            thread.join()


def run(fleet, model, seed, faults, users=6):
    model.will(repeat_memories)
    with clients(fleet, seed, users) as histories:
        for fault in islice(schedule(seed), faults):
            inflict(fleet, model, *fault)
        fleet.wait_until_whole()
        time.sleep(2)
    return histories


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--faults", type=int, default=200)
    parser.add_argument("--users", type=int, default=8)
    parser.add_argument("--folder", type=Path, help="where to keep the stores and the logs")
    options, began = parser.parse_args(), time.monotonic()
    with (
        tempfile.TemporaryDirectory() as scratch,
        ScriptedModel() as model,
        Fleet(options.folder or Path(scratch), default_cache_dir(), model) as fleet,
    ):
        histories = run(fleet, model, options.seed, options.faults, options.users)
        found = violations(fleet, histories)
    lines = [
        f"seed {options.seed}, {time.monotonic() - began:.0f} s",
        f"faults: {dict(Counter(kind for kind, _, _ in islice(schedule(options.seed), options.faults)))}",
        f"calls: {dict(sum((history.calls for history in histories), Counter()))}",
        f"acknowledged messages: {sum(len(history.acknowledged) for history in histories)}",
        f"acknowledged requests to forget: {sum(len(history.forgotten) for history in histories)}",
        f"violations: {len(found)}",
    ]
    sys.stdout.write("\n".join([*lines, *found, ""]))
    sys.exit(bool(found))


if __name__ == "__main__":
    main()
