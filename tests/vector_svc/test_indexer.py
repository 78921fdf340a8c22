import asyncio

from svc_kit.channels import connect
from tests.cluster import TRUST
from tiermem.internal.v1.work_pb2 import RestartIndexingRequest
from tiermem.internal.v1.work_pb2_grpc import WorkServiceStub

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
