"""The index gives the same answers however it came by its items."""

import gc
import inspect
import itertools
import zlib
from datetime import timedelta

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.vector_svc.ranking.memories import NOW, Memory, at, fact, numbered, request, said
from tiermem.internal.v1.vector_pb2 import Segment
from tiermem.internal.v1.work_pb2 import Item
from tiermem.v1.memory_pb2 import ROLE_ASSISTANT, ROLE_USER
from vector_svc.embedding import packed, unpacked
from vector_svc.embedding.calibration import AS_THEY_ARE
from vector_svc.ranking import SEGMENT_FORMAT, UserIndex, query_texts, segment_of, texts_to_embed

WORDS = ["kayak", "photo", "photography", "Ada", "yesterday", "it", "I", "lake?", "in March", "芒果", "昨天", "x" * 300]
texts = st.lists(st.sampled_from(WORDS), min_size=1, max_size=5).map(" ".join)
common = {"scope": st.sampled_from(["", "a", "b"]), "when": st.sampled_from(["2025-03-01", "2025-06-17"])}
episodes = st.builds(
    said,
    texts,
    session=st.sampled_from("st"),
    role=st.sampled_from([ROLE_USER, ROLE_ASSISTANT]),
    name=st.sampled_from(["", "Ada", "Ben"]),
    **common,
)
histories = st.lists(episodes | st.builds(fact, texts, **common), max_size=12).map(numbered)
seeded = settings(max_examples=60, derandomize=True, deadline=None, database=None)


def encode(passages):
    rows = np.array([np.random.default_rng(zlib.crc32(text.encode())).normal(size=8) for text in passages])
    return (rows / np.linalg.norm(rows, axis=1, keepdims=True)).astype(np.float32)


def add(index, items):
    index.apply(segment_of(items))
    index.set_vectors({item.seq: encode(texts_to_embed(item)) for item in items})
    return index


def scores(index, asked):
    queries = AS_THEY_ARE.embedded(query_texts(asked), encode(query_texts(asked)))
    return {match.seq: match.hit.score for match in index.search(asked, queries, NOW)}


@seeded
@given(histories, texts, st.data())
def test_items_in_any_order_with_some_gone_answer_as_a_fresh_index_does(items, query, data):
    asked, index, kept = request(query, limit=20, scope="a"), UserIndex(), []
    for item in data.draw(st.permutations(items)):
        kept.append(item)
        scores(add(index, [item]), asked)
        if data.draw(st.booleans()):
            index.apply(segment_of([Item(seq=kept.pop(data.draw(st.integers(0, len(kept) - 1))).seq, gone=True)]))
    assert len(index) == len(kept)
    fresh = add(UserIndex(), sorted(kept, key=lambda item: item.seq))
    assert scores(index, asked) == pytest.approx(scores(fresh, asked), abs=1e-4)


@seeded
@given(histories, texts, st.data())
def test_stored_segments_answer_as_their_items_do(items, query, data):
    cut = data.draw(st.integers(0, len(items)))
    vectors = {item.seq: encode(texts_to_embed(item)) for item in items}
    gone = [Item(seq=item.seq, gone=True) for item in items[:cut:2]]
    stored = [segment_of(part, vectors).SerializeToString() for part in (items[:cut], items[cut:] + gone)]
    loaded, read, asked = UserIndex(), add(UserIndex(), items), request(query, limit=20, scope="a")
    loaded.apply(*map(Segment.FromString, stored))
    read.apply(segment_of(gone))
    read.set_vectors({seq: unpacked(packed(rows), len(rows)) for seq, rows in vectors.items()})
    assert loaded.missing_vectors() == {}
    assert scores(loaded, asked) == pytest.approx(scores(read, asked), abs=1e-4)


def test_a_segment_is_the_same_in_every_process_and_changes_only_with_its_format():
    items = numbered(
        [said("From now on, I ride two bikes to Café Ada? 我昨天买了芒果", name="Ben"), fact("Likes tea", single="x")]
    )
    assert (SEGMENT_FORMAT, zlib.crc32(segment_of(items).SerializeToString())) == (1, 2295678701)


