import pytest

from language.words import gist


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("What did I buy for Ada's party?", "buy Ada's party"),
        ("I’m not in the US, and I don't do IT.", "not US don't IT"),
        ("It costs $4.50 (in C++).", "costs $4.50 C++"),
        ("Who are you?", "Who are you?"),
        ("我对花生过敏。", "我对花生过敏"),
        ("मुझे चाय पसंद है", "मुझे चाय पसंद है"),
    ],
)
def test_gist_drops_small_words_and_nothing_else(text, expected):
    assert gist(text) == expected
