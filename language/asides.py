"""Tells a mere aside ("Oh, sorry!") from words with content.

In "Oops, that was wrong. Forget that", `that` is the message before. In "I live in Lyon. Forget that", it is Lyon.
"""

import re

from language.en import words as en
from language.text import HAN, fold
from language.zh import words as zh

_ASIDE_WORDS = frozenset([*en.ASIDES.split(), *zh.ASIDES.split()])
_WORD = re.compile("|".join([*zh.ASIDES.split(), f"[{HAN}]", rf"(?:[^\W{HAN}]|')+"]))
_REGRET = re.compile(f"{en.REGRETS}|{zh.REGRETS}")


def regrets(text: str) -> bool:
    return _REGRET.search(fold(text)) is not None


def is_aside(text: str) -> bool:
    """True for no words at all, too."""
    return all(word[0] in _ASIDE_WORDS for word in _WORD.finditer(_REGRET.sub(" ", fold(text))))
