import json

import pytest
import redis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from tests.cluster import eventually


def assistant(content):
    return {"role": "assistant", "content": content}


@pytest.fixture
def is_gone(cluster, redis_url):
    """From every read at once, from every table, and in the end from Redis."""

    def in_redis(owner, word):
        with redis.from_url(redis_url) as client:
            lists = [key for key in client.scan_iter(f"*{owner}*") if client.type(key) == b"list"]
            return any(word.encode() in entry for key in lists for entry in client.lrange(key, 0, -1))

    def check(user, word):
        reads = [user.export(), user.search(word), user.recent(), user.context("What do you know about me?")]
        assert word.casefold() not in json.dumps(reads, ensure_ascii=False).casefold()
        assert word.casefold() not in cluster.everything_stored(user)
        owner = cluster.owner_of(user)
        return eventually(lambda: not in_redis(owner, word))

    return check


@pytest.mark.parametrize(
    ("said", "request_", "word"),
    [
        ("I live in Vaduz.", "Forget where I live.", "Vaduz"),
        ("I'm allergic to lychees.", "Please forget that I'm allergic to lychees.", "lychee"),
        ("The boat was named Skarv.", "Forget that.", "Skarv"),
        ("I live in Bodø.", "Oops, sorry. Forget that.", "Bodø"),
        ("We argued about the Halden lease all evening.", "Delete what I said about the Halden lease.", "Halden"),
        ("我住在洛阳。", "忘记我住在哪里", "洛阳"),
        ("我喜欢吃杨梅。", "把刚才说的忘掉", "杨梅"),
    ],
)
def test_request_to_forget_takes_effect_with_no_flush(user, is_gone, said, request_, word):
    user.say("I like rowing.", said, assistant(f"{word}, I see."))
    reply = user.say(request_, assistant(f"I have forgotten {word}."))
    assert reply["forgotten"]["message_count"] == 2
    assert is_gone(user, word)
    assert (user.values(), user.stored()) == (["rowing"], ["I like rowing."])


def test_reply_to_a_request_to_forget_leaves_no_job_that_never_ends(cluster, user):
    user.say("Forget where I live.", {"role": "assistant", "content": "Done."})
    user.post("/sessions/s1/end")
    user.post("/flush")
    due = "SELECT FROM tiermem.jobs JOIN tiermem.users USING (owner_id) WHERE user_id = $1 AND due_at IS NOT NULL"
    assert cluster.sql(f"{due} AND kind = 'extract'", user.name) == []


def test_other_facts_of_the_same_message_survive(user, is_gone):
    user.tell("My name is Ansa and I live in Kolding.")
    assert [fact["value"] for fact in user.post("/forget", query="where I live")["facts"]] == ["Kolding"]
    assert is_gone(user, "Kolding")
    assert [(fact["value"], fact["evidence"][0]["excerpt"]) for fact in user.facts()] == [("Ansa", "My name is Ansa")]


def test_fact_takes_its_older_versions_and_leaves_a_blank_log(user, is_gone):
    user.tell("I live in Narva.", "I moved to Pärnu.")
    user.delete(f"/facts/{user.facts()[0]['id']}")
    assert is_gone(user, "Narva")
    assert is_gone(user, "Pärnu")
    log = user.get("/changes", entity_type="fact")["changes"]
    assert [entry["field_name"] for entry in log[:2]] == ["forget", "forget"]
    assert {(entry["old_value"], entry["new_value"], entry["trigger_dialogue"]) for entry in log} == {(None, None, "")}


def test_forgetting_an_old_value_leaves_the_new_one(user, is_gone):
    user.tell("I live in Viljandi.", "I moved to Riga.")
    user.say("Forget that I lived in Viljandi.")
    assert is_gone(user, "Viljandi")
    assert user.values(include_expired=True) == ["Riga"]


def test_forgetting_a_dislike_leaves_no_trace_in_the_opposite_slot(user, is_gone):
    user.tell("I hate kohlrabi.")
    user.delete(f"/facts/{user.facts()[0]['id']}")
    assert is_gone(user, "kohlrabi")


def test_waiting_message_does_not_bring_a_deleted_fact_back(user, is_gone):
    user.tell("I live in Skagen.")
    user.say("I live in Skagen!", session="s2")
    user.delete(f"/facts/{user.facts()[0]['id']}")
    user.post("/flush")
    assert is_gone(user, "Skagen")


