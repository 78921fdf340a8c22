"""A gateway with four short places and six long ones. Calls are held open, by a row's lock or by the model."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from unittest.mock import AsyncMock

import asyncpg
import grpc
import httpx2
import pytest

from tests.cluster import User, eventually
from tests.operations.watching import rises, total
from tests.scripted_model import Events
from tiermem import Client
from tiermem.errors import ResourceExhausted
from tiermem.v1.memory_service_pb2 import ChatRequest
from tiermem.v1.memory_service_pb2_grpc import MemoryServiceStub
from vector_svc.indexes import LiveIndex

SHORT, LONG = 4, 6
ASKED = {"messages": [{"role": "user", "content": "Hello"}]}


@pytest.fixture(scope="module")
def small(cluster):
    with (
        cluster.another_gateway(max_calls=SHORT, max_long_calls=LONG) as url,
        httpx2.Client(base_url=url, timeout=120, trust_env=False) as http,
    ):
        yield http


@pytest.fixture
def busy(small, user):
    busy = User(small, user.key, user.name)
    busy.say("I keep bees.")
    return busy


def in_hand():
    return total("tiermem_calls_in_hand", pool="short"), total("tiermem_calls_in_hand", pool="long")


@contextmanager
def held(calls, pool, release):
    """Inside the block the calls each hold a place in this pool. Afterwards all have succeeded, and hold none."""
    with ThreadPoolExecutor(len(calls)) as threads:
        running = []
        try:
            for count, call in enumerate(calls, 1):  # one by one, since a long call begins in a short place
                running.append(threads.submit(call))
                expected = (count, 0) if pool == "short" else (0, count)
                eventually(lambda expected=expected: in_hand() == expected)
            yield
        finally:
            release()
        for each in running:
            each.result()
    eventually(lambda: in_hand() == (0, 0))


def locked(cluster, user, table):
    """Locks the user's rows, and gives the function that lets them go."""
    connection = cluster.run(asyncpg.connect(cluster.settings.postgres_url.get_secret_value()))
    owner = "(SELECT owner_id FROM tiermem.users WHERE user_id = $1)"
    cluster.run(connection.execute("BEGIN"))
    cluster.run(connection.execute(f"SELECT FROM tiermem.{table} WHERE owner_id = {owner} FOR UPDATE", user.name))
    return lambda: cluster.run(connection.close())


def filled_by(cluster, user):
    return held([lambda: user.say("More bees.")] * SHORT, "short", locked(cluster, user, "owners"))


def complete(user, **more):
    headers = {"Authorization": f"Bearer {user.key}", "X-User-Id": user.name}
    return user.http.post("/v1/chat/completions", json=ASKED | more, headers=headers)


def test_full_gateway_refuses_the_busy_user_on_every_front_and_asks_no_service(cluster, busy):
    with (
        filled_by(cluster, busy),
        rises("tiermem_overload_refusals_total", by=5, pool="short"),
        rises("tiermem_rpc_seconds_count", by=0, method="Open"),
    ):
        headers = {"Authorization": f"Bearer {busy.key}", "X-User-Id": busy.name}
        for reply in [
            busy.send("GET", "/facts"),
            complete(busy),
            busy.http.post("/mcp", json={}, headers=headers),
            busy.http.post(f"{busy.prefix}/messages", content=b"never decoded" * 20_000, headers=headers),
        ]:
            assert (reply.status_code, reply.headers["retry-after"]) == (429, "1")
            assert "overloaded" in reply.json()["error"]["message"]
        with (
            Client(cluster.other_grpc_address, busy.key, max_retries=0) as client,
            pytest.raises(ResourceExhausted) as refusal,
        ):
            client.search(user=busy.name, query="bees")
        assert (refusal.value.reason_name, refusal.value.retry_after) == ("RATE_LIMITED", 1)


def test_full_gateway_serves_a_quiet_user_and_a_quiet_tenant(cluster, small, busy):
    quiet = [User(small, busy.key, "quiet"), User(small, cluster.new_tenant().key, "quiet")]
    with filled_by(cluster, busy):
        for user in quiet:
            user.say("I like quiet.")
            assert user.stored() == ["I like quiet."]
        assert busy.send("GET", "/facts").status_code == 429


def test_client_tries_again_until_there_is_room(cluster, busy):
    before = total("tiermem_overload_refusals_total")
    with Client(cluster.other_grpc_address, busy.key, max_retries=60) as client, ThreadPoolExecutor(1) as thread:
        with filled_by(cluster, busy):
            searching = thread.submit(client.search, user=busy.name, query="bees")
            eventually(lambda: total("tiermem_overload_refusals_total") > before)
        assert searching.result().results


