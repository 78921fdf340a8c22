import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from vector_svc.ranking.passages import split


@pytest.mark.parametrize("text", ["", " Hello. ", "word " * 90, "好" * 160])
def test_a_short_text_is_its_own_passage(text):
    assert split(text) == [text]


@pytest.mark.parametrize("sentence", ["The ferry leaves from the north pier at dawn. ", "渡轮天亮时从北码头出发。"])
def test_a_long_text_is_cut_between_sentences(sentence):
    passages = split(sentence * 40)
    assert len(passages) > 1
    assert all(passage.startswith(sentence.strip()) and passage.endswith(sentence.strip()) for passage in passages)


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(st.lists(st.tuples(st.sampled_from(["a", "word ", "好", "。", ". ", "\n", " ", "😀"]), st.integers(1, 600))))
def test_passages_are_short_verbatim_and_lose_nothing(pieces):
    text = "".join(piece * count for piece, count in pieces)
    passages = split(text)
    assert passages
    assert all(passage in text and len(passage) + 2 * passage.count("好") <= 480 for passage in passages)
    assert "".join("".join(passages).split()) == "".join(text.split())
