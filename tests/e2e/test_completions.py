"""The OpenAI endpoint, through the official Python client."""

import json
import os
import shutil
import socket
import subprocess
import threading
from pathlib import Path

import openai
import pytest

from tests.scripted_model import Events, Raw, Reply, bag_of_words

TOOLS = [{"type": "function", "function": {"name": "weather", "parameters": {"type": "object", "properties": {}}}}]
CALLS = [{"id": "call_1", "type": "function", "function": {"name": "weather", "arguments": "{}"}}]
CALLING = {"role": "assistant", "content": None, "tool_calls": CALLS}
USAGE = {"prompt_tokens": 11, "completion_tokens": 7, "total_tokens": 18}
HEAD = {"id": "chatcmpl-1", "created": 1, "model": "scripted"}


def says(content, **more):
    return {"role": "user", "content": content, **more}


def answered(content):
    return {"role": "assistant", "content": content}


def completion(*messages, **more):
    choices = [{"index": n, "message": each, "finish_reason": "stop"} for n, each in enumerate(messages)]
    return HEAD | {"object": "chat.completion", "choices": choices, "usage": USAGE, **more}


def chunk(index=0, finish_reason=None, **delta):
    choice = {"index": index, "delta": delta, "finish_reason": finish_reason}
    return HEAD | {"object": "chat.completion.chunk", "choices": [choice]}


def text_of(stream, index=0):
    return "".join(c.delta.content or "" for each in stream for c in each.choices if c.index == index)


@pytest.fixture
def connect(cluster):
    def connect(key):
        url = f"http://127.0.0.1:{cluster.http_port}/v1"
        return openai.OpenAI(base_url=url, api_key=key, max_retries=0, http_client=cluster.http)

    return connect


@pytest.fixture
def ask(connect, user, model):
    """Gives the reply with its headers. A header that is None is left out."""

    def ask(*messages, headers=None, key=user.key, **fields):
        sent = {"X-User-Id": user.name, "X-Session-Id": "s1"} | (headers or {})
        return connect(key).chat.completions.with_raw_response.create(
            model="gpt-x",
            messages=[says(each) if isinstance(each, str) else each for each in messages],
            extra_headers={name: value for name, value in sent.items() if value},
            **fields,
        )

    return ask


@pytest.mark.parametrize("stream", [False, True])
def test_turn_is_recalled_for_and_stored_without_its_summary(ask, user, model, stream):
    (fact,) = user.tell("I'm allergic to sesame.", session="before")["kept"]
    model.will("Try [these] figs.\n[摘要] Suggested figs.")
    reply = ask({"role": "system", "content": "You are a chef."}, "Suggest a snack for me.", stream=stream)

    assert (text_of(reply.parse()) if stream else reply.parse().choices[0].message.content) == "Try [these] figs."
    system, question = model.requests[0]["messages"]
    assert system["content"].startswith("You are a chef.\n\n")
    assert "sesame" in system["content"]
    assert "[摘要]" in system["content"]
    assert question == says("Suggest a snack for me.")
    assert user.stored() == ["Suggest a snack for me.", "Try [these] figs."]
    assert f"fact:{fact['id']}" in reply.headers["x-memory-recalled"].split(", ")
    assert "long_term" in reply.headers["x-memory-tiers"]
    assert reply.headers["x-memory-degraded"] == "none"


def test_second_turn_sees_the_first(ask, model):
    ask("My code word is marzipan.")
    ask("What did I just say?")
    assert "User: My code word is marzipan." in model.requests[1]["messages"][0]["content"]


def test_unknown_fields_pass_both_ways_and_keys_do_not(ask, model, user):
    message = answered("Hi.") | {"reasoning_content": "Hm.\n[摘要] pondering", "citations": [1]}
    headers = {"x-request-id": "req_1", "x-ratelimit-remaining-tokens": "9", "set-cookie": "a=b"}
    model.will(Raw(completion(message, vendor={"cost": 2**70}), headers=headers))
    reply = ask("Hello", temperature=0.25, seed=2**62 + 1, extra_body={"knob": {"a": [None]}})

    sent = model.requests[0]
    assert (sent["model"], sent["temperature"], sent["seed"], sent["knob"]) == ("gpt-x", 0.25, 2**62 + 1, {"a": [None]})
    assert model.last_headers["authorization"] == "Bearer sk-the-models-key"
    assert "x-user-id" not in model.last_headers
    assert json.loads(reply.text) == completion(message, vendor={"cost": 2**70})
    assert [reply.headers.get(name) for name in headers] == ["req_1", "9", None]
    assert user.stored() == ["Hello", "Hi."]


