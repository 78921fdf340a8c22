"""Finds what a sentence says has happened or is planned, on a day that it names."""

import re
from calendar import monthrange
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from types import ModuleType
from typing import Literal

from language import dates
from language.en import events as en
from language.text import aligned, language_of
from language.words import terms_of
from language.zh import events as zh

Kind = Literal["happening", "plan", "cancellation"]

_LONGEST = 200  # characters of a clause
_FURTHEST = 330  # days. "On 15 December", said on the 17th, is no plan for next year.
_LANGUAGES = {"en": en, "zh": zh}
_DATE = {each: re.compile(rf"{each.DATE_LEAD}\|+{each.DATE_TAIL}") for each in _LANGUAGES.values()}
_ADDED_DATE = re.compile(r" \(\d{4}[-\d]*(?: to [-\d]+)?\)")
_YEAR = re.compile(r"\d{4}")


@dataclass(frozen=True)
class Event:
    kind: Kind
    words: str
    """As they stand in the sentence."""
    description: str
    """The same, with the day after the words for it, since "yesterday" is soon wrong. No word is ever cut out."""
    day: date | None
    """A cancellation has none."""
    replaces: bool = False
    """It moves or cancels a plan."""
    is_milestone: bool = False
    is_own: bool = True
    """The speaker takes part."""
    doer: str = ""
    """The words from the doer on, if they are neither the speaker nor a relation. It counts if their name is known."""


@dataclass(frozen=True)
class _Clause:
    start: int
    end: int
    plain: str
    """With `|` for each date."""
    dates: Sequence[dates.Found]


def events_in(sentence: str, today: date) -> Iterator[Event]:
    language, plain = _read(sentence)
    found = sorted(dates.locate(plain, today), key=lambda each: each.start)
    if "[redacted" in plain or not (found or language.CANCELS.search(plain)):
        return
    clauses = list(_clauses(_masked(plain, found), found, language))
    for clause in clauses:
        asks, cancels = plain[clause.end : clause.end + 1] == "?", language.CANCELS.search(clause.plain)
        if asks or language.UNREAL.search(language.CANCELS.sub("", clause.plain)):
            yield from _asked_about(sentence, plain, clause, language, today)
        elif cancels and not (clause.dates and language.MOVES.match(clause.plain)):
            words = sentence[clause.start : clause.end]
            yield Event("cancellation", words, words, None, replaces=True)
        elif clause.dates and language.MOVES.match(clause.plain):
            # In "my exam isn't on Friday, they moved it to Monday", the first clause says what moved.
            start = clause.start if subject_of(sentence[clause.start : clause.end]) else clauses[0].start
            yield from _plan(sentence, start, clause.end, clause.dates[-1], today, replaces=True)
        elif len(clause.dates) == 1 and (happening := _happening(sentence, clause, language, today)):
            yield happening
        elif len(clause.dates) == 1 and _is_plan(clause.plain, language):
            replaces = bool(language.CORRECTS.search(plain))
            yield from _plan(sentence, clause.start, clause.end, clause.dates[0], today, replaces=replaces)


def subject_of(text: str) -> str:
    """The words that say which plan or happening this is: "dentist" of "the dentist moved it to Friday"."""
    text = _ADDED_DATE.sub("", text)
    language, plain = _read(text)
    plain = _masked(plain, sorted(dates.locate(plain, date(2000, 1, 1)), key=lambda each: each.start))
    start = named.start("words") if (named := language.OBJECT.search(plain)) else 0
    plain = language.FILLER.sub(lambda filler: " " * len(filler[0]), plain)
    kept = [word for word in re.compile(r"[\w'-]+").finditer(plain, start) if terms_of(word[0])]
    return (" " if language is en else "").join(text[word.start() : word.end()] for word in kept)


def without_plan_words(subject: str) -> str:
    """ "Dentist appointment" is "dentist"."""
    language, plain = _read(subject)
    return str(language.ANY_PLAN.sub(" ", plain))


def _read(text: str) -> tuple[ModuleType, str]:
    """Its language, and the text as that language's patterns see it, character for character."""
    plain = aligned(text) if language_of(text) == "zh" else text.replace("’", "'")
    return _LANGUAGES[language_of(text)], "".join(letter.lower()[0] for letter in plain.replace("|", "/"))


def _masked(plain: str, found: Sequence[dates.Found]) -> str:
    for each in found:
        plain = plain[: each.start] + "|" * (each.end - each.start) + plain[each.end :]
    return plain


