"""Reads a life: one user's sessions, the facts that must and must not hold at their end, and questions."""

import difflib
import re
from dataclasses import dataclass
from datetime import MAXYEAR, datetime, timedelta
from typing import Any

from language.text import fold, is_other_language, language_of
from svc_kit.memory.vocabulary import FAVORITE, ME, Vocabulary
from tiermem_cli.evaluation.fields import MOST_TEXT_BYTES, Fields, is_blank

MOST_VALUE_BYTES = 100
"""A longer value matches no label, or a model that copies whole sentences would score as one that extracts."""
_BETWEEN_TURNS = timedelta(minutes=1)
_BAR = re.compile("[|｜]")
_VOCABULARY = Vocabulary()

Alternatives = tuple[str, ...]
"""Any one of them will do."""


@dataclass(frozen=True)
class Turn:
    place: str
    """In its line, such as `sessions[0].turns[2]`."""
    text: str
    reply: str
    time: datetime | None


@dataclass(frozen=True)
class Label:
    predicates: Alternatives
    values: Alternatives
    about_user: bool = True


@dataclass(frozen=True)
class Question:
    text: str
    needs: tuple[Alternatives, ...]


@dataclass(frozen=True)
class Life:
    user: str
    language: str
    sessions: tuple[tuple[Turn, ...], ...]
    has: tuple[Label, ...] = ()
    lacks: tuple[Label, ...] = ()
    questions: tuple[Question, ...] = ()

    @property
    def is_labelled(self) -> bool:
        return bool(self.has or self.lacks or self.questions)

    @property
    def turns(self) -> int:
        return sum(map(len, self.sessions))


def read_life(fields: Fields, user: str) -> Life:
    fields.expect("user", "language", "sessions", "has", "lacks", "questions")
    sessions = _sessions(fields.objects("sessions"))
    if not (said := " ".join(turn.text for session in sessions for turn in session)):
        raise fields.fault("sessions", "holds no turns, so there is nothing to learn from.")
    return Life(
        user=user,
        language=fields.text("language", "").strip().lower() or _language(said),
        sessions=sessions,
        has=tuple(_label(fields, *item) for item in fields.items("has", required=False)),
        lacks=tuple(_label(fields, *item) for item in fields.items("lacks", required=False)),
        questions=tuple(map(_question, fields.objects("questions", required=False))),
    )


def _language(text: str) -> str:
    return "other" if is_other_language(text) else language_of(text)


def _sessions(objects: list[Fields]) -> tuple[tuple[Turn, ...], ...]:
    starts = [each.time("time") for each in objects]
    sessions = []
    before: tuple[datetime, datetime] | None = None
    for number, (fields, start) in enumerate(zip(objects, starts, strict=True)):
        fields.expect("time", "turns")
        if start is None and any(starts):  # it would be dated now, and so overrule all that follows it
            raise fields.fault("time", "is missing. Give a time to every session of a line, or to none.")
        if start and start.year == MAXYEAR:
            raise fields.fault("time", f"is in the year {MAXYEAR}. Give the time at which the session began.")
        # Sessions that give only their day would overlap, and a correction would seem older than what it corrects.
        time = before[1] if start and before and before[0] <= start < before[1] else start
        turns = []
        for name, item in fields.items("turns"):
            turns.append(Turn(f"sessions[{number}].{name}", *_texts(fields, name, item), time))
            time = time and time + _BETWEEN_TURNS
        before = (start, time) if start and time else None
        sessions.append(tuple(turns))
    return tuple(sessions)


def _texts(fields: Fields, name: str, item: Any) -> tuple[str, str]:
    if not isinstance(item, list) or len(item) not in (1, 2):
        raise fields.fault(name, 'should be a list of the user\'s text and the assistant\'s, as ["Hi", "Hello"].')
    text, reply = (*item, None)[:2]
    if is_blank(text):
        raise fields.fault(name, "has no text from the user. Leave the turn out.")
    return (
        fields.as_text(f"{name}[0]", text, MOST_TEXT_BYTES),
        "" if is_blank(reply) else fields.as_text(f"{name}[1]", reply, MOST_TEXT_BYTES),
    )


def _label(fields: Fields, name: str, item: Any) -> Label:
    if not isinstance(item, list) or len(item) not in (2, 3):
        raise fields.fault(name, 'should be a predicate and a value, as ["city", "Leeds"], or those and "other".')
    predicates = tuple(fold(each).replace(" ", "_") for each in _alternatives(fields, f"{name}[0]", item[0]))
    for predicate in predicates:
        if predicate not in _VOCABULARY:  # no fact could match, so in `lacks` it would pass unnoticed
            raise fields.fault(f"{name}[0]", f"names {predicate!r}, which is not a predicate. {_advice(predicate)}")
    values = _alternatives(fields, f"{name}[1]", item[1])
    if (size := max(len(value.encode()) for value in values)) > MOST_VALUE_BYTES:
        raise fields.fault(f"{name}[1]", f"is {size:,} bytes; the limit is {MOST_VALUE_BYTES}. Give its key words.")
    about = ME if len(item) == 2 or is_blank(item[2]) else fields.as_text(f"{name}[2]", item[2]).strip().lower()
    if about not in (ME, "other"):
        raise fields.fault(f"{name}[2]", f'is {about!r}. Write "other" for another person\'s fact, or leave it out.')
    return Label(predicates, values, about == ME)


def _advice(unknown: str) -> str:
    names = [predicate.name for predicate in _VOCABULARY]
    if near := difflib.get_close_matches(unknown, names, n=1, cutoff=0.75):
        return f"Did you mean {near[0]!r}?"
    return f"Use one of {', '.join(names)} or {FAVORITE}THING."


def _question(fields: Fields) -> Question:
    fields.expect("text", "needs")
    if (written := fields.get("needs")) in (None, []):
        raise fields.fault("needs", "is missing or empty. List the words that the question's context must hold.")
    needs = fields.items("needs") if isinstance(written, list) else [("needs", written)]
    return Question(fields.text("text", most=MOST_TEXT_BYTES), tuple(_alternatives(fields, *need) for need in needs))


def _alternatives(fields: Fields, name: str, value: Any) -> Alternatives:
    written = "" if value is None else fields.as_text(name, value, MOST_TEXT_BYTES)
    # An empty one is part of every text, so a stray bar would make the label match anything.
    if not (parts := tuple(filter(None, map(str.strip, _BAR.split(written))))):
        raise fields.fault(name, "is empty.")
    return parts
