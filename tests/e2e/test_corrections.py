"""Corrections that change how a value or a person is written."""


def name_of(user, identity):
    return user.get(f"/profiles/{identity}")["name"]


def test_another_spelling_changes_the_fact_in_place_and_survives_an_import(tenant, user):
    user.tell("i live in new york")
    (old,) = user.facts()
    new = user.patch(f"/facts/{old['id']}", value="New York")
    assert (new["id"], new["text"], new["evidence"]) == (old["id"], "The user lives in New York", old["evidence"])
    assert [hit["text"] for hit in user.search("new york", kinds=["fact"])] == ["The user lives in New York"]
    changes = user.get("/changes", entity_id=old["id"])["changes"]
    assert [(each["old_value"], each["new_value"]) for each in changes if each["field_name"] == "value"] == [
        ("new york", "New York")
    ]
    copy = tenant.user()
    copy.post("/import", records=user.export()[1:])
    assert copy.values() == ["New York"]


def test_name_renames_its_person_until_it_is_forgotten(cluster, user):
    user.post("/facts", subject="p7", predicate="city", value="Porto")
    name = user.post("/facts", subject="p7", predicate="name", value="Ines")
    name = user.patch(f"/facts/{name['id']}", value="Agnes")
    assert name_of(user, "p7") == "Agnes"
    assert [fact["text"] for fact in user.facts(predicate="city")] == ["Agnes lives in Porto"]
    user.delete(f"/facts/{name['id']}")
    assert name_of(user, "p7") == ""
    assert "agnes" not in cluster.everything_stored(user)


def test_name_that_waits_for_a_decision_renames_no_one_until_then(cluster):
    user = cluster.new_tenant(activation="confirmed").user()
    user.put("/profiles/p7", name="Ines")
    name = user.post("/facts", subject="p7", predicate="name", value="Agnes")
    assert name_of(user, "p7") == "Ines"
    user.post(f"/memory-candidates/{name['id']}/decisions", decision="confirmed")
    assert name_of(user, "p7") == "Agnes"
