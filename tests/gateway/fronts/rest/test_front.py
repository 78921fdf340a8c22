import asyncio
import json
import signal
import socket
import urllib.error
import urllib.request

import pytest

from gateway.fronts.rest import exchange, serve_http
from gateway.limits import MAX_REQUEST_BYTES
from svc_kit.rpc import deadline
from tiermem import errors
from tiermem.v1 import memory_service_pb2 as api

ADA = "/api/v1/users/ada"
FLUSH = b"POST /api/v1/users/ada/flush HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer sesame\r\n"


def failure(response):
    error = response.json()["error"]
    assert error["code"] == response.status_code
    return response.status_code, error["status"], error["details"][0]["reason"]


async def read_reply(reader):
    head = (await reader.readuntil(b"\r\n\r\n")).decode()
    length = int(head.partition("content-length: ")[2].split()[0])
    return int(head.split()[1]), json.loads(await reader.readexactly(length))


async def test_route_makes_its_call_and_unwraps_the_reply(client, backend):
    async def answer():
        return api.CreateFactResponse(fact={"id": "f1", "status": "FACT_STATUS_ACTIVE"})

    backend.answer = answer
    response = await client.post("/api/v1/users/a%2Fb%252F/facts", json={"value": "tea"})
    assert backend.calls == [("CreateFact", api.CreateFactRequest(user="a/b%2F", value="tea"), "sesame")]
    assert response.headers["content-type"] == "application/json"
    assert (response.json()["id"], response.json()["status"]) == ("f1", "active")


async def test_error_has_its_code_status_message_and_field(client):
    response = await client.post(f"{ADA}/search", json={"query": " "})
    assert response.json() == {
        "error": {
            "code": 400,
            "status": "INVALID_ARGUMENT",
            "message": "query is blank. Send some text.",
            "details": [
                {
                    "@type": "type.googleapis.com/google.rpc.ErrorInfo",
                    "reason": "BAD_FIELD",
                    "domain": "tiermem",
                    "metadata": {"field": "query"},
                }
            ],
        }
    }


@pytest.mark.parametrize(
    ("error", "expected"),
    [
        (errors.AlreadyExists("Taken."), (409, "ALREADY_EXISTS", "ID_TAKEN")),
        (errors.Unavailable("Away."), (503, "UNAVAILABLE", "SERVICE_UNAVAILABLE")),
        (KeyError("my diagnosis"), (500, "INTERNAL", "INTERNAL")),
    ],
)
async def test_backends_error_becomes_a_status_and_an_unforeseen_one_is_withheld(client, backend, error, expected):
    async def answer():
        raise error

    backend.answer = answer
    response = await client.get(f"{ADA}/facts")
    assert failure(response) == expected
    assert "diagnosis" not in response.text


@pytest.mark.parametrize("path", ["/", "/api/v2/users", f"{ADA}/facts/", f"{ADA}/facts/a/b", "/api%2Fv1/users"])
async def test_unknown_route_is_a_404(client, path):
    assert failure(await client.get(path)) == (404, "NOT_FOUND", "NOT_FOUND")


@pytest.mark.parametrize(("path", "allowed"), [(f"{ADA}/facts", "POST, GET"), ("/readyz", "GET, HEAD")])
async def test_wrong_verb_is_a_405_that_lists_the_right_ones(client, path, allowed):
    response = await client.put(path, json={})
    assert (failure(response), response.headers["allow"]) == ((405, "UNIMPLEMENTED", "NOT_FOUND"), allowed)


@pytest.mark.parametrize("header", ["", "Bearer", "Basic c2VzYW1l", "sesame"])
async def test_missing_credential_is_refused_before_the_body_is_read(client, header):
    response = await client.post(f"{ADA}/search", content=b"{", headers={"Authorization": header})
    assert failure(response) == (401, "UNAUTHENTICATED", "BAD_CREDENTIAL")
    assert response.headers["www-authenticate"] == "Bearer"


async def test_probes_and_the_description_need_no_credential(client, backend):
    del client.headers["Authorization"]
    assert (await client.head("/readyz")).status_code == 200
    assert (await client.get("/openapi.json")).json()["openapi"] == "3.1.0"
    backend.ready = False
    assert failure(await client.get("/readyz")) == (503, "UNAVAILABLE", "SERVICE_UNAVAILABLE")
    assert (await client.get("/healthz")).status_code == 200


async def test_deadline_is_set_by_its_header_and_for_that_call_alone(client, backend):
    seen = []

    async def answer():
        seen.append(round(deadline.remaining(9000), -2))
        return api.FlushResponse()

    backend.answer = answer
    await client.post(f"{ADA}/flush", headers={"X-Timeout-Seconds": "1000"})
    await client.post(f"{ADA}/flush")
    assert seen == [1000, 9000]


