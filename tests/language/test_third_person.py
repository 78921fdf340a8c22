import pytest

from language.third_person import in_first_person, words_beyond


@pytest.mark.parametrize(
    ("note", "said"),
    [
        ("Is vegan and avoids gluten", "I am vegan and avoid gluten"),
        ("The user no longer studies with their tutor.", "I no longer study with my tutor."),
        ("Favourite colour is teal", "My favourite colour is teal"),
        ("Tomas lives in Brno", "Tomas lives in Brno"),
        ("用户的猫叫年糕", "我的猫叫年糕"),
    ],
)
def test_note_is_put_in_the_first_person(note, said):
    assert in_first_person(note) == said


@pytest.mark.parametrize(
    ("note", "parts", "count"),
    [
        ("User is allergic to walnuts and is vegan", ["walnuts", "vegan"], 1),
        ("Wants to visit Peru in 2027 with her partner", ["visit Peru"], 3),
        ("用户住在成都", ["成都", ""], 1),
    ],
)
def test_words_that_its_facts_leave_unsaid_are_counted(note, parts, count):
    assert words_beyond(note, parts) == count