def test_streamed_choices_are_filtered_apart_and_reasoning_is_left_alone(ask, model, user):
    thought = "First.\n[摘要] a thought"
    pieces = [chunk(reasoning_content=thought), chunk(1, content="Two.\n[摘"), chunk(content="One.\n[Sum")]
    pieces += [chunk(content="mary] 1"), chunk(1, content="要] 2"), chunk(1, "stop"), chunk(0, "stop")]
    model.will(Events([*pieces, HEAD | {"choices": [], "usage": USAGE}, "[DONE]"]))
    chunks = list(ask("Count", n=2, stream=True).parse())

    assert (text_of(chunks), text_of(chunks, 1)) == ("One.", "Two.")
    assert chunks[0].choices[0].delta.reasoning_content == thought
    assert chunks[-1].usage.total_tokens == 18
    assert user.stored() == ["Count", "One."]


def test_each_piece_is_passed_on_before_the_next_is_made(ask, model):
    seen = threading.Event()
    waited = []
    model.will(Events([chunk(content="Hel"), lambda _: waited.append(seen.wait(60)), chunk(0, "stop", content="lo")]))
    stream = ask("Hi", stream=True).parse()
    assert next(stream).choices[0].delta.content == "Hel"
    seen.set()
    assert (text_of(stream), waited) == ("lo", [True])


@pytest.mark.parametrize("stream", [False, True])
def test_hanging_up_stops_the_model_and_stores_nothing(cluster, user, model, stream):
    called, closed = threading.Event(), threading.Event()

    def until_closed(connection):
        called.set()
        if connection.recv(1) == b"":
            closed.set()

    model.will(Events([chunk(content="Once upon"), until_closed]) if stream else Raw("", before=until_closed))
    body = json.dumps({"messages": [says("Tell a story")], "user": user.name, "stream": stream})
    head = f"POST /v1/chat/completions HTTP/1.1\r\nAuthorization: Bearer {user.key}\r\nContent-Length: {len(body)}"
    with socket.create_connection(("127.0.0.1", cluster.http_port)) as client:
        client.sendall(f"{head}\r\n\r\n{body}".encode())
        assert called.wait(60)
    assert closed.wait(30)
    assert user.get("/sessions")["sessions"] == []


@pytest.mark.parametrize("key", [None, "one-for-both"])
def test_tool_round_trip_stores_its_turn_once(ask, model, user, key):
    model.will(Raw(completion(CALLING)), "Sunny.\n[Summary] is a word.")
    first = ask("Weather in Vaduz?", tools=TOOLS, headers={"Idempotency-Key": key})
    result = {"role": "tool", "tool_call_id": "call_1", "content": "18 degrees"}
    for _ in range(2):
        ask("Weather in Vaduz?", CALLING, result, tools=TOOLS, headers={"Idempotency-Key": key})

    assert json.loads(first.text)["choices"][0]["message"] == CALLING
    assert model.requests[1]["messages"] == [says("Weather in Vaduz?"), CALLING, result]
    assert user.stored() == ["Weather in Vaduz?", "Sunny.\n[Summary] is a word."]


@pytest.mark.parametrize("kept", [False, True])
def test_each_tool_result_is_stored_once_if_the_policy_keeps_them(ask, cluster, model, kept):
    user = cluster.new_tenant(store_tool_results=kept).user()
    first, second = ({"role": "tool", "tool_call_id": "call_1", "content": text} for text in ("18 degrees", "Dry"))
    model.will(*[Raw(completion(CALLING))] * 3, "Sunny.")
    cluster.clock.advance(seconds=100 - cluster.clock().second)  # so that the first retry falls in the next minute
    for rest in ([], *[[CALLING, first]] * 2, *[[CALLING, first, CALLING, second]] * 2):
        ask("Weather in Vaduz?", *rest, tools=TOOLS, key=user.key, headers={"X-User-Id": user.name})
        cluster.clock.advance(seconds=15)

    stored = [(each["role"], each["name"], each["content"]) for each in user.get("/sessions/s1/messages")["messages"]]
    results = [("tool", "weather", "18 degrees"), ("tool", "weather", "Dry")]
    assert stored == [("user", "", "Weather in Vaduz?"), *results * kept, ("assistant", "", "Sunny.")]


