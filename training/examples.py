"""Tagged lines as the model's inputs and targets, varied anew for each epoch."""

import random
import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace

from tokenizers import Tokenizer

from language.reader.labels import ENDINGS, HEADS, MOST_TRIMMED, PREDICATES
from language.reader.tokens import Encoded, encode
from language.text import HAN, has_han
from language.voice import Voice
from training.tagged import LINES, Line, Mark, Part, lines_of, parse

IGNORED = -100
_HELD_OUT = 20  # one line in so many
_SWAPPED = ("name", "person", "city", "hometown", "employer", "occupation", "allergy", "age", "birthday")
"""Any value of these fits wherever another does, so swapping them teaches the frame and not the value."""
_CLAUSE_END = re.compile(rf"[,.] (?=\w)|[，。]\s*(?=\w)|(?<=[{HAN}]) (?=[{HAN}])")
_BETWEEN_SENTENCES = re.compile(rf"(?<=[.?!]) |(?<=[{HAN}])[ 。](?=[{HAN}])")
_PUNCTUATION = re.compile(r"[,.?!](?= |$)|[，。？！、]")


@dataclass(frozen=True)
class Example:
    encoded: Encoded
    targets: list[list[int]]
    """For each token, a class of each head."""


def load() -> tuple[dict[str, list[Line]], dict[str, list[Line]]]:
    """The lines to train on and those to validate on, by language. Adding lines moves none from one to the other."""
    training: dict[str, list[Line]] = {}
    validation: dict[str, list[Line]] = {}
    for folder in sorted(LINES.iterdir()):
        texts = dict.fromkeys(text for file in sorted(folder.glob("*.txt")) for _, text in lines_of(file))
        for text in texts:
            part = training if zlib.crc32(text.encode()) % _HELD_OUT else validation
            part.setdefault(folder.name, []).append(parse(text))
    return training, validation


def varied(lines: Sequence[Line], every_language: Sequence[Line], chance: random.Random) -> list[Line]:
    """`lines` are those of one language."""
    values: dict[str, list[str]] = {}
    for part in (line.message for line in lines):
        for mark in part.marks:
            values.setdefault(mark.predicate, []).append(part.text[mark.start : mark.end])
    questions = [line.question.text for line in lines if line.question.text and not line.question.marks]
    openings = [line.message for line in every_language if _asks_and_no_more(line)]
    result: list[Line] = []
    for line in chance.sample(lines, len(lines)):
        if not line.question.text + line.earlier.text and chance.random() < 0.3 and (bare := _bare(line.message)):
            result.append(Line(Part(), Part(), _retyped(_swapped(bare, values, chance), chance)))
        message = _retyped(_swapped(line.message, values, chance), chance)
        if line.question.text or line.earlier.text:
            result += [replace(line, message=message)] * (2 if line.question.marks else 1)  # few lines confirm a value
        elif result and _may_go_on(result[-1]) and chance.random() < 0.12:
            result[-1] = replace(result[-1], message=_joined(result[-1].message, message, chance.choice("   \n")))
        elif message.marks and chance.random() < 0.06:  # a fact may follow something else, in any language
            result.append(Line(Part(), Part(), _joined(chance.choice(openings), message, " ")))
        elif chance.random() < 0.2:  # most messages follow another, which seldom bears on them
            question = chance.choice(questions) if questions and chance.random() < 0.4 else ""
            result.append(Line(Part(chance.choice(lines).message.text), Part(question), message))
        else:
            result.append(Line(Part(), Part(), message))
    return result


def _bare(part: Part) -> Part | None:
    """Without the request that follows its facts, or the model would learn to wait for one."""
    if part.marks and (end := _CLAUSE_END.search(part.text, part.marks[-1].end)) and end.start() < 80:
        return Part(part.text[: end.start()], part.marks)
    return None


def _may_go_on(line: Line) -> bool:
    """After text that is handed over, the next sentence would read as more of it."""
    return bool(line.message.marks) and not line.earlier.text + line.question.text and len(line.message.text) < 120


def _asks_and_no_more(line: Line) -> bool:
    text = line.message.text
    return not line.question.text and len(text) < 60 and text[-1] in "?？" and not Voice().borrowed(text, "")


def _joined(first: Part, second: Part, between: str) -> Part:
    text = first.text + between
    moved = (replace(mark, start=mark.start + len(text), end=mark.end + len(text)) for mark in second.marks)
    return Part(text + second.text, (*first.marks, *moved))


def _swapped(part: Part, values: dict[str, list[str]], chance: random.Random) -> Part:
    text, marks, done = "", [], 0
    for mark in part.marks:
        value = part.text[mark.start : mark.end]
        if mark.predicate in _SWAPPED and mark.ending != "all" and chance.random() < 0.35:
            other = chance.choice(values[mark.predicate])
            value = other.lower() if value.islower() else other
        text += part.text[done : mark.start]
        marks.append(replace(mark, start=len(text), end=len(text) + len(value)))
        text, done = text + value, mark.end
    return Part(text + part.text[done:], tuple(marks))


def _retyped(part: Part, chance: random.Random) -> Part:
    """No character moves, so the marks stay."""
    text = part.text
    if chance.random() < 0.2 and len(text.lower()) == len(text):
        text = text.lower()
    if part.marks and chance.random() < 0.15:  # or a line break would always mean a pasted text
        text = _BETWEEN_SENTENCES.sub("\n", text)
    elif chance.random() < 0.15:
        text = _PUNCTUATION.sub(" ", text)
    elif text[-1].isalnum() and chance.random() < 0.25:
        text = text[0].upper()[0] + text[1:] + ("。" if has_han(text) else ".")
    return Part(text, part.marks)


def example_of(line: Line, tokenizer: Tokenizer) -> Example:
    encoded = encode(tokenizer, line.message.text, line.question.text, line.earlier.text)
    marks = {"question": line.question.marks, "message": line.message.marks}
    targets, last = [], None
    for source, start, end in encoded.tokens:
        if source is None or start == end:
            targets.append([IGNORED] * len(HEADS))
            continue
        mark = next((each for each in marks[source] if each.start < end and start < each.end), None)
        targets.append(_target(mark, mark is not last, start, end) if mark else [0] + [IGNORED] * (len(HEADS) - 1))
        last = mark
    return Example(encoded, targets)


def _target(mark: Mark, begins: bool, start: int, end: int) -> list[int]:
    trims = (min(max(over, 0), MOST_TRIMMED) for over in (mark.start - start, end - mark.end))
    return [PREDICATES.index(mark.predicate), int(begins), int(mark.is_others), ENDINGS.index(mark.ending), *trims]
