"""Where sentences start and end."""

import re
from collections.abc import Iterator

_STOP = re.compile(r"(?<![.!?…])[.!?…]++[\"”’')]*+(?=\s|$)|[。！？\n]|(?<=[a-z]{2})[.!?](?=I\b|My\b)")
_ABBREVIATION = re.compile(r"\b(?:Mr|Mrs|Ms|Dr|Prof|St|Mt|Ft|Jr|vs|e\.g|i\.e|[A-Z]\.[A-Z]|Ph\.D)\.$|(?:is|\.) [A-Z]\.$")


def sentences_in(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    for end in (*(stop.end() for stop in _STOP.finditer(text)), len(text)):
        if end < len(text) and _ABBREVIATION.search(text[max(start, end - 6) : end]) and text[end : end + 3] != " I ":
            continue
        piece = text[start:end]
        if stripped := piece.strip():
            left = start + len(piece) - len(piece.lstrip())
            yield left, left + len(stripped)
        start = end