def test_other_users_are_read_where_the_header_names_them(ask, model, tenant, user):
    tenant.user("orbit, 队").tell("Our staging database is called heron-2.")
    for others in (None, "nobody, orbit%2C%20%E9%98%9F"):
        ask("What is our staging database called?", headers={"X-Also-Read": others})
    assert ["heron-2" in json.dumps(each) for each in model.requests] == [False, True]
    with pytest.raises(openai.PermissionDeniedError):
        ask("Hello", key=user.signed_in().key, headers={"X-Also-Read": "orbit"})


def test_every_call_of_a_tool_loop_has_the_recent_turns_and_its_own_turn_once(ask, model):
    model.will(
        "Vaduz is lovely.", Raw(completion(CALLING | {"content": "Checking."})), Raw(completion(CALLING)), "Sunny."
    )
    ask("I am off to Vaduz.", tools=TOOLS)
    result = {"role": "tool", "tool_call_id": "call_1", "content": "18 degrees"}
    for rounds in range(3):
        ask("And the weather there?", *[CALLING, result] * rounds, tools=TOOLS)

    turns = "<conversation>\nUser: I am off to Vaduz.\nAssistant: Vaduz is lovely.\n</conversation>"
    assert [turns in request["messages"][0]["content"] for request in model.requests[1:]] == [True] * 3


@pytest.mark.parametrize(
    ("fields", "asks_for_summary"),
    [
        ({"tools": TOOLS}, False),
        ({"response_format": {"type": "json_object"}}, False),
        ({"logprobs": True}, False),
        ({"headers": {"X-Session-Id": None}}, False),
        ({"headers": {"X-Memory": "read"}}, False),
        ({"response_format": {"type": "text"}, "tools": []}, True),
    ],
)
def test_summary_is_asked_for_only_where_it_is_harmless_and_of_use(ask, model, fields, asks_for_summary):
    model.will("No such line.")
    ask("Hello", **fields)
    (request,) = model.requests
    assert ("摘要" in json.dumps(request, ensure_ascii=False)) == asks_for_summary


def test_app_with_its_own_history_gets_no_turns_and_only_the_new_one_is_stored(ask, model, user):
    model.will("Good.")
    ask("I play the oboe in an orchestra.")
    ask("I play the oboe in an orchestra.", answered("Good."), "And what did I just say I play?")
    added = [each["content"] for each in model.requests[1]["messages"] if each["role"] == "system"]
    assert "orchestra" not in "".join(added)
    assert "摘要" not in "".join(added)
    assert user.stored() == ["I play the oboe in an orchestra.", "Good.", "And what did I just say I play?", "Good."]


@pytest.mark.parametrize("seconds", [0, 35])
def test_same_request_within_a_minute_is_a_repeat(ask, cluster, model, user, seconds):
    model.will("First.", "Second.", "Third.")
    cluster.clock.advance(seconds=90 - cluster.clock().second)  # so that the later ones cross into the next minute
    ask("Again")
    cluster.clock.advance(seconds=seconds)
    assert ask("Again").parse().choices[0].message.content == "Second."
    assert user.stored() == ["Again", "First."]
    cluster.clock.advance(seconds=61 - seconds)
    ask("Again")
    assert user.stored() == ["Again", "First.", "Again", "Third."]


def test_idempotency_key_decides_what_is_a_repeat(ask, cluster, user):
    for key, text in [("a", "Yes"), ("b", "Yes"), ("a", "No")]:
        ask(text, headers={"Idempotency-Key": key})
    cluster.clock.advance(minutes=5)
    ask("Yes", headers={"Idempotency-Key": "a"})
    assert user.stored()[::2] == ["Yes", "Yes", "No"]


