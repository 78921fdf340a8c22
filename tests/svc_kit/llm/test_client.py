import asyncio
import json
import socket
from contextlib import aclosing, asynccontextmanager

import pytest
from pydantic import SecretStr

from svc_kit.llm.client import Completion, ModelClient, ModelFailed
from svc_kit.rpc import deadline
from svc_kit.settings import ModelSettings
from tests.scripted_model import Reply
from tiermem.v1.errors_pb2 import ErrorReason

ASKED = [{"role": "user", "content": "Hello"}]
both_ways = pytest.mark.parametrize("streamed", [False, True], ids=["whole", "streamed"])


@asynccontextmanager
async def client_of(url, *, key=None, timeout=60):
    client = ModelClient(ModelSettings(url, key, "small", {"top_k": 1}, timeout))
    try:
        yield client
    finally:
        await client.close()


async def ask(url, streamed, **settings):
    async with client_of(url, **settings) as client:
        if streamed:
            return "".join([piece async for piece in client.stream(ASKED)])
        return (await client.complete(ASKED)).text


@asynccontextmanager
async def server_that_sends(body, header=b"Content-Type: application/json"):
    """For replies that no model would give. Gives its URL, and the heads of the requests."""
    heads = []

    async def answer(reader, writer):
        heads.append(head := (await reader.readuntil(b"\r\n\r\n")).decode().lower())
        await reader.readexactly(int(head.partition("content-length: ")[2].split()[0]))
        writer.write(b"HTTP/1.1 200 OK\r\n%b\r\nContent-Length: %d\r\n\r\n%b" % (header, len(body), body))
        writer.close()

    async with await asyncio.start_server(answer, "127.0.0.1", 0) as server:
        yield f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/v1", heads


def completion(content):
    return json.dumps({"choices": [{"message": {"content": content}}]}).encode()


async def test_request_carries_the_model_the_extra_body_and_the_options(model):
    model.will(Reply("Hi", finish_reason="length"), "Hi there")
    async with client_of(model.base_url) as client:
        assert await client.complete(ASKED, temperature=0) == Completion("Hi", cut_off=True)
        assert await client.complete(ASKED, model="big") == Completion("Hi there", cut_off=False)
    assert model.requests == [
        {"model": "small", "messages": ASKED, "top_k": 1, "temperature": 0},
        {"model": "big", "messages": ASKED, "top_k": 1},
    ]


async def test_stream_gives_the_pieces_that_hold_text(model):
    model.will(Reply("", chunks=["Hi", "", " 你好"]))
    async with client_of(model.base_url) as client:
        assert [piece async for piece in client.stream(ASKED)] == ["Hi", " 你好"]


async def test_stream_may_be_left_early(model):
    model.will("Hello")
    async with client_of(model.base_url) as client, aclosing(client.stream(ASKED)) as pieces:
        assert await anext(pieces) == "H"


@both_ways
async def test_what_cannot_be_stored_is_replaced(model, streamed):
    model.will("a\0b\ud83d")
    assert await ask(model.base_url, streamed) == "a\ufffdb\ufffd"


@pytest.mark.parametrize(
    ("content", "text"),
    [(None, ""), ([{"type": "thinking"}, {"type": "text", "text": "a"}, {"type": "text", "text": "b"}], "ab")],
)
async def test_content_may_be_null_or_parts(content, text):
    async with server_that_sends(completion(content)) as (url, _):
        assert await ask(url, streamed=False) == text


@both_ways
@pytest.mark.parametrize(("status", "cure"), [(401, "API key"), (404, "name and base URL"), (429, "Try"), (500, "Try")])
async def test_error_status_is_reported_with_its_cure_and_not_retried(model, streamed, status, cure):
    model.will(status)
    with pytest.raises(ModelFailed, match=f"status {status}.*{cure}") as caught:
        await ask(model.base_url, streamed)
    assert (caught.value.status, caught.value.http_status, len(model.requests)) == (status, 503, 1)
    assert caught.value.reason == ErrorReason.ERROR_REASON_MODEL_FAILED


@both_ways
@pytest.mark.parametrize(("timeout", "callers"), [(0.05, None), (600, 0.15)])
async def test_late_model_is_given_up_on_at_the_nearer_limit(model, streamed, timeout, callers):
    model.will(Reply("Hi", delay=300))
    deadline.begin(callers)
    with pytest.raises(ModelFailed, match="did not answer in time"):
        await ask(model.base_url, streamed, timeout=timeout)


@both_ways
async def test_reply_that_breaks_off_is_a_failure(model, streamed):
    model.will(Reply("Hi", breaks_off=True))
    with pytest.raises(ModelFailed):
        await ask(model.base_url, streamed)


@both_ways
async def test_server_that_is_down_is_named_as_such(streamed):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(ModelFailed, match="can't be reached"):
            await ask(f"http://127.0.0.1:{unused.getsockname()[1]}/v1", streamed)


@both_ways
@pytest.mark.parametrize(
    ("body", "header"),
    [
        (b"<html>my diagnosis</html>", b"Content-Type: text/html"),
        (b"{my diagnosis", b"Content-Type: application/json"),
        (b'{"choices": []}', b"Content-Type: application/json"),
        (completion(7), b"Content-Type: application/json"),
        (b"my diagnosis", b"Content-Encoding: gzip"),
    ],
)
async def test_reply_that_is_no_completion_fails_without_being_quoted(streamed, body, header):
    async with server_that_sends(body, header) as (url, _):
        with pytest.raises(ModelFailed) as caught:
            await ask(url, streamed)
    assert "diagnosis" not in caught.value.message


async def test_error_within_a_stream_is_not_blamed_on_the_url():
    event = b'data: {"error": {"message": "Overloaded by my diagnosis"}}\n\n'
    async with server_that_sends(event, b"Content-Type: text/event-stream") as (url, _):
        with pytest.raises(
            ModelFailed, match=r"^The model reported an error midway\. Try again\. It said: .Overloaded by"
        ):
            await ask(url, streamed=True)


@pytest.mark.parametrize(("key", "sent"), [(SecretStr("ours"), "bearer ours"), (None, "bearer unset")])
async def test_nothing_of_an_openai_account_reaches_another_server(monkeypatch, key, sent):
    for name in ("OPENAI_API_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"):
        monkeypatch.setenv(name, "theirs")
    async with server_that_sends(completion("Hi")) as (url, heads):
        await ask(url, streamed=False, key=key)
    assert sent in heads[0]
    assert "theirs" not in heads[0]


async def test_stream_asks_for_its_tokens_until_the_server_refuses_the_question(model):
    model.will(lambda request: 400 if "stream_options" in request else "Hi")
    async with client_of(model.base_url) as client:
        for _ in range(2):
            assert [piece async for piece in client.stream(ASKED)] == ["H", "i"]
    assert [request.get("stream_options") for request in model.requests] == [{"include_usage": True}, None, None]
