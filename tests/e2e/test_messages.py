import pytest

from tests.cluster import eventually


def test_message_is_found_as_soon_as_it_is_acknowledged(user):
    user.say({"id": "m1", "content": "The boathouse code word is marmot.", "metadata": {"app": "ios"}})
    (hit,) = user.search("marmot")
    assert (hit["kind"], hit["session_id"], hit["message_id"], hit["metadata"]) == (
        "episode",
        "s1",
        "m1",
        {"app": "ios"},
    )


def test_repeat_of_a_message_stores_it_once(user):
    for _ in range(2):
        user.say({"id": "m1", "content": "The ferry was late."})
    assert user.stored() == ["The ferry was late."]
    assert user.recent().count("ferry") == 1


def test_repeat_of_a_request_gets_the_same_ids(user):
    first, second = (user.say("One.", "Two.", request_id="r1") for _ in range(2))
    assert first["message_ids"] == second["message_ids"]
    assert user.stored() == ["One.", "Two."]


@pytest.mark.parametrize("learn", [True, False])
def test_other_content_under_an_id_is_refused_and_nothing_of_the_call_is_kept(user, learn):
    user.say({"id": "m1", "content": "The ferry was late."}, learn=learn)
    messages = [
        {"id": "m2", "role": "user", "content": "A new one."},
        {"id": "m1", "role": "user", "content": "Other."},
    ]
    assert user.send("POST", "/messages", {"session_id": "s1", "messages": messages, "learn": learn}).status_code == 409
    assert "new one" not in user.recent() + str(user.stored())


def test_messages_that_differ_only_in_a_secret_clash(user):
    user.say({"id": "m1", "content": "My card is 4242 4242 4242 4242"})
    other = {"id": "m1", "role": "user", "content": "My card is 5555 5555 5555 4444"}
    assert user.send("POST", "/messages", {"session_id": "s1", "messages": [other]}).status_code == 409


def test_system_tool_and_empty_assistant_messages_are_taken_and_not_stored(user):
    reply = user.say(
        {"role": "system", "content": "Be brief."}, {"role": "tool", "content": "42"}, {"role": "assistant"}, "Hi."
    )
    assert len(reply["message_ids"]) == 4
    assert user.stored() == ["Hi."]


def test_learn_false_keeps_a_message_to_the_session(cluster, user):
    user.tell("I live in Trondheim.", learn=False)
    assert "Trondheim" in user.recent()
    assert "trondheim" not in cluster.everything_stored()


def test_guest_has_sessions_and_nothing_long_term(cluster, tenant):
    guest = tenant.user("guest")
    assert guest.say("I live in Kuopio.", session="secret-1")["session_only"] == "guest"
    assert not any(guest.post("/flush").values())
    assert "Kuopio" in guest.recent("secret-1")
    assert (guest.recent("secret-2"), guest.facts(), guest.search("Kuopio")) == ("", [], [])
    assert cluster.new_tenant().user("guest").recent("secret-1") == ""
    assert "kuopio" not in cluster.everything_stored()
    assert tenant.get("/users")["users"] == []


def test_unknown_user_reads_as_empty_and_is_not_made(tenant, user):
    assert (user.facts(), user.search("anything"), user.context("Who am I?")["text"]) == ([], [], "")
    assert user.post("/flush")["pending"] == []
    assert user.post("/forget", query="my city")["facts"] == []
    assert tenant.get("/users")["users"] == []


def test_same_user_id_in_another_tenant_sees_nothing(cluster, tenant):
    tenant.user("ada").tell("I live in Tartu.")
    other = cluster.new_tenant().user("ada")
    other.say("Hello there.")
    assert "Tartu" not in str([other.facts(), other.search("Tartu"), other.recent(), other.export()])
    fact_id = tenant.user("ada").facts()[0]["id"]
    assert [other.send(method, f"/facts/{fact_id}").status_code for method in ("GET", "DELETE")] == [404, 404]


def test_scope_fences_episodes_facts_and_recent_turns(user):
    user.tell("I live in Tartu.")
    user.tell("I live in Narnia.", scope="game")
    for scope in ("", "work"):
        text = user.context("Where do I live?", "s1", scope=scope, short_term=True)["text"]
        assert "Tartu" in text
        assert "Narnia" not in text
    assert [hit["text"] for hit in user.search("city", kinds=["fact"], scope="game")] == ["The user lives in Narnia"]


