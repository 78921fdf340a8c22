import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.vector_svc.ranking.memories import replied, said
from vector_svc.ranking.passages import split, texts_to_embed, vector_count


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


@pytest.mark.parametrize(
    ("sentence", "digest"),
    [("The ferry leaves from pier 4 at dawn. ", "ferry leaves pier dawn"), ("渡轮从码头出发。", "渡轮 码头 出发")],
)
def test_a_long_reply_is_embedded_by_its_commonest_words_and_a_users_message_whole(sentence, digest):
    long_reply, short_reply, message = replied(sentence * 40), replied(sentence), said(sentence * 40)
    assert (texts_to_embed(long_reply), texts_to_embed(short_reply)) == ([digest], [sentence])
    assert texts_to_embed(message) == split(sentence * 40)
    assert [vector_count(each) for each in (long_reply, short_reply, message)] == [1, 1, len(split(sentence * 40))]
