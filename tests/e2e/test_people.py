"""Profiles, relationships and events through the API."""

import json
from datetime import timedelta

import pytest

CHANGE = {"who": "Mira", "what": "a correction", "location": "Room 2", "reason": "She said so", "metadata": {"n": 1}}


def log(user, entity_type, **query):
    changes = user.get("/changes", entity_type=entity_type, **query)["changes"]
    return [(each["field_name"], each["old_value"], each["new_value"]) for each in reversed(changes)]


def test_profile_keeps_what_is_left_out_and_logs_only_what_changes(user):
    user.put("/profiles/noor", name="Noor", bio="Potter", preferences={"tea": "mint"})
    for _ in range(2):
        profile = user.put("/profiles/noor", name="Noor", bio="", avatar_hash="ab12", change=CHANGE)
    assert [profile[name] for name in ("name", "bio", "preferences")] == ["Noor", "", {"tea": "mint"}]
    assert user.get("/profiles/noor") == profile == user.get("/profiles")["profiles"][0]
    assert log(user, "profile", entity_id="noor")[1:] == [("bio", "Potter", ""), ("avatar_hash", "", "ab12")]
    newest = user.get("/changes")["changes"][0]
    assert ({name: newest[name] for name in CHANGE}, newest["actor"][:4]) == (CHANGE, "key:")


def test_identity_not_seen_before_gets_an_empty_profile(user):
    assert user.send("GET", "/profiles/a").status_code == 404
    user.post("/facts", subject="a", value="Collects stamps")
    user.put("/relationships/b/c", relation_type="mentor")
    user.post("/events", participant_ids=["d"], event_type="call", description="A call")
    assert [(each["identity"], each["name"]) for each in user.get("/profiles")["profiles"]] == [(n, "") for n in "abcd"]


def test_relationship_has_a_history_of_the_writes_that_changed_it(user):
    user.put("/relationships/me/noor", relation_type="colleague", note="Same floor")
    user.put("/relationships/me/noor", relation_type="colleague")
    user.put("/relationships/me/noor", relation_type="friend", strength=0.9, change={"reason": "A long hike"})
    user.put("/relationships/noor/me", relation_type="mentor")
    first = user.get("/relationships/me/noor/history", page_size=1)
    second = user.get("/relationships/me/noor/history", page_token=first["next_page_token"])
    shown = [
        [each[n] for n in ("relation_type", "strength", "note", "reason")]
        for each in first["history"] + second["history"]
    ]
    assert shown == [["colleague", 0.5, "Same floor", ""], ["friend", 0.9, "Same floor", "A long hike"]]
    assert [each["relation_type"] for each in user.get("/relationships", identity="noor")["relationships"]] == [
        "friend",
        "mentor",
    ]


def test_events_are_listed_by_range_hours_and_participant_and_page_within_one_moment(cluster, user):
    now = cluster.clock()
    for name, hours, people in (("old", -100, ["noor"]), ("a", -2, []), ("b", -2, ["noor"]), ("planned", 5, [])):
        when = (now + timedelta(hours=hours)).isoformat()
        for _ in range(2):
            user.post(
                "/events", occurred_at=when, participant_ids=people, event_type="x", description=name, request_id=name
            )

    def listed(**query):
        names, token = [], ""
        while page := user.get("/events", page_size=1, page_token=token, **query):
            names += [event["description"] for event in page["events"]]
            if not (token := page["next_page_token"]):
                break
        return names

    assert sorted(listed(last_hours=24)) == ["a", "b"]
    assert listed(participant="noor") == ["b", "old"]
    assert listed(end=(now - timedelta(hours=2)).isoformat()) == ["old"]
    assert listed(start=now.isoformat()) == ["planned"]


@pytest.mark.parametrize(
    ("method", "path", "body", "field"),
    [
        ("PUT", "/relationships/a/b", {"relation_type": "friend", "strength": 1.5}, "strength"),
        ("PUT", "/relationships/a/a", {"relation_type": "friend"}, "to_identity"),
        ("POST", "/events", {"event_type": "x", "description": "y", "importance": -0.1}, "importance"),
        ("POST", "/facts", {"value": "y", "confidence": 2}, "confidence"),
        ("POST", "/events", {"event_type": "x", "description": "y", "metadata": {"a": "b" * 17_000}}, "metadata"),
        ("PUT", "/profiles/a", {"preferences": json.loads('{"a":' * 17 + "1" + "}" * 17)}, "preferences"),
        ("PUT", "/profiles/13912345678", {}, "identity"),
        ("POST", "/profiles/me/merge", {"into": "a"}, "identity"),
        ("DELETE", "/profiles/me", None, "identity"),
    ],
)
def test_bad_write_is_refused_by_name(user, method, path, body, field):
    user.say("Hello.")
    error = user.send(method, path, body).json()["error"]
    assert (error["code"], error["message"].startswith(field)) == (400, True)
    assert user.get("/changes")["changes"] == []