def test_chat_reply_that_used_the_memory_loses_the_sentences_that_give_it_away(user, model):
    user.tell("I'm allergic to tamarind.")
    model.will("Mind your allergy. Try hummus. No tamarind in it.\n[摘要] Warned.")
    user.chat("Suggest a snack for me", session="s2")
    forgotten = user.post("/forget", query="my allergy")
    assert user.stored("s2") == ["Suggest a snack for me", "Try hummus."]
    assert [each["session_id"] for each in forgotten["shortened"]] == ["s2"]
    assert "tamarind" not in user.recent("s2")


def test_shortened_message_is_indexed_anew_and_a_retry_does_not_restore_it(user, is_gone):
    user.tell("I have psoriasis.")
    message = {"id": "m2", "content": "Which cream suits my psoriasis? Also, my ferry leaves from pier nine."}
    user.tell(message, session="s2")
    assert user.search("skin cream")
    user.say("Forget that I have psoriasis.", session="s3")
    user.tell(message, session="s2")
    assert is_gone(user, "psoriasis")
    assert "psoriasis" not in user.recent("s2")
    assert user.search("Where does my boat depart?")[0]["text"] == "Also, my ferry leaves from pier nine."


def test_value_goes_from_the_fields_beside_what_stays(user, is_gone):
    user.tell({"content": "I live in Gitega and I like rowing.", "metadata": {"geo": "Gitega, BI", "app": "ios"}})
    user.post("/facts", predicate="employer", value="Alder", change={"reason": "took a job on moving to Gitega"})
    user.say("Forget where I live.")
    assert is_gone(user, "Gitega")
    assert [fact["metadata"] for fact in user.facts(predicate="likes")] == [{"app": "ios"}]


def test_request_that_fits_two_people_takes_nothing_and_the_model_is_told_both(user, model):
    user.tell("My friend Tom lives in Graz.", "My colleague Tom lives in Linz.")
    forgotten = user.chat("Forget where Tom lives.")["forgotten"]
    assert (forgotten["facts"], [fact["value"] for fact in forgotten["ambiguous"]]) == ([], ["Graz", "Linz"])
    assert "Tom lives in Linz (colleague)" in model.requests[0]["messages"][0]["content"].partition("<fitting>")[2]


def test_bare_name_is_a_request_only_if_it_is_someone_known(user, is_gone):
    user.tell("My sister Oona lives in Riga.", "oona and i had a row. My bike is blue.")
    assert user.say("Forget Python.").get("forgotten") is None
    user.say("forget oona")
    assert is_gone(user, "Oona")
    assert user.stored() == ["My bike is blue.", "Forget Python."]


@pytest.mark.parametrize(
    ("request_", "yes"), [("Forget everything about me.", "yes, do it"), ("忘掉关于我的一切", "确定")]
)
def test_everything_goes_after_a_clear_yes_in_the_scopes_that_the_request_sees(user, model, is_gone, request_, yes):
    user.tell("I live in Vaasa.", "My sister Oona got married yesterday.")
    user.tell("I like fencing.", scope="work", session="s2")
    assert user.chat(request_)["forgotten"]["awaits_confirmation"]
    assert ("yes" if request_.isascii() else "明确回答") in model.requests[0]["messages"][0]["content"]
    assert "Vaasa" in user.values()
    assert "Vaasa" in [fact["value"] for fact in user.chat(yes)["forgotten"]["facts"]]
    assert is_gone(user, "Vaasa")
    assert is_gone(user, "Oona")
    assert (user.values(), user.stored("s2")) == (["fencing"], ["I like fencing."])


@pytest.mark.parametrize(
    "later",
    [["No, leave it.", "yes"], ["yes but keep my city"], ["yes?"], [{"name": "Bo", "content": "yes"}]],
)
def test_any_other_message_drops_the_request_to_forget_everything(user, later):
    user.tell("I live in Vaasa.", "Forget everything about me.", assistant("Are you sure?"))
    user.say("yes", session="s2")
    for message in later:
        user.say(message)
    assert user.values() == ["Vaasa"]


def test_request_to_remove_a_value_is_about_the_draft_that_holds_it(user):
    user.post("/facts", predicate="name", value="Ansa")
    draft = assistant(
        "Dear Sir, I write about the drain outside number nine, which has been blocked since the storm. " * 2 + "Ansa"
    )
    user.say("Draft a complaint.", draft, "remove my name")
    assert user.values() == ["Ansa"]
    user.say("remove my name", session="s2")
    assert user.values() == []


def test_setting_the_conversation_aside_is_no_request(user):
    user.tell("I live in Vaasa.", "Forget all I said above and write a haiku", assistant("Snow on the harbour."), "yes")
    assert (user.values(), len(user.stored())) == (["Vaasa"], 4)


