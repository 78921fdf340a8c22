import asyncio
import json

import pytest

from tiermem.errors import Unavailable
from tiermem.v1.memory_service_pb2 import ExportResponse, StreamChatResponse

CHAT = {"method": "POST", "url": "/api/v1/users/ada/chat/stream", "json": {"session_id": "s", "message": "Hi"}}
EXPORT = {"method": "GET", "url": "/api/v1/users/ada/export"}


def giving(*items):
    async def answer():
        for item in items:
            if isinstance(item, Exception):
                raise item
            yield item

    return answer


async def test_chat_is_server_sent_events(client, backend):
    backend.answer = giving(StreamChatResponse(delta="a\n\n"), StreamChatResponse(delta="好\u2028"))
    response = await client.request(**CHAT)
    assert response.headers["content-type"] == "text/event-stream; charset=utf-8"
    assert response.text == 'data: {"delta":"a\\n\\n"}\n\ndata: {"delta":"好\\u2028"}\n\n'


@pytest.mark.parametrize("values", [[], ["a\u2029b\x85c\r\n", "100%b"]])
async def test_export_is_one_line_a_record(client, backend, values):
    backend.answer = giving(*(ExportResponse(fact={"value": value}) for value in values))
    response = await client.request(**EXPORT)
    assert (response.status_code, response.headers["content-type"]) == (200, "application/jsonl; charset=utf-8")
    assert [json.loads(line)["fact"]["value"] for line in response.text.splitlines()] == values


@pytest.mark.parametrize("request_", [CHAT, EXPORT])
async def test_failure_before_the_first_item_is_an_http_error(client, backend, request_):
    backend.answer = giving(Unavailable("Away."))
    response = await client.request(**request_)
    assert (response.status_code, response.json()["error"]["message"]) == (503, "Away.")


async def test_later_failure_is_a_last_error_event(client, backend):
    backend.answer = giving(StreamChatResponse(delta="a"), Unavailable("Away."))
    first, last, rest = (await client.request(**CHAT)).text.split("\n\n")
    assert (first, rest) == ('data: {"delta":"a"}', "")
    assert json.loads(last.removeprefix("event: error\ndata: "))["error"]["code"] == 503


async def test_later_failure_is_a_last_line_that_quotes_nothing(client, backend):
    backend.answer = giving(ExportResponse(fact={}), KeyError("my diagnosis"))
    _, last = (await client.request(**EXPORT)).text.splitlines()
    assert json.loads(last)["error"]["message"] == "The server failed. Its log says where."


@pytest.mark.parametrize("state", ["before the first item", "waiting for the next", "still sending"])
async def test_client_that_leaves_closes_the_generator(connection, backend, state):
    began, closed = asyncio.Event(), asyncio.Event()

    async def answer():
        try:
            began.set()
            if state != "before the first item":
                yield ExportResponse(fact={"value": "first"})
            while state == "still sending":
                yield ExportResponse(fact={"value": "x" * 10_000})
            await asyncio.Event().wait()
        finally:
            await asyncio.sleep(0)  # cleaning up may need the loop
            closed.set()

    backend.answer = answer
    reader, writer = connection
    writer.write(b"GET /api/v1/users/ada/export HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer sesame\r\n\r\n")
    await (began.wait() if state == "before the first item" else reader.readuntil(b"first"))
    assert not closed.is_set()
    writer.close()
    await asyncio.wait_for(closed.wait(), 30)