def test_secrets_reach_no_profile_relationship_or_event(cluster, user):
    secret = "my password is Tr0ub4dor-77x"
    user.put(
        "/profiles/noor", bio=secret, preferences={"password": "Tr0ub4dor-77x"}, change={"trigger_dialogue": secret}
    )
    user.put("/relationships/me/noor", relation_type="friend", note=secret)
    user.post("/events", event_type="x", description=secret, metadata={"note": secret})
    assert "tr0ub4dor" not in cluster.everything_stored()


def test_people_and_events_are_searchable_as_they_now_stand(user):
    user.put("/profiles/p1", name="Noor", bio="Runs a pottery studio")
    user.put("/relationships/me/p1", relation_type="tennis partner")
    user.post("/facts", subject="p1", predicate="favorite_color", value="ochre")
    user.post("/events", event_type="x", description="Kiln firing", participant_ids=["p1"], scope="art")
    user.put("/profiles/p1", name="Nura", bio="Runs a glass studio")
    user.post("/flush")
    assert [hit["text"] for hit in user.search("studio", kinds=["profile"])] == ["Nura (p1): Runs a glass studio"]
    assert [hit["text"] for hit in user.search("tennis", kinds=["relationship"])] == [
        "Nura is the user's tennis partner"
    ]
    text = user.context("What should I get my tennis partner?")["text"]
    assert ("About Nura, the user's tennis partner" in text, "ochre" in text, "Kiln" in text) == (True, True, False)
    assert "Kiln" in user.context("What did I do with Nura?", scope="art")["text"]


def test_merging_moves_everything_and_the_later_value_holds(user):
    user.put("/profiles/old", name="Noor", bio="Potter", preferences={"tea": "mint", "size": "M"})
    user.put("/profiles/new", preferences={"tea": "black"})
    user.post("/facts", subject="new", predicate="city", value="Tartu")
    riga = user.post("/facts", subject="old", predicate="city", value="Riga")
    for identity in ("old", "new"):
        user.post("/facts", subject=identity, predicate="likes", value="chess")
        user.put(f"/relationships/me/{identity}", relation_type="friend")
    user.put("/relationships/old/new", relation_type="twin")
    user.put("/relationships/old/boss", relation_type="boss")
    user.post("/events", event_type="x", description="A walk", participant_ids=["old", "new"])
    merged = user.post("/profiles/old/merge", into="new", request_id="r")
    assert user.post("/profiles/old/merge", into="new", request_id="r") == merged
    assert (merged["name"], merged["aliases"], merged["preferences"]) == (
        "Noor",
        ["old"],
        {"tea": "black", "size": "M"},
    )
    assert (user.values(subject="new"), user.get(f"/facts/{riga['id']}")["about"]["name"]) == (
        ["Riga", "chess"],
        "Noor",
    )
    ends = [(each["from_identity"], each["to_identity"]) for each in user.get("/relationships")["relationships"]]
    assert ends == [("me", "new"), ("new", "boss")]
    assert user.get("/events")["events"][0]["participant_ids"] == ["new"]
    assert user.send("GET", "/profiles/old").status_code == 404
    user.delete("/profiles/new")
    assert [word for word in ("Noor", "Potter", "Riga", "chess") if word in json.dumps(user.export())] == []


def test_deleted_relationship_and_event_leave_a_blank_log(user):
    user.put("/relationships/me/noor", relation_type="rival", note="Over the allotment")
    event = user.post("/events", event_type="x", description="The allotment quarrel")
    assert (
        user.delete("/relationships/me/noor")["relationship_count"]
        == user.delete(f"/events/{event['id']}")["event_count"]
        == 1
    )
    assert log(user, "relationship") == log(user, "event") == [("create", None, None), ("forget", None, None)]
    assert "allotment" not in json.dumps([user.export(), user.search("allotment")])
