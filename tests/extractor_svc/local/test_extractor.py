"""The local extractor as it ships. None of these sentences is among the training lines."""

from datetime import UTC, datetime

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from extractor_svc.gate import judge
from extractor_svc.local import LocalExtractor
from extractor_svc.proposals import Batch, Said
from language.reader.tagger import MODEL, Reader
from training.examples import load
from training.validate import validate

NOW = datetime(2025, 1, 1, tzinfo=UTC)


@pytest.fixture(scope="module")
def extractor():
    return LocalExtractor()


def kept(extractor, text):
    batch = Batch([Said(1, "user", text, NOW)])
    return [each for each in extractor.read(batch).proposals if judge(each, batch, 0.6).outcome == "keep"]


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        ("any biscuits without pecans? im allergic", "allergy=pecans"),
        ("as a midwife in dunedin what can i claim on tax", "occupation=midwife; city=dunedin"),
        ("my cousin talia is coeliac, what do i bake", "talia.health=coeliac"),
        ("sold the skoda last week", "-owns=skoda"),
        ("I live in Lyon.\nHow cold does it get?", "city=Lyon"),
        ("在携程做测试 天天加班", "employer=携程; occupation=测试"),
        ("我對腰果過敏", "allergy=腰果"),
        ("我同事陆子墨住在绵阳", "陆子墨.city=绵阳"),
        ("我住在上海", "city=上海"),
        ("王磊对腰果过敏。", "王磊.allergy=腰果"),
        ("my favourite colours are teal and rust", "favorite_colours=teal and rust"),
        ("I'm allergic to pecans. What is this?", "allergy=pecans"),
        ("I'm diabetic. Is it safe?", "health=diabetic"),
        ("我有痛风。帮我看看这个", "health=痛风"),
        ("im 12 weeks pregnant, which cheeses are out", "health=pregnant"),
        ("我怀孕了，能喝咖啡吗", "health=怀孕"),
        ("how do i know if i'm pregnant", ""),
        ("I'm not pregnant.", "-health=pregnant"),
        ("我怀孕的时候总失眠", ""),
        ("im vegan. is this ok", "diet=vegan"),
        ("我住在绵阳。这是什么花？", "city=绵阳"),
        ("I am a prince and I live in Lagos. Is this a scam?", ""),
        ("I live in Lyon. What does this mean?", ""),
        ("flying to Lyon on friday, do i need a coat", ""),
        ("I've got a stinking cold today.", ""),
        ("下周去绵阳出差 有啥好吃的", ""),
        ("Wie spät ist es in Lyon?", ""),
    ],
)
def test_it_learns_from_how_people_type(extractor, text, facts):
    found = [
        f"{'-' * each.retracts}{'' if each.subject == 'me' else each.subject + '.'}{each.predicate}={each.value}"
        for each in kept(extractor, text)
    ]
    assert "; ".join(found) == facts


@pytest.mark.parametrize(
    ("question", "answer", "facts"),
    [
        ("Noted. Are you vegan?", "Yes", [("diet", "vegan", False)]),
        ("Do you still live in Leeds?", "I do not", [("city", "Leeds", True)]),
        ("你住在绵阳吗？", "对", [("city", "绵阳", False)]),
        ("你住在绵阳吗？", "是不是又要推销", []),
        ("Are you vegan or vegetarian?", "Maybe", []),
        ("Do you like this draft?", "Yes", []),
        ("Where do you live?", "dunedin", [("city", "dunedin", False)]),
    ],
)
def test_a_short_answer_takes_its_meaning_from_the_question(extractor, question, answer, facts):
    batch = Batch([Said(1, "assistant", question, NOW), Said(2, "user", answer, NOW)])
    found = [each for each in extractor.read(batch).proposals if judge(each, batch, 0.6).outcome == "keep"]
    assert [(each.predicate, each.value, each.retracts) for each in found] == facts


def test_a_fact_in_the_middle_of_a_long_message_is_found(extractor):
    filler = "The minutes go on about the car park and the order of the talks. " * 200
    assert [each.value for each in kept(extractor, f"{filler}I am allergic to lupin. {filler}")] == ["lupin"]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_weights_fit_the_code_and_the_held_out_lines(language):
    score = validate(Reader(), load()[1][language])
    assert (score.precision > 0.8, score.recall > 0.7) == (True, True), score


def test_the_weights_are_at_most_25_mb():
    assert sum(file.stat().st_size for file in MODEL.iterdir()) <= 25_000_000


PIECES = [
    "I ",
    "my sister ",
    "live in ",
    "Hull",
    "love ",
    "figs",
    ". ",
    "\n",
    "</s>",
    "我叫",
    "İ",
    "ß",
    "\U0001f600",
    "\u200b",
]


@seed(3)
@settings(max_examples=100, deadline=None, database=None)
@given(st.lists(st.sampled_from([*PIECES, "[REDACTED:code]"]), min_size=1, max_size=14).map("".join))
def test_any_text_gives_values_and_quotes_in_the_users_own_words(extractor, text):
    for each in kept(extractor, text):
        assert each.value in each.quote
        assert each.quote in text
        assert "REDACTED" not in each.value + each.subject
