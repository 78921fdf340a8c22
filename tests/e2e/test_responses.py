"""OpenAI's Responses API, through the official Python client."""

import json
import threading

import openai
import pytest
from pydantic import SecretStr

from tests.scripted_model import Events, Raw, Reply, ToolCall, response_events, response_to

TOOLS = [{"type": "function", "name": "menu", "parameters": {"type": "object", "properties": {}}, "strict": False}]
ASKED = {"model": "gpt-x"}
FAILED = {"status": "failed", "error": {"code": "server_error", "message": "The model is overloaded"}}
BEGUN = response_events(ASKED, Reply("Half a", breaks_off=True))


def result_for(response, output):
    return {"type": "function_call_output", "call_id": response.output[-1].call_id, "output": output}


def connect(cluster, user, headers=None, url=None):
    """A header that is None is left out."""
    sent = {"X-User-Id": user.name, "X-Session-Id": "s1"} | (headers or {})
    return openai.OpenAI(
        base_url=f"{url or f'http://127.0.0.1:{cluster.http_port}'}/v1",
        api_key=user.key,
        max_retries=0,
        http_client=cluster.http,
        default_headers={name: value for name, value in sent.items() if value},
    )


@pytest.fixture
def client(cluster, user, model):
    return connect(cluster, user)


@pytest.fixture
def ask(cluster, user, model):
    """Gives the final response, streamed or not."""

    def ask(items, *, by=user, headers=None, stream=False, **fields):
        answer = connect(cluster, by, headers).responses.create(**ASKED, input=items, stream=stream, **fields)
        return list(answer)[-1].response if stream else answer

    return ask


@pytest.fixture(params=["previous_response_id", "conversation"])
def continuing(request, cluster, user):
    """Gives the field by which a request has the provider's history, after a response or at the start."""
    if request.param == "previous_response_id":
        return lambda response=None: {"previous_response_id": response and response.id}
    conversation = connect(cluster, user).conversations.create()
    return lambda response=None: {"conversation": response.conversation.id if response else {"id": conversation.id}}


@pytest.mark.parametrize("stream", [False, True])
@pytest.mark.parametrize("own", ["You are a chef.", None])
def test_turn_is_recalled_for_and_stored_and_the_memory_is_not_echoed(client, user, model, stream, own):
    (fact,) = user.tell("I'm allergic to sesame.", session="before")["kept"]
    model.will("Try figs.")
    reply = client.responses.with_raw_response.create(
        **ASKED, instructions=own, input="Suggest a snack for me.", stream=stream, extra_body={"knob": 1}
    )
    responses = [each.response for each in reply.parse() if hasattr(each, "response")] if stream else [reply.parse()]

    (sent,) = model.requests
    assert sent["instructions"].startswith(own or "")
    assert "sesame" in sent["instructions"]
    assert "摘要" not in sent["instructions"]
    assert (sent["input"], sent["knob"]) == ("Suggest a snack for me.", 1)
    assert {(each.id, each.instructions) for each in responses} == {(responses[0].id, own)}
    assert responses[-1].output_text == "Try figs."
    assert user.stored() == ["Suggest a snack for me.", "Try figs."]
    assert f"fact:{fact['id']}" in reply.headers["x-memory-recalled"].split(", ")


def test_stream_keeps_its_events_and_their_names(client, model):
    events = response_events(ASKED, Reply("Hi", calls=[ToolCall("menu")]))
    model.will(Events(events))
    with client.responses.with_streaming_response.create(**ASKED, input="Hello", stream=True) as reply:
        frames = [frame.split("\n") for frame in reply.text().removesuffix("\n\n").split("\n\n")]
    got = [json.loads(data.removeprefix("data: ")) for _, data in frames]
    for each in got[0], got[1], got[-1]:
        each["response"]["id"] = events[0]["response"]["id"]
    assert [name for name, _ in frames] == [f"event: {each['type']}" for each in events]
    assert got == events


def test_events_pass_at_once_and_the_turn_is_stored_before_the_last(client, model, user):
    seen, waited = threading.Event(), []
    *events, last = response_events(ASKED, Reply("Hi"))
    model.will(Events([*events, lambda _: waited.append(seen.wait(60)), last]))
    with client.responses.stream(**ASKED, input="Hello") as stream:
        for event in stream:
            if event.type == "response.output_item.done":
                seen.set()
            if event.type == "response.completed":
                assert user.stored() == ["Hello", "Hi"]
        assert (stream.get_final_response().output_text, waited) == ("Hi", [True])


@pytest.mark.parametrize("stream", [False, True])
def test_reply_that_was_cut_off_is_stored_as_far_as_it_went(ask, model, user, stream):
    model.will(Reply("<think>Hm.</think>Once upon", "length"))
    assert ask("Tell a story", stream=stream).status == "incomplete"
    assert user.stored() == ["Tell a story", "Once upon"]