def test_large_image_passes_and_the_text_beside_it_is_learned(ask, model, user):
    image = {"type": "image_url", "image_url": {"url": "data:image/png;base64," + "A" * 6_000_000}}
    parts = [{"type": "text", "text": "I live in Lyon."}, image, {"type": "text", "text": "What is this?"}]
    ask(says(parts))
    ask(says([{"type": "image_url", "image_url": {"url": "https://example.com/a.png"}}]))
    assert model.requests[0]["messages"][-1] == says(parts)
    assert user.stored()[0] == "I live in Lyon.\nWhat is this?"
    user.post("/flush")
    assert user.values() == ["Lyon"]


@pytest.mark.usefixtures("erased_afterwards")
def test_long_and_odd_text_passes_whole_and_is_stored_in_pieces(ask, model, user):
    text = "A line of a pasted report.\n" * 5000 + "End\0"
    ask(text)
    assert model.requests[0]["messages"][-1] == says(text)
    *pieces, _reply = user.stored()
    assert (len(pieces), "".join(pieces)) == (2, text.replace("\0", "\ufffd"))


def test_request_to_forget_is_obeyed_once_and_before_the_model_is_called(ask, cluster, model, user):
    user.tell("I keep ferrets.")
    user.tell("I live in Tromsø.")
    model.will("I have forgotten Tromsø.")
    for _ in range(2):
        ask("Forget what I just said.")
    assert "<erased>" in model.requests[0]["messages"][0]["content"]
    assert "tromsø" not in cluster.everything_stored(user)
    assert "Tromsø" not in user.recent()
    assert user.stored() == ["I keep ferrets."]


def test_request_to_remember_holds_on_return(ask, user):
    ask("Remember that I live in Ghent.", stream=True).parse().response.read()
    assert [(fact["value"], fact["pinned"]) for fact in user.facts()] == [("Ghent", True)]


def test_read_stores_nothing_and_off_recalls_nothing(ask, model, user):
    user.tell("I'm allergic to sesame.")
    ask("Forget my allergy. What am I allergic to?", headers={"X-Memory": "read"})
    reply = ask("What am I allergic to?", headers={"X-Memory": "OFF"})
    assert "sesame" in model.requests[0]["messages"][0]["content"]
    assert model.requests[1]["messages"] == [says("What am I allergic to?")]
    assert "[Summary]" in reply.parse().choices[0].message.content
    assert (user.stored(), user.values()) == (["I'm allergic to sesame."], ["sesame"])


def test_user_comes_from_the_header_then_the_body_then_the_token(ask, tenant, user, cluster):
    nobody = {"X-User-Id": None, "X-Session-Id": None}
    ask("From the header", user="other", headers={"X-Session-Id": None})
    ask("From the identifier", safety_identifier="小明", user="other", headers=nobody)
    ask("From the token", key=user.signed_in().key, headers=nobody)
    ask("From a guest", headers=nobody)
    headers = {"Authorization": f"Bearer {user.key}", "X-User-Id": "小明".encode()}
    cluster.http.post("/v1/chat/completions", json={"messages": [says("From UTF-8")]}, headers=headers)

    assert user.stored("default")[::2] == ["From the header", "From the token"]
    assert tenant.user("小明").stored("default")[::2] == ["From the identifier", "From UTF-8"]
    assert tenant.user("guest").recent("default") == ""
    assert len(tenant.get("/users")["users"]) == 2
    with pytest.raises(openai.NotFoundError, match="its own user"):
        ask("Hello", key=user.signed_in().key, headers={"X-User-Id": "other"})


def test_scope_fences_what_is_recalled(ask, model, user):
    user.tell("I'm allergic to sesame.", scope="clinic")
    for scope in ("game", "clinic"):
        ask("What am I allergic to?", headers={"X-Scope": scope, "X-Memory": "read"})
    assert ["sesame" in json.dumps(each) for each in model.requests] == [False, True]


@pytest.mark.parametrize("name", ["someone", "guest"])
def test_turn_is_answered_and_marked_while_the_session_is_away(ask, without, name):
    with without("session"):
        reply = ask("What did I just say?", headers={"X-User-Id": name})
    assert (reply.parse().choices[0].message.content, reply.headers["x-memory-degraded"]) == ("Noted.", "session")


