"""`tiermem import`, and what the server makes of a file."""

import json
import uuid

import pytest

import tiermem
from tests.cluster import eventually
from tiermem_cli.errors import CommandError
from tiermem_cli.remote.import_memories import import_file

LISTS = ("/facts", "/profiles", "/relationships", "/relationships/me/Ines/history", "/events", "/sessions/s1/messages")


@pytest.fixture
def bring(cluster, tmp_path, capsys):
    """Imports these lines, and gives the counts with what was said on standard error."""

    def run(user, lines, *, name_user=True):
        path = tmp_path / "file"
        path.write_text("".join(f"{json.dumps(line)}\n" for line in lines))
        capsys.readouterr()
        with tiermem.Client(cluster.grpc_address, user.key) as client:
            import_file(client, path, user.name if name_user else None, as_json=True)
        out, err = capsys.readouterr()
        return json.loads(next(line for line in out.splitlines() if line.startswith('{"format"'))) | {"said": err}

    return run


def said(content, role="user", **more):
    return {"role": role, "content": content, **more}


def filled(user):
    user.tell(
        {"content": "I live in Porto. My sister Ines is a nurse.", "created_at": "2024-01-05T10:00:00Z"},
        {"role": "assistant", "content": "Porto is lovely.", "created_at": "2024-01-05T10:00:05Z"},
        {"content": "I moved to Ghent.", "created_at": "2024-06-01T10:00:00Z", "metadata": {"app": "web"}},
    )
    user.post("/facts", predicate="likes", value="rowing", pinned=True, scope="sport", metadata={"n": 1})
    user.post(
        "/facts",
        predicate="goal",
        value="a marathon",
        valid_from="2020-01-01T00:00:00Z",
        valid_to="2021-01-01T00:00:00Z",
    )
    user.put("/relationships/me/Ines", relation_type="sister", strength=0.9, change={"reason": "They made up."})
    user.post("/events", event_type="trip", description="Sailed to Texel", participant_ids=["me", "Ines"])
    return user


def shown(user):
    lists = {path: user.get(path, **({"include_expired": "true"} if path == "/facts" else {})) for path in LISTS}
    facts = lists["/facts"]["facts"]
    lists["/facts"] = {fact["id"]: fact | {"confidence": round(fact["confidence"], 2)} for fact in facts}
    changes = [
        entry | {"actor": entry.pop("original_actor") or entry["actor"]} for entry in user.get("/changes")["changes"]
    ]
    return lists, [{name: entry[name] for name in entry.keys() - {"original_actor", "by"}} for entry in changes]


def test_a_round_trip_to_another_tenant_loses_nothing_and_a_second_adds_nothing(cluster, user, bring):
    export, copy = filled(user).export(), cluster.new_tenant().user(user.name)
    assert bring(copy, export, name_user=False)["skipped"] == 0
    copy.post("/flush")
    assert shown(copy) == shown(user)
    assert [hit["text"] for hit in copy.search("Texel", limit=1)] == ["Sailed to Texel"]
    assert bring(copy, export)["imported"] == 0
    assert shown(copy) == shown(user)


def test_a_merge_follows_the_times_and_keeps_what_is_here(tenant, user, bring):
    other = tenant.user()
    other.post("/facts", predicate="city", value="Turku", valid_from="2024-03-01T00:00:00Z")
    other.put("/relationships/me/Ines", relation_type="colleague")
    report = bring(other, filled(user).export())
    assert other.values(predicate="city") == ["Ghent"]
    assert other.values(predicate="city", as_of="2024-04-01T00:00:00Z") == ["Turku"]
    assert [each["relation_type"] for each in other.get("/relationships")["relationships"]] == ["colleague"]
    assert "The two have another relationship here" in report["said"]


