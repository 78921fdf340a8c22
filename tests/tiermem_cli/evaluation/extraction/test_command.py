import json

import pytest

from tests.tiermem_cli.processes import tiermem

LIFE = {
    "user": "guest",
    "sessions": [
        {
            "time": "2024-05-06",
            "turns": [
                ["I live in Bath.", "A fine city."],
                ["I am allergic to peanuts."],
                ["Remember that I play oboe."],
            ],
        },
        {"time": "2024-06-01", "turns": [["Tell me about xylography.", "It is woodcutting."]]},
    ],
    "has": [["city", "bath"], ["skill", "oboe"], ["allergy", "peanut"]],
    "lacks": [["city", "leeds"]],
    "questions": [{"text": "Where do I live?", "needs": ["bath"]}],
}
FINDINGS = [("I live in Bath", "city", "Bath"), ("I live in Bath", "city", "Leeds"), ("I play oboe", "skill", "oboe")]


def extract(request):
    """It overlooks the allergy, which the quick pass finds, makes up a city, and refuses one message."""
    data = request["messages"][-1]["content"]
    if "xylography" in data:
        return 400
    facts = [
        {"message": each["n"], "quote": quote, "subject": "me", "predicate": name, "value": value, "confidence": 0.9}
        for each in json.loads(data)["messages"]
        for quote, name, value in FINDINGS
        if quote in each["text"] and not each.get("context_only")
    ]
    return json.dumps({"facts": facts})


@pytest.mark.slow
def test_eval_scores_the_users_model_and_shows_what_it_got_wrong(tmp_path, model):
    model.will(extract)
    (tmp_path / "lives.jsonl").write_text(json.dumps(LIFE))
    settings = {"llm_base_url": model.base_url, "llm_model": "chat", "extractor_llm_model": "small"}
    done = tiermem("eval", tmp_path / "lives.jsonl", "--json", postgres_url="not used", **settings)
    assert done.returncode == 0, done.stderr
    assert "Measuring the `llm` extractor, which calls small at 127.0.0.1:" in done.stderr
    assert "The model refused 1 of 4 messages." in done.stderr
    assert {request["model"] for request in model.requests} == {"small"}
    report = json.loads(done.stdout)
    assert report["all"] == {
        "learned": {"right": 2, "total": 3, "share": 2 / 3},
        "not_held": {"right": 1, "total": 1, "share": 1},
        "answerable": {"right": 1, "total": 1, "share": 1},
    }
    (user,) = report["users"]
    assert user["not_learned"] == [["allergy", "peanut"]]
    assert user["facts"] == [
        {"subject": "me", "predicate": "city", "value": "Bath", "turns": ["sessions[0].turns[0]"]},
        {"subject": "me", "predicate": "skill", "value": "oboe", "turns": ["sessions[0].turns[2]"]},
    ]
    assert [(each["turn"], each["value"], each["reason"]) for each in user["discarded"]] == [
        ("sessions[0].turns[0]", "Leeds", "value not in the user's words"),
        ("sessions[1].turns[0]", "", "the model refused the message"),
    ]
    assert user["unreported"] == ["sessions[0].turns[2]"]
