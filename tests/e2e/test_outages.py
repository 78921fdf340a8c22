"""Memory never breaks a turn, and a write that was not stored is never acknowledged."""

import pytest

from tests.cluster import eventually


@pytest.mark.parametrize(
    ("service", "missing"), [("recall", "recall"), ("session", "session"), ("vector", "long_term")]
)
def test_turn_goes_on_without_a_service_and_says_so(cluster, user, model, without, service, missing):
    user.tell("I'm allergic to sesame.")
    with without(service):
        reply = user.chat("Can you suggest a snack like that for me?")
        assert cluster.http.get("/readyz").status_code == 503
    assert reply["degraded"] == [missing]
    assert "Allergic to: sesame" in reply["context"]["text"]
    assert len(user.stored()) == 3


def test_without_fact_svc_nothing_is_acknowledged(user, without):
    with without("fact"):
        response = user.send("POST", "/messages", {"session_id": "s1", "messages": [{"role": "user", "content": "Hi"}]})
    assert response.status_code == 503
    assert user.recent() == ""


def test_without_the_extractor_learning_waits_and_brings_back_nothing_that_was_forgotten(user, without):
    fact = user.post("/facts", predicate="likes", value="rowing")
    with without("extractor"):
        assert user.tell("I live in Tartu.", "I like rowing. I work at Alder.")["pending"] == ["extract"]
        assert user.say("Forget where I live.")["forgotten"]["message_count"] == 1
        user.delete(f"/facts/{fact['id']}")
    assert [fact["value"] for fact in user.post("/flush")["kept"]] == ["Alder"]


def test_turn_forgotten_while_the_session_was_away_does_not_show(user, without):
    user.say("I live in Tartu.")
    with without("session"):
        user.say("Forget where I live.")
    assert user.recent() == ""


def test_message_that_only_the_session_would_hold_is_refused_without_it(user, without):
    body = {"session_id": "s1", "learn": False, "messages": [{"role": "user", "content": "Hi"}]}
    with without("session"):
        assert user.send("POST", "/messages", body).status_code == 503


def test_lost_database_connections_are_replaced(cluster, user):
    user.say("The ferry was late.")
    cluster.sql(
        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
        " WHERE datname = current_database() AND pid <> pg_backend_pid()"
    )
    statuses = []
    eventually(lambda: statuses.append(user.send("GET", "/sessions").status_code) or statuses[-1] == 200)
    assert set(statuses) <= {200, 503}