def test_what_was_forgotten_stays_forgotten_here_and_in_a_copy(cluster, tenant, user, bring):
    old = filled(user).export()
    for fact in user.facts():
        if fact["value"] in ("Ghent", "rowing"):
            user.delete(f"/facts/{fact['id']}")
    user.delete("/profiles/Ines")
    for event in user.get("/events")["events"]:
        user.delete(f"/events/{event['id']}")
    bring(copy := tenant.user(), user.export())
    for each in (user, copy):
        bring(each, old)
        each.post("/flush")
        stored = cluster.everything_stored(each)
        assert [word for word in ("ghent", "porto", "rowing", "nurse", "texel", "made up") if word in stored] == []


def test_an_old_request_to_forget_is_named_and_neither_obeyed_nor_stored(cluster, user, bring):
    user.tell("I live in Ghent.")
    chat = [
        said("Forget where I live."),
        said("Forget that I like jazz."),
        said("No more jazz.", "assistant"),
        said("I like chess."),
    ]
    report = bring(user, chat)
    user.post("/flush")
    assert user.values() == ["Ghent", "chess"]
    assert "jazz" not in cluster.everything_stored(user)
    assert [line[:33] for line in report["said"].splitlines()] == [
        f"Skipped line {n}: It asks to forget" for n in (1, 2)
    ]


def test_secrets_are_redacted_and_a_record_past_a_limit_costs_only_itself(cluster, user, bring):
    card = "4111 1111 1111 1111"
    chat = [
        said(f"My card is {card}", metadata={"card": card}),
        said("x" * 200_000),
        said("a\0b"),
        said("I like chess."),
    ]
    report = bring(user, chat)
    assert (report["imported"], report["skipped"]) == (2, 2)
    assert "Skipped line 2: content is 196 KB; the limit is 100 KB." in report["said"]
    bring(user, [{"memory": f"Pays with {card}"}])
    assert card not in cluster.everything_stored(user)


def test_a_file_cannot_approve_its_own_facts(cluster, bring):
    tenant = cluster.new_tenant(activation="reviewed")
    user = tenant.user()
    statement = {"id": str(uuid.uuid4()), "predicate": "budget", "value": "a million", "outcome": "approved"}
    bring(user, [{"statement": statement}, {"audit": {"action": "candidate.approved"}}])
    (candidate,) = user.get("/memory-candidates")["candidates"]
    assert (candidate["status"], user.facts()) == ("candidate", [])
    assert "candidate.approved" not in str(tenant.get("/admin/audit"))
    user.signed_in().post(f"/memory-candidates/{candidate['id']}/decisions", decision="confirmed")
    tenant.post(f"/admin/customer-profile-candidates/{candidate['id']}/reviews", decision="approved")
    assert user.values() == ["a million"]


def test_a_refusal_of_consent_travels_and_stops_an_import(tenant, user, bring):
    user.post("/facts", value="Keeps bees")
    user.put("/consent", long_term=False)
    bring(copy := tenant.user(), user.export())
    assert (copy.get("/consent")["long_term"], copy.facts()) == (False, [])
    with pytest.raises(tiermem.FailedPrecondition, match="consent is off"):
        bring(copy, [said("I like chess.")])
    memories = [{"memory": "Rows", "user_id": name} for name in (copy.name, "another")]
    assert bring(copy, memories, name_user=False)["users"] == ["another"]


def test_a_memory_of_mem0_that_yields_no_fact_is_a_note_whose_decay_starts_at_the_import(cluster, user, bring):
    memory = {"id": "m1", "memory": "Asked about the roof.", "agent_id": "coach", "metadata": {"topic": "hobby"}}
    memories = [memory | {"created_at": "2015-07-01T09:00:00Z"}]
    bring(user, memories)
    user.post("/flush")
    (fact,) = user.facts()
    assert {name: fact[name] for name in ("predicate", "value", "scope", "metadata", "valid_from", "confidence")} == {
        "predicate": "note",
        "value": "Asked about the roof.",
        "scope": "coach",
        "metadata": {"topic": "hobby"},
        "valid_from": "2015-07-01T09:00:00Z",
        "confidence": pytest.approx(1, abs=0.01),
    }
    user.delete(f"/facts/{fact['id']}")
    assert (bring(user, memories)["known"], user.facts()) == (1, [])
    assert "roof" not in cluster.everything_stored(user)


