"""What all services need to know about text in English and Chinese."""

import re
import unicodedata
from collections.abc import Set
from functools import cache
from typing import Any, Literal

Language = Literal["en", "zh"]

HAN = "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
_HAN = re.compile(f"[{HAN}]")
_HAN_RUN = re.compile(f"[{HAN}]+")
# Forms that OpenCC's character table leaves as they are.
_VARIANTS = {"妳": "你", "牠": "它", "著": "着", "「": "“", "」": "”", "『": "“", "』": "”", "…": ",", "\r": "\n"}
_LATIN_WORD = re.compile("[A-Za-z]+")
_CAPITAL_I = re.compile(r"\bI [a-z]")
_SAMPLE = 2000  # characters
_WORD = re.compile(rf"[^\W\d_{HAN}]+(?:'[a-z]+)?")
_OTHER_SCRIPT = re.compile(rf"[^\W\d_a-z\u00c0-\u024f\u1e00-\u1eff{HAN}]")
_OTHER_SCRIPT_SHARE = 0.15  # more than a loan word or a formula brings
# Common in English, and hardly words elsewhere. "a", "i", "me", "my", "was" and "is" are words of other languages too.
_PLAINLY = """
    about after again all always and any anymore anything are because been before but can can't cant could did didn't
    does doesn't don't dont down from get give going good got great had hasn't have her here him his how i'd i'll i'm
    i've if into isn't it it's its ive just keep know like lol love make many more much need never new nice not now
    off one only our out please pls really see she should some something soon still sure tell than thank thanks that
    that's thats the their them then there these they this those today tomorrow tonight too up very want well what
    what's whats when where which who why with without would yeah yes you you're your
"""
_MAYBE = """
    a am an as at be by do for has he i im in is me my no of on or so to us was we will
"""
_PLAINLY_ENGLISH, _MAYBE_ENGLISH = frozenset(_PLAINLY.split()), frozenset(_MAYBE.split())
_ENGLISH_HINT = re.compile(
    r"^(?:a|at|be|by|for|i|is|my|of|or|to|we)$|^wh|ght|[a-z]{3}(?:ing|ly|ous|ful|ness)$|[a-z]{2}'(?:s|ll|re|ve|t)$"
)
"""Another language may have one such word in a sentence, and seldom two."""


def has_han(text: str) -> bool:
    return _HAN.search(text) is not None


def size_of(text: str) -> int:
    """In Latin characters, of which a Chinese one says as much as three."""
    return len(text) if text.isascii() else len(text) + 2 * len(_HAN.findall(text))


def language_of(text: str) -> Language:
    """Chinese if it has at least as many Han characters as English words."""
    sample = text[:_SAMPLE]
    han = len(_HAN.findall(sample))
    return "zh" if han and han >= len(_LATIN_WORD.findall(sample)) else "en"


def is_other_language(text: str, also_english: Set[str] = frozenset()) -> bool:
    """Neither English nor Chinese, so that nothing can be told from its lack of their words.

    A few English words with no small word among them count as another language, unless they are in `also_english`.
    """
    sample = text[:_SAMPLE].lower().replace("’", "'")
    if not sample.isascii():
        if len(_OTHER_SCRIPT.findall(sample)) > _OTHER_SCRIPT_SHARE * len(sample):
            return True
        if has_han(sample):
            return False
    words = _WORD.findall(sample)
    hints = {word for word in words if _ENGLISH_HINT.search(word)}
    if sum(word in _PLAINLY_ENGLISH for word in words) + len(hints) // 2 > len(words) / 12:
        return False
    known = sum(word in _MAYBE_ENGLISH or word in also_english for word in words)
    if not all(map(str.isascii, words)):
        return known <= len(words) * 2 / 3
    return len(words) >= 2 and known < len(words) / 2 and not _CAPITAL_I.search(text[:_SAMPLE])


def fold(text: str) -> str:
    """The same text whatever its letter case, width, Chinese script or spacing. It is for comparing, not for showing.

    Stored keys and shop_svc's lexemes are made with it, so a change here needs a migration.
    """
    return " ".join(fold_characters(text).split())


def fold_characters(text: str) -> str:
    """As `fold`, but spaces and line breaks stay."""
    if text.isascii():
        return text.lower()
    return to_simplified(unicodedata.normalize("NFKC", text).casefold().replace("’", "'"))


def aligned(text: str) -> str:
    """Simplified characters and ASCII punctuation, one for one, so that a span of it is the same span of `text`."""
    return text.translate({ord(character): _aligned(character) for character in set(text)})


def _aligned(character: str) -> str:
    if character in _VARIANTS:
        return _VARIANTS[character]
    plain = to_simplified(character) if has_han(character) else unicodedata.normalize("NFKC", character)
    if len(plain) != 1:
        return character
    # Emoji end a clause as a comma does.
    return "," if plain not in "\n\t" and unicodedata.category(plain) in ("So", "Cc", "Cs", "Cf") else plain


def to_simplified(text: str) -> str:
    """Traditional characters as simplified ones, each in its place."""
    if not has_han(text):
        return text
    converted = str(_converter().convert(text)) if text.isprintable() else ""  # one call is far quicker than many
    return converted if converted == text else _HAN_RUN.sub(_simplified_run, text)


def _simplified_run(run: re.Match[str]) -> str:
    converted = str(_converter().convert(run[0]))
    return converted if len(converted) == len(run[0]) else run[0]


@cache
def _converter() -> Any:
    import opencc

    return opencc.OpenCC("t2s")
