"""Reads the tagged lines, whose form README.md describes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from language.reader.labels import PERSON, PREDICATES, Ending

LINES = Path(__file__).with_name("lines")
_ENDINGS: dict[str, Ending] = {"": "", ":x": "named", ":all": "all"}
_MARK = re.compile(r"\[([^\[\]]+)\]\(([a-z_]+)(:o)?(:x|:all)?\)")


@dataclass(frozen=True)
class Mark:
    start: int
    end: int
    predicate: str
    is_others: bool
    ending: Ending


@dataclass(frozen=True)
class Part:
    text: str = ""
    marks: tuple[Mark, ...] = ()


@dataclass(frozen=True)
class Line:
    earlier: Part
    question: Part
    message: Part


def parse(line: str) -> Line:
    parts = [_part(each.strip().replace("\\n", "\n")) for each in line.split("‖")]
    if len(parts) > 3 or not parts[-1].text:
        raise ValueError("it has more than three parts, or no message")
    earlier, question, message = [Part()] * (3 - len(parts)) + parts
    if earlier.marks:
        raise ValueError("the user's previous message has a mark")
    return Line(earlier, question, message)


def _part(marked: str) -> Part:
    text, marks, done = "", [], 0
    for found in _MARK.finditer(marked):
        value, predicate, others, ending = found.groups("")
        if predicate not in PREDICATES or value != value.strip():
            raise ValueError(f"{found[0]} has an unknown predicate, or a space at an end of its value")
        text += marked[done : found.start()]
        if predicate == PERSON or (predicate == "name" and others):
            predicate, others, ending = PERSON, "", ""
        marks.append(Mark(len(text), len(text) + len(value), predicate, bool(others), _ENDINGS[ending]))
        text, done = text + value, found.end()
    text += marked[done:]
    if re.search(r"\]\([a-z_:]+\)", text):
        raise ValueError("a mark is malformed")
    return Part(text, tuple(marks))


def lines_of(file: Path) -> Iterator[tuple[int, str]]:
    return ((number, line) for number, line in enumerate(file.read_text("utf-8").splitlines(), 1) if line.strip())
