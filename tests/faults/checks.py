"""What must hold after a run, read from the stores themselves as well as through the gateway."""

import json
import time
from collections import Counter
from contextlib import closing

from pymilvus import MilvusClient

from tests.faults.clients import MARKER

_SEARCHABLE = """
    SELECT owner_id, seq + (revision::bigint << 44) FROM tiermem.messages WHERE forgotten_at IS NULL
    UNION ALL SELECT owner_id, seq FROM tiermem.facts WHERE admitted AND NOT faded
    UNION ALL SELECT owner_id, seq FROM tiermem.events"""
_UNDONE = (
    "SELECT kind, last_error FROM tiermem.jobs WHERE kind <> 'sweep' AND due_at IS NOT NULL OR parked_at IS NOT NULL"
)


def violations(fleet, histories, patience=120):
    """Each starts with the guarantee that is broken."""
    found = list(_jobs_drain(fleet, patience))
    for history in histories:
        found += _of_user(fleet, history)
    return [*found, *_forgotten_in_stores(fleet, histories), *_vectors(fleet)]


def _jobs_drain(fleet, patience):
    give_up = time.monotonic() + patience
    while (jobs := fleet.sql(_UNDONE)) and time.monotonic() < give_up:
        time.sleep(0.2)
    return (f"a job did not drain: {tuple(job)}" for job in jobs)


def _of_user(fleet, history):
    user, found = fleet.admin.user(history.user), []
    records = user.export()
    history.saw(json.dumps([records, user.search("What do I like?", limit=200)]), history.forgotten)
    stored = [(each["session_id"], each["message"]) for record in records if (each := record.get("episode"))]
    places = Counter((session, message["id"], message["content"]) for session, message in stored)
    contents = Counter(message["content"] for _, message in stored if message["role"] == "user")
    active = {fact["value"].lower() for fact in user.facts(predicate="likes", page_size=1000)}
    for (session, message_id), content in history.acknowledged.items():
        marker = MARKER.search(content)
        if marker and marker[0].lower() in history.doomed:
            continue
        if places[session, message_id, content] != 1 or (marker and contents[content] != 1):
            found.append(f"an acknowledged message is not there once: {content}")
        if content.startswith("I like") and marker[0] not in active:
            found.append(f"an acknowledged message was not learned from: {content}")
    if len(cities := user.values(predicate="city")) > 1:
        found.append(f"two active values: {cities}")
    found, history.violations = [*history.violations, *found], []
    return found


def _forgotten_in_stores(fleet, histories):
    tables = fleet.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'tiermem'")
    rows = fleet.sql(" UNION ALL ".join(f"SELECT t::text FROM tiermem.{name} t" for (name,) in tables))
    dumps = {"PostgreSQL": "\n".join(row for (row,) in rows), "Redis": ""}
    for node in fleet.redis_nodes():
        with closing(node):
            dumps["Redis"] += str([node.lrange(key, 0, -1) for key in node.scan_iter("*:turns")])
    forgotten = set().union(*(history.forgotten for history in histories))
    for store, dump in dumps.items():
        held = {marker[0].lower() for marker in MARKER.finditer(dump)}
        yield from (f"forgotten and back: {marker} in {store}" for marker in sorted(held & forgotten))


def _vectors(fleet):
    with closing(MilvusClient(fleet.milvus_uri, dedicated=True, timeout=60)) as client:
        (collection,) = client.list_collections()
        rows = [
            row["id"]
            for (owner,) in fleet.sql("SELECT owner_id FROM tiermem.owners")
            for row in client.query(collection, f"owner == {owner}", ["id"])
        ]
    held = {tuple(map(int, row.split(":")[:2])) for row in rows}
    truth = {tuple(row) for row in fleet.sql(_SEARCHABLE)}
    if held != truth or len(rows) != len(set(rows)):
        yield f"the vectors differ from the truth: missing {sorted(truth - held)}, spare {sorted(held - truth)}"
