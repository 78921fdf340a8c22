import os
import signal

import pytest
from structlog.testing import capture_logs

from svc_kit.settings import Settings, SetupError
from tiermem.v1.admin_service_pb2 import ReindexRequest
from vector_svc import app
from vector_svc.store import OTHER_EMBEDDER

TEXT = "I keep bees"


@pytest.fixture
def found_by_meaning(user):
    async def found(vectors):
        if not await user.catches_up(vectors):
            return False
        reply = await user.finds(vectors, TEXT)
        return not reply.degraded and reply.matches[0].similarity > 0.9

    return found


async def test_service_needs_a_milvus_uri():
    with pytest.raises(SetupError, match="TIERMEM_MILVUS_URI is not set"):
        async with app.run(Settings(), "127.0.0.1:0"):
            pass


async def test_service_is_not_healthy_until_milvus_answers(replica, user, tmp_path):
    await user.says(TEXT)
    async with replica(wait=False, milvus_uri=f"unix:{tmp_path}/none") as vectors:
        assert not await vectors.is_serving()
        reply = await user.finds(vectors, "bees")
    assert (reply.matches[0].hit.text, reply.degraded) == (TEXT, ["meaning"])


async def test_vectors_survive_a_killed_milvus(vectors, user, own_milvus, eventually, found_by_meaning):
    await user.says(TEXT)
    assert await user.catches_up(vectors)
    os.kill(own_milvus.child.pid, signal.SIGKILL)
    await user.says("And I sell the honey")
    await eventually(lambda: found_by_meaning(vectors))
    assert len(user.rows_in_milvus()) == 2


async def test_wiped_milvus_is_filled_again(vectors, user, milvus_client, eventually):
    await user.says(TEXT)
    assert await user.catches_up(vectors)
    with milvus_client() as client:
        client.drop_collection(*client.list_collections())
    await user.says("And I sell the honey")
    await eventually(lambda: user.catches_up(vectors))
    assert len(user.rows_in_milvus()) == 2


async def test_other_model_is_noticed_and_cured_by_reindex(replica, user, eventually, found_by_meaning):
    await user.says(TEXT)
    async with replica() as old:
        assert await user.catches_up(old)
        with capture_logs() as logs:
            async with replica(embedding_model="another") as new:
                reply = await user.finds(new, "bees")
                assert (reply.matches[0].similarity, reply.degraded) == (0, ["meaning"])
                assert not await user.catches_up(new)
                assert [line.get("cause") for line in logs].count(OTHER_EMBEDDER) == 1
    async with replica(embedding_model="another") as new:
        assert (await new.Reindex(ReindexRequest())).users >= 1
        await eventually(lambda: found_by_meaning(new))
    async with replica() as old:
        assert (await user.finds(old, "bees")).degraded == ["meaning"]
        await old.Reindex(ReindexRequest())


async def test_repeated_reindex_changes_nothing_on_any_replica(vectors, replica, user, new_user, eventually):
    await user.says(TEXT)
    first = await vectors.Reindex(ReindexRequest(request_id="once"))
    await eventually(lambda: user.catches_up(vectors))
    await (await new_user()).says(TEXT)
    async with replica() as other:
        assert await other.Reindex(ReindexRequest(request_id="once")) == first
    assert len(user.rows_in_milvus()) == 1


@pytest.fixture
async def old_user(slow_jobs, replica, user, sql):
    """Their message was stored and embedded an hour ago."""
    await user.says(TEXT)
    await sql("UPDATE tiermem.messages SET stored_at = stored_at - interval '1 hour' WHERE owner_id = $1", user.owner)
    async with replica() as vectors:
        assert await user.catches_up(vectors)
    return user


async def test_lost_vectors_are_reported_and_made_again(old_user, replica, milvus_client, eventually):
    with milvus_client() as client:
        client.delete(*client.list_collections(), filter=f"owner == {old_user.owner}")
    async with replica() as vectors:
        assert (await old_user.finds(vectors, TEXT)).degraded == ["meaning"]

        async def is_whole():
            return not (await old_user.finds(vectors, TEXT)).degraded

        await eventually(is_whole)
    assert len(old_user.rows_in_milvus()) == 1


async def test_earlier_releases_vectors_are_rebuilt_unasked_and_searches_say_so_meanwhile(
    slow_jobs, old_user, replica, milvus_client, eventually, found_by_meaning
):
    with milvus_client() as client:
        client.drop_collection(*client.list_collections())
        client.create_collection("tiermem_0123456789abcdef", 8)
    slow_jobs.clear()
    async with replica() as vectors:
        reply = await old_user.finds(vectors, TEXT)
        assert (reply.matches[0].hit.text, reply.degraded) == (TEXT, ["meaning"])
        slow_jobs.set()
        await eventually(lambda: found_by_meaning(vectors))
