"""Consent, export and erasure."""

import json
import secrets
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from pymilvus import MilvusClient
from redis import Redis

from tests.cluster import eventually
from tests.scripted_model import Reply


class Marked:
    """A user whose id and words hold a marker, and a search of a full dump of each store for it."""

    def __init__(self, cluster, tenant):
        self._cluster, self.marker = (
            cluster,
            f"zq{secrets.token_hex(6)}".translate(str.maketrans("0123456789", "ghijklmnop")),
        )
        self.user = tenant.user(f"{self.marker}@example.com")
        self.user.tell(f"I like {self.marker} tea.", session=self.marker, request_id=self.marker)
        self.user.say(f"Only for now: {self.marker}", session="passing", learn=False)
        self.user.post("/facts", subject=self.marker, value=self.marker, change={"reason": self.marker})
        self.user.post("/flush")
        ((self.owner,),) = cluster.sql("SELECT owner_id FROM tiermem.users WHERE user_id = $1", self.user.name)

    def stores_that_hold_it(self):
        settings, stores = self._cluster.settings, []
        if self.marker in self._cluster.everything_stored():
            stores.append("postgres")
        with Redis.from_url(settings.redis_url.get_secret_value()) as redis:
            read = {b"list": lambda key: redis.lrange(key, 0, -1), b"zset": lambda key: redis.zrange(key, 0, -1)}
            read |= {b"hash": redis.hgetall, b"string": redis.get, b"none": str}
            if self.marker in str([(key, read[redis.type(key)](key)) for key in redis.scan_iter()]):
                stores.append("redis")
        with closing(MilvusClient(settings.milvus_uri, dedicated=True, timeout=60)) as milvus:
            (collection,) = milvus.list_collections()
            if milvus.query(collection, f"owner == {self.owner}", ["id"]):  # it holds no text to search
                stores.append("milvus")
        return stores


@pytest.fixture
def marked(cluster, tenant):
    marked = Marked(cluster, tenant)
    assert marked.stores_that_hold_it() == ["postgres", "redis", "milvus"]
    return marked


def test_erasure_clears_every_store_and_leaves_an_audit_entry(tenant, marked):
    neighbour = tenant.user()
    neighbour.tell("I live in Tartu.")
    marked.user.export()
    receipt = marked.user.signed_in().delete("")
    assert (receipt["counts"], receipt["pending"]) == ({"postgres": 3, "redis": 2, "milvus": 3, "neo4j": 0}, [])
    assert marked.stores_that_hold_it() == []
    erased, exported = tenant.get("/admin/audit", only_user=marked.user.name)["entries"]
    assert (erased["id"], erased["action"], erased["user"]) == (receipt["receipt_id"], "user.erased", "")
    assert (exported["action"], exported["user_hash"]) == ("user.exported", erased["user_hash"])
    assert [each["id"] for each in tenant.get("/users")["users"]] == [neighbour.name]
    assert neighbour.post("/search", query="Where do I live?")["degraded"] == []
    assert "Tartu" in neighbour.recent()


@pytest.mark.parametrize(("service", "store"), [("session", "redis"), ("vector", "milvus")])
def test_store_that_is_away_is_pending_and_is_cleared_when_it_is_back(marked, without, service, store):
    with without(service):
        assert marked.user.delete("")["pending"] == [store]
        assert marked.stores_that_hold_it() == [store]
        assert marked.user.delete("")["pending"] == [store]
    eventually(lambda: not marked.stores_that_hold_it())


@pytest.mark.parametrize("consent", [True, False])
def test_turn_that_is_under_way_stores_nothing_after_erasure(marked, model, consent):
    marked.user.put("/consent", long_term=consent)
    erased = threading.Event()
    model.will(lambda _: erased.wait(60) and Reply(f"Enjoy the {marked.marker}.\n[Summary] Tea."))
    with ThreadPoolExecutor(1) as pool:
        turn = pool.submit(marked.user.send, "POST", "/chat", {"session_id": "s9", "message": marked.marker})
        eventually(lambda: model.requests)
        marked.user.delete("")
        erased.set()
    assert turn.result().status_code == 404
    assert marked.stores_that_hold_it() == []


