"""The graph and the vectors end up equal to PostgreSQL, whatever happens on the way."""

import asyncio
import os
import secrets
import signal
from contextlib import closing

import pytest
from pymilvus import MilvusClient

from extractor_svc.graph.store import open_graph
from tests.cluster import eventually
from tiermem.internal.v1.work_pb2 import GraphPage

pytestmark = pytest.mark.slow

PEOPLE = "MATCH (:TiermemUser {id: $user})-[:REMEMBERS]->(p)"


def in_graph(bolt, user):
    queries = (
        f"{PEOPLE} RETURN p.identity, p.name",
        f"{PEOPLE}-[r:RELATED]->(q) RETURN p.identity, r.type, q.identity",
        f"{PEOPLE}-[:HAS_FACT]->(f) RETURN p.identity, f.predicate, f.value",
    )
    return [sorted(bolt.query(query, user=user.name), key=str) for query in queries]


def in_truth(user):
    people = [(each["identity"], each["name"]) for each in user.get("/profiles")["profiles"]]
    links = user.get("/relationships")["relationships"]
    links = [(each["from_identity"], each["relation_type"], each["to_identity"]) for each in links]
    facts = [(each["subject"], each["predicate"], each["value"]) for each in user.facts(page_size=1000)]
    return [sorted(each, key=str) for each in (people, links, facts)]


def drained(cluster):
    eventually(
        lambda: not any(cluster.admin.get("/admin/backlog")[name] for name in ("users_to_graph", "users_to_index")), 120
    )
    assert cluster.admin.get("/admin/backlog")["parked"] == 0


def everything(bolt):
    return str(bolt.query("MATCH (n) RETURN properties(n)") + bolt.query("MATCH ()-[r]->() RETURN properties(r)"))


def test_graph_follows_learning_replacing_merging_and_forgetting(cluster, bolt, user):
    user.tell("My sister Noor lives in Riga.", "I like chess.")
    drained(cluster)
    assert in_graph(bolt, user) == [
        [("Noor", "Noor"), ("me", "")],
        [("me", "sister", "Noor")],
        [("Noor", "city", "Riga"), ("me", "likes", "chess")],
    ]
    for change in (
        lambda: user.tell("Noor lives in Graz."),
        lambda: user.put("/relationships/me/Noor", relation_type="twin'}) DETACH DELETE (n"),
        lambda: user.put("/profiles/n2", bio="Potter"),
        lambda: user.post("/profiles/Noor/merge", into="n2"),
        lambda: user.post("/forget", query="that I like chess"),
        lambda: user.delete("/profiles/n2"),
    ):
        change()
        drained(cluster)
        assert in_graph(bolt, user) == in_truth(user)
    assert [word for word in ("Noor", "Graz", "chess") if word in everything(bolt)] == []


def test_graph_holds_nothing_without_consent_or_after_erasure(cluster, bolt, user):
    user.tell("My brother Rui lives in Cesis.")
    user.put("/consent", long_term=False)
    drained(cluster)
    assert "Cesis" not in everything(bolt)
    user.put("/consent", long_term=True)
    drained(cluster)
    assert in_graph(bolt, user) == in_truth(user)
    receipt = user.delete("")
    assert (receipt["counts"]["neo4j"], receipt["pending"]) == (3, [])
    assert [word for word in ("Cesis", "Rui", user.name) if word in everything(bolt)] == []


def test_both_projections_catch_up_after_their_servers_are_killed_midway(cluster, bolt, milvus, tenant):
    user, erased = tenant.user(), tenant.user()
    erased.tell("I live in Ogre.")
    drained(cluster)
    for number in range(240):
        fact = user.post("/facts", subject=f"p{number % 7}", predicate="likes", value=f"tune {number}")
        if number % 10 == 0:
            user.delete(f"/facts/{fact['id']}")
        if number == 100:
            bolt.kill()
            os.kill(milvus.child.pid, signal.SIGKILL)
            assert "neo4j" in erased.delete("")["pending"]
    bolt.start()
    drained(cluster)
    assert in_graph(bolt, user) == in_truth(user)
    assert "Ogre" not in everything(bolt)
    facts = cluster.sql(
        "SELECT owner_id, seq FROM tiermem.facts JOIN tiermem.users USING (owner_id) WHERE user_id = $1", user.name
    )
    with closing(MilvusClient(milvus.url, dedicated=True, timeout=60)) as client:
        rows = client.query(client.list_collections()[0], f"owner == {facts[0][0]}", ["id"])
    assert {row["id"] for row in rows} == {f"{owner}:{seq}:0" for owner, seq in facts}


def test_reindex_rebuilds_the_graph_and_spares_what_is_not_ours(cluster, bolt, user):
    user.tell("My sister Noor lives in Riga.")
    drained(cluster)
    bolt.query("MATCH (f:TiermemFact) SET f.value = 'spoiled'")
    bolt.query("CREATE (:Invoice {number: 7})")
    cluster.admin.post("/admin/reindex")
    drained(cluster)
    assert in_graph(bolt, user) == in_truth(user)
    assert bolt.query("MATCH (n:Invoice) RETURN n.number") == [(7,)]


async def test_page_that_comes_twice_late_or_after_erasure_changes_nothing(cluster, bolt):
    owner = secrets.randbits(62)

    def page(version, value):
        fact = {"key": version, "from_key": 1, "properties": {"value": value}}
        return GraphPage(
            version=version, owner_version=version, facts=[fact], removed_keys=[version - 1], user=str(owner)
        )

    def values():
        return bolt.query(f"{PEOPLE}-[:HAS_FACT]->(f) RETURN f.value", user=str(owner))

    async with open_graph(bolt.uri, cluster.settings) as store:
        await store.cursor(owner)
        await store.apply(owner, 5, page(6, "early"))
        await asyncio.gather(*(store.apply(owner, 0, page(5, "Riga")) for _ in range(3)), return_exceptions=True)
        assert values() == [("Riga",)]
        await store.apply(owner, 5, page(6, "Graz"))
        await store.apply(owner, 0, page(5, "Riga"))
        assert values() == [("Graz",)]
        await store.apply(owner, 6, GraphPage(hidden=True, owner_version=2**63 - 1))
        await store.apply(owner, 0, page(5, "Riga"))
        assert values() == []
