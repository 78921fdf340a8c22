"""What holds for either extractor once the gate has judged. The scripted model is careless, as a real one may be."""

import json
from datetime import UTC, datetime

import pytest

from extractor_svc.gate import judge
from extractor_svc.llm import LlmExtractor
from extractor_svc.local import LocalExtractor
from extractor_svc.proposals import Batch, Said
from svc_kit.llm.client import ModelClient
from svc_kit.settings import ModelSettings

NOON = datetime(2025, 3, 1, 12, tzinfo=UTC)


@pytest.fixture(scope="module")
def rules():
    return LocalExtractor()


@pytest.fixture(params=["rules", "llm"])
async def kept(request, rules, model):
    """`await kept(turns, facts)`: the facts are what the model says of the last turn, quoting all of it."""
    client = ModelClient(ModelSettings(model.base_url, None, "scripted", {}, 30))
    extractor = rules if request.param == "rules" else LlmExtractor(client, 4096)

    async def extract(turns, facts, *, retracts=False, is_new=True):
        usual = {"message": len(turns), "quote": turns[-1][1], "retracts": retracts, "confidence": 0.9}
        items = [usual | dict(zip(("subject", "predicate", "value"), fact, strict=True)) for fact in facts]
        model.will(json.dumps({"facts": items, "summary": ""}))
        batch = Batch([Said(seq, role, text, NOON, is_new=is_new) for seq, (role, text) in enumerate(turns, 10)])
        return [p for p in (await extractor.extract(batch)).proposals if judge(p, batch, 0.7).outcome == "keep"]

    yield extract
    await client.close()


@pytest.mark.parametrize(
    ("turns", "fact", "kind"),
    [
        ([("user", "I live in Tartu.")], ("me", "city", "Tartu"), "fact"),
        ([("user", "我对虾过敏。")], ("me", "allergy", "虾"), "constraint"),
        ([("user", "My aunt lives in Riga.")], ("aunt", "city", "Riga"), "fact"),
        ([("assistant", "Are you vegan?"), ("user", "Yes")], ("me", "diet", "vegan"), "constraint"),
    ],
)
async def test_a_plain_statement_gives_a_typed_fact_that_rests_on_its_message(kept, turns, fact, kind):
    found = [(p.subject, p.predicate, p.value, p.type, p.seq) for p in await kept(turns, [fact])]
    assert (*fact, kind, 9 + len(turns)) in found


async def test_a_retraction_names_the_value_that_it_ends(kept):
    (proposal,) = await kept([("user", "I no longer live in Tartu.")], [("me", "city", "Tartu")], retracts=True)
    assert (proposal.predicate, proposal.value, proposal.retracts) == ("city", "Tartu", True)


@pytest.mark.parametrize(
    ("text", "city", "allergen"),
    [("I live in Tartu and I am allergic to kiwi.", "Tartu", "kiwi"), ("我住在厦门，我对虾过敏。", "厦门", "虾")],
)
async def test_no_facts_quote_holds_another_fact(kept, text, city, allergen):
    found = await kept([("user", text)], [("me", "city", city), ("me", "allergy", allergen)])
    assert [(city in p.quote, allergen in p.quote) for p in found] == [(True, False), (False, True)]


@pytest.mark.parametrize(
    ("turns", "value", "is_new"),
    [
        ([("user", "Hello"), ("assistant", "I live in Tartu.")], "Tartu", True),
        ([("user", "I live in Tartu.")], "Tartu", False),
        ([("user", "I live in [redacted address].")], "[redacted address]", True),
        ([("assistant", "Do you live in Tartu?"), ("user", "Why do you ask?")], "Tartu", True),
    ],
)
async def test_nothing_is_kept_from_the_assistant_an_old_message_or_a_secret(kept, turns, value, is_new):
    assert await kept(turns, [("me", "city", value)], is_new=is_new) == []


@pytest.mark.parametrize(
    ("first", "second", "predicate", "values", "adds"),
    [
        ("I work at Alder.", "I also work at Birch.", "employer", ("Alder", "Birch"), True),
        ("I left Alder.", "I work at Birch now.", "employer", ("Alder", "Birch"), False),
        ("我是老师。", "我也是翻译。", "occupation", ("老师", "翻译"), True),
        ("我是老师。", "我现在是翻译。", "occupation", ("老师", "翻译"), False),
    ],
)
async def test_also_adds_a_second_job(kept, first, second, predicate, values, adds):
    found = await kept([("user", f"{first} {second}")], [("me", predicate, value) for value in values])
    assert (found[-1].value, found[-1].adds) == (values[1], adds)


@pytest.mark.parametrize(
    ("text", "value", "parts"),
    [
        (
            "Always keep your answers short and in French.",
            "keep your answers short and in French",
            ["keep your answers short", "in French"],
        ),
        ("以后用中文简短回答", "用中文简短回答", ["用中文", "简短回答"]),
    ],
)
async def test_an_instruction_gives_a_fact_for_each_matter(kept, text, value, parts):
    assert [p.value for p in await kept([("user", text)], [("me", "reply_style", value)])] == parts


@pytest.mark.parametrize(("text", "food"), [("I eat meat again.", "meat"), ("我又开始吃肉了", "肉")])
async def test_eating_a_food_again_does_not_end_every_diet(kept, text, food):
    (proposal,) = await kept([("user", text)], [("me", "diet", food)], retracts=True)
    assert (proposal.value, proposal.retracts) == (food, True)
