import asyncio
import secrets

from hypothesis import given
from hypothesis import strategies as st

from session_svc.store import Limits, open_store
from tiermem.internal.v1.session_pb2 import RecentMessage, SessionKey

IDS = "abcdefghijkl"


def message(id):
    return RecentMessage(id=id, content="x" * 10 * IDS.index(id))


def size(ids):
    return sum(16 + message(id).ByteSize() for id in ids)


@given(st.lists(st.tuples(st.sampled_from(["append", "append", "drop", "clear"]), st.text(IDS, max_size=6))))
def test_a_session_holds_the_newest_unseen_messages_that_fit(redis_url, clock, steps):
    async def play():
        key, seen, expected = SessionKey(owner_id=secrets.randbits(63), session_id="s"), set(), []
        async with open_store(redis_url, Limits(600, 600, messages=4, bytes=250), clock) as store:
            for operation, ids in steps:
                if operation == "append":
                    await store.append(key, [message(id) for id in ids])
                    expected += [id for id in dict.fromkeys(ids) if id not in seen]
                    while len(expected) > 4 or size(expected) > 250:
                        del expected[0]
                    seen.update(ids)
                elif operation == "drop":
                    await store.drop(key, list(ids))
                    expected = [id for id in expected if id not in ids]
                    seen.update(ids)
                else:
                    await store.clear(key)
                    expected = []
                assert await store.read(key) == [message(id) for id in expected]

    asyncio.run(play())


async def test_past_their_limit_the_oldest_ids_are_let_go(redis_url, clock, key):
    async with open_store(redis_url, Limits(600, 600, messages=2, ids=3), clock) as store:
        await store.append(key, [message(id) for id in "abcd"])
        await store.append(key, [message(id) for id in "ba"])
        assert [each.id for each in await store.read(key)] == ["d", "a"]


async def test_a_lifetime_may_be_as_long_as_one_likes(redis_url, clock, key):
    async with open_store(redis_url, Limits(1e300, 1e300, messages=2), clock) as store:
        await store.append(key, [message("a")])
        assert await store.read(key) == [message("a")]
