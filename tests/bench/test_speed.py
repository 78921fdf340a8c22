import json
from functools import partial
from xml.etree import ElementTree

import pytest

from bench.speed.chart import draw
from bench.speed.conversations import in_calls, long_history, read_conversations
from bench.speed.figures import percentiles
from bench.speed.growth import measure_growth
from bench.speed.tiermem_side import run_tiermem


@pytest.fixture
def conversations(tmp_path):
    said = [("a", "1", "I keep bees", "2024-05-01T09:00:00"), ("b", "1", "我养蜜蜂", None), ("c", "2", "Hi", None)]
    row = {
        "user": "ada",
        "messages": [
            {"id": id, "session": s, "speaker": None, "text": text, "time": time} for id, s, text, time in said
        ],
        "questions": [
            {"text": "What do I keep?", "evidence": ["a", "b"]},
            {"text": "Unanswerable?", "evidence": []},
            {"text": "How did I greet you?", "evidence": ["c"]},
        ],
    }
    (tmp_path / "set.jsonl").write_text(json.dumps(row) + "\n\n")
    return read_conversations(tmp_path / "set.jsonl")


def test_recall_is_the_share_of_the_evidence_that_was_found(conversations):
    assert [question.recall(["a", "a", "z"]) for question in conversations[0].questions] == [0.5, 0]


def test_calls_hold_one_session_each(conversations):
    assert [[message.id for message in call] for call in in_calls(conversations[0].messages)] == [["a", "b"], ["c"]]


def test_long_history_has_the_length_asked_and_no_id_twice(conversations):
    assert len({message.id for message in long_history(conversations, 120)}) == 120


def test_percentiles_are_in_milliseconds():
    assert percentiles([number / 1000 for number in range(101)]) == {"p50_ms": 50, "p95_ms": 95}


def test_chart_draws_bars_in_proportion():
    figures = ("recall_at_10", "p50_ms", "messages_a_second", "memory_mb")
    svg = ElementTree.fromstring(draw({"tiermem": dict.fromkeys(figures, 10), "mem0": dict.fromkeys(figures, 40)}))
    assert [float(bar.get("width")) for bar in svg.findall("{*}rect")[1:]] == [57.5, 230] * 4


@pytest.mark.slow
def test_growth_runs_against_a_real_cluster(conversations, tmp_path, cache_dir):
    growth = measure_growth(partial(run_tiermem, tmp_path / "data", cache_dir), conversations, scale=0.003)
    assert (growth["messages"], growth["degraded_searches"]) == (3, 0)
    assert growth["many_others"]["p95_ms"] >= growth["many_others"]["p50_ms"] > 0