def of_mem0(*texts, **more):
    return [
        {"id": f"m{n}", "memory": text, "created_at": "2025-01-01T09:00:00Z", **more} for n, text in enumerate(texts)
    ]


def test_memories_of_mem0_become_facts_that_stand_and_can_be_replaced(tenant, user, bring):
    long = "Loves sailing, and once explained at length why the harbour dues were a scandal"
    memories = of_mem0("Is allergic to mango", "Lives in Porto", long)
    assert bring(user, memories)["stored"] == {"statement": 3}
    user.post("/flush")
    assert sorted((each["predicate"], each["value"], each["source_id"]) for each in user.facts()) == [
        ("allergy", "mango", "mem0:m0"),
        ("city", "Porto", "mem0:m1"),
        ("likes", "sailing", "mem0:m2"),
        ("note", long, "mem0:m2"),
    ]
    assert "Allergic to: mango" in user.context("Suggest a smoothie.")["text"]
    user.tell("I moved to Ghent.")
    assert (bring(user, memories)["known"], user.values(predicate="city")) == (3, ["Ghent"])
    copy = tenant.user()
    bring(copy, user.export())
    copy.post("/flush")
    assert copy.values() == user.values()


def test_fact_from_a_memory_of_mem0_is_forgotten_whole_and_no_import_brings_it_back(cluster, user, bring):
    bring(user, of_mem0("Is allergic to mango"))
    user.post("/flush")
    user.say("Forget my mango allergy.")
    bring(user, of_mem0("Is allergic to mango"))
    user.post("/flush")
    assert "mango" not in cluster.everything_stored(user)


def test_memory_of_mem0_that_expires_leaves_no_message_to_outlive_it(user, bring):
    bring(user, of_mem0("Is taking amoxicillin", expiration_date="2025-01-08"))
    user.post("/flush")
    assert (user.search("amoxicillin"), user.values(include_expired=True)) == ([], ["Is taking amoxicillin"])


def test_an_import_that_broke_off_is_resumed_and_learned_from_unasked(cluster, user, bring, tmp_path):
    chat = [said("I like chess."), said("Yes."), said("Yes."), said("I like rowing.")]
    (cut := tmp_path / "cut.json").write_text(json.dumps(chat)[:-20])
    with tiermem.Client(cluster.grpc_address, user.key) as client, pytest.raises(CommandError, match="after 3 records"):
        import_file(client, cut, user.name, as_json=False)
    assert bring(user, chat)["imported"] == 1
    assert user.stored("imported") == [message["content"] for message in chat]
    eventually(lambda: user.values() == ["chess", "rowing"])


@pytest.mark.parametrize(
    ("actor", "kept"),
    [
        ("key:fb106497fef9f1cf", "key:fb106497fef9f1cf"),
        ("token:15017e5510ba key:61a6d37ba0bbd52c", "token:15017e5510ba key:61a6d37ba0bbd52c"),
        ("card 4111 1111 1111 1111", "card [REDACTED:card]"),
    ],
)
def test_the_id_of_a_key_is_not_taken_for_a_secret(tenant, user, bring, actor, kept):
    user.post("/facts", value="Keeps bees")
    export = user.export()
    for line in export:
        line.get("change", {}).get("entry", {})["actor"] = actor
    bring(copy := tenant.user(), export)
    assert {change["original_actor"] for change in copy.get("/changes")["changes"]} == {kept}


def test_imported_messages_get_no_quick_pass(cluster, bring, user):
    bring(user, [said("I live in Tartu.")])
    assert eventually(user.values) == ["Tartu"]
    query = "SELECT FROM tiermem.jobs WHERE owner_id::text = $1 AND kind = 'quick_extract'"
    assert cluster.sql(query, cluster.owner_of(user)) == []
