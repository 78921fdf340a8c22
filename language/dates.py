"""Reads the days that a text points to, in English and Chinese: "last week", "3 May 2023", 上个月, 去年三月."""

import re
from calendar import monthrange
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta, tzinfo
from zoneinfo import ZoneInfo

from language.en import dates as en
from language.zh import dates as zh

_MONTHS, _WEEKDAYS, _SEASONS = en.MONTHS | zh.MONTHS, en.WEEKDAYS | zh.WEEKDAYS, en.SEASONS | zh.SEASONS
_VAGUE_NUMBERS, _UNITS, _STEPS = en.VAGUE_NUMBERS | zh.VAGUE_NUMBERS, en.UNITS | zh.UNITS, en.STEPS | zh.STEPS
_NUMBERS = en.NUMBERS | zh.NUMBERS | _VAGUE_NUMBERS
_PUT_OFF = re.compile(f"{en.PUT_OFF}|{zh.PUT_OFF}")
_AHEAD, _BEHIND = re.compile(f"{en.AHEAD}|{zh.AHEAD}"), re.compile(f"{en.BEHIND}|{zh.BEHIND}")
_CLAUSE_END = re.compile(r"[,.;!?，。；！？\n]")
UTC_OFFSET = re.compile(r"UTC[+-](?:[01]\d|2[0-3]):[0-5]\d", re.ASCII)
"""The name of a zone that is only an offset."""
_REACH = 80  # characters
_UNIT_DAYS = {"day": 1, "week": 7, "weekend": 7, "month": 30, "year": 365}


@dataclass(frozen=True, slots=True)
class Span:
    first: date
    last: date
    any_year: bool = False
    """No year was named. `first` and `last` are then the latest that have begun."""

    def in_year(self, year: int) -> "Span":
        shift = year - self.first.year
        return Span(_months_on(self.first, 12 * shift), _months_on(self.last, 12 * shift))


def zone_named(name: str) -> tzinfo:
    """The gateway has checked the name. Should this machine not know it, search goes on in UTC."""
    try:
        if UTC_OFFSET.fullmatch(name):
            return datetime.strptime(name, "UTC%z").tzinfo or UTC
        return ZoneInfo(name) if name else UTC
    except (KeyError, ValueError, OSError):
        return UTC


@dataclass(frozen=True, slots=True)
class Found:
    span: Span
    start: int
    end: int
    if_ahead: Span
    """What the words mean in a plan. It differs where they do not say which week, month or year."""


def read(text: str, today: date) -> tuple[list[Span], str]:
    """The spans, and the text without their words. `text` is in lower case. 31 February is no date."""
    found = list(locate(text, today))
    edges = [0, *sorted(edge for each in found for edge in (each.start, each.end)), len(text)]
    return [each.span for each in found], "|".join(text[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True))


def locate(text: str, today: date) -> Iterator[Found]:
    for cue, rules in _RULES:
        for pattern, kind in rules if cue.search(text) else ():
            for match in (matches := list(pattern.finditer(text))):
                with suppress(ValueError, OverflowError):
                    span = _READERS[kind](match, today)
                    ahead = _next(span, kind, match, today)
                    yield Found(ahead if ahead != span and _looks_ahead(match) else span, *match.span(), ahead)
            if matches:  # so that no later, looser rule reads a part of them
                text = pattern.sub(lambda match: "|" * len(match[0]), text)


def _next(span: Span, kind: str, match: re.Match[str], today: date) -> Span:
    if span.last >= today or match.groupdict().get("step"):
        return span
    if kind == "weekday":
        return _period("day", (span.first - today).days % 7 or 7, today)
    if kind == "day of month":
        return _period("day", 0, _months_on(span.first, 1))
    return span.in_year(span.first.year + 1) if span.any_year else span


def _looks_ahead(match: re.Match[str]) -> bool:
    before, after = match.string[max(match.start() - _REACH, 0) : match.start()], match.string[match.end() :][:_REACH]
    clause = f"{_CLAUSE_END.split(before)[-1]}|{_CLAUSE_END.split(after)[0]}"
    return bool(_PUT_OFF.search(clause) or (_AHEAD.search(clause) and not _BEHIND.search(clause)))


def _number(word: str) -> int:
    if word.isdecimal() or word in _NUMBERS:
        return _NUMBERS[word] if word in _NUMBERS else int(word)
    tens, ten, ones = word.partition("十")
    if ten:
        return 10 * _NUMBERS.get(tens, 1) + _NUMBERS.get(ones, 0)
    return int("".join(str(_NUMBERS[digit]) for digit in word))


def _months_on(day: date, months: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))


