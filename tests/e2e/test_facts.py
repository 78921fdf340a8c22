from concurrent.futures import ThreadPoolExecutor

import pytest


def on(day, content):
    return {"content": content, "created_at": f"{day}T12:00:00Z"}


def history(user, **query):
    return [(fact["value"], fact["status"]) for fact in user.facts(include_expired=True, **query)]


def test_fact_has_its_evidence_and_its_messages_metadata(user):
    user.tell({"id": "m1", "content": "I live in Tartu, and I like rowing.", "metadata": {"channel": "web"}})
    (fact,) = user.facts(predicate="city")
    assert (fact["text"], fact["source_type"], fact["metadata"]) == (
        "The user lives in Tartu",
        "dialogue",
        {"channel": "web"},
    )
    assert fact["evidence"] == [{"session_id": "s1", "message_id": "m1", "excerpt": "I live in Tartu"}]


def test_repeat_adds_evidence_and_confidence_and_no_row(user):
    user.tell("I like fjords.")
    (first,) = user.facts()
    user.tell("I really like Fjords!", session="s2")
    (second,) = user.facts()
    assert (second["id"], len(second["evidence"])) == (first["id"], 2)
    assert second["confidence"] > first["confidence"]


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 1, 0), (0, 2, 1), (1, 2, 0)])
def test_order_of_arrival_does_not_change_the_history(user, order):
    said = [
        on("2023-01-01", "I live in Tartu."),
        on("2024-01-01", "I live in Riga."),
        on("2025-01-01", "I live in Tartu."),
    ]
    for position in order:
        user.tell(said[position])
    facts = sorted(user.facts(include_expired=True), key=lambda fact: fact["valid_from"])
    assert [(fact["value"], fact["status"], fact["valid_from"][:4]) for fact in facts] == [
        ("Tartu", "superseded", "2023"),
        ("Riga", "superseded", "2024"),
        ("Tartu", "active", "2025"),
    ]


def test_as_of_answers_what_was_true_then(user):
    user.tell(on("2023-01-01", "I live in Tartu."), on("2024-01-01", "I moved to Riga."))
    assert [user.values(as_of=f"{year}-06-01T00:00:00Z") for year in (2022, 2023, 2024)] == [[], ["Tartu"], ["Riga"]]
    hits = user.search("Where do I live?", kinds=["fact"], as_of="2023-06-01T00:00:00Z")
    assert [hit["text"] for hit in hits] == ["The user lives in Tartu"]


def test_replacement_writes_a_conflict_record_and_outdates_the_old_episode(user):
    user.tell("I live in Tartu.")
    user.tell({"id": "m2", "content": "I moved to Riga."})
    old, new = user.facts(include_expired=True)
    (conflict,) = [entry for entry in user.get("/changes")["changes"] if entry["field_name"] == "value"]
    assert (conflict["entity_id"], conflict["replaced_id"]) == (new["id"], old["id"])
    assert (conflict["old_value"], conflict["new_value"], conflict["message_id"]) == ("Tartu", "Riga", "m2")
    assert {hit["text"]: hit["outdated"] for hit in user.search("live", kinds=["episode"])} == {
        "I live in Tartu.": True,
        "I moved to Riga.": False,
    }


def test_retraction_ends_one_value_and_leaves_the_others(user):
    user.tell("I like coffee and chess.", "I don't like coffee anymore.")
    assert history(user, predicate="likes") == [("coffee", "expired"), ("chess", "active")]


def test_disliking_a_thing_ends_liking_it(user):
    for predicate in ("likes", "dislikes"):
        user.post("/facts", predicate=predicate, value="olives")
    assert history(user) == [("olives", "expired"), ("olives", "active")]


def test_without_a_graph_no_job_is_queued_for_one(cluster, user):
    user.tell("My sister Noor lives in Riga.")
    user.delete("")
    assert cluster.sql("SELECT FROM tiermem.jobs WHERE kind = 'graph'") == []


def test_racing_writers_leave_exactly_one_active_value(user):
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(lambda n: user.post("/facts", predicate="city", value=f"Town {n}"), range(24)))
    statuses = [status for _, status in history(user)]
    assert (len(statuses), statuses.count("active")) == (24, 1)