def test_calls_that_wait_on_the_model_leave_the_short_places_free_and_have_a_limit_of_their_own(busy, model):
    answer = threading.Event()
    model.will(lambda _request: answer.wait(120) and "Hi.\n[Summary] A greeting.")
    calls = [
        lambda: busy.chat("Hello"),
        lambda: busy.send("POST", "/chat/stream", {"session_id": "s2", "message": "Hello"}).raise_for_status(),
        lambda: complete(busy).raise_for_status(),
        lambda: complete(busy, stream=True).raise_for_status(),
        lambda: busy.chat("Hello again"),
        lambda: busy.chat("Hello once more"),
    ]
    with held(calls, "long", answer.set):
        assert busy.search("bees")
        with rises("tiermem_overload_refusals_total", pool="long"):
            assert complete(busy).status_code == 429


def test_flushes_leave_the_short_places_free(cluster, busy):
    with held([lambda: busy.post("/flush")] * SHORT, "long", locked(cluster, busy, "jobs")):
        assert busy.stored() == ["I keep bees."]


def test_default_limit_lets_64_clients_and_16_writers_for_one_user_through(tenant, user):
    calls = [lambda n=n: user.say(f"Note {n}.") for n in range(16)]
    calls += [lambda: tenant.user().context("Hello")] * 64
    together = threading.Barrier(len(calls))
    with rises("tiermem_overload_refusals_total", by=0), ThreadPoolExecutor(len(calls)) as threads:
        list(threads.map(lambda call: (together.wait(), call()), calls))
    assert len(user.stored()) == 16


def test_writers_that_wait_for_one_user_leave_the_databases_connections_to_others(cluster, tenant, user):
    user.say("I keep bees.")
    waiting = "SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"
    opened = total("tiermem_rpc_seconds_count", method="Open")
    with held([lambda: user.say("More bees.")] * 16, "short", locked(cluster, user, "owners")):
        eventually(lambda: total("tiermem_rpc_seconds_count", method="Open") == opened + 16, 20)
        tenant.user().say("I like quiet.")
        assert len(cluster.sql(waiting)) <= 2


def test_stream_that_its_client_leaves_gives_its_place_back(cluster, user, model):
    leave = threading.Event()
    model.will(Events([{"choices": [{"delta": {"content": "Hi "}}]}, lambda _connection: leave.wait(120)]))
    request = ChatRequest(user=user.name, session_id="s1", message="Hello")
    with grpc.insecure_channel(cluster.grpc_address) as channel:
        replies = MemoryServiceStub(channel).StreamChat(request, metadata=[("authorization", f"Bearer {user.key}")])
        next(replies)
        assert in_hand() == (0, 1)
        with rises("tiermem_request_seconds_count", method="StreamChat", code="CANCELLED"):
            replies.cancel()
        assert in_hand() == (0, 0)
    leave.set()


def test_context_waits_while_vector_svc_is_busy_and_does_without_when_it_stays_so(cluster, user, monkeypatch):
    user.tell("The ferry to Hiiumaa was late.")
    asked = {"message": "What did I say about the ferry?", "long_term": True}
    refusals = iter([True] * 10)
    monkeypatch.setattr("vector_svc.finder.is_overloaded", lambda *_: next(refusals, False))
    context = user.context(**asked)
    assert ("Hiiumaa" in context["text"], context["degraded"], list(refusals)) == (True, [], [])

    monkeypatch.setattr("vector_svc.finder.is_overloaded", lambda *_: True)
    with cluster.another_gateway(recall_wait_ms=100) as url, httpx2.Client(base_url=url, trust_env=False) as http:
        assert User(http, user.key, user.name).context(**asked)["degraded"] == ["long_term"]


def test_context_whose_search_ran_out_of_time_in_a_crowd_still_gets_its_memory(user, monkeypatch):
    user.tell("The ferry to Hiiumaa was late.")
    refusals, late, reach = iter([True]), iter([True] * 2), LiveIndex.reach

    async def reach_late_at_first(*call):
        return not next(late, False) and await reach(*call)

    monkeypatch.setattr("gateway.overload.search_queue._BUSY_SECONDS", 5)
    monkeypatch.setattr("vector_svc.finder.is_overloaded", lambda *_: next(refusals, False))
    monkeypatch.setattr("vector_svc.finder.Finder._nearest", AsyncMock(return_value=None))
    monkeypatch.setattr(LiveIndex, "reach", reach_late_at_first)
    context = user.context(message="What did I say about the ferry?", long_term=True)
    assert ("Hiiumaa" in context["text"], list(late)) == (True, [])
