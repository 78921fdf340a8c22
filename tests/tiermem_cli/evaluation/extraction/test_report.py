import pytest

from svc_kit.settings import ModelSettings
from tiermem import Fact
from tiermem_cli.evaluation.extraction.lives import Label, Life, Question
from tiermem_cli.evaluation.extraction.report import as_json, as_table, extractor_in_words
from tiermem_cli.evaluation.extraction.scoring import Answer, Outcome

BATH, LEEDS = Label(("city",), ("bath",)), Label(("city", "hometown"), ("leeds",), about_user=False)
FACTS = [Fact(subject="me", predicate="city", value="Bath")]
ENGLISH = Outcome(Life("ada", "en", (), has=(BATH, LEEDS)), FACTS)
CHINESE = Outcome(Life("lan", "zh", (), (BATH,), (BATH,)), FACTS, [Answer(Question("Who?", (("a", "b"),)), "None")])


def test_one_language_has_one_column_and_a_figure_without_labels_no_row():
    assert as_table([ENGLISH], 400) == (["Figure", "All"], [["True facts learned", "50.0% of 2"]])


def test_several_languages_have_a_column_each():
    assert as_table([CHINESE, ENGLISH], 400) == (
        ["Figure", "en", "zh", "All"],
        [
            ["True facts learned", "50.0% of 2", "100.0% of 1", "66.7% of 3"],
            ["False or ended facts not held", "-", "0.0% of 1", "0.0% of 1"],
            ["Answerable in 400 tokens", "-", "0.0% of 1", "0.0% of 1"],
        ],
    )


def test_json_shows_each_miss_as_the_file_wrote_it():
    ada, lan = as_json([ENGLISH, CHINESE], None, 400)["users"]
    assert ada["not_learned"] == [["city|hometown", "leeds", "other"]]
    assert lan["wrongly_held"] == [
        {"label": ["city", "bath"], "facts": [{"subject": "me", "predicate": "city", "value": "Bath", "turns": []}]}
    ]
    assert lan["unanswerable"] == [{"text": "Who?", "missing": ["a|b"], "context": "None"}]


@pytest.mark.parametrize(
    ("url", "host"), [(None, "api.openai.com"), ("https://ada:secret@llm.test:8443/v1?key=secret", "llm.test:8443")]
)
def test_the_model_is_named_with_its_host_and_no_secret(url, host):
    model = ModelSettings(url, None, "small", {}, 60)
    assert extractor_in_words(model) == f"the `llm` extractor, which calls small at {host}"
