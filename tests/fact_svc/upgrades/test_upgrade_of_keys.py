"""Each test writes its facts with the keys of the first release, and then runs migration 0005."""

import re
from importlib import resources

import asyncpg
import pytest

from tests.fact_svc.transfer.test_round_trip import bring, comparable
from tests.fact_svc.upgrades.test_upgrade_of_values import outline, records
from tiermem.internal.v1.work_pb2 import JOB_KIND_EXTRACT

MIGRATION = (resources.files("fact_svc") / "migrations/0005_value_keys.sql").read_text("utf-8")


def released_key(value, predicate):
    return re.sub(r"(?<=[a-z]{2}[a-hj-rtv-z])s$", "", value.lower()) if predicate.many else value.lower()


@pytest.fixture
def released(rig, monkeypatch):
    """Gives the export before the upgrade. A message is a list of `predicate value` or `not predicate value`."""

    def write(*messages):
        caller = rig.new_caller("ada")
        with monkeypatch.context() as patch:
            patch.setattr("fact_svc.facts.slots.key_of", released_key)
            for number, findings in enumerate(messages):
                rig.store(caller, f"m{number}", ", ".join(findings))
                (lease,) = rig.claim(JOB_KIND_EXTRACT, caller.owner_id).leases
                (message,) = rig.waiting(lease)
                parts = [type(message)(seq=message.seq, hit={"text": finding}) for finding in findings]
                rig.commit(lease, parts)
                rig.finish(lease)
                rig.clock.advance(seconds=60)
        before = rig.export(caller)
        rig.run(migrate(rig.url))
        return before

    return write


async def migrate(url):
    connection = await asyncpg.connect(url)
    await connection.execute(MIGRATION)
    await connection.close()


CASES = [
    ([["likes strawberries"], ["likes strawberry"]], [("strawberries", "active")]),
    ([["allergy 雞蛋"], ["allergy 鸡蛋"], ["allergy 鸡肉"]], [("雞蛋", "active"), ("鸡肉", "active")]),
    ([["allergy 雞蛋", "allergy 鸡蛋"]], [("雞蛋", "active")]),
    ([["allergy peaches"], ["not allergy peach"]], [("peaches", "expired")]),
    ([["likes tomatoes"], ["dislikes tomato"]], [("tomatoes", "expired"), ("tomato", "active")]),
    ([["city 臺北"], ["city 台北"]], [("臺北", "active")]),
    ([["city 廣州"], ["city 臺北"]], [("廣州", "superseded"), ("臺北", "active")]),
    ([["likes blues"], ["likes blue"]], [("blues", "active"), ("blue", "active")]),
]


@pytest.mark.parametrize(("messages", "expected"), CASES)
def test_facts_are_what_their_statements_give_today_and_survive_a_round_trip(rig, released, messages, expected):
    before = released(*messages)
    after, copy = rig.export(rig.new_caller("ada")), rig.new_caller()
    assert [fact[1:] for fact in outline(after)] == expected
    assert records(after, "fact")[0].id == records(before, "fact")[0].id
    assert bring(rig, copy, after, 500)[1] == []
    assert comparable(rig.export(copy)) == comparable(after)


@pytest.mark.parametrize(("messages", "expected"), CASES)
def test_older_export_imports_with_current_keys(rig, released, messages, expected):
    before, copy = released(*messages), rig.new_caller()
    assert bring(rig, copy, before, 500)[1] == []
    after = rig.export(copy)
    assert sorted(fact[1:] for fact in outline(after)) == sorted(expected)
    assert {each.successor for each in records(after, "statement")} <= {"", "strawberry", "tomato", "blue", "blues"}


def test_merged_fact_has_the_evidence_and_the_log_of_both(rig, released):
    before = released(["allergy 雞蛋"], ["allergy 鸡蛋"])
    after = rig.export(rig.new_caller("ada"))
    (fact,), absorbed = records(after, "fact"), records(before, "fact")[1]
    assert sorted(each.excerpt for each in fact.evidence) == ["allergy 雞蛋", "allergy 鸡蛋"]
    log = [change.entry for change in records(after, "change")]
    created = [each for each in log if (each.entity_id, each.field_name) == (fact.id, "create")]
    assert [each.new_value.struct_value["value"] for each in created] == ["雞蛋", "鸡蛋"]
    assert [
        (each.field_name, each.new_value.string_value, each.trigger_method)
        for each in log
        if each.entity_id == absorbed.id
    ] == [("merge", fact.id, "upgrade")]
