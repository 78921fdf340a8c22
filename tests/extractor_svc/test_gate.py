from dataclasses import replace
from datetime import UTC, datetime

import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

from extractor_svc.gate import Verdict, judge
from extractor_svc.proposals import Batch, Proposal, Said

NOW = datetime(2025, 5, 1, tzinfo=UTC)
BATCH = Batch(
    [
        Said(1, "user", "I live in Quito.", NOW, is_new=False),
        Said(2, "assistant", "I live in Hull too.", NOW),
        Said(3, "user", "I live in Hull. I’m done with smoking. My PIN is [REDACTED:code].", NOW),
    ]
)
SOUND = Proposal(3, "me", "city", "Hull", "fact", 0.9, "I live in Hull")
KEPT = Verdict("keep", "lasting, and said by the user")


@pytest.mark.parametrize(
    "change",
    [
        {},
        {"confidence": 0.6},
        {"predicate": "favorite_town"},
        {"value": "hull", "quote": "i live  in HULL"},
        {"quote": "I'm done with smoking", "predicate": "habit", "value": "smoking", "retracts": True},
        {"quote": "done with smoking", "predicate": "habit", "value": "smoke", "retracts": True},
        {"value": "", "retracts": True},
    ],
)
def test_a_lasting_claim_in_the_users_words_is_kept(change):
    assert judge(replace(SOUND, **change), BATCH, 0.6) == KEPT


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"predicate": "star_sign"}, "predicate not in the vocabulary"),
        ({"subject": " "}, "no subject"),
        ({"value": ""}, "no value"),
        ({"value": "x" * 501}, "value too long"),
        ({"value": "[REDACTED:code]"}, "holds a secret"),
        ({"confidence": 7}, "confidence not between 0 and 1"),
        ({"confidence": float("nan")}, "confidence not between 0 and 1"),
        ({"seq": 2}, "not said by the user"),
        ({"seq": 9}, "not said by the user"),
        ({"seq": 1}, "message already extracted"),
        ({"quote": "I reside in Hull"}, "quote not in the user's message"),
        ({"quote": ""}, "quote not in the user's message"),
        ({"value": "Leeds"}, "value not in the user's words"),
        ({"value": "smoke", "quote": "done with smoking"}, "value not in the user's words"),
        ({"claimed": False}, "not claimed by the user"),
        ({"claimed": False, "requested": True}, "not claimed by the user"),
        ({"lasting": False}, "not lasting"),
        ({"confidence": 0.44}, "confidence under the threshold"),
    ],
)
def test_a_discard_names_its_reason(change, reason):
    assert judge(replace(SOUND, **change), BATCH, 0.6) == Verdict("discard", reason)


@pytest.mark.parametrize("confidence", [0.45, 0.59])
def test_just_under_the_threshold_is_a_candidate(confidence):
    assert judge(replace(SOUND, confidence=confidence), BATCH, 0.6).outcome == "candidate"


def test_what_the_user_asked_to_be_remembered_need_not_be_lasting_or_sure():
    assert judge(replace(SOUND, requested=True, lasting=False, confidence=0.1), BATCH, 0.6).outcome == "keep"


@pytest.mark.parametrize(
    ("asked", "answer", "retracts", "outcome"),
    [
        ("Are you vegan?", "Yes", False, "keep"),
        ("Are you vegan?", "No", True, "keep"),
        ("你是 vegan 吗", "是的", False, "keep"),
        ("Are you vegan?", "No", False, "discard"),
        ("Are you vegan?", "Yesterday was fun", False, "discard"),
        ("You sound vegan.", "Yes", False, "discard"),
    ],
)
def test_a_value_from_the_assistants_question_needs_the_users_confirmation(asked, answer, retracts, outcome):
    batch = Batch([Said(1, "assistant", asked, NOW), Said(2, "user", answer, NOW)])
    proposal = Proposal(2, "me", "diet", "vegan", "constraint", 0.9, answer, retracts=retracts)
    assert judge(proposal, batch, 0.6).outcome == outcome


@seed(1)
@given(st.floats(0, 1), st.floats(0, 1), st.floats(0, 1))
def test_more_confidence_never_gives_a_worse_outcome(one, other, threshold):
    ranks = [
        ["discard", "candidate", "keep"].index(judge(replace(SOUND, confidence=confidence), BATCH, threshold).outcome)
        for confidence in sorted([one, other])
    ]
    assert ranks == sorted(ranks)
