import pytest

from tests.cluster import eventually


def status(user, fact):
    return user.get(f"/facts/{fact['id']}")["status"]


def test_confidence_halves_each_half_life_and_reading_it_logs_nothing(cluster, user):
    fact = user.post("/facts", predicate="likes", value="rowing")
    cluster.clock.advance(days=180)
    assert user.get(f"/facts/{fact['id']}")["confidence"] == pytest.approx(0.5, abs=0.001)
    assert [entry["field_name"] for entry in user.get("/changes", entity_type="fact")["changes"]] == ["create"]


def test_unused_fact_fades_once_and_is_not_recalled_until_it_is_said_again(cluster, tenant, user):
    fact = user.post("/facts", predicate="likes", value="rowing")
    cluster.clock.advance(days=420)
    eventually(lambda: status(user, fact) == "faded")
    assert (user.facts(), user.search("rowing")) == ([], [])

    witness = user.post("/facts", predicate="goal", value="a marathon", confidence=0.25)
    tenant.set_policy(fade_floor=0.3)  # sweeps again
    eventually(lambda: status(user, witness) == "faded")
    faded, _created = user.get("/changes", entity_id=fact["id"])["changes"]
    assert (faded["new_value"], faded["actor"], faded["trigger_method"]) == ("faded", "decay", "decay")

    user.tell("I like rowing.")
    assert [(each["id"], each["confidence"]) for each in user.facts()] == [(fact["id"], 1.0)]


def test_recall_restores_confidence(cluster, user):
    fact = user.post("/facts", predicate="likes", value="rowing")
    cluster.clock.advance(days=400)
    assert "rowing" in user.context("Do I like rowing?")["text"]
    eventually(lambda: user.get(f"/facts/{fact['id']}")["confidence"] > 0.99)
    assert len(user.get("/changes", entity_type="fact")["changes"]) == 1


def test_allergies_constraints_and_what_was_asked_for_never_fade(cluster, user):
    user.tell("I'm allergic to sesame.", "Remember that I like rowing.", "I like chess.")
    user.post("/facts", value="no stairs", type="constraint")
    cluster.clock.advance(days=3650)
    eventually(lambda: "chess" not in user.values())
    assert user.values() == ["no stairs", "rowing", "sesame"]


def test_imported_history_does_not_fade_as_it_arrives(user):
    user.tell({"content": "I like rowing.", "created_at": "2005-01-01T00:00:00Z"})
    assert user.facts()[0]["confidence"] > 0.6


def test_episodes_end_at_the_retention_and_their_facts_stay(cluster, tenant, user):
    user.tell("I live in Tartu. The kayak is turquoise.")
    tenant.set_policy(episode_retention_days=30)
    cluster.clock.advance(days=20)
    user.tell("The paddle is turquoise too.", session="s2")
    cluster.clock.advance(days=11)
    assert [hit["session_id"] for hit in user.search("turquoise", kinds=["episode"])] == ["s2"]
    eventually(lambda: user.stored() == [])
    assert "Tartu" in user.values()
    cluster.clock.advance(days=20)
    eventually(lambda: user.stored("s2") == [])


def test_message_that_arrives_past_retention_is_learned_from_before_it_goes(tenant, user):
    tenant.set_policy(episode_retention_days=30)
    user.tell({"content": "I live in Tartu.", "created_at": "2005-01-01T00:00:00Z"})
    eventually(lambda: user.stored() == [])
    assert user.values() == ["Tartu"]


def test_tenant_can_recall_gated_memory_only(tenant, user):
    tenant.set_policy(recall_episodes=False)
    user.tell("I live in Tartu.")
    hits = user.search("Tartu") + user.context("Do I live in Tartu?")["memories"]
    assert [hit["kind"] for hit in hits] == ["fact", "fact"]
