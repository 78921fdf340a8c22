import asyncio

import pytest

from svc_kit.rpc import deadline


def left():
    return round(deadline.remaining(9000), -2)


async def test_without_a_deadline_the_callers_own_limit_holds():
    assert (deadline.is_set(), deadline.remaining(5)) == (False, 5)


@pytest.mark.parametrize(("seconds", "expected"), [(1000, 1000), (20_000, 9000), (0, 0), (-500, 0), (None, 9000)])
async def test_what_remains_is_the_nearer_limit_and_never_negative(seconds, expected):
    deadline.begin(seconds)
    assert left() == expected


@pytest.mark.parametrize(("outer", "inner", "expected"), [(2000, 1000, 1000), (1000, 2000, 1000), (None, 1000, 1000)])
async def test_block_can_tighten_the_deadline_but_not_loosen_it(outer, inner, expected):
    deadline.begin(outer)
    with deadline.within(inner):
        assert left() == expected
    assert left() == (outer or 9000)


async def test_task_inherits_the_deadline_and_can_drop_it_for_itself_alone():
    async def background():
        inherited = left()
        deadline.begin(None)
        return inherited, left()

    deadline.begin(1000)
    assert await asyncio.create_task(background()) == (1000, 9000)
    assert left() == 1000