@pytest.mark.parametrize(
    ("count", "seconds_old", "lacking_from"), [(1, 1, None), (20, 1, None), (21, 1, 101), (1, 60, 101)]
)
def test_items_without_vectors_are_reported_unless_they_are_few_and_new(count, seconds_old, lacking_from):
    items, index = numbered([said("A note.")] * count), UserIndex()
    for item in items:
        item.version = 100 + item.seq
        item.stored_at.FromDatetime(NOW - timedelta(seconds=seconds_old))
    index.apply(segment_of(items))
    assert index.prepare(request("note"), NOW).lacking_from == lacking_from


@seeded
@given(histories, texts, st.booleans())
def test_what_a_request_may_not_see_has_no_bearing_on_its_answer(items, query, strong_only):
    asked = request(query, limit=20, scope="a", as_of=at("2025-06-01"), strong_only=strong_only)
    seen = [item for item in items if item.hit.scope != "b" and item.hit.created_at == at("2025-03-01")]
    assert scores(add(UserIndex(), items), asked) == pytest.approx(scores(add(UserIndex(), seen), asked), abs=1e-4)


@seeded
@given(st.lists(st.text(max_size=60), min_size=1, max_size=4), st.text(min_size=1), st.text(max_size=20))
def test_any_text_can_be_indexed_and_searched(messages, query, earlier):
    memory = Memory([said(text, name=text[:5]) for text in messages], encode)
    found = [match.hit.score for match in memory.matches(query, earlier_turn=earlier)]
    assert len(found) == len(messages)
    assert found == sorted(found, reverse=True)
    assert all(0 <= score <= 1 for score in found)


def test_a_gone_item_leaves_neither_words_nor_a_wait_for_vectors():
    memory = Memory([said("The safe is behind the mirror."), said("Lunch is at noon.")])
    before = memory.index.nbytes
    memory.index.apply(segment_of([Item(seq=1, gone=True), Item(seq=99, gone=True)]))
    assert memory.texts("safe mirror") == ["Lunch is at noon."]
    assert memory.index.missing_vectors() == {2: 1}
    assert memory.index.nbytes < before


def test_a_changed_item_keeps_its_vectors():
    memory = Memory([said("I live in Porto.")], encode)
    memory.items[0].hit.outdated = True
    memory.index.apply(segment_of(memory.items))
    [match] = memory.matches("I live in Porto.")
    assert (match.hit.outdated, match.similarity) == (True, pytest.approx(1))
    assert memory.index.missing_vectors() == {}


def test_vectors_of_an_unknown_item_are_ignored_and_those_of_the_wrong_shape_refused():
    index = Memory([said("One passage.")]).index
    index.set_vectors({7: encode(["a"])})
    with pytest.raises(ValueError, match=r"Item 1 needs vectors of shape \(1, 8\), not \(2, 8\)"):
        index.set_vectors({1: encode(["a", "b"])})
    assert index.missing_vectors() == {1: 1}


def test_the_many_passages_of_one_message_do_not_crowd_out_the_others():
    memory = Memory([said("A kayak is a boat. " * 5300), *(said(f"Note {n}.") for n in range(300))])
    assert len(memory.matches("kayak " * 17000)) == 10


def walked_within(root):
    """What the collector tracks of root's own. A count for the whole process would take in other threads' objects."""
    for _ in range(3):  # a tuple is let go only after those inside it
        gc.collect()
    seen, unvisited = {}, [root]
    while unvisited:
        held = unvisited.pop()
        if gc.is_tracked(held) and id(held) not in seen and not (callable(held) or inspect.ismodule(held)):
            seen[id(held)] = held
            unvisited += gc.get_referents(held)
    return len(seen)


def test_the_garbage_collector_has_nothing_to_walk_for_a_message():
    words = ["".join(letters) for letters in itertools.permutations("bcdfghk", 4)]
    items = numbered([said(" ".join(words[n::100])) for n in range(100)])
    assert 0 < walked_within(add(UserIndex(), items)) < 20
