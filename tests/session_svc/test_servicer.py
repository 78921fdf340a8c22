import socket
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest
import redis
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from grpc_health.v1.health_pb2_grpc import HealthStub
from redis.crc import key_slot

from svc_kit.settings import SetupError
from tests.cluster import as_a_service
from tiermem.internal.v1.session_pb2 import AppendRequest, DropRequest, ReadRequest, RecentMessage, SessionKey
from tiermem.internal.v1.session_pb2_grpc import SessionServiceStub
from tiermem.v1.memory_pb2 import ROLE_ASSISTANT, ROLE_USER
from tiermem_cli.server.embedded import Supervisor, open_data_folder, start_stores


def said(id, **fields):
    return RecentMessage(**{"id": id, "role": ROLE_USER, "content": f"text of {id}", **fields})


class Session:
    def __init__(self, stub, key):
        self.stub, self.key = stub, key

    def append(self, *messages):
        messages = [said(message) if isinstance(message, str) else message for message in messages]
        self.stub.Append(AppendRequest(key=self.key, messages=messages))

    def read(self):
        return list(self.stub.Read(ReadRequest(key=self.key)).messages)

    def ids(self):
        return [message.id for message in self.read()]

    def drop(self, *ids, all=False):
        self.stub.Drop(DropRequest(key=self.key, message_ids=ids, all=all))


@pytest.fixture
def session(grpc_stub, key):
    return Session(grpc_stub, key)


def refusal(call, *arguments):
    with pytest.raises(grpc.RpcError) as caught:
        call(*arguments)
    return caught.value.code(), caught.value.details()


def health(channel):
    return HealthStub(channel).Check(HealthCheckRequest()).status


def test_messages_read_back_whole_and_in_order_of_arrival(session):
    first = said("问", name="岚", content="a\0b 你好\r\n", scope="shop", created_at={"seconds": 200})
    second = said("a", role=ROLE_ASSISTANT, summary="Greeted.", created_at={"seconds": 100})
    assert session.read() == []
    session.append(first)
    session.append(second)
    assert session.read() == [first, second]


@pytest.mark.parametrize("change", [{}, {"summary": "later"}, {"created_at": {"seconds": 5}}])
def test_a_repeat_is_stored_once(session, change):
    session.append("a", "a")
    session.append(said("a", **change), "b")
    assert session.read() == [said("a"), said("b")]


@pytest.mark.parametrize("change", [{"content": "other"}, {"role": ROLE_ASSISTANT}])
@pytest.mark.parametrize("taken", ["a", "b"], ids=["earlier call", "same call"])
def test_a_clash_is_refused_and_nothing_of_its_call_is_written(session, taken, change):
    session.append("a")
    code, message = refusal(session.append, "b", said(taken, **change))
    assert code == grpc.StatusCode.ALREADY_EXISTS
    assert message.startswith("messages[1].id is taken")
    session.append(said("b", content="b is still free"))
    assert session.read() == [said("a"), said("b", content="b is still free")]


def test_racing_repeats_are_stored_once(session):
    with ThreadPoolExecutor(50) as threads:
        list(threads.map(session.append, [str(n % 10) for n in range(200)]))
    assert sorted(session.ids()) == list("0123456789")


def test_sessions_and_owners_are_apart(grpc_stub, key):
    names = ["s", "S", "s ", "{s}", "s}:turns", "会话"]
    keys = [SessionKey(owner_id=key.owner_id ^ bit, session_id=name) for bit in (0, 1) for name in names]
    for number, each in enumerate(keys):
        Session(grpc_stub, each).append(str(number))
    assert [Session(grpc_stub, each).ids() for each in keys] == [[str(number)] for number in range(12)]


def test_a_dropped_id_does_not_come_back_even_if_it_had_not_arrived(session):
    session.drop("early")
    session.append("a", "b", "c")
    session.drop("b", "late")
    session.append("early", "b", said("b", content="other"), "late", "d")
    assert session.ids() == ["a", "c", "d"]


def test_one_call_may_drop_thousands(session):
    session.append("0", "kept", "2499")
    session.drop(*map(str, range(2500)))
    assert session.ids() == ["kept"]


def test_dropping_all_clears_the_turns_and_keeps_the_ids(session):
    session.append("a", "b")
    session.drop(all=True)
    session.append("a", "c")
    assert session.ids() == ["c"]


