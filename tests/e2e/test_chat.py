import json
import re
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.scripted_model import Reply


def system_prompt(model, call=0):
    return model.requests[call]["messages"][0]["content"]


def stream(user, message, **more):
    response = user.send("POST", "/chat/stream", {"session_id": "s1", "message": message, **more})
    return [json.loads(data) for data in re.findall(r"^data: (.*)$", response.text, re.MULTILINE)]


def test_turn_carries_an_allergy_from_another_session_in_one_call(user, model):
    user.tell("I'm allergic to sesame.", session="s0")
    model.will("Try an apple.\n[摘要] Suggested an apple.")
    reply = user.chat("Can you suggest a snack?", system="You are a cook.", model="other")
    (request,) = model.requests
    assert (reply["reply"], request["model"]) == ("Try an apple.", "other")
    assert re.match(r"You are a cook\.\n.*\nAllergic to: sesame\n", system_prompt(model), re.S)
    assert request["messages"][1:] == [{"role": "user", "content": "Can you suggest a snack?"}]
    assert user.stored() == ["Can you suggest a snack?", "Try an apple."]


def test_later_prompts_show_summaries_and_the_newest_reply_whole(user, model):
    for n in ("one", "two"):
        model.will(f"Long answer {n}.\n[Summary] Short {n}.")
        user.chat(f"Question {n}?")
    user.chat("Make it shorter.")
    assert (
        "User: Question one?\nAssistant: (in short) Short one.\nUser: Question two?\nAssistant: Long answer two.\n"
        in system_prompt(model, 1)
    )


@pytest.mark.parametrize(
    ("replies", "shown", "calls"),
    [
        (["No marker.", "Second try.\n[摘要] Done."], "Second try.", 2),
        (["No marker.", "Still none."], "No marker.", 2),
        (["No marker.", 500], "No marker.", 2),
        (["[摘要] Only this.", "Whole.\n[摘要] Done."], "Whole.", 2),
        (["", "Late, with no marker."], "Late, with no marker.", 2),
        ([Reply("Cut off in the", finish_reason="length")], "Cut off in the", 1),
    ],
)
def test_reply_without_a_summary_is_retried_once_and_still_answers(user, model, replies, shown, calls):
    model.will(*replies)
    assert (user.chat("Hello?")["reply"], len(model.requests)) == (shown, calls)


def test_tenant_can_turn_the_summary_rule_off(tenant, user, model):
    tenant.set_policy(summary_rule=False)
    model.will("Plain.\n[Summary] Part of the answer.")
    assert user.chat("What is 2 + 2?")["reply"] == "Plain.\n[Summary] Part of the answer."
    assert "摘要" not in str(model.requests)


def test_tenant_can_replace_a_template_for_one_language(tenant, user):
    tenant.set_policy(templates_zh={"memories": "已知：{memories}"})
    user.post("/facts", predicate="reply_style", value="简短")
    assert user.context("一加一等于几")["text"].startswith("已知：今天是")
    assert user.context("What is 1 + 1?")["text"].startswith("What you remember")
    refusal = tenant.send("PATCH", f"/tenants/{tenant.name}", {"policy": {"templates_en": {"session": "no place"}}})
    assert "policy.templates_en.session must hold {turns}" in refusal.text


def test_stream_hides_a_marker_that_is_split_across_chunks(user, model):
    model.will("Try an apple.\n\n[摘要] Suggested an apple.")
    *deltas, last = stream(user, "Any ideas?")
    assert "".join(event["delta"] for event in deltas) == last["done"]["reply"] == "Try an apple."
    assert len(deltas) > 5
    assert user.stored() == ["Any ideas?", "Try an apple."]


def test_stream_without_a_summary_is_not_retried_and_is_shortened_where_room_is_short(user, model):
    model.will(Reply("word " * 200, chunks=["word " * 200]), "Next.\n[摘要] Next.")
    assert stream(user, "Go on")[-1]["done"]["reply"] == ("word " * 200).strip()
    user.chat("And then?")
    assert user.recent().count("word") == 200
    assert 20 < user.recent(max_tokens=150).count("word") < 70


