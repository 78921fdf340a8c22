"""Short answers to the assistant's question, and what a yes to it would say."""

import re

from language.en import words as en
from language.text import fold
from language.zh import words as zh

_YES, _NO = re.compile(f"{en.YES}|{zh.YES}"), re.compile(f"{en.NO}|{zh.NO}")
_ASKED = re.compile(
    r"(?:(?:and|so|also|oh|just to (?:check|confirm)|by the way)[ ,:]+)*"
    r"(?:(?P<be>are you|you['’]re|you are)|do you|you) (?P<rest>[^?]+?)(?:, (?:right|correct))?\?"
    r"|(?:请问|那么?)?[你您](?P<chinese>[^?？]+?)[,，]?[对是]?[吗嗎吧][?？]?",
    re.IGNORECASE,
)
_NO_ONE_CLAIM = re.compile(r"\b(?:or|any|anything|want|need|prefer|ready|sure)\b|还是|想|要|什么", re.IGNORECASE)


def is_yes(answer: str) -> bool:
    return _YES.match(fold(answer)) is not None


def is_no(answer: str) -> bool:
    return _NO.match(fold(answer)) is not None


def as_statement(question: str) -> tuple[str, int] | None:
    """ "I am vegan." for "Are you vegan?", and how much further on its words stand in the question."""
    asked = _ASKED.fullmatch(question)
    if asked is None or _NO_ONE_CLAIM.search(question):
        return None
    lead, part, stop = ("我", "chinese", "。") if asked["chinese"] else ("I am " if asked["be"] else "I ", "rest", ".")
    return f"{lead}{asked[part]}{stop}", asked.start(part) - len(lead)
