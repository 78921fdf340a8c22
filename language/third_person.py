"""Notes about a user, as memory products write them."""

import re
from collections.abc import Iterable

from language.en import third_person as en
from language.sentences import sentences_in
from language.text import HAN, fold
from language.words import terms_of
from language.zh import third_person as zh

_HAN, _THE_USER = re.compile(f"[{HAN}]"), re.compile(r"\buser(?:'s)?\b|用户的?")


def in_first_person(note: str) -> str:
    """That is how the reader has learned to read."""
    return " ".join(
        zh.in_first_person(en.in_first_person(note[start:end].strip())) for start, end in sentences_in(note)
    )


def words_beyond(note: str, parts: Iterable[str]) -> float:
    """How many telling words it has besides these parts. Two Chinese characters count as one."""
    rest = _THE_USER.sub(" ", fold(note))
    for part in sorted(filter(None, parts), key=len, reverse=True):
        rest = rest.replace(fold(part), " ")
    return len(terms_of(_HAN.sub(" ", rest))) + len(_HAN.findall(rest)) / 2
