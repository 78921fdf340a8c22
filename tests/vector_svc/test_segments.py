"""A long history is kept packed, and no pack outlives a change to what it holds."""

import pytest

from fact_svc.jobs import segments
from vector_svc import indexes

NOTES = [f"note w{number}x" for number in range(700)]


@pytest.fixture
async def packed_user(vectors, user):
    await user.says("The safe is behind the zebra")
    await user.imports(NOTES)
    assert await user.catches_up(vectors)
    return user


@pytest.fixture
def packs(sql):
    async def of(user):
        rows = await sql("SELECT segment FROM tiermem.segments WHERE owner_id = $1 ORDER BY version", user.owner)
        return [row["segment"] for row in rows]

    return of


async def test_cold_replica_reads_only_the_newest_items_and_ranks_as_one_that_read_all(
    packed_user, replica, sql, monkeypatch
):
    read, segment_of = [], indexes.segment_of
    monkeypatch.setattr(indexes, "segment_of", lambda items: read.extend(items) or segment_of(items))
    await packed_user.says("The newest note")
    async with replica() as cold:
        assert await packed_user.catches_up(cold)
        quick = await packed_user.finds(cold, "note w5x")
    assert [item.hit.text for item in read] == ["The newest note"]
    await sql("DELETE FROM tiermem.segments")
    async with replica() as cold:
        slow = await packed_user.finds(cold, "note w5x")
    assert len(read) == 703
    assert (quick.matches[0].hit.text, quick.degraded) == ("note w5x", [])
    assert quick == slow


async def test_forgotten_text_leaves_its_segment_at_once_and_the_rest_is_packed_again(
    slow_jobs, packed_user, vectors, replica, packs
):
    assert [b"zebra" in each for each in await packs(packed_user)] == [True, False, False]
    slow_jobs.clear()
    await packed_user.forgets(1)
    assert [b"zebra" in each for each in await packs(packed_user)] == [False, False]
    async with replica() as cold:
        found = [match.hit.text for match in (await packed_user.finds(cold, "zebra w1x w699x")).matches]
    assert {"note w1x", "note w699x"} <= set(found)
    assert "zebra" not in str(found)
    slow_jobs.set()
    assert await packed_user.catches_up(vectors)
    assert [b"zebra" in each for each in await packs(packed_user)] == [False, False, False]


async def test_segment_whose_item_is_forgotten_while_it_is_being_packed_is_not_kept(vectors, user, packs, monkeypatch):
    read_unpacked, forgotten = segments.read_unpacked, []

    async def read_and_forget(*call):
        due = await read_unpacked(*call)
        if "zebra" in str(due) and not forgotten:
            forgotten.append(await user.forgets(1))
        return due

    monkeypatch.setattr(segments, "read_unpacked", read_and_forget)
    await user.says("The safe is behind the zebra")
    await user.imports(NOTES[:200])
    assert await user.catches_up(vectors)
    assert await user.catches_up(vectors)
    assert forgotten
    assert [b"zebra" in each for each in await packs(user)] == [False]


async def test_idle_user_whose_segments_are_of_another_format_gets_new_ones_after_a_search(
    packed_user, replica, sql, packs, eventually
):
    await sql("UPDATE tiermem.segments SET format = 'other', segment = 'unreadable'")
    async with replica() as cold:
        assert (await packed_user.finds(cold, "zebra")).matches[0].similarity > 0

        async def is_packed():
            return [b"note" in each for each in await packs(packed_user)] == [True] * 3

        await eventually(is_packed)


async def test_every_table_of_the_feed_drops_its_segments(vectors, sql):
    triggers = await sql("SELECT DISTINCT event_object_table FROM information_schema.triggers")
    versioned = await sql(
        "SELECT table_name FROM information_schema.columns WHERE table_schema = 'tiermem' AND column_name = 'version'"
    )
    assert {row[0] for row in triggers} == {row[0] for row in versioned} - {"owners", "segments", "tombstones"}