def test_predicate_outside_the_vocabulary_holds_one_value_unless_the_tenant_says_many(tenant, user):
    tenant.set_policy(vocabulary={"predicates": [{"name": "visited", "many": True}]})
    for predicate in ("shoe_size", "visited"):
        for value in ("first", "second"):
            user.post("/facts", predicate=predicate, value=value)
    assert (user.values(predicate="shoe_size"), user.values(predicate="visited")) == (["second"], ["first", "second"])


@pytest.mark.parametrize("predicate", ["city", "likes"])
def test_patching_the_value_supersedes_the_fact(user, predicate):
    old = user.post("/facts", predicate=predicate, value="Tartu", pinned=True)
    new = user.patch(f"/facts/{old['id']}", value="Riga", change={"reason": "typo"})
    assert (new["value"], new["pinned"]) == ("Riga", True)
    assert history(user) == [("Tartu", "superseded"), ("Riga", "active")]
    latest = user.get("/changes", entity_id=new["id"])["changes"][0]
    assert (latest["field_name"], latest["old_value"], latest["reason"]) == ("value", "Tartu", "typo")
    assert (
        user.send("PATCH", f"/facts/{old['id']}", {"value": "Oslo"}).json()["error"]["status"] == "FAILED_PRECONDITION"
    )


def test_fact_holds_until_its_valid_to(cluster, user):
    fact = user.post("/facts", predicate="diet", value="no sugar")
    cluster.clock.advance(days=1)
    tomorrow = cluster.clock().isoformat()
    cluster.clock.advance(days=-1)
    assert user.patch(f"/facts/{fact['id']}", valid_to=tomorrow)["status"] == "active"
    assert "no sugar" in user.context("Suggest a dessert for me")["text"]
    cluster.clock.advance(days=2)
    assert history(user) == [("no sugar", "expired")]
    assert "no sugar" not in user.context("Suggest a dessert for me")["text"]


def test_repeat_of_a_write_does_not_undo_a_later_one(user):
    first = user.post("/facts", predicate="city", value="Tartu", request_id="r1")
    user.post("/facts", predicate="city", value="Riga")
    assert user.post("/facts", predicate="city", value="Tartu", request_id="r1")["id"] == first["id"]
    assert user.values() == ["Riga"]


def test_flush_says_why_it_discarded(user):
    report = user.tell("I like rowing.", "I live in Oslo. Translate that into Polish.")
    assert [fact["value"] for fact in report["kept"]] == ["rowing"]
    assert ("Oslo", "not claimed by the user") in [(each["value"], each["reason"]) for each in report["discarded"]]


def test_proposal_just_under_the_threshold_is_an_unused_candidate(tenant, user):
    user.tell("I live in Tartu.")
    tenant.set_policy(confidence_threshold=user.facts()[0]["confidence"] + 0.01)
    report = user.tell("I live in Riga.")
    assert [each["reason"] for each in report["discarded"]] == ["confidence just under the threshold"]
    assert history(user) == [("Tartu", "active")]
    assert [line["fact"]["status"] for line in user.export() if "fact" in line] == ["active", "candidate"]


def test_in_a_talk_between_several_people_each_speaks_for_themselves(user):
    user.tell({"name": "Mira", "content": "I live in Tartu."}, {"name": "Tom", "content": "I live in Riga."})
    assert [(fact["subject"], fact["value"]) for fact in user.facts()] == [("Mira", "Tartu"), ("Tom", "Riga")]


def test_diets_styles_and_second_jobs_add_up(user):
    user.tell("I'm vegetarian.", "Always answer in Spanish.", "我在华为工作。")
    user.tell("I'm also gluten-free.", "Keep answers short.", "我也在星巴克上班。")
    user.tell("I'm vegan now.", "以后用英文回答。")
    assert history(user, predicate="diet") == [
        ("vegetarian", "superseded"),
        ("gluten-free", "active"),
        ("vegan", "active"),
    ]
    assert user.values(predicate="reply_style") == ["Keep answers short", "用英文回答"]
    assert user.values(predicate="employer") == ["华为", "星巴克"]
    prompt = user.context("What should I cook tonight?")["text"]
    assert all(value in prompt for value in ("gluten-free", "vegan", "Keep answers short", "用英文回答"))

    user.post("/facts", predicate="diet", value="pescatarian", scope="trip")
    found = user.search("diet", scope="trip", kinds=["fact"])
    assert {hit["value"] for hit in found if hit["predicate"] == "diet"} == {"gluten-free", "pescatarian"}
