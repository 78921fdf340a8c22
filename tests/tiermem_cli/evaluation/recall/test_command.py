import json

import pytest

from tests.tiermem_cli.processes import tiermem

TEXTS = [
    "My violin was made in Cremona.",
    "The boiler is serviced each October.",
    "仓库的钥匙在门垫下面。",
    "My cello is rented.",
]
CONVERSATION = {
    "user": "guest",
    "messages": [{"id": number, "session": number, "text": text} for number, text in enumerate(TEXTS)],
    "questions": [
        {"text": "When is my boiler serviced?", "evidence": [1], "kind": "simple"},
        {"text": "我把仓库的钥匙放哪了？", "evidence": [2], "kind": "simple"},
        {"text": "What did I say of my violin and my cello?", "evidence": [0, 3], "kind": "[two]"},
    ],
}


@pytest.mark.slow
def test_eval_prints_recall_by_kind_and_leaves_the_users_stores_and_model_alone(tmp_path, model):
    (tmp_path / "chats.jsonl").write_text(json.dumps(CONVERSATION))
    unused = {"postgres_url": "not used", "redis_url": "not used", "llm_model": "m", "llm_base_url": model.base_url}
    done = tiermem("eval", tmp_path / "chats.jsonl", "-k", 1, **unused)
    heading, _rule, *rows = done.stdout.splitlines() or pytest.fail(done.stderr)
    assert heading.split() == ["Kind", "Questions", "Recall@1", "In", "a", "1,000-token", "context"]
    assert [row.split() for row in rows] == [
        ["[two]", "1", "50.0%", "100.0%"],
        ["simple", "2", "100.0%", "100.0%"],
        ["All", "3", "83.3%", "100.0%"],
    ]
    assert model.requests == []
