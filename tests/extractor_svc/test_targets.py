from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extractor_svc.targets import Memory, choose
from svc_kit.memory.vocabulary import Predicate, Vocabulary

VOCABULARY = Vocabulary([Predicate("shoe_size", description="鞋码")])
START = datetime(2025, 1, 1, tzinfo=UTC)


def fact(predicate, value, subject="me", **more):
    text = f"{'The user' if subject == 'me' else subject} {VOCABULARY[predicate].en} {value}"
    return Memory("fact", value, text, START, subject=subject, predicate=predicate, value=value, **more)


def said(text, **more):
    return Memory("episode", text, text, START, **more)


def chosen(target, *memories):
    """The values and texts chosen. Later memories were said later."""
    dated = [replace(memory, said_at=START + timedelta(days=day)) for day, memory in enumerate(memories)]
    return [memory.id for memory in choose(target, dated, VOCABULARY)]


ENGLISH = [
    fact("name", "Ana"),
    fact("age", "41"),
    fact("birthday", "2 March"),
    fact("city", "Graz", current=False),
    fact("city", "Lyon"),
    fact("hometown", "York"),
    fact("employer", "Norvia"),
    fact("occupation", "nurse"),
    fact("diet", "vegan"),
    fact("marital_status", "divorced"),
    fact("likes", "coffee"),
    fact("likes", "playing chess"),
    fact("dislikes", "olives"),
    fact("allergy", "peanuts"),
    fact("health", "asthma"),
    fact("pet", "a dog named Rex"),
    fact("favorite_color", "ochre"),
    fact("favorite_food", "laksa"),
    fact("shoe_size", "39"),
    fact("family", "sister Ines"),
    fact("city", "Porto", "Ines"),
    fact("occupation", "pilot", "Ines"),
    fact("likes", "tea", "mother"),
    fact("note", "the stopcock is behind the fridge"),
    said("I argued with Tom and Anna at the picnic."),
    said("I earn 52k a year."),
    said("We went on holiday to Crete in May."),
    said("Is Paris a good place to live in?"),
    said("Try the Zinfandel.", role="assistant"),
]
CHINESE = [
    fact("name", "林悦"),
    fact("city", "宁波"),
    fact("hometown", "洛阳"),
    fact("employer", "远航科技"),
    fact("occupation", "护士"),
    fact("likes", "喝咖啡"),
    fact("likes", "爬山"),
    fact("dislikes", "香菜"),
    fact("allergy", "花生"),
    fact("allergy", "芒果"),
    fact("pet", "猫"),
    fact("favorite_color", "蓝色"),
    fact("shoe_size", "38"),
    fact("city", "成都", "姐姐"),
    fact("birthday", "五月三日", "妈妈"),
    said("上周我和房东吵了一架"),
]


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        ("where I live", ["Lyon"]),
        ("my address", ["Lyon"]),
        ("I live in Lyon", ["Lyon"]),
        ("I live in Lyon, France", ["Lyon"]),
        ("I live in Graz", ["Graz"]),
        ("where I used to live", ["Graz"]),
        ("lyon", ["Lyon"]),
        ("我住哪", ["Lyon"]),
        ("where I'm from", ["York"]),
        ("where I was born", ["York"]),
        ("when I was born", ["2 March"]),
        ("where I work", ["Norvia"]),
        ("what I do for a living", ["nurse"]),
        ("I'm a nurse", ["nurse"]),
        ("how old I am", ["41"]),
        ("my name", ["Ana"]),
        ("my allergy", ["peanuts"]),
        ("my peanut allergy", ["peanuts"]),
        ("my medical condition", ["asthma"]),
        ("my divorce", ["divorced"]),
        ("I'm vegan", ["vegan"]),
        ("I love drinking coffee", ["coffee"]),
        ("I play chess", ["playing chess"]),
        ("I don't like olives", ["olives"]),
        ("my dog's name", ["a dog named Rex"]),
        ("my favourite colour", ["ochre"]),
        ("my shoe size", ["39"]),
        ("my sister's city", ["Porto"]),
        ("where Ines lives", ["Porto"]),
        ("my sister", ["sister Ines"]),
        ("my mum likes tea", ["tea"]),
        ("where the stopcock is", ["the stopcock is behind the fridge"]),
        ("my salary", ["I earn 52k a year."]),
        ("my trip to Crete", ["We went on holiday to Crete in May."]),
        ("I argued with Tom and Anna", ["I argued with Tom and Anna at the picnic."]),
        ("zinfandel", ["Try the Zinfandel."]),
        ("my name and my city", ["Ana", "Lyon"]),
        ("my sister's job and city", ["pilot", "Porto"]),
        ("I like coffee and chess", ["coffee", "playing chess"]),
    ],
)
def test_an_english_request_finds_what_it_names(target, expected):
    assert chosen(target, *ENGLISH) == expected


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        ("我住在哪里", ["宁波"]),
        ("我的地址", ["宁波"]),
        ("我的老家", ["洛阳"]),
        ("我叫什么", ["林悦"]),
        ("我在哪上班", ["远航科技"]),
        ("我是护士", ["护士"]),
        ("我喜欢咖啡", ["喝咖啡"]),
        ("我不吃香菜", ["香菜"]),
        ("我对花生过敏", ["花生"]),
        ("我养猫", ["猫"]),
        ("我最喜欢的颜色", ["蓝色"]),
        ("我的鞋码", ["38"]),
        ("我姐住哪", ["成都"]),
        ("我母亲的生日", ["五月三日"]),
        ("芒果", ["芒果"]),
        ("我和房东吵架", ["上周我和房东吵了一架"]),
        ("我的名字和地址", ["林悦", "宁波"]),
        ("我对花生和芒果过敏", ["花生", "芒果"]),
    ],
)
def test_a_chinese_request_finds_what_it_names(target, expected):
    assert chosen(target, *CHINESE) == expected