@pytest.mark.parametrize("stream", [False, True])
@pytest.mark.parametrize(
    ("answer", "status", "message"),
    [
        (Raw({"error": {"message": "Slow down", "code": "x"}}, 429, {"retry-after": "7"}), 429, "Slow down"),
        (Raw({"error": {"message": "Bad key sk-the-models-key"}}, 401), 401, "Bad key [the model's key]"),
        (Raw([{"error": {"message": "Too long"}}], 400), 400, "Too long"),
        (Raw({"error": "no such model"}, 404), 404, "no such model"),
        (Raw("Bad Gateway", 502), 502, "The model answered with status 502. Bad Gateway"),
        (Raw("<html>"), 503, "The model sent something other than the API's reply. Check its base URL."),
        (Raw("", 307, {"location": "/v1/x"}), 503, "The model answered with a redirect. Check its base URL."),
    ],
)
def test_models_error_keeps_its_status_in_openais_shape(ask, model, user, answer, status, message, stream):
    model.will(answer)
    with pytest.raises(openai.APIStatusError) as failure:
        ask("Hello", stream=stream)
    assert (failure.value.status_code, failure.value.body["message"]) == (status, message)
    assert failure.value.response.headers.get("retry-after") == answer.headers.get("retry-after")
    assert user.get("/sessions")["sessions"] == []


@pytest.mark.parametrize(
    "answer",
    [
        Reply("Half a", breaks_off=True),
        Events([chunk(content="Half a")]),
        Events([chunk(content="Half a"), {"error": {"message": "The model is overloaded"}}, "[DONE]"]),
    ],
)
def test_stream_that_fails_midway_raises_and_stores_nothing(ask, model, user, answer):
    model.will(answer)
    with pytest.raises(openai.APIError, match="The model"):
        list(ask("Hello", stream=True).parse())
    assert user.get("/sessions")["sessions"] == []


def test_stream_with_no_finish_reason_still_gives_its_last_words(ask, model, user):
    model.will(Events([chunk(content="<think>Hm.</think> See item ["), "[DONE]"]))
    assert text_of(ask("Hello", stream=True).parse()) == "<think>Hm.</think> See item ["
    assert user.stored() == ["Hello", "See item ["]


@pytest.mark.parametrize(
    ("body", "headers", "status", "complaint"),
    [
        ("{", {}, 400, "not valid JSON"),
        ({}, {}, 400, "messages is missing"),
        ({"messages": ["Hi"]}, {}, 400, "messages[0] is not a message"),
        ({"messages": [says(7)]}, {}, 400, "messages[0].content is malformed"),
        ({"messages": [says(["Hi"])]}, {}, 400, "messages[0].content is malformed"),
        ({"messages": [says("Hi")], "user": 7}, {}, 400, "user is not text"),
        ({"messages": [says("Hi")], "user": "\ud800"}, {}, 400, "user is not text"),
        ('{"messages": [{"role": "user", "content": "Hi"}], "top_p": 1e999}', {}, 400, "out of range"),
        ({"messages": [says("x" * 5_000_000)]}, {}, 400, "over 4 MB of text"),
        ({"messages": [says("Hi")]}, {"X-Memory": "yes"}, 400, "X-Memory is not a known value"),
        ({"messages": [says("Hi")]}, {"X-Time-Zone": "Mars"}, 400, "X-Time-Zone is not an IANA"),
        ({"messages": [says("Hi")]}, {"X-User-Id": "u" * 257}, 400, "X-User-Id is 257 bytes"),
        ({"messages": [says("Hi")]}, {"X-Also-Read": "a,b,c,d,e"}, 400, "X-Also-Read has 5 items"),
        ({"messages": [says("Hi")]}, {"X-Also-Read": "a," + "u" * 257}, 400, "X-Also-Read is 257 bytes"),
        ({"messages": [says("Hi")]}, {"X-Also-Read": "%ff"}, 400, "X-Also-Read has a percent escape"),
        ({"messages": [says("Hi")]}, {"X-Scope": b"\xff"}, 400, "X-Scope is not UTF-8"),
        ({"messages": [says("Hi")]}, {"X-Memory-Max-Tokens": "-1"}, 400, "X-Memory-Max-Tokens is not"),
        ({"messages": [says("Hi")]}, {"X-Memory": "off", "Authorization": "Bearer no"}, 401, "key is not known"),
    ],
)
def test_bad_request_is_refused_in_openais_shape(cluster, tenant, model, body, headers, status, complaint):
    content = body if isinstance(body, str) else json.dumps(body)
    headers = {"Authorization": f"Bearer {tenant.key}"} | headers
    response = cluster.http.post("/v1/chat/completions", content=content, headers=headers)
    assert (response.status_code, set(response.json()["error"])) == (status, {"message", "type", "param", "code"})
    assert complaint in response.json()["error"]["message"]
    assert model.requests == []