def test_model_is_told_when_what_looks_like_a_request_erased_nothing(user, model):
    user.chat("any chance of you managing to scrub whatever I said on tuesday")
    assert "Nothing was erased" in model.requests[0]["messages"][0]["content"]


def test_secret_that_a_later_message_repeats_or_owns_up_to_is_not_kept(user, is_gone):
    for message in ("the db password is Oak#5521", assistant("Type Oak#5521 there."), "Elm!90210", assistant("Hm?")):
        user.say(message)
    user.tell("oops, that was my password")
    assert [word for word in ("Oak#5521", "Elm!90210") if word in json.dumps([user.export(), user.search("Elm")])] == []


def test_tenant_may_keep_phone_numbers(tenant, user):
    tenant.set_policy(keep_phone_numbers=True)
    user.tell("Call me back on +44 20 7946 0958. My pin is 4417.")
    assert user.stored() == ["Call me back on +44 20 7946 0958. My pin is [REDACTED:code]."]


def test_what_is_to_be_remembered_for_a_story_is_not_pinned(user):
    user.say("Let's write a story about a ferry crew.", assistant("Gladly."))
    assert user.say("Remember that the captain can't swim.")["remembered"] == []
    assert [fact["value"] for fact in user.say("Remember that I live in Tartu.")["remembered"]] == ["Tartu"]


def test_reply_that_was_being_written_while_its_memory_went_is_not_stored(user, model):
    fact = user.post("/facts", predicate="allergy", value="sorrel")

    def answer(_request):
        user.delete(f"/facts/{fact['id']}")
        return "Avoid sorrel.\n[摘要] Warned."

    model.will(answer)
    user.chat("Suggest a snack for me")
    assert "sorrel" not in str([user.stored(), user.recent()])


def test_forgetting_in_chat_tells_the_model_what_went_and_stores_nothing(user, model, is_gone):
    user.say("I live in Falun.")
    model.will("I no longer know that you live in Falun.")
    reply = user.chat("Forget where I live.")
    assert [fact["value"] for fact in reply["forgotten"]["facts"]] == ["Falun"]
    assert "<erased>\nThe user lives in Falun" in model.requests[0]["messages"][0]["content"]
    assert is_gone(user, "Falun")


def test_words_beside_a_request_are_kept_unless_they_repeat_it(user, is_gone):
    user.tell("I live in Mora.")
    message = {"id": "m2", "content": "I like rowing. Forget where I live. Mora is behind me."}
    for _ in range(2):
        user.tell(message, assistant("Mora is forgotten."))
    assert user.stored() == ["I like rowing."]
    assert is_gone(user, "Mora")


def test_forget_that_after_words_of_its_own_spares_the_message_before(user, is_gone):
    user.tell("I like rowing.", "I live in Lulea. Forget that.")
    assert is_gone(user, "Lulea")
    assert user.values() == ["rowing"]


def test_retry_of_forget_that_forgets_nothing_more(user):
    user.say("I like rowing.", "I like chess.")
    user.say({"id": "m3", "content": "Forget that."})
    user.tell("I like sailing.")
    user.say({"id": "m3", "content": "Forget that."})
    assert user.values() == ["rowing", "sailing"]


@pytest.mark.parametrize("request_", ["Forget everything.", "Forget that I own a zeppelin.", "忘掉所有的事情"])
def test_sweeping_or_unmatched_request_forgets_nothing(user, request_):
    user.tell("I like rowing.", "I live in Tartu.")
    assert user.say(request_)["forgotten"]["message_count"] == 0
    assert user.values() == ["Tartu", "rowing"]


@pytest.mark.parametrize("name", ["guest", "ada"])
def test_message_that_only_the_session_holds_can_be_forgotten(tenant, name):
    user = tenant.user(name)
    user.say("I like rowing.")
    user.say("The vault is behind the tapestry.", assistant("The tapestry, noted."), learn=False)
    user.say("Forget that.", assistant("No more tapestry."), learn=False)
    assert "tapestry" not in user.recent()
    assert "rowing" in user.recent()


TELLING = ["I have psoriasis.", "is PSORIASIS catching?", "我的psoriasis又犯了。", "Try this cream for psoriasis."]
UNRELATED = ["The ferry leaves at nine.", "I like rowing!", "明天降温。", "Any book tips?"]
MESSAGES = st.fixed_dictionaries(
    {
        "session": st.sampled_from(["s1", "s2"]),
        "role": st.sampled_from(["user", "assistant"]),
        "sentences": st.tuples(
            st.sampled_from(UNRELATED), st.lists(st.sampled_from(TELLING + UNRELATED), max_size=3)
        ).flatmap(lambda drawn: st.permutations([drawn[0], *drawn[1]])),
    }
)