def _period(unit: str, steps: int, today: date) -> Span:
    """The calendar day, week, weekend, month or year that lies so many steps from the present one."""
    if unit == "year":
        return Span(date(today.year + steps, 1, 1), date(today.year + steps, 12, 31))
    if unit == "month":
        first = _months_on(today.replace(day=1), steps)
        return Span(first, _months_on(first, 1) - timedelta(1))
    if unit == "day":
        return Span(today + timedelta(steps), today + timedelta(steps))
    monday = today + timedelta(7 * steps - today.weekday())
    return Span(monday + timedelta(5 if unit == "weekend" else 0), monday + timedelta(6))


def _calendar(match: re.Match[str], today: date) -> Span:
    part = {name: value for name, value in match.groupdict().items() if value}
    months = 12
    month = 1
    if "season" in part:
        month, months = _SEASONS[part["season"]], 3
    elif "month" in part:
        name = part["month"][:3]
        month, months = _MONTHS.get(name) or _number(name), 1
    day = _number(part.get("day", "1"))
    if "year" in part:
        year = _number(part["year"])
    elif "year_step" in part:
        year = today.year + _STEPS.get(part["year_step"], 0)
    else:
        year = today.year - ((month, day) > (today.month, today.day))
        under_way = (today.month - month) % 12 < months
        step = _STEPS.get(part.get("step", ""), 0)
        if step > 0 or (step < 0 and under_way):
            year += step
        elif part.get("step") == "this" and not under_way:
            year = today.year
    first = date(year, month, day)
    last = first if "day" in part else _months_on(first, months) - timedelta(1)
    return Span(first, last, any_year=not part.keys() & {"year", "year_step", "step"})


def _numeric(match: re.Match[str], _today: date) -> Span:
    """Day first, unless it has slashes; and the other way round where that is no date."""
    day, month = int(match["a"]), int(match["b"])
    if month > 12 or (match["mark"] == "/" and day <= 12):
        day, month = month, day
    return _period("day", 0, date(int(match["year"]), month, day))


def _stepped(match: re.Match[str], today: date) -> Span:
    unit = match.groupdict().get("unit") or "day"
    return _period(_UNITS[unit], _STEPS.get(match["step"], 0), today)


def _ago(match: re.Match[str], today: date) -> Span:
    unit, count = _UNITS[match["unit"]], _number(match["count"])
    slack = 2 if match["count"] in _VAGUE_NUMBERS else 0
    return Span(_period(unit, -count - slack, today).first, _period(unit, -max(1, count - slack), today).last)


def _lately(match: re.Match[str], today: date) -> Span:
    unit = _UNITS[match["unit"]]
    return Span(today - timedelta(_UNIT_DAYS[unit] * _number(match["count"] or "1")), today)


def _later(match: re.Match[str], today: date) -> Span:
    unit, count = _UNITS[match["unit"]], _number(match["count"])
    return _period("day", count * _UNIT_DAYS[unit], today) if unit in ("day", "week") else _period(unit, count, today)


def _weekday(match: re.Match[str], today: date) -> Span:
    ahead, step = _WEEKDAYS[match["weekday"][:3]] - today.weekday(), match.groupdict().get("step") or ""
    if _STEPS.get(step, 0) > 0:
        ahead = ahead % 7 or 7
    elif step != "this":
        ahead = -(-ahead % 7 or 7)
    return _period("day", ahead, today)


def _day_of_week(match: re.Match[str], today: date) -> Span:
    monday = _period("week", _STEPS.get(match["step"], 0), today).first
    return _period("day", _WEEKDAYS[match["weekday"][:3]], monday)


def _day_of_month(match: re.Match[str], today: date) -> Span:
    day, step = _number(match["day"]), match.groupdict().get("step")
    month = _period("month", _STEPS.get(step, 0) if step else -(day > today.day), today).first
    return _period("day", 0, month.replace(day=day))


_READERS: dict[str, Callable[[re.Match[str], date], Span]] = {
    "calendar": _calendar,
    "numeric": _numeric,
    "stepped": _stepped,
    "ago": _ago,
    "lately": _lately,
    "later": _later,
    "weekday": _weekday,
    "day of week": _day_of_week,
    "day of month": _day_of_month,
}
_YEAR = r"(?P<year>(?:19|20)\d\d)(?!\d)"
_NUMERIC = {
    r"\d\d": [
        (rf"\b{_YEAR}[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?!\d)", "calendar"),
        (rf"\b(?P<a>\d\d?)(?P<mark>[-/.])(?P<b>\d\d?)[-/.]{_YEAR}", "numeric"),
    ]
}
# Nearly every message has no date. One look for a cue spares it the patterns.
_RULES = [
    (re.compile(cue), [(re.compile(pattern, re.ASCII), kind) for pattern, kind in rules])
    for cue, rules in (_NUMERIC | en.RULES | zh.RULES).items()
]
