import asyncio
import threading

import pytest

from svc_kit.rpc.channels import connect
from tests.cluster import TRUST
from tiermem.internal.v1.fact_pb2 import Call
from tiermem.internal.v1.fact_pb2_grpc import GovernanceServiceStub
from tiermem.internal.v1.work_pb2 import RestartIndexingRequest
from tiermem.internal.v1.work_pb2_grpc import WorkServiceStub
from tiermem.v1.user_service_pb2 import EraseUserRequest, SetConsentRequest
from vector_svc.embedding.remote import RemoteEmbedder

LONG = " ".join(f"Day {number} of the walk took us over another pass." for number in range(60))


async def test_messages_are_embedded_without_being_asked(vectors, user, eventually):
    await user.says("I keep bees")
    await eventually(lambda: asyncio.to_thread(user.rows_in_milvus))
    assert len(user.rows_in_milvus()) == 1


async def test_milvus_holds_ids_and_vectors_and_no_text(vectors, user):
    await user.says("I keep bees")
    assert await user.catches_up(vectors)
    [row] = user.rows_in_milvus()
    assert row.keys() == {"id", "owner", "passages", "vector", "packed"}
    assert "bees" not in str(row)


async def test_forgetting_deletes_every_passage_and_no_other(vectors, user):
    await user.says(LONG, "I keep bees")
    assert await user.catches_up(vectors)
    assert len(user.rows_in_milvus()) > 3
    await user.forgets(1)
    assert await user.catches_up(vectors)
    assert [row["passages"] for row in user.rows_in_milvus()] == [1]


async def test_stored_item_is_not_embedded_again(vectors, user, model, fact_address):
    await user.says("I keep wasps")
    assert await user.catches_up(vectors)
    async with connect("fact_svc", fact_address, TRUST) as channel:
        await WorkServiceStub(channel).RestartIndexing(RestartIndexingRequest())
    assert await user.catches_up(vectors)
    assert sum("I keep wasps" in text for request in model.requests for text in request["input"]) == 1


async def test_many_users_catch_up_at_once(vectors, new_user):
    users = [await new_user() for _ in range(12)]
    for user in users:
        await user.says("one", "two")
    assert all(await asyncio.gather(*(user.catches_up(vectors) for user in users)))
    assert [len(user.rows_in_milvus()) for user in users] == [2] * 12


@pytest.fixture
async def governance(fact_address):
    async with connect("fact_svc", fact_address, TRUST) as channel:
        yield GovernanceServiceStub(channel)


@pytest.fixture(autouse=True)
def patient_embedder(monkeypatch):
    """So that no timeout ends a job that should have stopped by itself."""
    monkeypatch.setattr("vector_svc.embedding.remote._TIMEOUT", 600)


@pytest.fixture
async def being_embedded(vectors, user, model, eventually):
    """A user with 400 messages, the first of which are with an embedder that does not answer."""

    async def has_begun():
        return any("beehive" in text for request in model.requests for text in request["input"])

    model.will_hang_on_embeddings()
    await user.imports([f"This is beehive {number}" for number in range(400)])
    await eventually(has_begun)
    yield user
    model.will()


async def test_erasure_does_not_wait_for_the_rest_to_be_embedded(vectors, being_embedded, governance):
    user = being_embedded
    await governance.EraseUser(Call(caller=user.caller, erase_user=EraseUserRequest(user=user.name)))
    assert await user.catches_up(vectors)
    assert user.rows_in_milvus() == []


async def test_embedding_stops_when_consent_ends_and_is_whole_once_it_is_back(
    vectors, being_embedded, governance, model
):
    user = being_embedded
    for consent, rows in ((False, 0), (True, 400)):
        request = SetConsentRequest(user=user.name, long_term=consent)
        await governance.SetConsent(Call(caller=user.caller, set_consent=request))
        assert await user.catches_up(vectors)
        assert len(user.rows_in_milvus()) == rows
        model.will()


async def test_small_job_is_done_unasked_while_large_ones_take_every_place(replica, new_user, eventually, monkeypatch):
    encode, small_is_done = RemoteEmbedder.encode, threading.Event()

    def slow_on_large(embedder, texts, hurry=False):
        if "bulky" in texts[0]:
            small_is_done.wait(0.5)
        return encode(embedder, texts)

    monkeypatch.setattr(RemoteEmbedder, "encode", slow_on_large)
    monkeypatch.setattr("vector_svc.app._JOBS_AT_ONCE", 2)
    *large, small = [await new_user() for _ in range(3)]
    for each in large:
        await each.imports([f"bulky {number}" for number in range(900)])
    await small.says("I keep bees")
    async with replica() as vectors:
        await eventually(lambda: asyncio.to_thread(small.rows_in_milvus))
        assert all(len(each.rows_in_milvus()) < 900 for each in large)
        small_is_done.set()
        for each in large:
            await eventually(lambda each=each: asyncio.to_thread(lambda: len(each.rows_in_milvus()) == 900))
            assert await each.catches_up(vectors)