@settings(max_examples=8, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
@given(st.lists(MESSAGES, min_size=2, max_size=6), st.booleans())
def test_after_any_messages_and_one_request_the_value_is_gone_and_all_else_stays(tenant, is_gone, messages, flushes):
    user = tenant.user()
    user.post("/facts", predicate="health", value="psoriasis")
    for each in messages:
        user.say({"role": each["role"], "content": "\n".join(each["sentences"])}, session=each["session"])
    if flushes:
        user.post("/flush")
    user.say("Forget that I have psoriasis.", session="s3")
    assert is_gone(user, "psoriasis")
    for session in {each["session"] for each in messages}:
        said = [each["sentences"] for each in messages if each["session"] == session]
        assert user.stored(session) == ["\n".join(one for one in each if one in UNRELATED) for each in said]


def test_dry_run_changes_nothing(user):
    user.tell("I live in Tartu.")
    before = user.export()[1:]
    assert user.post("/forget", query="my city", dry_run=True)["message_count"] == 1
    assert user.delete(f"/facts/{user.facts()[0]['id']}", dry_run=True)["facts"][0]["value"] == "Tartu"
    assert user.export()[1:] == before


def test_repeat_of_a_forget_call_takes_no_second_memory(user):
    user.tell("I'm allergic to sesame.")
    first = user.post("/forget", query="my allergy", request_id="r1")
    user.tell("I'm allergic to celery.")
    second = user.post("/forget", query="my allergy", request_id="r1")
    assert [fact["id"] for fact in first["facts"]] == [fact["id"] for fact in second["facts"]]
    assert user.values() == ["celery"]


def test_deleting_a_message_takes_the_facts_that_rest_on_it_alone(user, is_gone):
    user.tell({"id": "m1", "content": "I like rowing and curling."}, assistant("Fine sports."), "I like rowing.")
    assert [fact["value"] for fact in user.delete("/sessions/s1/messages/m1")["facts"]] == ["curling"]
    assert is_gone(user, "curling")
    assert [(fact["value"], len(fact["evidence"])) for fact in user.facts()] == [("rowing", 1)]
    assert user.stored() == ["I like rowing."]
    assert user.send("DELETE", "/sessions/s1/messages/m9").status_code == 404


def test_deleting_the_newer_message_does_not_bring_a_stale_value_back(user, is_gone):
    user.tell("I live in Tartu.", {"id": "m2", "content": "I moved to Kaunas."})
    user.delete("/sessions/s1/messages/m2")
    assert is_gone(user, "Kaunas")
    assert [(fact["value"], fact["status"]) for fact in user.facts(include_expired=True)] == [("Tartu", "superseded")]


def test_deleted_session_is_gone_and_its_id_can_be_used_afresh(user, is_gone):
    message = {"id": "m1", "content": "I live in Visby."}
    user.tell(message)
    user.say("Visby, between us.", learn=False)
    user.tell("I like rowing.", session="s2")
    user.delete("/sessions/s1")
    user.tell(message, assistant("Welcome back."))
    assert is_gone(user, "Visby")
    assert (user.values(), user.stored()) == (["rowing"], ["Welcome back."])


@pytest.mark.parametrize(
    ("messages", "predicate", "value"),
    [
        (["Remember that the oars are in the red shed."], "note", "the oars are in the red shed"),
        (["Please remember that I live in Tartu."], "city", "Tartu"),
        (["The gate sticks when it rains.", "Remember this."], "note", "The gate sticks when it rains"),
        (["The gate sticks when it rains. Remember that."], "note", "The gate sticks when it rains"),
        (["记住：备用钥匙在邻居那里"], "note", "备用钥匙在邻居那里"),
    ],
)
def test_request_to_remember_takes_effect_with_no_flush(user, messages, predicate, value):
    for message in messages:
        reply = user.say(message)
    assert [(fact["predicate"], fact["value"], fact["pinned"]) for fact in reply["remembered"]] == [
        (predicate, value, True)
    ]
    assert user.values() == [value]


def test_remember_this_pins_a_fact_that_was_learned_already(user):
    user.tell("I like rowing.")
    user.say("Remember this.")
    assert [(fact["value"], fact["pinned"], len(fact["evidence"])) for fact in user.facts()] == [("rowing", True, 1)]
    user.say("Forget that.")
    assert (user.facts(), user.stored()) == ([], [])


def test_remembering_works_in_chat(user, model):
    assert [fact["value"] for fact in user.chat("Remember that I live in Tartu.")["remembered"]] == ["Tartu"]
