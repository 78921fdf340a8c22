"""The words that a fact rests on: its own clause, and no other fact's, so that each can be forgotten alone."""

import re
from collections.abc import Sequence

from language.text import HAN
from language.voice import Stretch

_REACH = 120  # characters on each side of the value
_CLAUSE_END = re.compile(
    rf"[,.;:!?](?:\s|$)|[，。；！？\n()（）]|,(?=[{HAN}])|\s[-–—]\s|(?<=[{HAN}])\s+(?=[{HAN}])"
    r"|\s(?:and|but|so|because)\s(?=(?:i|im|ive|my|we|she|he|can|could|what|how)\b)",
    re.IGNORECASE,
)
_JOINT = re.compile(r"\s(?:and|but|or|plus)\s|[、和跟]|还有|而且|但是?|(?<=.)(?=我)", re.IGNORECASE)
_LEAD = re.compile(r"(?:[\s,、]|(?:and|but|or|plus)\s)*", re.IGNORECASE)


def quote_of(text: str, value: Stretch, others: Sequence[Stretch]) -> str:
    start, end = value
    before = max((right for _, right in others if right <= start), default=None)
    after = min((left for left, _ in others if left >= end), default=None)
    left = max(before or 0, start - _REACH)
    left = _cuts(text, left, start, shared=left == before, otherwise=(left, left))[-1][1]
    right = min(len(text) if after is None else after, end + _REACH)
    right = _cuts(text, end, right, shared=right == after, otherwise=(end, end) if right == after else (right, right))[
        0
    ][0]
    lead = _LEAD.match(text, left, start)
    return text[lead.end() if lead else left : right].strip()


def _cuts(text: str, start: int, end: int, *, shared: bool, otherwise: Stretch) -> list[Stretch]:
    """The places between two positions where a quote may end. Two values in one clause part at a conjunction."""
    for pattern in (_CLAUSE_END, _JOINT) if shared else (_CLAUSE_END,):
        if found := [each.span() for each in pattern.finditer(text, start, end + 12) if each.end() <= end]:
            return found
    return [otherwise]
