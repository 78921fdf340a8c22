import pytest

from tiermem import Discarded, Fact
from tiermem_cli.evaluation.extraction.lives import Label, Life, Question, Turn
from tiermem_cli.evaluation.extraction.scoring import Answer, Outcome, Score, Tally, matches, refused_all, score

BATH, LEEDS = Label(("city",), ("bath",)), Label(("city",), ("leeds",))


@pytest.mark.parametrize(
    ("subject", "predicate", "value", "label", "expected"),
    [
        ("me", "city", "central BATH", BATH, True),
        ("me", "city", "Leeds", BATH, False),
        ("me", "hometown", "Bath", BATH, False),
        ("me", "hometown", "廣州", Label(("city", "hometown"), ("Canton", "广州")), True),
        ("son", "city", "Bath", BATH, False),
        ("son", "city", "Bath", Label(("city",), ("bath",), about_user=False), True),
        ("me", "city", "Bath", Label(("city",), ("bath",), about_user=False), False),
        ("me", "favorite_color", "teal", Label(("likes",), ("teal",)), True),
        ("me", "favorite_color", "teal", Label(("favorite_color",), ("teal",)), True),
        ("me", "city", "Bath".ljust(100, "."), BATH, True),
        ("me", "city", "Bath".ljust(101, "."), BATH, False),
    ],
)
def test_a_fact_matches_by_its_holder_predicate_and_short_value(subject, predicate, value, label, expected):
    assert matches(Fact(subject=subject, predicate=predicate, value=value), label) is expected


def test_each_label_counts_once_and_a_question_needs_all_that_it_lists():
    question = Question("?", (("bath",), ("son", "boy")))
    in_bath = [Fact(subject="me", predicate="city", value="Bath")]
    right = Outcome(Life("a", "en", (), (BATH, BATH), (LEEDS,)), in_bath, [Answer(question, "A boy in Bath")])
    wrong = Outcome(Life("b", "en", (), (LEEDS,), (BATH,)), in_bath, [Answer(question, "Bath")])
    assert score([right, wrong]) == Score(learned=Tally(2, 3), not_held=Tally(1, 2), answerable=Tally(1, 2))
    assert wrong.answers[0].missing == [("son", "boy")]


@pytest.mark.parametrize(
    ("refused", "unreported", "expected"),
    [("", "", False), ("a", "", False), ("ab", "", True), ("a", "b", True), ("", "ab", False)],
)
def test_a_model_that_refused_every_message_is_noticed(refused, unreported, expected):
    life = Life("ada", "en", ((Turn("a", "Hi", "", None), Turn("b", "Hi", "", None)),))
    discarded = [Discarded(message_id=place, reason="the model refused the message") for place in refused]
    assert refused_all([Outcome(life, [], discarded=discarded, unreported=list(unreported))]) is expected