def test_secrets_reach_no_table(cluster, user):
    user.tell(
        {
            "content": "My password is Zebra!Quilt9 and I like sailing.",
            "metadata": {"api_key": "sk-abcdef1234567890abcdef"},
        },
        {"role": "assistant", "content": "请输入验证码"},
        "582913",
    )
    user.post("/facts", predicate="password", value="Walrus#Tent4", change={"reason": "card 4242 4242 4242 4242"})
    stored = cluster.everything_stored()
    assert [
        secret for secret in ("zebra!quilt9", "sk-abcdef", ",582913,", "walrus#tent4", "4242 4242") if secret in stored
    ] == []
    assert "sailing" in user.values()
    assert "Zebra!Quilt9" in user.recent()


def test_lists_are_paged(tenant):
    names = ["a/b", "b c", "岚"]
    for name in names:
        tenant.user(name).say("Hello.")
    user = tenant.user("a/b")
    user.say("Two.", "Three.")
    user.say("Elsewhere.", session="s2")

    def pages(api, path, field, key):
        found, token = [], ""
        while True:
            page = api.get(path, page_size=2, page_token=token)
            found.append([item[key] for item in page[field]])
            if not (token := page["next_page_token"]):
                return found

    assert pages(tenant, "/users", "users", "id") == [["a/b", "b c"], ["岚"]]
    assert pages(user, "/sessions", "sessions", "message_count") == [[1, 3]]
    assert pages(user, "/sessions/s1/messages", "messages", "content") == [["Hello.", "Two."], ["Three."]]
    assert "page_token" in user.send("GET", "/facts", page_token="nonsense").text


@pytest.mark.usefixtures("erased_afterwards")
def test_page_of_large_messages_ends_before_the_size_that_clients_take(user):
    for batch in range(2):
        user.say(*(f"{batch}{n} " + "=" * 100_000 for n in range(20)))
    first = user.get("/sessions/s1/messages")
    second = user.get("/sessions/s1/messages", page_token=first["next_page_token"])
    assert (len(first["messages"]), len(second["messages"]), second["next_page_token"]) == (31, 9, "")


def is_settled(user):
    return all(line["episode"]["extracted"] for line in user.export() if "episode" in line)


def test_session_is_settled_once_it_is_idle(cluster, user):
    user.say("I live in Tartu.")
    cluster.clock.advance(minutes=4)
    user.say("I like rowing.")
    cluster.clock.advance(minutes=4)
    bystander = cluster.admin.user()
    bystander.say("I like chess.")
    bystander.post("/sessions/s1/end")
    eventually(lambda: is_settled(bystander))  # a tick has passed
    assert not is_settled(user)
    cluster.clock.advance(minutes=1)
    eventually(lambda: is_settled(user))
    assert user.values() == ["Tartu", "rowing"]
    assert "rowing" in user.recent()


def test_long_session_is_extracted_every_twenty_turns(user):
    user.say("I live in Tartu.", *(f"Step {n} is done." for n in range(19)))
    assert eventually(user.values) == ["Tartu"]


def test_tenant_can_have_the_session_cleared_after_extraction(cluster, tenant, user):
    tenant.set_policy(clear_session_after_extraction=True)
    user.say("I live in Tartu.")
    cluster.clock.advance(minutes=6)
    eventually(lambda: user.recent() == "")
    assert user.values() == ["Tartu"]


def test_ending_a_session_clears_its_turns_once(user):
    user.say("I live in Tartu.")
    user.post("/sessions/s1/end", request_id="r1")
    assert user.recent() == ""
    user.say("Hello again.")
    user.post("/sessions/s1/end", request_id="r1")
    assert "Hello again." in user.recent()
    assert eventually(user.values) == ["Tartu"]


def test_app_key_may_not_manage_the_tenant(cluster):
    app = cluster.new_tenant(role="app")
    assert app.user().say("Hello.")["message_ids"]
    assert app.send("PATCH", f"/tenants/{app.name}", {"policy": {"summary_rule": False}}).status_code == 403
    admin = cluster.new_tenant()
    assert admin.send("POST", "/admin/reindex").status_code == 403
    assert admin.send("GET", "/tenants/default").status_code == 404
