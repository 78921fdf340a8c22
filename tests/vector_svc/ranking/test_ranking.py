"""What comes first, and what is left out of a prompt, with the default model and with no vectors."""

from datetime import date
from functools import cache

import numpy as np
import pytest

from svc_kit.paths import default_cache_dir
from svc_kit.settings import LOCAL_EMBEDDING_MODEL
from tests.vector_svc.ranking.memories import Memory, at, fact, numbered, replied, said
from vector_svc.embedding.local import LocalEmbedder
from vector_svc.ranking import segment_of
from vector_svc.ranking.traits import traits_of

CHAT = [
    said("Morning! The boiler is making that noise again.", session="chat"),
    replied("Sorry to hear it. Have you checked the pressure gauge?", session="chat"),
    said("Yes, it looks normal.", session="chat"),
    replied("Then call an engineer. What do you call your parrot, by the way?", session="chat"),
    said("Admiral, since he gives the orders.", session="chat"),
    replied("A fine choice. For the hallway I suggest a sage green paint.", session="chat"),
    said("Thanks, I will think about the hallway.", session="chat"),
    replied("Any time. Enjoy your afternoon!", session="chat"),
]
FACTS = [fact("The user is allergic to peanuts"), fact("The user lives in Ghent"), fact("The user works as a welder")]


@pytest.fixture(scope="module")
def encode():
    embedder = LocalEmbedder(LOCAL_EMBEDDING_MODEL, default_cache_dir())
    vector = cache(lambda text: embedder.encode([text])[0])
    yield lambda texts: np.array([vector(text) for text in texts])
    embedder.close()


@pytest.fixture(params=["with vectors", "by keywords alone"])
def remember(request, encode):
    return lambda items: Memory(items, encode if request.param == "with vectors" else None)


@pytest.mark.parametrize(
    ("query", "asked", "answer", "rivals"),
    [
        ("What did I buy?", {}, said("I bought a kettle."), [said("I sold a kettle.")]),
        ("photography", {}, said("I took a photo."), [said("I took a bus.")]),
        ("cafe", {}, said("Meet at the Café."), [said("Meet at the gate.")]),
        ("钥匙在哪里？", {}, said("备用钥匙放在花盆下面。"), [said("雨伞放在门后面。")]),
        (
            "What does Ada grow?",
            {},
            said("I grow leeks.", name="Ada"),
            [said("Ada, I grow beans.", name="Ben")],
        ),
        ("What does Katharine grow?", {}, said("I grow leeks.", name="Katherine"), [said("I grow beans.", name="Ben")]),
        ("小岚种了什么？", {}, said("我种了韭菜。", name="小岚"), [said("我种了豆角。", name="阿明")]),
        ("Who paid the bill?", {}, said("Ada paid the bill.", name="Ben"), [said("I paid a visit.", name="Bill")]),
        ("Where does Ines live?", {}, said("My sister Ines moved to Lyon."), [said("I live in Porto.")]),
        ("Which film did you suggest?", {}, replied("Try the film Alien."), [said("Try the film Heat.")]),
        ("Where do I live?", {}, said("I live in Bern."), [said("I live in Porto.", outdated=True)]),
        ("What did I cook last week?", {}, said("I cooked dal.", when="2025-06-11"), [said("I cooked stew.")]),
        (
            "我去年三月去了哪里？",
            {},
            said("我去了大理。", when="2024-03-09"),
            [said("我去了青岛。", when="2025-03-09")],
        ),
        (
            "What did I cook yesterday?",
            {"as_of": at("2025-03-02")},
            said("I cooked dal.", when="2025-03-01"),
            [said("I cooked stew.", when="2025-02-20")],
        ),
        (
            "What did I cook on 1 March 2025?",
            {"time_zone": "Asia/Shanghai"},
            said("I cooked dal.", when="2025-02-28T17:00"),
            [said("I cooked dal.", when="2025-03-01T17:00")],
        ),
        (
            "Where did I sail in February?",
            {},
            said("Last month I sailed to Hydra.", when="2025-03-28"),
            [said("Last month I sailed to Elba.", when="2025-04-02")],
        ),
        (
            "How long did that take?",
            {"earlier_turn": "Back to the Pindus hike."},
            said("The Pindus hike took six days."),
            [said(f"That took so long: {n} hours for shelf {n}.", session="diy") for n in range(30)],
        ),
    ],
)
def test_the_answer_comes_before_its_rivals(remember, query, asked, answer, rivals):
    assert remember([answer, *rivals, *CHAT]).matches(query, **asked)[0].seq == 1


