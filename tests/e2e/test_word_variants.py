"""What is learned under a word is recalled, retracted and forgotten under its variants, and nothing else goes."""

import json
import re

import pytest

# A word, a variant of it, and a word that only looks like it.
WORDS = {
    "en": [
        ("strawberries", "strawberry", "straw"),
        ("tomatoes", "Tomato", "tomatillos"),
        ("peaches", "peach", "peas"),
        ("knives", "knife", "knitting"),
        ("loaves", "loaf", "loafers"),
        ("cookies", "cookie", "cooks"),
        ("kiwis", "ＫＩＷＩ", "kites"),
        ("Adams", "ADAMS", "Adam"),
        ("glasses", "Glasses", "glass"),
    ],
    "zh": [
        ("雞蛋", "鸡蛋", "鸡肉"),
        ("麵條", "面条", "面包"),
        ("貓", "猫", "熊猫"),
        ("臺灣啤酒", "台湾啤酒", "青岛啤酒"),
        ("卡拉ＯＫ", "卡拉ok", "沙拉"),
    ],
}
REPLY = {"en": "You like {}!", "zh": "你喜欢{}！"}
FORGET = {"en": "Forget that I like {}.", "zh": "忘記我喜歡{}"}
NAMES = [("陳偉", "陈伟", "陈静"), ("Adams", "ADAMS", "Adam")]


def both_ways(rows):
    return [each for word, variant, other in rows for each in ((word, variant, other), (variant, word, other))]


each_word = pytest.mark.parametrize(
    ("language", "word", "variant", "other"),
    [(language, *row) for language, rows in WORDS.items() for row in both_ways(rows)],
)


def like(user, *values):
    return [user.post("/facts", predicate="likes", value=value) for value in values]


@each_word
def test_variant_is_the_same_fact(user, language, word, variant, other):
    first, _, again = like(user, word, other, variant)
    assert again["id"] == first["id"]
    assert user.values() == sorted([word, other])


@each_word
def test_variant_recalls_the_fact_by_its_words(user, language, word, variant, other):
    like(user, word, other)
    best = user.search(variant)[0]
    assert best["value"] == word
    assert "shares words" in best["reason"]


@each_word
def test_variant_retracts_the_fact(user, language, word, variant, other):
    like(user, word, other)
    user.post("/facts", predicate="dislikes", value=variant)
    assert user.values(predicate="likes") == [other]


@each_word
def test_variant_forgets_the_fact_and_the_replies_that_hold_it(user, language, word, variant, other):
    like(user, word, other)
    user.say(*({"role": "assistant", "content": REPLY[language].format(each)} for each in (word, variant, other)))
    forgotten = user.say(FORGET[language].format(variant), session="s2")["forgotten"]
    assert [fact["value"] for fact in forgotten["facts"]] == [word]
    assert user.values() == [other]
    assert user.stored() == [REPLY[language].format(other)]
    if len(word) > 1:
        assert not re.search(rf"{word}(?![a-z])", json.dumps(user.export(), ensure_ascii=False))


@pytest.mark.parametrize(("name", "variant", "other"), both_ways(NAMES))
def test_person_is_found_and_forgotten_under_a_variant_of_their_name(user, name, variant, other):
    user.post("/facts", subject=name, predicate="city", value="Tartu")
    user.post("/facts", subject=other, predicate="city", value="Riga")
    assert user.search(variant)[0]["value"] == "Tartu"
    assert [fact["value"] for fact in user.post("/forget", query=variant)["facts"]] == ["Tartu"]
    assert user.values() == ["Riga"]
