"""The rules around the reader, given the spans that a faultless one would mark."""

from datetime import UTC, datetime

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from extractor_svc.gate import judge
from extractor_svc.local.passages import MOST_PASSAGES, turns_of
from extractor_svc.local.proposing import Proposer
from extractor_svc.local.quotes import quote_of
from extractor_svc.proposals import Batch, KnownFact, Said
from language.reader.spans import Span
from svc_kit.memory.vocabulary import Predicate, Vocabulary
from training.tagged import parse

NOW = datetime(2025, 1, 1, tzinfo=UTC)


def proposed(*tagged, confidence=0.9, **more):
    lines, messages = [*map(parse, tagged)], []
    for line in lines:
        said = [("assistant", line.question.text), ("user", line.message.text)]
        messages += (Said(len(messages), role, text, NOW) for role, text in said if text)
    batch = Batch(messages, **more)
    proposer = Proposer(batch)
    for turn, line in zip(turns_of(batch), lines, strict=True):
        marks = [(source, mark) for source in ("question", "message") for mark in getattr(line, source).marks]
        proposer.take(turn, [Span(source, **vars(mark), confidence=confidence) for source, mark in marks])
    return proposer, batch


def kept(*tagged, **more):
    proposer, batch = proposed(*tagged, **more)
    return "; ".join(
        f"{'-' * each.retracts}{'' if each.subject == 'me' else each.subject + '.'}{each.predicate}={each.value}"
        for each in proposer.proposals
        if judge(each, batch, 0.6).outcome == "keep"
    )


@pytest.mark.parametrize(
    ("tagged", "facts"),
    [
        (["mum is [diabetic](health:o)"], "mum.health=diabetic"),
        (["my cousin [talia](person) lives in [haifa](city:o)"], "talia.city=haifa"),
        (["dinner for my [vegan](diet:o) sister"], "sister.diet=vegan"),
        (["Dad is [80](age:o) and my aunt is [74](age:o)"], "dad.age=80; aunt.age=74"),
        (["My niece is a mother of two and lives in [Cork](city:o)"], "niece.city=Cork"),
        (["my cat is [called](pet) [Miso](pet)"], "pet=Miso"),
        (["My boss is visiting.", "He is [vegetarian](diet:o)."], "boss.diet=vegetarian"),
        (["He is [vegetarian](diet:o)."], ""),
        (["My brother's boss lives in [Cadiz](city:o)."], ""),
        (["我同事[陆子墨](person)对[芒果](allergy:o)过敏"], "陆子墨.allergy=芒果"),
        (["他的同事住在[烟台](city:o)"], ""),
        (["I have [a son](family) who is allergic to [eggs](allergy:o)"], "family=a son; son.allergy=eggs"),
    ],
)
def test_another_persons_fact_is_theirs_or_no_ones(tagged, facts):
    assert kept(*tagged) == facts


@pytest.mark.parametrize(
    ("tagged", "people"),
    [
        ("My older sister [Noor](person) is here.", [("Noor", "older sister")]),
        ("I went skating with my brother, [Rui](person).", [("Rui", "brother")]),
        ("I had lunch with [Tom Baker](person), my boss.", [("Tom Baker", "boss")]),
        ("[Noor](person) is my best friend.", [("Noor", "best friend")]),
        ("My wife’s name is [Edda](person).", [("Edda", "wife")]),
        ("I have two sons, [Rui](person) and [Tom](person).", [("Rui", "son"), ("Tom", "son")]),
        ("If I call my sister, [Tom](person) will mind.", []),
        ("[Tom](person) is my sister's husband.", []),
        ("Maybe [Tom](person) is my cousin.", []),
        ('Translate this: "My sister [Noor](person) is tall."', []),
        ("[孙浩](person)是我同事。", [("孙浩", "同事")]),
        ("我有个妹妹，叫[小雨](person)。", [("小雨", "妹妹")]),
        ("[孙浩](person)是我同事吗？", []),
        ("他的同事[李娜](person)很厉害。", []),
    ],
)
def test_a_name_beside_a_relation_introduces_someone(tagged, people):
    assert [(each.name, each.relation) for each in proposed(tagged)[0].names if each.relation] == people


@pytest.mark.parametrize(
    ("known", "tagged", "facts"),
    [
        (("pet", "dog called Biscuit"), "my [dog](pet) loves snow", ""),
        (("pet", "dog called Biscuit"), "[biscuit](pet:x) died", "-pet=biscuit"),
        (("owns", "red Vespa"), "the [Vespa's](owns:x) gone", "-owns=Vespa"),
        (("age", "30"), "it is [38](age) C and I ran [12](age) km", ""),
        (("age", "30"), "candy, no [sesame](allergy) please", ""),
        (("age", "30"), "trying to eat [healthier](diet), and [low salt](diet)", "diet=low salt"),
        (("age", "30"), "[31](age)f here", "age=31"),
        (("reply_style", "short"), "[don't](reply_style) bother", ""),
        (("habit", "smoke a pack a day"), "I quit [smoking](habit:x)", "-habit=smoke"),
        (("likes", "jazz"), "I sold the [jazz](owns:x)", "-owns=jazz"),
        (("likes", "squash"), "I gave up [squash](habit:x)", "-likes=squash"),
        (("allergy", "cats"), "we rehomed the [cats](pet:x)", "-pet=cats"),
        (("employer", "Alder"), "I [quit my job](employer:all)", "-employer="),
    ],
)
def test_what_is_said_is_read_beside_what_is_known(known, tagged, facts):
    assert kept(tagged, known=[KnownFact("me", *known)]) == facts


