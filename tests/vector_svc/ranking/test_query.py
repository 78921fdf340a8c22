import pytest

from tests.vector_svc.ranking.memories import request
from vector_svc.ranking import query_texts


@pytest.mark.parametrize(
    ("query", "embedded"),
    [
        ("Where did I park?", ["Where did I park?"]),
        ("What is Python?", ["What is Python?"]),
        ("When is Mom's birthday?", ["When is Mom's birthday?"]),
        ("What did Ada bake for her niece?", ["What did they bake for their niece?"]),
        ("How old is Ada Byron's cat?", ["How old is their cat?"]),
        ("Could you recommend a good quiet hostel?", ["quiet hostel"]),
        ("Which hostel did you recommend?", ["Which hostel did you recommend?"]),
        ("请给我推荐一款甜品", ["甜品"]),
        ("Where is the spare key? Who feeds the cat?", ["Where is the spare key?", "Who feeds the cat?"]),
        ("钥匙放在哪个抽屉？猫粮是什么牌子？", ["钥匙放在哪个抽屉？", "猫粮是什么牌子？"]),
        ("Where is the spare key? Who took it home?", ["Where is the spare key? Who took it home?"]),
    ],
)
def test_a_query_is_embedded_by_what_it_is_about(query, embedded):
    assert query_texts(request(query)) == embedded


def test_a_follow_up_is_embedded_with_the_turn_before_it():
    assert query_texts(request("How far?", earlier_turn="The ferry to Hydra.")) == ["The ferry to Hydra. How far?"]


def test_a_huge_query_is_embedded_by_its_start_and_end():
    [text] = query_texts(request("Read this. " + "Filler goes here. " * 5000 + "Where is the key?"))
    assert text.startswith("Read this.")
    assert text.endswith("Where is the key?")
    assert len(text) <= 481