@pytest.mark.parametrize("seconds", ["0", "-1", "nan", "inf", "3601", "soon", ""])
async def test_unusable_timeout_is_refused(client, seconds):
    response = await client.post(f"{ADA}/flush", headers={"X-Timeout-Seconds": seconds})
    assert (response.status_code, response.json()["error"]["message"].split()[0]) == (400, "X-Timeout-Seconds")


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize(("size", "status"), [(MAX_REQUEST_BYTES, 200), (MAX_REQUEST_BYTES + 1, 400)])
async def test_body_may_fill_the_limit_and_no_more(client, chunked, size, status):
    body = b"{}".ljust(size)

    async def chunks():
        yield body

    assert (await client.post(f"{ADA}/flush", content=chunks() if chunked else body)).status_code == status


async def test_client_that_sends_everything_before_it_reads_still_hears_of_the_limit(port):
    url, headers = f"http://127.0.0.1:{port}{ADA}/flush", {"Authorization": "Bearer sesame"}
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with pytest.raises(urllib.error.HTTPError) as caught:
        await asyncio.to_thread(opener.open, urllib.request.Request(url, b" " * 30_000_000, headers))
    with caught.value as response:
        assert "limit of 4 MB" in json.load(response)["error"]["message"]


@pytest.mark.parametrize("expect", [b"", b"Expect: 100-continue\r\n"])
async def test_body_declared_too_large_is_refused_before_it_is_sent(connection, expect):
    reader, writer = connection
    writer.write(FLUSH + expect + b"Content-Length: 5000000\r\n\r\n")
    status, reply = await read_reply(reader)
    assert (status, reply["error"]["details"][0]["reason"]) == (400, "BAD_BODY")


async def test_body_that_never_ends_is_given_up_on(connection, monkeypatch):
    monkeypatch.setattr(exchange, "BODY_SECONDS", 0)
    reader, writer = connection
    writer.write(FLUSH + b"Content-Length: 10\r\n\r\n{}")
    status, reply = await read_reply(reader)
    assert (status, "Content-Length" in reply["error"]["message"]) == (400, True)


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        ("GET /api/v1/users/岚 岚/facts HTTP/1.1\r\n\r\n".encode(), "Percent-encode"),
        (FLUSH + b"Content-Length: many\r\n\r\n", "not valid HTTP"),
        ((FLUSH + b"Cookie: ").ljust(64 * 1024, b"x"), "limit of 64 KB"),
    ],
    ids=["path", "length", "headers"],
)
async def test_request_that_http_itself_refuses_gets_the_same_shape_of_error(connection, sent, cause):
    reader, writer = connection
    writer.write(sent)
    status, reply = await read_reply(reader)
    assert (status, cause in reply["error"]["message"]) == (400, True)


async def test_limit_on_headers_holds_for_each_request_and_not_for_the_connection(connection):
    reader, writer = connection
    for _ in range(3):
        writer.write(FLUSH + b"Cookie: %b\r\nContent-Length: 70000\r\n\r\n%b" % (b"x" * 40_000, b"{}".ljust(70_000)))
        assert (await read_reply(reader))[0] == 200


async def test_offer_to_upgrade_to_http_2_does_not_lose_the_body(connection, backend):
    reader, writer = connection
    offer = (
        b"Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAEAAEAA\r\n"  # as Java's client does
    )
    writer.write(FLUSH + offer + b'Content-Length: 19\r\n\r\n{"request_id": "r"}')
    assert (await read_reply(reader))[0] == 200
    assert backend.calls[0].request.request_id == "r"


async def test_server_leaves_signals_alone_and_ends_after_the_calls_in_hand(backend):
    called, handler = asyncio.Event(), signal.getsignal(signal.SIGTERM)

    async def answer():
        called.set()
        while listener.fileno() != -1:  # noqa: ASYNC110 - nothing announces that it has closed
            await asyncio.sleep(0.01)
        return api.FlushResponse(pending=["index"])

    backend.answer = answer
    listener = socket.create_server(("127.0.0.1", 0))
    async with serve_http(backend, listener):
        assert signal.getsignal(signal.SIGTERM) is handler
        reader, writer = await asyncio.open_connection(*listener.getsockname())
        writer.write(FLUSH + b"\r\n")
        await called.wait()
    flushed = {"kept": [], "discarded": [], "pending": ["index"], "failure": "", "failure_reason": ""}
    assert await read_reply(reader) == (200, flushed)
    writer.close()


async def test_slow_call_on_a_reused_connection_outlasts_the_keep_alive_time(backend, monkeypatch):
    async def slowly():
        await asyncio.sleep(1.5)
        return api.FlushResponse()

    monkeypatch.setattr("gateway.fronts.rest.server._KEEP_ALIVE_SECONDS", 1)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        async with serve_http(backend, listener):
            reader, writer = await asyncio.open_connection(*listener.getsockname())
            for backend.answer in (None, slowly):
                writer.write(FLUSH + b"\r\n")
                assert b"200 OK" in await reader.readuntil(b"}")
            writer.close()