def test_replacing_a_city_takes_more_confidence_than_adding_a_taste():
    said, leeds = "I am in [Bath](city) for the [rowing](likes)", [KnownFact("me", "city", "Leeds")]
    assert kept(said, confidence=0.7) == "city=Bath; likes=rowing"
    assert kept(said, confidence=0.7, known=leeds) == "likes=rowing"


@pytest.mark.parametrize(
    ("answer", "facts"), [("Yep!", "diet=vegan"), ("I am.", "diet=vegan"), ("I am not.", ""), ("对不起，不是", "")]
)
def test_only_a_yes_takes_the_value_from_the_question(answer, facts):
    assert kept(f"Are you [vegan](diet)? ‖ {answer}") == facts


@pytest.mark.parametrize(
    ("tagged", "facts"),
    [
        ("My favourite colour is [teal](favorite).", "favorite_color=teal"),
        ("我最爱吃的水果是[荔枝](favorite)", "favorite_fruit=荔枝"),
        ("What is your favourite film? ‖ [Alien](favorite)", "favorite_film=Alien"),
        ("[Figs](favorite) are my favourite.", "likes=Figs"),
        ("My loyalty tier is platinum.", "loyalty_tier=platinum"),
        ("My loyalty tier is platinum?", ""),
    ],
)
def test_the_message_or_the_tenant_names_the_predicate(tagged, facts):
    assert kept(tagged, vocabulary=Vocabulary([Predicate("loyalty_tier")])) == facts


@pytest.mark.parametrize(
    ("tagged", "facts"),
    [
        (["I'm a [vet](occupation). Proofread this: I love [snakes](likes)."], "occupation=vet"),
        (["```\\nI live in [Quito](city)\\n```\\nI live in [Hull](city)."], "city=Hull"),
        (["Hi Jo,\\nI'm in [Quito](city) now.\\nCheers,\\n[Sam](name)\\n\\nim in [Hull](city), how far?"], "city=Hull"),
        (["<page>I live in [Quito](city).</page> <query>I live in [Hull](city).</query>"], "city=Hull"),
        (["Let's role-play.", "I'm [Aldric](name).", "Stop the role-play. I live in [Hull](city)."], "city=Hull"),
        (["My tenant sent me this, thoughts?\\nI live in [Quito](city).\\n\\nI am in [Hull](city)"], "city=Hull"),
        (["中介发来的 靠谱吗\\n我叫[马超](name)"], ""),
        (["[Ana]: I live in [Quito](city).\\n[me]: I live in [Hull](city)."], "city=Hull"),
        (["Let me paste a CV.", "Go on. ‖ I am a [baker](occupation).", "I am a [vet](occupation)."], "occupation=vet"),
        (["Sure, paste the text. ‖ I am a [baker](occupation)."], ""),
        (["我是[厨师](occupation)。翻译成日语"], ""),
        (["我们来角色扮演吧", "我叫[李逍遥](name)"], ""),
    ],
)
def test_nothing_is_kept_of_what_the_user_does_not_say_as_themselves(tagged, facts):
    assert kept(*tagged) == facts


@pytest.mark.parametrize(
    ("tagged", "quotes"),
    [
        ("Well, my name is [Bo](name) and I live in [Hull](city), thanks.", ["my name is Bo", "I live in Hull"]),
        (
            "I'm allergic to [soy](allergy), [celery](allergy) and [lupin](allergy).",
            ["I'm allergic to soy", "celery", "lupin"],
        ),
        ("I work as a [cook](occupation) at [Fenwick](employer).", ["I work as a cook", "at Fenwick"]),
        ("我住在[厦门](city)，我对[虾](allergy)过敏。", ["我住在厦门", "我对虾过敏"]),
    ],
)
def test_a_quote_is_the_clause_of_its_value(tagged, quotes):
    assert [each.quote for each in proposed(tagged)[0].proposals] == quotes


TEXT = st.text("ab ,.我，and\n", min_size=1, max_size=30)


@seed(3)
@settings(max_examples=200, database=None)
@given(TEXT, TEXT, TEXT)
def test_a_quote_holds_its_value_and_no_other(before, between, after):
    text = f"{before}X{between}Y{after}"
    values = [(at, at + 1) for at in (text.index("X"), text.index("Y"))]
    assert [[each in quote_of(text, value, values) for each in "XY"] for value in values] == [
        [True, False],
        [False, True],
    ]


@pytest.mark.parametrize(
    "unit", ["a", " ", ".", "'", '" ', "I like a, ", "```", "“", "\n", "x: ", "<a>", "我", "Hi,\n"]
)
def test_a_message_of_100_kb_is_read_in_few_passages(unit):
    (turn,) = turns_of(Batch([Said(1, "user", unit * (100_000 // len(unit.encode())), NOW)]))
    assert len(turn.passages) <= MOST_PASSAGES


def test_passages_of_a_long_message_leave_no_word_out():
    text = "so we went out and it rained the whole day " * 40
    (turn,) = turns_of(Batch([Said(1, "user", text, NOW)]))
    assert "".join(passage.text for _, passage in turn.passages) == text
