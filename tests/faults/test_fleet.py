"""Two of every service, behind PgBouncer and with Redis Cluster. The tests share one fleet, and leave it whole."""

import json
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import grpc
import pytest
from pymilvus import MilvusClient

from tests.cluster import Tenant, eventually
from tests.faults import harness
from tests.faults.checks import violations
from tests.faults.fleet import SERVICES, Fleet
from tests.scripted_model import ScriptedModel
from tiermem.v1 import memory_service_pb2 as api
from tiermem.v1.memory_service_pb2_grpc import MemoryServiceStub

pytestmark = pytest.mark.slow

BALANCED = {"loadBalancingConfig": [{"round_robin": {}}], "healthCheckConfig": {"serviceName": ""}}


@pytest.fixture(scope="module")
def own_model():
    with ScriptedModel() as server:
        yield server


@pytest.fixture(scope="module")
def fleet(tmp_path_factory, cache_dir, own_model):
    with Fleet(tmp_path_factory.mktemp("fleet"), cache_dir, own_model) as running:
        yield running


@pytest.fixture
def user(fleet):
    return fleet.admin.user()


@contextmanager
def balanced(fleet):
    """Calls as a gRPC client makes them that watches the gateways' health. It tries nothing twice."""
    options = [
        ("grpc.service_config", json.dumps(BALANCED)),
        ("grpc.enable_http_proxy", 0),
        ("grpc.max_reconnect_backoff_ms", 500),
    ]
    with grpc.insecure_channel(fleet.address_of("gateway"), options) as channel:
        stub, metadata = MemoryServiceStub(channel), [("authorization", f"Bearer {fleet.admin.key}")]

        def one_of_each(user):
            said = {"user": user, "session_id": "s"}
            stub.AddMessages(
                api.AddMessagesRequest(**said, messages=[{"role": 1, "content": "I like rowing."}]), 60, metadata
            )
            stub.BuildContext(api.BuildContextRequest(**said, message="What do I like?", short_term=True), 60, metadata)
            stub.CreateFact(api.CreateFactRequest(user=user, predicate="city", value="Tartu"), 60, metadata)
            stub.Flush(api.FlushRequest(user=user), 60, metadata)
            stub.Forget(api.ForgetRequest(user=user, query="where I live"), 60, metadata)

        yield one_of_each


def calls(fleet, name):
    """Those that a client caused, and not a timer."""
    methods = (
        "AddMessages",
        "BuildContext",
        "Open",
        "StoreMessages",
        "Append",
        "Read",
        "Classify",
        "Find",
        "CatchUp",
        "Forget",
        "ExtractNow",
    )
    return sum(fleet.log(name).count(f'"{method}"') for method in methods)


def test_calls_spread_over_both_replicas_of_every_service(fleet):
    with balanced(fleet) as one_of_each:
        for _ in range(24):  # each user has one vector_svc
            one_of_each(fleet.admin.user().name)
    counts = {service: [calls(fleet, f"{service}-{replica}") for replica in (1, 2)] for service in SERVICES}
    assert all(min(both) >= 2 for both in counts.values()), counts


def test_forgetting_through_one_replica_holds_at_once_on_the_other(fleet, user):
    other = Tenant(fleet.gateways[1], fleet.admin.key, "default").user(user.name)

    def seen():  # twice, to reach both replicas of each service behind that gateway
        return ["Vaduz" in json.dumps(read) for _ in range(2) for read in (other.search("Vaduz"), other.recent())]

    user.tell("I live in Vaduz.")
    eventually(lambda: all(seen()))
    user.say("Forget where I live.")
    assert not any(seen())