def test_an_answer_is_found_by_the_question_before_it(remember):
    matches = remember(CHAT).matches("What is my parrot called?", limit=2)
    reasons = {match.hit.text: match.hit.reason for match in matches}
    assert "answers a matching question" in reasons["Admiral, since he gives the orders."]


def test_bare_words_find_the_message_that_has_them(remember):
    assert remember(CHAT).texts("pressure gauge")[0] == CHAT[1].hit.text


def test_notes_lend_words_only_to_one_that_points_back(remember):
    notes = [said("I walked the Pindus trail."), said("It rained throughout."), said("Buy lamp oil.")]
    assert set(remember(notes).texts("How was my Pindus trail walk?", limit=2)) == {note.hit.text for note in notes[:2]}


def test_each_of_two_questions_has_its_answer_on_top(remember):
    club = [said(f"The Harbour Rowing Club regatta has {thing}.") for thing in ("a raffle", "a band", "ten races")]
    memory = remember([said("My dentist is Dr Okafor."), *club])
    texts = memory.texts("What is my dentist called? How many races has the Harbour Rowing Club regatta?", limit=2)
    assert set(texts) == {"My dentist is Dr Okafor.", club[2].hit.text}


def test_a_long_message_gives_its_best_passage(remember):
    text = "The minutes were read and agreed. " * 60 + "The wifi password is on the fridge. " + "We adjourned. " * 60
    [passage] = remember([said(text)]).texts("Where is the wifi password?")
    assert "on the fridge" in passage
    assert passage in text
    assert len(passage) <= 480


@pytest.mark.parametrize("query", ["What do you know about me?", "Who am I?", "你了解我吗？", "你记得关于我的哪些事？"])
def test_a_question_about_nothing_but_the_user_brings_their_facts(remember, query):
    texts = remember(FACTS + CHAT).texts(query, strong_only=True)
    assert set(texts[:3]) == {item.hit.text for item in FACTS}


@pytest.mark.parametrize(
    "query", ["What is the capital of Peru?", "Explain how vaccines work.", "唐朝是哪一年建立的？"]
)
def test_an_unrelated_question_brings_no_episode_to_a_prompt_but_a_search_is_still_filled(remember, query):
    memory = remember(CHAT)
    assert memory.texts(query, strong_only=True) == []
    assert len(memory.texts(query, limit=5)) == 5


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("Which nuts make me ill?", "The user is allergic to peanuts"),
        ("What is my job?", "The user works as a welder"),
        ("Which city do I live in?", "The user lives in Ghent"),
        ("我对什么过敏？", "The user is allergic to peanuts"),
    ],
)
def test_a_fact_is_found_by_meaning_among_messages(encode, query, expected):
    assert Memory(FACTS + CHAT, encode).texts(query, strong_only=True)[0] == expected


def test_a_request_for_advice_finds_a_taste_that_shares_no_word_with_it(encode):
    taste = [said("I can't stand spicy food.", session="old"), replied("Noted.", session="old")]
    texts = Memory(taste + CHAT, encode).texts("Can you suggest a curry recipe for tonight?", strong_only=True)
    assert texts[0] == "I can't stand spicy food."