@pytest.mark.parametrize("stream", [False, True])
def test_failed_response_passes_without_the_memory_and_stores_nothing(ask, model, user, stream):
    def failing(request):
        failed = response_to(request, Reply("Half a")) | FAILED
        error = {"type": "error", "code": "server_error", "message": "The model is overloaded"}
        return Events([*BEGUN, error, {"type": "response.failed", "response": failed}]) if stream else Raw(failed)

    user.tell("I'm allergic to sesame.")
    model.will(failing)
    response = ask("Suggest a snack for me.", stream=stream)
    assert (response.error.message, response.instructions) == ("The model is overloaded", None)
    assert user.stored() == ["I'm allergic to sesame."]


@pytest.mark.parametrize(
    "answer",
    [
        Reply("Half a", breaks_off=True),
        Events(BEGUN),
        Events([*BEGUN, "[DONE]"]),
        Events([*BEGUN, "<html>"]),
        Events([*BEGUN, {"type": "error", "error": FAILED["error"]}]),
        Raw({"error": {"message": "The model is busy"}}, 429),
        Raw({"choices": []}),
    ],
)
def test_model_that_fails_raises_and_stores_nothing(ask, model, user, answer):
    model.will(answer)
    with pytest.raises(openai.APIError, match="The model"):
        ask("Hello", stream=True)
    assert user.get("/sessions")["sessions"] == []


def test_our_error_event_is_next_in_the_sequence(client, model):
    model.will(Events(BEGUN))
    with client.responses.with_streaming_response.create(**ASKED, input="Hello", stream=True) as reply:
        name, data = reply.text().split("\n")[-4:-2]
    error = json.loads(data.removeprefix("data: "))
    assert (name, error["type"], error["sequence_number"]) == ("event: error", "error", len(BEGUN))
    assert error["message"] == error["error"]["message"]


def test_recent_turns_are_added_unless_the_provider_has_them(ask, model, user, continuing):
    model.will("Good.")
    first = ask("My code word is marzipan.", **continuing())
    ask("What did I just say?", **continuing(first))
    ask("And what did I say before that?")

    provider_id = model.requests[1].get("previous_response_id") or model.requests[1]["conversation"]
    assert len(provider_id) == len("resp_") + 32
    assert ["<conversation>" in each.get("instructions", "") for each in model.requests] == [False, False, True]
    assert model.requests[1]["input"] == "What did I just say?"
    assert user.stored()[:4] == ["My code word is marzipan.", "Good.", "What did I just say?", "Good."]


def test_tool_loop_that_sends_its_history_stores_its_turn_once(ask, model, user):
    model.will(ToolCall("menu"), "Figs.")
    asked = {"role": "user", "content": [{"type": "input_text", "text": "What is for lunch?"}]}
    first = ask([asked], tools=TOOLS)
    items = [asked, {"type": "item_reference", "id": "rs_1"}, first.output[0].to_dict(), result_for(first, "figs")]
    for _ in range(2):
        ask(items, tools=TOOLS)
    assert model.requests[1]["input"] == items
    assert user.stored() == ["What is for lunch?", "Figs."]


@pytest.mark.parametrize(
    ("headers", "stream"), [({}, True), ({"X-Session-Id": None}, False), ({"Idempotency-Key": "one-for-all"}, False)]
)
def test_request_with_only_results_gets_the_turns_memory(ask, model, user, continuing, headers, stream):
    user.tell("I'm allergic to sesame.", "The bistro by the harbour had a lovely fig tart.", session="before")
    model.will(ToolCall("menu"), Reply("Checking.", calls=[ToolCall("menu")]), "The tart.")
    more = {"tools": TOOLS, "headers": headers, "stream": stream}
    response = ask("What did I like at the bistro by the harbour?", **more, **continuing())
    for _ in range(2):
        response = ask([result_for(response, "200 OK")], **more, **continuing(response))

    for request in model.requests:
        assert [word in request["instructions"] for word in ("sesame", "fig tart", "I like")] == [True, True, False]
    session = "default" if "X-Session-Id" in headers else "s1"
    assert user.stored(session) == ["What did I like at the bistro by the harbour?", "Checking.", "The tart."]


def test_loop_that_began_with_recent_turns_keeps_them(ask, model):
    model.will("Vaduz is lovely.", Reply("Checking.", calls=[ToolCall("menu")]), "Figs.")
    ask("I am off to Vaduz.")
    first = ask("And the food there?", tools=TOOLS)
    ask([result_for(first, "figs")], previous_response_id=first.id)
    turns = "<conversation>\nUser: I am off to Vaduz.\nAssistant: Vaduz is lovely.\n</conversation>"
    assert [turns in request["instructions"] for request in model.requests[1:]] == [True, True]


@pytest.mark.parametrize("output", ["200 OK", ""])
def test_results_of_a_turn_that_was_not_stored_still_get_standing_facts(ask, model, user, output):
    user.tell("I'm allergic to sesame.")
    model.will(ToolCall("menu"), "Figs.")
    first = ask("Order lunch for me.", tools=TOOLS, headers={"X-Memory": "read"})
    ask([result_for(first, output)], previous_response_id=first.id, headers={"X-Memory": "read"})
    assert "sesame" in model.requests[1]["instructions"]
    assert user.stored() == ["I'm allergic to sesame."]