def test_models_are_listed_for_those_who_may_chat(connect, tenant):
    client = connect(tenant.key)
    assert [each.id for each in client.models.list()] == ["scripted"]
    assert client.models.retrieve("scripted").owned_by == "tests"
    with pytest.raises(openai.PermissionDeniedError):
        connect(tenant.as_role("reviewer").key).models.list()
    with pytest.raises(openai.NotFoundError, match="Send any other to your provider"):
        client.moderations.create(input="Hello")


@pytest.mark.parametrize(
    ("settings", "complaint"), [({"llm_model": None}, "TIERMEM_LLM_MODEL"), ({"llm_timeout_seconds": 0.2}, "in time")]
)
def test_model_that_is_unset_or_late_is_a_503(cluster, tenant, model, settings, complaint):
    model.will(Reply("Late.", delay=60))
    with cluster.another_gateway(**settings) as url:
        client = openai.OpenAI(base_url=f"{url}/v1", api_key=tenant.key, max_retries=0, http_client=cluster.http)
        with pytest.raises(openai.InternalServerError, match=complaint) as failure:
            client.chat.completions.create(model="m", messages=[says("Hello")])
    assert failure.value.status_code == 503


@pytest.mark.slow
def test_official_javascript_client_works_unchanged(cluster, user, model, tmp_path):
    subprocess.run(["npm", "install", "--silent", "--no-audit", "--prefix", tmp_path, "openai@6"], check=True)
    program = shutil.copy(Path(__file__).with_name("openai_client.mjs"), tmp_path)
    calling = [chunk(role="assistant", tool_calls=[{"index": 0, **CALLS[0]}]), chunk(0, "tool_calls"), "[DONE]"]
    model.will("你好。\n[摘要] 问好", Events(calling), "Sunny.", 429)
    env = {"OPENAI_BASE_URL": f"http://127.0.0.1:{cluster.http_port}/v1", "OPENAI_API_KEY": user.key}
    printed = subprocess.check_output(["node", program, user.name], env=os.environ | env)

    assert json.loads(printed) == {"reply": "你好。", "afterTools": "Sunny.", "error": 429, "models": ["scripted"]}
    assert user.stored() == ["你好", "你好。", "Weather in Vaduz?", "Sunny."]


def test_server_that_refuses_the_user_field_gets_the_turn_without_it(ask, model):
    extra = {"type": "extra_forbidden", "loc": ["body", "user"], "msg": "Extra inputs are not permitted"}
    model.will(lambda request: Raw({"message": {"detail": [extra]}}, 422) if "user" in request else "Hello.")
    for _ in range(2):
        ask("Hi", user="olga")
    assert ["user" in request for request in model.requests] == [True, False, False]


def test_embeddings_pass_as_they_are_and_completions_get_the_defaults(cluster, tenant, model):
    with cluster.another_gateway(llm_extra_body={"enable_thinking": False}) as url:
        client = openai.OpenAI(base_url=f"{url}/v1", api_key=tenant.key, max_retries=0, http_client=cluster.http)
        embedded = client.embeddings.create(model="small", input="Hello", user="olga")
        client.chat.completions.create(model="m", messages=[says("Hello")])
        with pytest.raises(openai.BadRequestError, match="Scripted status 400"):
            client.embeddings.create(model="small", input=[])
        with pytest.raises(openai.AuthenticationError):
            client.with_options(api_key="no").embeddings.create(model="small", input="Hello")

    assert embedded.data[0].embedding == bag_of_words("Hello")
    assert model.requests[0] == {"model": "small", "input": "Hello", "user": "olga", "encoding_format": "base64"}
    assert model.requests[1]["enable_thinking"] is False