def test_a_message_with_no_vector_yet_is_found_among_those_that_have_one(encode):
    memory = Memory(CHAT, encode)
    memory.index.apply(segment_of(numbered([*CHAT, said("My locker code is on a blue card.")])[-1:]))
    best = memory.matches("Where is my locker code?", strong_only=True)[0]
    assert (best.hit.text, best.similarity) == ("My locker code is on a blue card.", 0)


@pytest.mark.parametrize(
    ("query", "predicate"),
    [
        ("Which city do I live in?", "city"),
        ("What town am I in?", "city"),
        ("我在哪个城市？", "city"),
        ("Which company am I with?", "employer"),
        ("我是做什么工作的？", "occupation"),
        ("How old am I?", "age"),
        ("What's my name?", "name"),
        ("What is my shoe size?", "shoe_size"),
    ],
)
def test_a_question_that_names_a_predicate_brings_the_users_fact_to_a_prompt(remember, query, predicate):
    facts = {
        "city": "The user lives in Tartu",
        "employer": "The user works at Bolt",
        "occupation": "The user works as a welder",
        "age": "The user is aged 41",
        "name": "The user is called Maarja",
        "shoe_size": "The user has as shoe size: 39",
    }
    memory = remember([*CHAT, *(fact(text, single=name) for name, text in facts.items())])
    assert facts[predicate] in memory.texts(query, strong_only=True)


def test_a_predicate_in_a_question_about_the_world_brings_no_fact(encode):
    memory = Memory([*CHAT, fact("The user lives in Tartu", single="city")], encode)
    assert memory.texts("Which city built the first underground railway?", strong_only=True) == []


def essay(topic, detail=""):
    return replied(f"There is much to say about {topic}. " * 20 + detail + f" That is all on {topic} for today." * 20)


def test_a_detail_deep_in_a_long_reply_is_found(remember):
    talk = [
        said("Plan my Lisbon trip."),
        essay("Lisbon", "Eat sardines at Zé dos Cornos."),
        said("And Porto?"),
        essay("Porto"),
    ]
    assert "Zé dos Cornos" in remember(talk + CHAT).texts("Where did you say to eat sardines?", strong_only=True)[0]


def test_a_long_reply_is_found_by_meaning_in_the_other_language(encode):
    memory = Memory([essay("tax returns"), essay("growing tomatoes"), essay("guitar chords")], encode)
    assert memory.matches("种番茄")[0].seq == 2


def test_what_the_user_told_comes_before_long_replies_on_the_same_subject(remember):
    talk = [each for n in range(6) for each in (said(f"More on point {n}, please."), essay("marathon training"))]
    told = said("I ran the Ghent marathon in 4 hours.", session="other")
    assert remember([told, *talk]).matches("How long did my marathon take?")[0].seq == 1


@pytest.mark.parametrize(
    ("instruction", "query"),
    [
        ("From now on, give oven heat in Celsius for any recipe.", "How do I bake a loaf of bread?"),
        ("以后给我菜谱的时候请用克做单位。", "怎么烤面包？"),
    ],
)
def test_a_request_for_help_brings_the_instruction_that_bears_on_it(encode, instruction, query):
    memory = Memory([said(instruction, session="old"), replied("OK.", session="old"), *CHAT], encode)
    assert memory.texts(query, strong_only=True)[0] == instruction


@pytest.mark.parametrize("text", ["Never mind the bread.", "Always wanted to bake bread.", "I never bake bread."])
def test_never_and_always_alone_make_no_instruction(text):
    assert not traits_of(text, text.lower(), [], date(2025, 1, 1)).instructs


def test_a_message_with_an_ended_value_is_no_worse_for_a_question_about_the_past(remember):
    memory = remember([said("I live in Porto.", session="a"), said("I live in Porto.", session="b", outdated=True)])
    assert [memory.matches(query)[0].seq for query in ("Where do I live?", "Where did I live?")] == [1, 2]
