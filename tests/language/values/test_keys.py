import pytest

from language.plurals import plurals, singular
from language.values.keys import key_of, mentions
from svc_kit.memory.vocabulary import Vocabulary

VOCABULARY = Vocabulary()
PLURALS = """
    peanut peanuts, strawberry strawberries, fly flies, toy toys, pie pies, cookie cookies, movie movies,
    tomato tomatoes, mango mangoes, mango mangos, hero heroes, echo echoes, shoe shoes, toe toes, canoe canoes,
    peach peaches, radish radishes, box boxes, class classes, headache headaches, cheese cheeses, horse horses,
    knife knives, loaf loaves, olive olives, kiwi kiwis, chilli chillies, bus buses, child children, café cafés
"""


@pytest.mark.parametrize(("one", "several"), [pair.split() for pair in PLURALS.split(",")])
def test_plural_leads_to_its_singular_and_back(one, several):
    assert (singular(several), singular(one)) == (one, one)
    assert several in plurals(one)


@pytest.mark.parametrize(
    "word", ["adams", "james", "bus", "gas", "asthma", "diabetes", "arthritis", "hummus", "chess", "news", "mcdonald's"]
)
def test_word_that_is_no_plural_stays_itself(word):
    assert singular(word) == word


@pytest.mark.parametrize(
    ("predicate", "one", "other", "same"),
    [
        ("allergy", "Peanuts!", "a peanut", True),
        ("owns", "ＫＩＴＣＨＥＮ  knives", "kitchen knife", True),
        ("likes", "吃雞蛋", "鸡蛋", True),
        ("city", "臺北", "台北", True),
        ("city", "Wells", "Well", False),
        ("family", "Marie", "Mary", False),
        ("likes", "rosé", "roses", False),
        ("likes", "blues", "blue", False),
    ],
)
def test_values_are_the_same_if_their_keys_are(predicate, one, other, same):
    assert (key_of(one, VOCABULARY[predicate]) == key_of(other, VOCABULARY[predicate])) == same


@pytest.mark.parametrize(
    ("text", "key", "expected"),
    [
        ("Two Strawberries, please", "strawberry", True),
        ("No more field mice.", "field mouse", True),
        ("我不吃雞蛋了", "鸡蛋", True),
        ("我喜欢cookies和茶", "cookie", True),
        ("Ask James", "jam", False),
        ("Ask Adams", "adam", False),
        ("a pineapple", "apple", False),
        ("anything", "", False),
    ],
)
def test_text_mentions_a_key_as_whole_words(text, key, expected):
    assert mentions(text, key) == expected
