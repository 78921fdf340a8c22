from itertools import count

import pytest

from fact_svc.forget.aim import KnownFact, Memory, aim
from fact_svc.people.identities import KnownPerson
from language.relations import typed
from svc_kit.memory.vocabulary import Predicate, Vocabulary

VOCABULARY = Vocabulary([Predicate("shoe_size", description="鞋码")])
SEQS = count(1)


def fact(predicate, value, subject="me", **more):
    return KnownFact(next(SEQS), subject, predicate, value, **more)


def person(identity, relation="", name=""):
    return KnownPerson(identity, name, relations=[("me", typed(relation))] if relation else [])


def aimed(target, facts, people=(), **more):
    known = {each.identity for each in people}
    others = [person(each) for each in {each.subject for each in facts} - known - {"me"}]
    return aim(target, Memory(facts, [*people, *others], VOCABULARY), **more)


def chosen(target, *facts, **more):
    return [each.value for each in aimed(target, facts, [person("Ines", "sister", "Ines")], **more).facts]


ENGLISH = [
    fact("name", "Ana"),
    fact("age", "41"),
    fact("birthday", "2 March"),
    fact("city", "Graz", is_current=False),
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
]


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        ("where I live", ["Graz", "Lyon"]),
        ("my address", ["Graz", "Lyon"]),
        ("I live in Lyon", ["Lyon"]),
        ("I live in Lyon, France", ["Lyon"]),
        ("I live in Graz", ["Graz"]),
        ("where I used to live", ["Graz"]),
        ("lyon", ["Lyon"]),
        ("我住哪", ["Graz", "Lyon"]),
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
        ("my mum likes tea", ["tea"]),
        ("where the stopcock is", ["the stopcock is behind the fridge"]),
        ("my name and my city", ["Ana", "Graz", "Lyon"]),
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
def test_what_was_never_said_takes_nothing(target):
    assert chosen(target, *(CHINESE if target.startswith("我") else ENGLISH)) == []


SEVERAL = [
    fact("allergy", "kiwi"),
    fact("allergy", "latex"),
    fact("health", "asthma"),
    fact("pet", "dog called Rex"),
    fact("pet", "dog called Bo"),
    fact("pet", "tortoise"),
    fact("likes", "tea"),
    fact("likes", "green tea"),
    fact("owns", "Skoda", excerpts="My car is a Skoda"),
]


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        ("my allergies", ["kiwi", "latex"]),
        ("what I'm allergic to", ["kiwi", "latex"]),
        ("我的过敏", ["kiwi", "latex"]),
        ("my health", ["kiwi", "latex", "asthma"]),
        ("all my pets", ["dog called Rex", "dog called Bo", "tortoise"]),
        ("my dogs", ["dog called Rex", "dog called Bo"]),
        ("I like tea", ["tea"]),
        ("my car", ["Skoda"]),
    ],
)
def test_a_topic_takes_all_its_facts_and_a_value_only_its_own(target, expected):
    assert chosen(target, *SEVERAL) == expected


@pytest.mark.parametrize(("target", "fitting"), [("my allergy", 2), ("my dog", 2), ("my pet", 3)])
def test_of_several_that_fit_one_thing_none_is_taken(target, fitting):
    found = aimed(target, SEVERAL)
    assert (found.facts, len(found.undecided)) == ([], fitting)


def test_each_speaker_reaches_their_own_fact():
    facts = fact("allergy", "kiwi", speakers=frozenset(["Mara"])), fact("allergy", "sesame", "Jun")
    assert [chosen("my allergy", *facts, speaker=name) for name in ("Mara", "Jun", "Ola")] == [["kiwi"], ["sesame"], []]


FAMILY = [person("外婆", "外婆"), person("奶奶", "奶奶"), person("Dana", "ex-wife", "Dana Roe"), person("Noor", "wife")]


@pytest.mark.parametrize(
    ("target", "expected"),
    [("我外婆", ["外婆"]), ("我姥姥", ["外婆"]), ("my ex-wife", ["Dana"]), ("dana", ["Dana"]), ("my grandma", [])],
)
def test_a_person_is_meant_by_name_or_by_relation(target, expected):
    assert [each.identity for each in aimed(target, [], FAMILY).people] == expected