def test_erasure_in_the_middle_of_indexing_leaves_no_vector(marked):
    marked.user.say(*(f"I like {marked.marker} number {number}." for number in range(300)))
    eventually(lambda: len(marked.user.search(marked.marker, limit=200)) == 200)
    assert marked.user.delete("")["pending"] == []
    assert marked.stores_that_hold_it() == []


def test_repeated_erasure_spares_what_came_since(user):
    user.tell("I live in Tartu.")
    first = user.delete("", request_id="r")
    user.tell("I live in Riga.")
    assert user.delete("", request_id="r")["receipt_id"] == first["receipt_id"]
    assert user.values(include_expired=True) == ["Riga"]


def test_without_consent_memories_are_hidden_and_come_back_with_it(user):
    (fact,) = user.tell("I'm allergic to sesame.")["kept"]
    assert user.get("/consent") == {"long_term": True, "chosen": False}
    assert user.put("/consent", long_term=False) == user.get("/consent") == {"long_term": False, "chosen": True}
    user.tell("I live in Tartu.", session="s2")
    reads = [user.context("What am I allergic to?"), user.search("sesame"), user.facts(), user.stored()]
    reads += [user.get("/changes"), user.send("GET", f"/facts/{fact['id']}").json()]
    assert "sesame" not in json.dumps(reads)
    assert user.send("POST", "/facts", {"value": "x"}).json()["error"]["status"] == "FAILED_PRECONDITION"
    assert "Tartu" in user.recent("s2")
    export = json.dumps(user.export())
    assert ("sesame" in export, "consent.refused" in export, "Tartu" in export) == (True, True, False)
    user.put("/consent", long_term=True)
    user.post("/flush")
    assert user.values() == ["sesame"]


@pytest.mark.parametrize("by", ["user", "policy"])
def test_waiting_jobs_write_nothing_once_consent_is_off(tenant, marked, without, by):
    with without("vector"):
        marked.user.delete(f"/sessions/{marked.marker}")
        marked.user.delete(f"/facts/{marked.user.facts()[0]['id']}")
        marked.user.say("I live in Tartu.")
        marked.user.put("/consent", long_term=False) if by == "user" else tenant.set_policy(default_consent=False)
        assert marked.user.get("/consent")["long_term"] is False
    eventually(lambda: "milvus" not in marked.stores_that_hold_it())
    marked.user.put("/consent", long_term=True)
    marked.user.post("/flush")
    assert (marked.user.values(), "milvus" in marked.stores_that_hold_it()) == ([], True)


def test_user_without_consent_can_still_forget(user):
    user.tell("I live in Tartu.")
    user.put("/consent", long_term=False)
    assert [fact["value"] for fact in user.post("/forget", query="where I live")["facts"]] == ["Tartu"]
    assert "Tartu" not in json.dumps(user.export())


def test_refusal_outlives_erasure_until_it_is_taken_back(user):
    user.put("/consent", long_term=False)
    user.delete("")
    assert user.get("/consent") == {"long_term": False, "chosen": True}
    user.tell("I live in Tartu.")
    assert len(user.export()) == 1  # its header
    user.put("/consent", long_term=True)
    user.delete("")
    assert user.get("/consent") == {"long_term": True, "chosen": False}


def test_tenant_can_ask_for_consent_first(cluster):
    user = cluster.new_tenant(default_consent=False).user()
    user.tell("I live in Tartu.")
    user.put("/consent", long_term=True)
    user.tell("I like jazz.")
    assert user.values() == ["jazz"]


def test_guest_has_no_consent_to_give_and_is_not_erased_as_one(tenant):
    guest = tenant.user("guest")
    guest.say("The ferry was late.")
    assert [guest.send("PUT", "/consent", {"long_term": True}).status_code, guest.send("DELETE", "").status_code] == [
        400,
        400,
    ]
    assert (guest.get("/consent")["long_term"], "ferry" in guest.recent()) == (False, True)