def _clauses(masked: str, found: Sequence[dates.Found], language: ModuleType) -> Iterator[_Clause]:
    """What is only a date, or the first of two who did something, belongs to the clause after it."""
    start, breaks = 0, [match.span() for match in language.CLAUSE_END.finditer(masked)]
    for stop, following in [*breaks, (len(masked), len(masked))]:
        start = language.LEAD.match(masked, start).end()
        plain = _DATE[language].sub("|", masked[start:stop])
        is_first_of_two = "and" in masked[stop:following] and language.PERSON.fullmatch(plain.strip(" ,"))
        if start >= stop:
            start = max(start, following)
        elif plain.strip("|, ") and not is_first_of_two:
            if stop - start <= _LONGEST:
                yield _Clause(start, stop, plain, [each for each in found if start <= each.start < stop])
            start = following


def _happening(sentence: str, clause: _Clause, language: ModuleType, today: date) -> Event | None:
    plain, found = clause.plain, clause.dates[0]
    is_close = bool(language.DID.match(plain))
    if found.span.first > today or language.NOT_WHEN.search(plain) or language.UNDONE.search(plain):
        return None
    if not (is_close or language.NAMED_DID.match(plain)) or (
        found.if_ahead != found.span and _is_plan(plain, language)
    ):
        return None
    return Event(
        "happening",
        sentence[clause.start : clause.end],
        _dated(sentence, clause.start, clause.end, found, found.span),
        found.span.first,
        is_milestone=bool(language.MILESTONE.search(plain)),
        is_own=bool(language.TAKES_PART.search(plain)),
        doer="" if is_close else sentence[found.end if plain[0] == "|" else clause.start : clause.end].lstrip(" ,，"),
    )


def _is_plan(plain: str, language: ModuleType) -> bool:
    return bool(language.BOOKS.search(plain) or (language.PLANS.match(plain) and not language.PAST.search(plain)))


def _asked_about(sentence: str, plain: str, clause: _Clause, language: ModuleType, today: date) -> Iterator[Event]:
    """ "What do I wear to my interview on Friday?" tells of the interview."""
    own = language.OWN_APPOINTMENT.search(clause.plain)
    if own and len(clause.dates) == 1 and not (language.PAST.search(clause.plain) or language.DOUBTS.search(plain)):
        start, found = clause.start + own.start(), clause.dates[0]
        after = len(clause.plain) - own.end()
        yield from _plan(sentence, start, clause.end - after, found, today)


def _plan(
    sentence: str, start: int, end: int, found: dates.Found, today: date, replaces: bool = False
) -> Iterator[Event]:
    span, words = found.if_ahead, sentence[start:end]
    is_ahead = span.last > today or (replaces and span.last == today)  # today's own plans are too soon over
    if is_ahead and (span == found.span or (span.first - today).days <= _FURTHEST):
        language, plain = _read(words)
        description = _dated(sentence, start, end, found, span)
        yield Event(
            "plan", words, description, max(span.first, today), replaces, bool(language.MILESTONE.search(plain))
        )


def _dated(sentence: str, start: int, end: int, found: dates.Found, span: dates.Span) -> str:
    language, plain = _read(sentence)
    tail = re.compile(language.DATE_TAIL).match(plain, found.end, end)
    after = tail.end() if tail else found.end
    added = "" if _YEAR.search(plain, found.start, found.end) else f" ({written(span)})"
    text = f"{sentence[start:after]}{added}{sentence[after:end]}".strip(" ,，")
    return text[:1].upper() + text[1:]


def written(span: dates.Span) -> str:
    if span.first == span.last:
        return str(span.first)
    if span.first.day == 1 and (days := (span.last - span.first).days) >= 27:
        months = dict.fromkeys(f"{day:%Y-%m}" for day in (span.first, span.last))
        return str(span.first.year) if days > 360 else " to ".join(months)
    return f"{span.first} to {span.last}"


def days_of(description: str, day: date) -> dates.Span:
    """The days that the description of an event points to. `day` is one of them, give or take a time zone."""
    spans = [span for added in _ADDED_DATE.findall(description) if (span := as_written(added.strip(" ()")))]
    spans = spans or [each.span for each in dates.locate(_read(description)[1], day)]
    around = (each for each in spans if each.first <= day + timedelta(1) and day - timedelta(1) <= each.last)
    return next(around, dates.Span(day, day))


def as_written(text: str) -> dates.Span | None:
    """The reverse of `written`."""
    start, _, end = text.partition(" to ")
    with suppress(ValueError, OverflowError):
        first, last = ([int(part) for part in each.split("-")] for each in (start, end or start))
        year, month = [*last, 12][:2]
        return dates.Span(date(*[*first, 1, 1][:3]), date(year, month, [*last[2:], monthrange(year, month)[1]][0]))
    return None