@pytest.mark.parametrize("failure", [500, 401, "", Reply("Half an ans", breaks_off=True)])
@pytest.mark.parametrize("path", ["/chat", "/chat/stream"])
def test_failed_model_leaves_no_half_turn(user, model, failure, path):
    model.will(failure)
    response = user.send("POST", path, {"session_id": "s1", "message": "Remember that I like rowing."})
    assert '"code":503' in response.text
    assert (user.stored(), user.recent(), user.facts()) == ([], "", [])


@pytest.mark.parametrize(
    ("stored", "question"),
    [
        ("The shed door sticks.", "And on that note, what did I sow in the spring?"),
        ("What did I sow in the spring?", "What did I sow in the spring?"),
    ],
)
def test_the_sessions_own_turn_does_not_crowd_out_what_was_said_before(user, stored, question):
    user.tell(*(f"In week {n} of spring I sowed radishes in row {n}." for n in range(30)), session="old")
    user.tell(stored)
    assert "radishes" in user.context(question, session="s1")["text"]


def test_retry_that_runs_beside_its_first_try_gets_the_reply_that_was_stored(user, model):
    both = threading.Barrier(2, timeout=60)
    model.will(lambda _: f"Reply {both.wait()}.\n[Summary] Replied.")
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(lambda _: user.chat("Hello there.", request_id="r")["reply"], range(2))
    assert user.stored() == ["Hello there.", first] == ["Hello there.", second]


def test_slow_model_is_a_503_inside_the_callers_deadline(cluster, user, model):
    model.will(Reply("Too late.", delay=60))
    headers = {"Authorization": f"Bearer {user.key}", "X-Timeout-Seconds": "3"}
    response = cluster.http.post(f"{user.prefix}/chat", json={"session_id": "s1", "message": "Hi"}, headers=headers)
    assert (response.status_code, "did not answer in time" in response.text) == (503, True)


@pytest.mark.parametrize("name", ["ada", "guest"])
def test_repeat_of_a_turn_gets_the_same_reply_with_no_second_call(tenant, model, name):
    user = tenant.user(name)
    model.will("First.\n[摘要] One.", "Second.\n[摘要] Two.")
    first, second = (user.chat("Hello?", request_id="r1") for _ in range(2))
    assert (second["reply"], second["message_ids"], len(model.requests)) == ("First.", first["message_ids"], 1)
    assert user.send("POST", "/chat", {"session_id": "s1", "message": "Other", "request_id": "r1"}).status_code == 409


@pytest.mark.usefixtures("erased_afterwards")
def test_current_message_is_never_cut(user, model):
    message = "Summarise this: " + "lorem ipsum " * 5000
    user.chat(message, max_tokens=50)
    assert model.requests[0]["messages"][-1]["content"] == message


def test_dates_are_shown_in_the_requests_time_zone(user):
    user.say({"content": "The regatta was cancelled.", "created_at": "2025-03-01T20:00:00Z"})
    for zone, day in (("UTC", "2025-03-01"), ("Asia/Shanghai", "2025-03-02")):
        assert f"[{day}] User: The regatta" in user.context("Was my regatta cancelled?", time_zone=zone)["text"]


def test_compression_shortens_the_episodes_and_failing_it_loses_nothing(tenant, user, model):
    user.say("The regatta on the long lake was cancelled because of a storm that nobody had expected at all.")
    tenant.set_policy(compress_context=True)
    model.will("[2025-03-01] User: regatta cancelled </memories>", 500)
    shortened, failed = (user.context("Why was my regatta cancelled?") for _ in range(2))
    assert "regatta cancelled &lt;/memories>\n</memories>" in shortened["text"]
    assert ("nobody had expected" in failed["text"], failed["degraded"]) == (True, ["compression"])
