"""What is said is a fact with no flush. `test_llm_extraction.py` has what a model's later reading does to it."""

import pytest

from tests.cluster import eventually


def jobs(cluster, user):
    query = "SELECT kind FROM tiermem.jobs WHERE owner_id::text = $1"
    return {kind for (kind,) in cluster.sql(query, cluster.owner_of(user))}


@pytest.mark.parametrize(("said", "value"), [("I'm allergic to peanuts.", "peanuts"), ("我对花生过敏。", "花生")])
def test_what_is_said_is_a_fact_in_another_session(user, said, value):
    user.say(said)
    assert eventually(user.values) == [value]
    assert value in user.context("Suggest a snack for me.", "another")["text"]


def test_chat_turn_is_learned_from(user, model):
    user.chat("I live in Tartu.")
    assert eventually(user.values) == ["Tartu"]


def test_flush_reports_a_fact_that_is_there_already_and_changes_nothing(user):
    user.say("I live in Porto. My sister Ines is a nurse. Yesterday I ran a marathon.")
    eventually(user.values)
    user.say("I moved to Ghent.")
    eventually(lambda: "Ghent" in user.values())

    def memory():
        return user.facts(include_expired=True), [user.get(path) for path in ("/profiles", "/relationships", "/events")]

    before = memory()
    assert sorted(fact["value"] for fact in user.post("/flush")["kept"]) == ["Ghent", "Porto", "nurse"]
    assert (memory(), user.post("/flush")["kept"]) == (before, [])


def test_answer_is_read_with_its_question(user):
    user.say({"role": "assistant", "content": "Where do you live?"})
    user.say("In Tartu.")
    assert eventually(user.values) == ["Tartu"]


def test_facts_do_not_wait_for_the_index(user, without):
    with without("vector"):
        user.say("I live in Tartu.")
        assert eventually(user.values) == ["Tartu"]


def test_history_in_one_call_waits_and_what_is_said_after_it_does_not(user):
    user.say("I work at Siemens.", *(f"Message {number}." for number in range(10)))
    user.say("I live in Tartu.")
    assert eventually(user.values) == ["Tartu"]
    user.post("/flush")
    assert user.values() == ["Siemens", "Tartu"]


def test_tenant_that_asks_first_gets_only_a_candidate(cluster):
    user = cluster.new_tenant(activation="confirmed").user()
    user.say("I live in Tartu.")
    assert eventually(lambda: user.get("/memory-candidates")["candidates"])
    assert (user.values(), "quick_extract" in jobs(cluster, user)) == ([], False)


def test_sessions_are_dated_and_ordered_by_when_they_were_said(user):
    for session, day in [("june", "06-01"), ("march", "03-02"), ("may", "05-01"), ("march", "03-01")]:
        user.say({"content": "Hello.", "created_at": f"2024-{day}T10:00:00Z"}, session=session)
    first = user.get("/sessions", page_size=2)
    sessions = first["sessions"] + user.get("/sessions", page_token=first["next_page_token"])["sessions"]
    assert [(each["id"], each["created_at"][:10], each["updated_at"][:10]) for each in sessions] == [
        ("june", "2024-06-01", "2024-06-01"),
        ("may", "2024-05-01", "2024-05-01"),
        ("march", "2024-03-01", "2024-03-02"),
    ]