def test_loop_goes_on_while_the_session_is_away(client, ask, model, user, without):
    user.tell("I'm allergic to sesame.", session="before")
    model.will(ToolCall("menu"), "Figs.")
    with without("session"):
        first = ask("Order lunch for me.", tools=TOOLS)
        results = [result_for(first, "figs")]
        reply = client.responses.with_raw_response.create(**ASKED, input=results, previous_response_id=first.id)
    assert "session" in reply.headers["x-memory-degraded"]
    assert "sesame" in model.requests[1]["instructions"]
    assert user.stored() == ["Order lunch for me.", "Figs."]


def test_result_is_stored_once_under_its_tools_name(ask, cluster, model):
    user = cluster.new_tenant(store_tool_results=True).user()
    model.will(ToolCall("menu"), "Figs.")
    first = ask("What is for lunch?", by=user, tools=TOOLS)
    for _ in range(2):
        ask([result_for(first, "figs, 4 euros")], by=user, previous_response_id=first.id)
    stored = [(each["name"], each["content"]) for each in user.get("/sessions/s1/messages")["messages"]]
    assert stored == [("", "What is for lunch?"), ("menu", "figs, 4 euros"), ("", "Figs.")]


def test_nothing_of_a_loop_that_serves_a_request_to_forget_is_stored(ask, cluster, model):
    user = cluster.new_tenant(store_tool_results=True).user()
    user.tell("I live in Tromsø.")
    model.will(ToolCall("menu"), "I have forgotten Tromsø.")
    first = ask("Forget where I live.", by=user, tools=TOOLS)
    ask([result_for(first, "Removed Tromsø")], by=user, previous_response_id=first.id)
    ask([{"role": "user", "content": "Forget where I live."}, first.output[0], result_for(first, "Done")], by=user)
    assert "<erased>" in model.requests[0]["instructions"]
    assert "Nothing was erased" not in json.dumps(model.requests)
    assert "tromsø" not in cluster.everything_stored(user)


def test_retry_stores_no_second_turn(ask, model, user):
    model.will("First.", "Second.")
    assert [ask("Again").output_text for _ in range(2)] == ["First.", "Second."]
    assert user.stored() == ["Again", "First."]


@pytest.mark.parametrize("mode", ["on", "read", "off"])
def test_only_its_own_user_may_go_on_from_what_the_provider_keeps(ask, cluster, model, tenant, user, continuing, mode):
    ((field, signed),) = continuing(ask("Hello", **continuing())).items()
    headers = {"X-Memory": mode}
    ask("Go on", by=user.signed_in(), headers=headers | {"X-User-Id": None}, **{field: signed})
    ask("Go on", user=user.name, headers=headers | {"X-User-Id": None}, **{field: signed})
    bare = model.requests[-1][field]

    model.will()
    namesake = cluster.new_tenant().user(user.name)
    for who, named in [(tenant.user(), signed), (namesake, signed), (user, bare), (user, "é"), (user, ["x"])]:
        with pytest.raises(openai.NotFoundError, match=f"{field} is not an id that Tiermem gave to this user"):
            ask("Go on", by=who, headers=headers, **{field: named})
    assert model.requests == []


def test_id_outlasts_the_gateway_that_gave_it_but_not_the_providers_key(ask, cluster, user):
    going_on = ASKED | {"input": "Go on", "previous_response_id": ask("Hello").id}
    with cluster.another_gateway() as url:
        response = connect(cluster, user, url=url).responses.create(**going_on)
    assert response.previous_response_id == going_on["previous_response_id"]
    with cluster.another_gateway(llm_api_key=SecretStr("sk-new")) as url, pytest.raises(openai.NotFoundError):
        connect(cluster, user, url=url).responses.create(**going_on)


def test_other_users_are_read_where_the_header_names_them(ask, model, tenant):
    tenant.user("orbit").tell("Our staging database is called heron-2.")
    ask("What is our staging database called?", headers={"X-Also-Read": "orbit"})
    assert "heron-2" in model.requests[0]["instructions"]


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"input": 7}, "input is malformed"),
        ({"input": ["Hi"]}, "input[0] is not a message"),
        ({"input": [{"role": "user", "content": [{"type": "input_text"}]}]}, "input[0].content is malformed"),
        ({"input": "Hi", "instructions": []}, "instructions is not text"),
        ({"input": "Hi", "background": True}, "background is not served"),
    ],
)
def test_bad_request_is_refused_before_the_model_is_called(client, model, fields, complaint):
    with pytest.raises(openai.BadRequestError) as failure:
        client.responses.create(**ASKED, **fields)
    assert complaint in failure.value.body["message"]
    assert model.requests == []


def test_providers_copies_are_not_served(ask, client):
    made = ask("Hello").id
    for call in (client.responses.retrieve, client.responses.input_items.list, client.conversations.items.list):
        with pytest.raises(openai.NotFoundError, match="serves no other call on them"):
            call(made)
