import asyncio
import os
import signal

import pytest

from fact_svc.rpc.work_servicer import WorkServicer
from tests.scripted_model import ScriptedModel
from tiermem.errors import ResourceExhausted

KAYAK, CELLO = "I paddle a red kayak", "My cello needs new strings"


def texts(reply):
    return [match.hit.text for match in reply.matches]


@pytest.fixture
def slow_feed(monkeypatch):
    """While it is clear, the real feed answers late, as that of a very long history does. Ask for it first."""
    flowing, read_feed = asyncio.Event(), WorkServicer.ReadFeed
    flowing.set()

    async def read_when_flowing(*call):
        await flowing.wait()
        return await read_feed(*call)

    monkeypatch.setattr(WorkServicer, "ReadFeed", read_when_flowing)
    return flowing


async def test_user_with_no_messages_finds_nothing_and_is_not_degraded(vectors, user):
    reply = await user.finds(vectors, "kayak")
    assert (texts(reply), reply.degraded) == ([], [])


async def test_message_is_found_as_soon_as_it_is_stored(vectors, user):
    for text, query in [(KAYAK, "kayak"), (CELLO, "cello"), ("我养了一只乌龟", "乌龟")]:
        await user.says(text)
        reply = await user.finds(vectors, query)
        assert (texts(reply)[0], reply.degraded) == (text, [])


async def test_forgotten_message_is_gone_at_once_on_every_replica(vectors, replica, user):
    await user.says(KAYAK, CELLO)
    async with replica() as other:
        assert [texts(await user.finds(each, "kayak"))[0] for each in (vectors, other)] == [KAYAK, KAYAK]
        await user.forgets(1)
        for each in (vectors, other):
            assert KAYAK not in texts(await user.finds(each, "kayak"))


async def test_users_never_see_each_others_messages(vectors, user, new_user):
    stranger = await new_user()
    await user.says(KAYAK)
    await stranger.says(CELLO)
    assert await user.catches_up(vectors)
    assert KAYAK not in texts(await stranger.finds(vectors, KAYAK))


async def test_cold_replica_ranks_exactly_as_the_one_that_embedded(vectors, replica, user):
    await user.says(KAYAK, CELLO, "The kayak leaks. " * 100)
    await user.finds(vectors, "red kayak")
    assert await user.catches_up(vectors)
    async with replica() as other:
        warm, cold = [await user.finds(each, "red kayak") for each in (vectors, other)]
    assert [(m.seq, m.similarity) for m in cold.matches] == [(m.seq, pytest.approx(m.similarity)) for m in warm.matches]
    assert cold.matches[0].similarity > 0.3
    assert not cold.degraded


async def test_warm_index_gets_the_vectors_that_another_replica_wrote(vectors, replica, user, eventually):
    await user.says(KAYAK)
    await user.finds(vectors, KAYAK)
    async with replica() as other:
        assert await user.catches_up(other)

    async def found_by_meaning():
        return (await user.finds(vectors, KAYAK)).matches[0].similarity > 0.9

    await eventually(found_by_meaning)
    assert not (await user.finds(vectors, KAYAK)).degraded


async def test_history_longer_than_a_page_and_the_cache_is_searched_whole(replica, user):
    await user.imports([f"note w{number}x" for number in range(1200)])
    async with replica(index_cache_mb=1) as vectors:
        assert await user.catches_up(vectors)
        for text in ("note w0x", "note w1199x"):
            reply = await user.finds(vectors, text)
            assert (texts(reply)[0], reply.degraded) == (text, [])
            assert reply.matches[0].similarity > 0.9


async def test_index_that_is_still_loading_answers_from_milvus(slow_feed, replica, user):
    await user.says(KAYAK, CELLO, "I sold the red kayak")
    async with replica() as vectors:
        assert await user.catches_up(vectors)
        slow_feed.clear()
        await user.forgets(3)  # its vector stays, since the job reads the feed too
        loading = await user.finds(vectors, "red kayak", timeout=3)
        slow_feed.set()
        loaded = await user.finds(vectors, "red kayak")
    assert (texts(loading)[0], loading.degraded) == (KAYAK, ["keywords"])
    assert "I sold the red kayak" not in texts(loading)
    assert (texts(loaded)[0], loaded.degraded) == (KAYAK, [])


async def test_search_that_lost_much_of_its_time_on_the_way_is_refused(vectors, user):
    await user.says(KAYAK)
    with pytest.raises(ResourceExhausted):
        await user.finds(vectors, "kayak", timeout=4, may_refuse=True, timeout_ms=8000)
    assert texts(await user.finds(vectors, "kayak", timeout=30, may_refuse=True, timeout_ms=30_000)) == [KAYAK]


async def test_without_the_embedder_keywords_answer(replica, user):
    await user.says(KAYAK, CELLO)
    with ScriptedModel() as stopped:
        pass
    async with replica(wait=False, embedding_base_url=stopped.base_url) as vectors:
        reply = await user.finds(vectors, "kayak")
        assert not await user.catches_up(vectors)
    assert (texts(reply)[0], reply.degraded) == (KAYAK, ["meaning"])


async def test_frozen_milvus_leaves_keywords_within_the_deadline(vectors, user, own_milvus):
    os.kill(own_milvus.child.pid, signal.SIGSTOP)
    try:
        await user.says(KAYAK, CELLO)
        reply = await user.finds(vectors, "kayak", timeout=2)
        assert await vectors.is_serving()
    finally:
        os.kill(own_milvus.child.pid, signal.SIGCONT)
    assert (texts(reply)[0], reply.degraded) == (KAYAK, ["meaning"])
