"""A database of the first release, whose one migration is 0001."""

import asyncio
from importlib import resources

import asyncpg

from tests.fact_svc.rig import Rig
from tiermem.internal.v1.fact_pb2 import Call
from tiermem.v1.memory_service_pb2 import ListFactsRequest, ListSessionsRequest

FIRST_RELEASE = f"""
    CREATE SCHEMA tiermem;
    CREATE TABLE tiermem.migrations (number integer PRIMARY KEY, applied_at timestamptz NOT NULL DEFAULT now());
    INSERT INTO tiermem.migrations VALUES (1);
    {(resources.files("fact_svc") / "migrations/0001_start.sql").read_text()}
    INSERT INTO tiermem.tenants (id, created_at) VALUES ('default', now());
    INSERT INTO tiermem.users VALUES ('default', 'ada', 7, now());
    INSERT INTO tiermem.owners (owner_id, tenant, version, long_term, activation)
    VALUES (7, 'default', 4, true, 'automatic');
    INSERT INTO tiermem.sessions
    VALUES (7, 's', 1, now(), now(), 0, 1, now()), (7, 'older', 3, now(), now(), 4, 0, NULL);
    INSERT INTO tiermem.messages (owner_id, seq, version, session_id, message_id, role, content, said_at, stored_at)
    VALUES (7, 2, 2, 's', 'm1', 'user', 'city Tartu', '2024-06-01Z', now()),
        (7, 4, 4, 'older', 'm1', 'user', 'likes tea', '2024-03-01Z', now());
    INSERT INTO tiermem.jobs (owner_id, kind, due_at) VALUES (7, 'extract', now());
"""


async def write_first_release(url):
    connection = await asyncpg.connect(url)
    await connection.execute(FIRST_RELEASE)
    await connection.close()


def test_unread_messages_are_still_read_and_sessions_are_dated_by_when_they_were_said(new_database):
    with asyncio.Runner() as runner:
        runner.run(write_first_release(url := new_database()))
        rig = Rig(runner, url)
        try:
            caller = rig.new_caller("ada")
            rig.extract(caller)
            facts = rig.call("ListFacts", Call(caller=caller, list_facts=ListFactsRequest())).facts
            sessions = rig.call("ListSessions", Call(caller=caller, list_sessions=ListSessionsRequest())).sessions
        finally:
            rig.close()
    assert [fact.value for fact in facts] == ["Tartu"]
    assert [(each.id, each.created_at.ToJsonString()[:10]) for each in sessions] == [
        ("s", "2024-06-01"),
        ("older", "2024-03-01"),
    ]
