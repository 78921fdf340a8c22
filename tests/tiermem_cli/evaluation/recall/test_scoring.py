from tiermem_cli.evaluation.recall.conversations import Question
from tiermem_cli.evaluation.recall.scoring import Outcome, Score, score, score_by_kind


def outcome(kind, evidence, found, in_context=None):
    return Outcome("u", Question("?", frozenset(evidence), kind), tuple(found), in_context and tuple(in_context))


def test_each_question_counts_once_whatever_its_kind_and_evidence():
    outcomes = [outcome("one", "a", "xa", "a"), outcome("one", "a", "x", ()), outcome("many", "abcd", "aaxy", "ab")]
    assert score_by_kind(outcomes) == {"many": Score(1, 0.25, 0.5), "one": Score(2, 0.5, 0.5)}
    assert score(outcomes) == Score(3, 1.25 / 3, 0.5)


def test_without_a_context_there_is_no_figure_for_it():
    assert score([outcome("", "a", "a")]) == Score(1, 1, None)
