import pytest

from language.text import is_other_language


@pytest.mark.parametrize(
    ("text", "is_other"),
    [
        ("Ich wohne in Bremen.", True),
        ("donde vivo", True),
        ("Mijn hond is ziek", True),
        ("Saya punya kucing bernama Oyen", True),
        ("Nous habitons à Lyon", True),
        ("저는 부산에 살아요", True),
        ("I avoid crowded, noisy restaurants.", False),
        ("Gardening is surprisingly tiring", False),
        ("my brother works for a bank", False),
        ("good evening", False),
        ("We had crème brûlée", False),
        ("我用 Python 写代码", False),
    ],
)
def test_english_without_its_commonest_words_is_still_english(text, is_other):
    assert is_other_language(text) is is_other
