import asyncio
import random

import pytest

from gateway.overload.permits import Holder
from gateway.overload.search_queue import SearchQueue
from tiermem.errors import DeadlineExceeded, ResourceExhausted, Unavailable

PATIENT = 60
NOTHING = "ran out of time"
late_endings = pytest.mark.parametrize(
    "end_late", [lambda end: end.set_result(NOTHING), lambda end: end.set_exception(DeadlineExceeded("late"))]
)


class Replica:
    """Takes so many searches at once, and ends each when it is told to."""

    def __init__(self, room):
        self.room, self.begun, self.in_hand = room, [], []

    def asker(self, name):
        async def ask():
            if len(self.in_hand) >= self.room:
                raise ResourceExhausted("busy")
            self.begun.append(name)
            self.in_hand.append(end := asyncio.get_running_loop().create_future())
            try:
                return await end or name
            finally:
                self.in_hand.remove(end)

        return ask

    async def end_oldest(self):
        self.in_hand[0].set_result(None)
        await settle()


async def settle():
    for _ in range(10):
        await asyncio.sleep(0)


async def join(line, replica, *names, patience=PATIENT):
    """A name is a tenant's letter, a user's, and anything."""
    runs = [line.run(Holder(*name[:2]), replica.asker(name), patience, lambda got: got == NOTHING) for name in names]
    tasks = [asyncio.create_task(run) for run in runs]
    await settle()
    return tasks


async def test_nothing_waits_for_a_service_that_has_not_said_it_is_busy():
    replica = Replica(room=1000)
    tasks = await join(SearchQueue(), replica, *["Aa"] * 200)
    assert len(replica.begun) == 200
    for end in replica.in_hand:
        end.set_exception(Unavailable("away"))
    assert {type(each) for each in await asyncio.gather(*tasks, return_exceptions=True)} == {Unavailable}


async def test_quiet_tenant_goes_first_then_a_quiet_user_then_the_longest_wait():
    line, replica = SearchQueue(), Replica(room=3)
    names = ["Aa1", "Aa2", "Aa3", "Aa4", "Aa5", "Ab1", "Ba1"]
    tasks = await join(line, replica, *names)
    for _ in names:
        await replica.end_oldest()
    assert await asyncio.gather(*tasks) == names
    assert replica.begun == ["Aa1", "Aa2", "Aa3", "Ba1", "Ab1", "Aa4", "Aa5"]


async def test_room_that_another_gateway_leaves_is_found():
    replica = Replica(room=0)
    (task,) = await join(SearchQueue(), replica, "Aa")
    replica.room = 1
    while not replica.begun:  # noqa: ASYNC110 (it waits for the line's own timer)
        await asyncio.sleep(0.01)
    await replica.end_oldest()
    assert await task == "Aa"


async def test_search_past_its_patience_gives_up_and_holds_up_no_later_one():
    line, replica = SearchQueue(), Replica(room=0)
    (task,) = await join(line, replica, "Aa1", patience=0)
    with pytest.raises(ResourceExhausted):
        await task
    replica.room = 1
    (task,) = await join(line, replica, "Aa2", patience=0)
    await replica.end_oldest()
    assert await task == "Aa2"


@late_endings
async def test_search_that_is_late_in_a_crowd_is_asked_again_and_lets_no_other_in(end_late, monkeypatch):
    monkeypatch.setattr("gateway.overload.search_queue._BUSY_SECONDS", PATIENT)
    monkeypatch.setattr("gateway.overload.search_queue._TRY_ANOTHER_SECONDS", PATIENT)
    line, replica = SearchQueue(), Replica(room=2)
    tasks = await join(line, replica, "Aa", "Ab", "Ac")
    end_late(replica.in_hand[0])
    await settle()
    assert replica.begun == ["Aa", "Ab"]
    for _ in tasks:
        await replica.end_oldest()
    assert await asyncio.gather(*tasks) == ["Aa", "Ab", "Ac"]
    assert replica.begun == ["Aa", "Ab", "Aa", "Ac"]


@late_endings
@pytest.mark.parametrize("refused_long_ago", [False, True])
async def test_search_that_is_late_with_no_crowd_is_not_asked_again(end_late, refused_long_ago, monkeypatch):
    monkeypatch.setattr("gateway.overload.search_queue._BUSY_SECONDS", 0)
    line, replica = SearchQueue(), Replica(room=1)
    (task,) = await join(line, replica, "Aa")
    if refused_long_ago:
        await asyncio.gather(*await join(line, replica, "Ab", patience=0), return_exceptions=True)
    end_late(replica.in_hand[0])
    await settle()
    assert task.done()
    assert isinstance(task.exception(), DeadlineExceeded) or task.result() == NOTHING


@pytest.mark.parametrize("seed", range(10))
async def test_whoever_hangs_up_and_whenever_all_others_are_answered(seed):
    chance, line, replica = random.Random(seed), SearchQueue(), Replica(room=3)
    names = [f"{chance.choice('AB')}{chance.choice('abc')}{number}" for number in range(40)]
    waiting = dict(zip(names, await join(line, replica, *names), strict=True))
    while unfinished := [name for name, task in waiting.items() if not task.done()]:
        if ends := [end for end in replica.in_hand if not end.done()]:
            chance.choice(ends).set_result(None)
        if chance.random() < 0.2:
            waiting.pop(chance.choice(unfinished)).cancel()
        for _ in range(chance.randrange(4)):
            await asyncio.sleep(0)
    assert {name: task.result() for name, task in waiting.items()} == {name: name for name in waiting}
    assert len(set(replica.begun)) == len(replica.begun)
