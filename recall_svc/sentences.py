"""Cuts a message into sentences, in the plain form that cues are matched against."""

import re
import unicodedata
from dataclasses import dataclass

from language.cues import Cues
from language.text import HAN, to_simplified

HEAD, TAIL = 500, 200
"""Characters read from each end. A long message is mostly pasted text, and what is asked stands before or after it."""
_FIRST_SENTENCES, _LAST_SENTENCES = 12, 6

_SENTENCE = re.compile(r"(.*?)((?:[?!;。\n]|\.(?!\S)|:(?!\d)|$)[\s?!;.。:]*)")
_TOKEN = re.compile(rf"[{HAN}]+|\d+(?:[.:]\d+)*|[^\W\d_{HAN}]+(?:'[a-z]+)?|[,+*/×÷=%^$€£¥]|(?<![^\W\d])-")
_SPACE_BY_HAN = re.compile(f" (?=[{HAN}])|(?<=[{HAN}]) ")
_APOSTROPHES = str.maketrans("’`ʼ", "'''")


@dataclass(frozen=True)
class Sentence:
    words: str
    """Lower case, with single spaces, none beside Chinese, and `@` before each word that may be a name."""
    request: str
    """The same without the politeness that it opens with."""
    asks: bool
    introduces: bool
    """It ends with a colon or a line break."""


def ends_of(message: str) -> str:
    return message if len(message) <= HEAD + TAIL else f"{message[:HEAD]}\n…\n{message[-TAIL:]}"


def read(message: str, cues: Cues) -> tuple[list[Sentence], bool]:
    """The sentences at the two ends of a message, and whether they are all of it."""
    # Cut twice, because normalising can make one character eighteen.
    text = to_simplified(ends_of(unicodedata.normalize("NFKC", ends_of(message.strip()))).translate(_APOSTROPHES))
    parts = [(body, end) for body, end in _SENTENCE.findall(text) if body]
    is_whole = len(message) <= HEAD + TAIL and len(parts) <= _FIRST_SENTENCES + _LAST_SENTENCES
    del parts[_FIRST_SENTENCES:-_LAST_SENTENCES]
    sentences = []
    for body, end in parts:
        if words := _plain(body, cues):
            asks = "?" in end or cues.found("question", words)
            sentences.append(Sentence(words, cues.after("opener", words), asks, ":" in end or "\n" in end))
    return sentences, is_whole


def _plain(sentence: str, cues: Cues) -> str:
    tokens = (
        f"@{token.lower()}" if position and _may_be_name(token, cues) else token.lower()
        for position, token in enumerate(_TOKEN.findall(sentence))
    )
    return _SPACE_BY_HAN.sub("", " ".join(tokens)).strip(", ")


def _may_be_name(token: str, cues: Cues) -> bool:
    word = token.partition("'")[0]
    return len(word) > 1 and word.istitle() and word.lower() not in cues.not_names