@pytest.mark.parametrize(
    "target",
    [
        *("I like tea", "I live in Paris", "I live in York", "I live in Porto", "I'm from New York", "I like olives"),
        *("I'm allergic to dogs", "I like coffee cake", "my cat", "my brother's city", "where Tom lives", "I'm 42"),
        *(
            "my sister's birthday",
            "my favorite film",
            "my trip to Spain",
            "my email address",
            "my budget",
            "Tom likes coffee",
        ),
        *("我喜欢茶", "我住在成都", "我住在洛阳", "我喜欢香菜", "我对猫过敏", "我养狗", "我妹妹住哪", "我妈妈的名字"),
        *("", "that", "the stuff", "?!"),
    ],
)
def test_what_was_never_said_takes_nothing_however_similar(target):
    memories = CHINESE if target.startswith("我") else ENGLISH
    assert chosen(target, *(replace(memory, similarity=0.7) for memory in memories)) == []


def test_a_vague_request_takes_only_the_best_match():
    allergies = fact("allergy", "pollen"), fact("allergy", "latex", similarity=0.6), fact("allergy", "eggs")
    assert chosen("my allergies", *allergies) == ["latex"]


def test_messages_that_restate_the_fact_go_with_it():
    restating = ["I live in Lyon.", "My flat in Lyon is tiny."]
    others = [
        "My sister lives in Lyon.",
        "Is Lyon sunny?",
        "I love Lyon.",
        "I flew to Lyon in 2010.",
        "If I lived in Lyon I'd cycle.",
        "Tom lives in Lyon.",
    ]
    assert chosen("where I live", fact("city", "Lyon"), *map(said, restating + others)) == ["Lyon", *restating]


def test_a_common_word_is_restated_only_with_its_predicate():
    memories = fact("likes", "coffee"), said("I really love coffee!"), said("I spilled my coffee.")
    assert chosen("I like coffee", *memories) == ["coffee", "I really love coffee!"]


def test_a_message_said_twice_goes_twice():
    memories = said("I failed my driving test."), said("i failed my driving test"), said("The test is on Monday.")
    assert sorted(chosen("my driving test", *memories)) == ["I failed my driving test.", "i failed my driving test"]


@pytest.mark.parametrize(
    ("target", "text", "is_taken"),
    [
        ("where I live", "Last month I moved to Ghent.", True),
        ("where I live", "I love live music.", False),
        ("where I live", "My aunt is a vet and she lives in Ghent.", False),
        ("where my aunt lives", "My aunt is a vet and she lives in Ghent.", True),
        ("I live in Paris", "I live in Lyon and I love Paris.", False),
        ("I like tea", "I don't like tea.", False),
        ("我住哪", "我姐姐是老师，住在成都", False),
    ],
)
def test_without_a_fact_a_message_must_make_the_same_claim(target, text, is_taken):
    assert chosen(target, said(text)) == [text] * is_taken


def test_similarity_finds_a_memory_in_the_other_language():
    memories = fact("likes", "hiking", similarity=0.8), fact("likes", "coffee", similarity=0.3)
    assert chosen("我喜欢徒步", *memories) == ["hiking"]


@pytest.mark.parametrize(
    ("target", "memory"),
    [
        ("我住在杭州", said("我住在苏州", similarity=0.95)),
        ("我喜欢网球", said("I like badminton.", similarity=0.9)),
        ("I have a cat", fact("likes", "cats", similarity=0.9)),
        ("我喜欢猫", fact("likes", "熊猫", similarity=0.9)),
    ],
)
def test_a_neighbouring_memory_is_not_taken(target, memory):
    assert chosen(target, memory) == []


def test_a_message_leads_to_the_fact_that_it_states():
    assert chosen("my car", fact("owns", "Skoda"), said("My car is a Skoda and I like rowing.")) == ["Skoda"]


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.sampled_from([memory.text for memory in ENGLISH + CHINESE]) | st.text(max_size=20))
def test_the_choice_is_among_the_memories_and_has_no_repeat(target):
    ids = chosen(target, *ENGLISH, *CHINESE)
    assert len(ids) == len(set(ids))
    assert set(ids) <= {memory.id for memory in ENGLISH + CHINESE}