def test_the_newest_messages_are_kept_and_a_trimmed_one_does_not_come_back(session):
    session.append(*map(str, range(500)))
    session.append("0", "500")
    assert session.ids() == [str(n) for n in range(461, 501)]


def test_a_read_is_bounded_in_bytes(session):
    for id in "abcdef":
        session.append(said(id, content="x" * 1_000_000))
    assert session.ids() == list("cdef")


@pytest.mark.parametrize(
    ("pauses", "left"),
    [
        ([599], ["0"]),
        ([600], []),
        ([599, 599], ["0", "1"]),
        ([500, 500, 499], ["0", "1", "2"]),
        ([500, 500, 500], []),
        ([600, 599], ["1"]),
        ([500, 500, 500, 599], ["3"]),
    ],
)
def test_turns_last_600_seconds_idle_and_1500_at_most(session, clock, pauses, left):
    for number, pause in enumerate(pauses):
        session.append(str(number))
        clock.advance(pause)
    assert session.ids() == left


def test_only_a_new_message_keeps_a_session_alive(session, clock):
    session.append("a")
    clock.advance(599)
    session.append("a")
    session.drop("b")
    assert session.ids() == ["a"]
    clock.advance(1)
    assert session.ids() == []


def test_every_key_of_a_session_expires_with_it_and_shares_its_slot(session, clock, redis_url):
    for id in "abc":
        clock.advance(550)
        session.append(id)
    session.drop("a")
    with redis.Redis.from_url(redis_url) as client:
        keys = client.keys(f"*:session:*{session.key.owner_id}*")
        assert [300 < client.ttl(key) <= 400 for key in keys] == [True] * 4
        assert [400 < client.ttl(key) <= 600 for key in client.keys(f"*:owner:*{session.key.owner_id}*")] == [True]
    assert len({key_slot(key) for key in keys}) == 1


@pytest.mark.parametrize(
    ("session_id", "ids", "message"),
    [
        ("", ["a"], "key.session_id is empty"),
        ("s", ["a", ""], "messages[1].id is empty"),
        ("s", ["a"] * 1001, "messages has 1,001 items; the limit is 1,000"),
    ],
)
def test_a_bad_request_is_refused_by_name(grpc_stub, session_id, ids, message):
    code, details = refusal(Session(grpc_stub, SessionKey(owner_id=1, session_id=session_id)).append, *ids)
    assert code == grpc.StatusCode.INVALID_ARGUMENT
    assert details.startswith(message)


def test_a_dead_redis_is_unavailable_until_it_is_back(run_service, key, tmp_path, cache_dir):
    with open_data_folder(tmp_path) as folder, Supervisor(folder) as first, Supervisor(folder) as second:
        stores = start_stores(first, cache_dir, postgres=False, milvus=False)
        stores.wait_until_ready()
        with run_service(redis_url=stores.redis_url) as address, grpc.insecure_channel(address) as channel:
            session = Session(as_a_service(SessionServiceStub(channel)), key)
            session.append("a")
            first.__exit__()
            assert refusal(session.read)[0] == grpc.StatusCode.UNAVAILABLE
            assert health(channel) == HealthCheckResponse.NOT_SERVING

            start_stores(second, cache_dir, postgres=False, milvus=False).wait_until_ready()
            session.append("b")
            assert session.ids() == ["b"]
            assert health(channel) == HealthCheckResponse.SERVING


def test_a_silent_redis_is_given_up_on(run_service, key):
    with (
        socket.create_server(("127.0.0.1", 0)) as silent,
        run_service(redis_url=f"redis://127.0.0.1:{silent.getsockname()[1]}") as address,
        grpc.insecure_channel(address) as channel,
    ):
        assert refusal(Session(as_a_service(SessionServiceStub(channel)), key).read)[0] == grpc.StatusCode.UNAVAILABLE


@pytest.mark.parametrize("url", [None, "localhost:1", "redis://:hunter2@localhost:port", "redis://localhost:1?a=b"])
def test_a_missing_or_bad_url_is_named_and_not_quoted(run_service, url):
    with pytest.raises(SetupError, match="TIERMEM_REDIS_URL") as caught, run_service(redis_url=url):
        pass
    assert "hunter2" not in str(caught.value)
