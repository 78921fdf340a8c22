import pytest

from tests.vector_svc.ranking.memories import Memory, at, event, fact, replied, said
from tiermem.v1.memory_pb2 import KIND_EVENT, KIND_FACT

SCOPED = [said("plain"), said("shop", scope="shop"), said("work", scope="work")]
CITIES = [fact("Porto", single="city"), fact("Ghent", single="city", scope="work"), fact("chess")]
STYLES = [
    fact(text, predicate="reply_style", value=text.removesuffix(" here"), scope="work" * text.endswith("here"))
    for text in ("long", "in Spanish", "formal", "简短 here", "Formal here")
]
MOVED = [
    fact("old", when="2023-01-01", until="2024-01-01"),
    fact("new", when="2024-01-01"),
    fact("planned", when="2030-01-01"),
    said("message", when="2024-06-01"),
]
DAYS = [said("first", when="2025-01-01"), said("second", when="2025-01-02"), said("third", when="2025-01-03")]
TAGGED = [
    said("one", metadata={"n": 1, "tags": {"a": [1], "b": None}}),
    said("true", metadata={"n": True}),
    said("text", metadata={"n": "1"}),
    said("none"),
]


@pytest.mark.parametrize(
    ("items", "asked", "seen"),
    [
        (SCOPED, {}, {"plain"}),
        (SCOPED, {"scope": "shop"}, {"plain", "shop"}),
        (SCOPED, {"scope": "shop", "scope_only": True}, {"shop"}),
        (SCOPED, {"scope": "unknown", "scope_only": True}, set()),
        (SCOPED, {"scope": "shop", "every_scope": True}, {"plain", "shop", "work"}),
        (CITIES, {}, {"Porto", "chess"}),
        (CITIES, {"scope": "work"}, {"Ghent", "chess"}),
        (CITIES, {"scope": "shop"}, {"Porto", "chess"}),
        (CITIES, {"every_scope": True}, {"Porto", "Ghent", "chess"}),
        ([CITIES[0], fact("ended", single="city", scope="work", until="2025-02-01")], {"scope": "work"}, {"Porto"}),
        (STYLES, {"scope": "work"}, {"in Spanish", "简短 here", "Formal here"}),
        (STYLES, {"scope": "shop"}, {"long", "in Spanish", "formal"}),
        (MOVED, {}, {"new", "message"}),
        (MOVED, {"as_of": at("2023-12-31")}, {"old"}),
        (MOVED, {"as_of": at("2024-01-01")}, {"new"}),
        (MOVED, {"retained_from": at("2025-01-01")}, {"new"}),
        ([said("ahead of the clock", when="2025-06-19")], {}, {"ahead of the clock"}),
        (DAYS, {"filter": {"start": at("2025-01-02"), "end": at("2025-01-03")}}, {"second"}),
        (TAGGED, {"filter": {"metadata": {"n": 1.0}}}, {"one"}),
        (TAGGED, {"filter": {"metadata": {"n": 1, "tags": {"b": None, "a": [1]}}}}, {"one"}),
        (TAGGED, {"filter": {"metadata": {"n": 1, "absent": None}}}, set()),
        (
            [said("in", session="a"), said("out", session="b"), fact("rests on it", sessions=["a", "b"]), fact("no")],
            {"filter": {"session_id": "a"}},
            {"in", "rests on it"},
        ),
        ([said("episode"), fact("fact"), event("event")], {"kinds": [KIND_FACT, KIND_EVENT]}, {"fact", "event"}),
    ],
)
def test_a_request_sees_just_what_its_filters_allow(items, asked, seen):
    assert set(Memory(items).texts("anything", **asked)) == seen


def test_filters_come_before_the_limit():
    memory = Memory([*(said("kayak kayak") for _ in range(500)), said("a canoe", session="lake")])
    assert memory.texts("kayak", limit=1, filter={"session_id": "lake"}) == ["a canoe"]


def test_another_scope_lends_no_words_to_its_neighbours():
    memory = Memory([replied("Which kayak did you buy?", scope="shop"), said("The red one."), replied("Nice.")])
    assert memory.texts("Which kayak did I buy?", strong_only=True) == []
