"""`schema_0001.jsonl` holds one user's rows as the first release wrote them, when each slot had one value."""

import asyncio
import json
from datetime import UTC, datetime
from importlib import resources
from pathlib import Path

import asyncpg
import pytest

from tests.fact_svc.rig import Rig
from tests.fact_svc.transfer.test_round_trip import bring, comparable
from tiermem.internal.v1.fact_pb2 import Caller
from tiermem.internal.v1.work_pb2 import JOB_KIND_SWEEP, SweepRequest
from tiermem.v1.memory_pb2 import FactStatus


def released_rows():
    tables = {}
    for line in map(json.loads, Path(__file__).with_name("schema_0001.jsonl").read_text("utf-8").splitlines()):
        if isinstance(line, dict):
            columns, rows = line["columns"], tables.setdefault(line["table"], [])
        else:
            rows.append(dict(zip(columns, line, strict=True)))
    return tables


RELEASED = released_rows()
UPGRADED = [
    ("", "vegetarian", "active"),
    ("", "gluten-free", "active"),
    ("", "用英文回答", "active"),
    ("", "回答简短一点", "superseded"),
    ("", "回答详细一些", "active"),
    ("", "Alder", "superseded"),
    ("", "Birch", "active"),
    ("", "Cedar", "active"),  # "I also work at Cedar"
    ("app", "use bullet points", "superseded"),  # by a POST
    ("app", "formal", "superseded"),  # by a POST
    ("app", "no emoji", "superseded"),  # by a PATCH
    ("app", "in French", "active"),
    ("again", "halal", "superseded"),
    ("again", "keto", "active"),
    ("again", "halal", "active"),
    ("meat", "无麸质", "active"),
    ("meat", "吃素", "expired"),  # "我又开始吃肉了", which was stored as the end of every diet
]


async def fill(url):
    connection = await asyncpg.connect(url)
    await connection.execute(
        "CREATE SCHEMA tiermem;"
        "CREATE TABLE tiermem.migrations (number integer PRIMARY KEY, applied_at timestamptz NOT NULL DEFAULT now());"
        "INSERT INTO tiermem.migrations VALUES (1);"
        + (resources.files("fact_svc") / "migrations/0001_start.sql").read_text("utf-8")
    )
    for table, rows in RELEASED.items():
        await connection.execute(
            f"INSERT INTO tiermem.{table} SELECT * FROM json_populate_recordset(NULL::tiermem.{table}, $1)",
            json.dumps(rows),
        )
    await connection.close()


@pytest.fixture
def rig(new_database):
    with asyncio.Runner() as runner:
        runner.run(fill(url := new_database()))
        rig = Rig(runner, url)
        yield rig
        rig.close()


def records(lines, kind):
    return [getattr(line, kind) for line in lines if line.HasField(kind)]


def outline(lines):
    return [
        (fact.scope, fact.value, FactStatus.Name(fact.status).removeprefix("FACT_STATUS_").lower())
        for fact in records(lines, "fact")
    ]


def turn_back(rig):
    """So that nothing has faded."""
    rig.clock.advance(seconds=(datetime(2025, 3, 3, tzinfo=UTC) - rig.clock()).total_seconds())


def test_first_call_restores_wrongly_ended_values_with_their_ids_and_history(rig):
    turn_back(rig)
    lines = rig.export(rig.new_caller("ada"))
    assert outline(lines) == UPGRADED
    facts, log = records(lines, "fact"), [change.entry for change in records(lines, "change")]
    assert [fact.id for fact in facts] == [row["id"] for row in RELEASED["facts"]]
    assert [fact.valid_from.ToDatetime(UTC) for fact in facts] == [
        datetime.fromisoformat(row["valid_from"]) for row in RELEASED["facts"]
    ]
    assert [each.excerpt for each in facts[0].evidence] == ["I'm vegetarian"]
    assert {row["id"] for row in RELEASED["changes"]} < {change.id for change in records(lines, "change")}
    statuses = [each for each in log if (each.entity_id, each.field_name) == (facts[0].id, "status")]
    assert [each.new_value.string_value for each in statuses] == ["superseded", "active"]
    assert rig.export(rig.new_caller("ada"))[1:] == lines[1:]


def test_user_who_makes_no_call_is_upgraded_by_a_sweep(rig):
    (lease,) = rig.claim(JOB_KIND_SWEEP).leases
    turn_back(rig)
    rig.call("Sweep", SweepRequest(lease=lease))
    assert outline(rig.export(Caller(tenant="default", owner_id=lease.owner_id))) == UPGRADED


def test_upgraded_facts_survive_a_round_trip(rig):
    turn_back(rig)
    lines, copy = rig.export(rig.new_caller("ada")), rig.new_caller()
    assert bring(rig, copy, lines, 500)[1] == []
    assert comparable(rig.export(copy)) == comparable(lines)