@pytest.mark.parametrize(
    ("away", "missing"),
    [
        (["redis-1", "redis-2", "redis-3"], "session"),
        (["milvus"], "meaning"),
        (["vector-1", "vector-2"], "long_term"),
        (["recall-1", "recall-2"], "recall"),
    ],
)
def test_context_comes_within_its_deadline_while_a_part_hangs(fleet, user, away, missing):
    user.tell("I'm allergic to sesame.")
    body = {"message": "Suggest a snack like that for me.", "session_id": "s1", "short_term": True}

    def degraded():
        headers = {"Authorization": f"Bearer {user.key}", "X-Timeout-Seconds": "5"}
        reply = fleet.gateways[0].post(f"{user.prefix}/context", json=body, headers=headers)
        assert (reply.status_code, "allergic to sesame" in reply.text) == (200, True)
        return reply.json()["degraded"]

    with fleet.frozen(*away):
        eventually(lambda: missing in degraded())
    eventually(lambda: not degraded())


def test_rolling_restart_under_load_fails_no_call_and_a_new_replica_gets_traffic(fleet):
    stop = threading.Event()

    def load(one_of_each):
        rounds = 0
        while not stop.wait(0.3):
            one_of_each(fleet.admin.user().name)
            rounds += 1
        return rounds

    with balanced(fleet) as one_of_each, ThreadPoolExecutor(3) as pool:
        loads = [pool.submit(load, one_of_each) for _ in range(3)]
        try:
            fleet.start("recall-3")
            fleet.publish(1, 2, 3)
            for replica in (1, 2):
                names = [f"{service}-{replica}" for service in SERVICES]
                before = {name: calls(fleet, name) for name in names}
                pids = {name: fleet.children[name].pid for name in names}
                for name in names:
                    fleet.send(name, signal.SIGTERM)
                for name in names:
                    eventually(lambda name=name, pids=pids: fleet.children[name].pid != pids[name])
                    before[name] = calls(fleet, name)
                for name in names:  # it is back in use
                    eventually(
                        lambda name=name, n=before[name]: (
                            calls(fleet, name) > n + 4 or any(each.done() for each in loads)
                        ),
                        200,
                    )
            eventually(lambda: calls(fleet, "recall-3") or any(each.done() for each in loads), 120)
        finally:
            stop.set()
    assert all(each.result() > 5 for each in loads)
    fleet.publish(1, 2)
    fleet.children.pop("recall-3").stop()


@pytest.fixture(scope="module")
def histories(fleet, own_model):
    return harness.run(fleet, own_model, seed=1, faults=len(harness.TARGETS) + 1)


def test_every_guarantee_holds_through_a_round_of_faults(fleet, histories):
    assert violations(fleet, histories) == []
    assert sum(len(history.acknowledged) for history in histories) > 20
    assert any(history.forgotten for history in histories)


def test_the_checks_notice_each_guarantee_that_is_broken_on_purpose(fleet, histories):
    history = next(each for each in histories if each.forgotten)
    other = next(each for each in histories if each is not history)
    user, owner = fleet.admin.user(history.user), "(SELECT owner_id FROM tiermem.users WHERE user_id = $1)"
    user.say("The ferry was late.", session="lost")
    (message,) = user.get("/sessions/lost/messages")["messages"]
    history.acknowledged["lost", message["id"]] = message["content"]
    user.tell(f"Once more, {min(history.forgotten)}, and zq{other.user}xaaaa.")
    for city in ("Tartu", "Riga"):
        user.post("/facts", predicate="city", value=city)
    user.post("/flush")
    fleet.sql(f"UPDATE tiermem.messages SET content = '' WHERE owner_id = {owner} AND session_id = 'lost'", user.name)
    fleet.sql(f"UPDATE tiermem.facts SET valid_to = NULL WHERE owner_id = {owner} AND value = 'Tartu'", user.name)
    fleet.sql(f"UPDATE tiermem.jobs SET parked_at = now(), due_at = now() WHERE owner_id = {owner}", user.name)
    with closing(MilvusClient(fleet.milvus_uri, dedicated=True, timeout=60)) as client:
        client.delete(client.list_collections()[0], filter=f"owner == {fleet.sql(f'SELECT {owner}', user.name)[0][0]}")
    assert {found.partition(":")[0] for found in violations(fleet, [history], patience=0)} == {
        "an acknowledged message is not there once",
        "two active values",
        "forgotten and back",
        "another user's text",
        "a job did not drain",
        "the vectors differ from the truth",
    }
