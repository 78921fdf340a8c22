import json

import pytest

from svc_kit.settings import Settings
from tests.scripted_model import Raw, Reply
from tiermem_cli.doctor.checkup import Checkup
from tiermem_cli.doctor.models import check_embedder, check_models

USUAL = {"message": 1, "subject": "me", "confidence": 0.9}
BOTH_FACTS = [
    USUAL | {"quote": "I live in Lyon", "predicate": "city", "value": "Lyon"},
    USUAL | {"quote": "I am allergic to sesame", "predicate": "allergy", "value": "sesame"},
]
NEEDS = {"long_term": "none", "session": True, "constraints": False, "follow_up": False}


async def findings(model, **settings):
    checkup = Checkup()
    await check_models(checkup, Settings(llm_base_url=model.base_url, llm_model="m", llm_api_key="sk-1a2b", **settings))
    return checkup.findings


async def test_each_model_gets_one_call(model):
    model.will("Hello", json.dumps({"facts": BOTH_FACTS}), json.dumps(NEEDS))
    found = await findings(model, classifier="llm")
    assert ([each.state for each in found.values()], len(model.requests)) == (["ok"] * 3, 3)


@pytest.mark.parametrize(
    ("status", "said", "cure"),
    [
        (401, "Incorrect API key provided: sk-1a2b", "LLM_API_KEY"),
        (404, "model not found, try pulling it first", "LLM_MODEL"),
        (400, "parameter.enable_thinking must be set to false for non-streaming calls", '{"enable_thinking": false}'),
        (429, "You exceeded your current quota", "credit"),
        (503, "Overloaded", "provider's"),
    ],
)
async def test_fault_has_the_providers_words_and_a_cure_and_no_key(model, status, said, cure):
    model.will(Raw({"error": {"message": said}}, status, {"Content-Type": "application/json"}))
    found = await findings(model)
    assert [(each.state, cure in each.cure, "It said" in each.text) for each in found.values()] == [
        ("fault", True, True)
    ] * 2
    assert "sk-1a2b" not in str(found)


async def test_cure_names_the_settings_of_the_model_at_fault(model):
    model.will("Hello", 401, Reply(json.dumps(NEEDS), delay=30))
    found = await findings(model, extractor_llm_model="x", classifier="llm", classifier_llm_timeout_seconds=0.5)
    assert [each.cure.split()[1:2] for each in found.values()] == [
        [],
        ["TIERMEM_EXTRACTOR_LLM_API_KEY"],
        ["TIERMEM_CLASSIFIER_LLM_TIMEOUT_SECONDS,"],
    ]


async def test_model_that_misses_a_plain_fact_is_a_fault(model):
    model.will(json.dumps({"facts": BOTH_FACTS[:1]}))
    found = (await findings(model))["Extractor's model"]
    assert (found.state, "1 of 2" in found.text) == ("fault", True)


async def test_embedder_that_is_slower_than_the_wait_is_a_fault(model):
    checkup = Checkup()
    model.will_hang_on_embeddings(0.02)
    await check_embedder(checkup, Settings(embedding_base_url=model.base_url, embedding_wait_ms=10))
    assert (checkup.findings["Embedder"].state, checkup.findings["Embedder"].cure) == (
        "fault",
        "Raise TIERMEM_EMBEDDING_WAIT_MS.",
    )
