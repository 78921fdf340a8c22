"""Reads the days that a text points to, in English and Chinese: "last week", "3 May 2023", 上个月, 去年三月."""

import re
from calendar import monthrange
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, timedelta, tzinfo
from zoneinfo import ZoneInfo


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
        return ZoneInfo(name) if name else UTC
    except (KeyError, ValueError, OSError):
        return UTC


def read(text: str, today: date) -> tuple[list[Span], str]:
    """The spans, and the text without their words. `text` is in lower case. 31 February is no date."""
    found: list[Span] = []
    for pattern, to_span in _rules_for(text):
        if matches := list(pattern.finditer(text)):
            for match in matches:
                with suppress(ValueError, OverflowError):
                    found.append(_as_meant(to_span(match, today), match, today))
            text = pattern.sub("|", text)  # so that no later, looser rule reads a part of it
    return found, text


def locate(text: str, today: date) -> Iterator[tuple[Span, int, int]]:
    """Each span that `read` finds, with where its words start and end."""
    for pattern, to_span in _rules_for(text):
        for match in pattern.finditer(text):
            with suppress(ValueError, OverflowError):
                yield _as_meant(to_span(match, today), match, today), match.start(), match.end()
        text = pattern.sub(lambda match: "|" * len(match[0]), text)


def _as_meant(span: Span, match: re.Match[str], today: date) -> Span:
    """A day with no year, or a weekday with no "last", lies ahead if its clause looks ahead."""
    is_bare_weekday = "weekday" in match.re.groupindex and not match["step"]
    if span.last >= today or not (span.any_year or is_bare_weekday):
        return span
    before, after = match.string[max(match.start() - _REACH, 0) : match.start()], match.string[match.end() :][:_REACH]
    clause = f"{_CLAUSE_END.split(before)[-1]}|{_CLAUSE_END.split(after)[0]}"
    if not (_PUT_OFF.search(clause) or (_AHEAD.search(clause) and not _BEHIND.search(clause))):
        return span
    return (
        _period("day", (span.first - today).days % 7 or 7, today)
        if is_bare_weekday
        else span.in_year(span.first.year + 1)
    )


_REACH = 80  # characters
_CLAUSE_END = re.compile(r"[,.;!?，。；！？\n]")
_PUT_OFF = re.compile(
    r"\b(?:(?:moved|pushed|postponed|rescheduled|changed)(?: \w+){0,3} (?:to|until)"
    r"|(?:booked|scheduled|set) for) (?:the )?\|"
    r"|(?:[改推挪延][迟期]?到|[约定][在到]?了?)\|"
)
_AHEAD = re.compile(
    r"\b(?:will|shall|gonna|going|due|coming|upcoming|appointment|deadline|starts?|need to|have an?"
    r"|(?:am|i'?m|is|are) \w+ing)\b"
    r"|'ll\b|\bis (?:on )?\||[要将得]|打算|准备|计划|截止"
)
_BEHIND = re.compile(
    r"\b(?:was|were|did|had|went|been|since|ago|born|birthday|[a-z]{2,}[^e\W]ed)\b|[了过]|生日|以来|觉得|记得"
)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_SEASON_START = {"spring": 3, "summer": 6, "autumn": 9, "fall": 9, "winter": 12, "春": 3, "夏": 6, "秋": 9, "冬": 12}
_NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve"
_COUNTS = {word: n for n, word in enumerate(_NUMBER_WORDS.split(), 1)} | {"a": 1, "an": 1}
_VAGUE_COUNTS = {"couple": 2, "few": 3, "several": 4, "几": 3}
_DIGITS = {digit: n for n, digit in enumerate("零一二三四五六七八九")} | {"〇": 0, "两": 2}
_UNITS = {"天": "day", "周": "week", "星期": "week", "礼拜": "week", "周末": "weekend", "月": "month", "年": "year"}
_UNIT_DAYS = {"day": 1, "week": 7, "weekend": 7, "month": 30, "year": 365}
_STEPS = {
    **dict.fromkeys(("大前",), -3),
    **dict.fromkeys(("前", "上上", "day before yesterday"), -2),
    **dict.fromkeys(("last", "previous", "past", "this past", "yesterday", "last night", "上", "昨", "去"), -1),
    **dict.fromkeys(("next", "tomorrow", "下", "明"), 1),
    **dict.fromkeys(("后", "下下", "day after tomorrow"), 2),
}  # any other word means the present one

_MONTH = (
    r"(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may(?! (?:be|have|not)\b)|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b"
)
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?\b"
_YEAR = r"(?P<year>(?:19|20)\d\d)(?!\d)"
_COUNTED = r"(?:(?!(?:was|has|is|as|this|its|his|us|does|\w+ss)\b)[a-z]{2,}s|people|feet|km|kg|mg|ml|usd|eur|rpm|bc)\b"
"""A number before one of these is no year."""
_OF_YEAR = rf"(?:\.?,? ?(?:of )?(?:{_YEAR}|(?P<year_step>last|this|next) year))"
_SEASON = "(?P<season>spring|summer|autumn|fall|winter)"
_STEP = "(?P<step>this past|last|previous|past|this|next)"
_ANY_COUNT = rf"(?:\d{{1,3}}|{'|'.join(_COUNTS)}|couple|few|several)"
_COUNT = rf"(?P<count>{_ANY_COUNT})(?: of)?"
_NUMBER_ZH = r"\d{1,2}|[一二三四五六七八九十]{1,3}"
_COUNT_ZH = r"(?P<count>\d{1,3}|[一二两三四五六七八九十]{1,3}|几)个?(?P<unit>天|周|星期|礼拜|(?<=个)月|年)"
_YEAR_ZH = r"(?:(?P<year>(?:19|20)\d\d|[一二][九零〇][零〇一二三四五六七八九]{2}) ?|(?P<year_step>[前去今明]))年"
_DAY_END_ZH = r"(?: ?[日号]|(?<=\d)(?![\d.万千百元块个次天年%]))"
_STEP_ZH = "(?<![马晚早加一])(?P<step>上上|下下|[上这本下])一?个?"


def _number(word: str) -> int:
    if word.isdecimal():
        return int(word)
    if count := _COUNTS.get(word) or _VAGUE_COUNTS.get(word):
        return count
    if "十" in word:
        tens, _, ones = word.partition("十")
        return 10 * _DIGITS.get(tens, 1) + _DIGITS.get(ones, 0)
    return int("".join(str(_DIGITS[digit]) for digit in word))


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
        month, months = _SEASON_START[part["season"]], 3
    elif "month" in part:
        name = part["month"][:3]
        month, months = _MONTHS.index(name) + 1 if name in _MONTHS else _number(name), 1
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
    return _period(_UNITS.get(unit, unit), _STEPS.get(match["step"], 0), today)


def _ago(match: re.Match[str], today: date) -> Span:
    unit, count = _UNITS.get(match["unit"], match["unit"]), _number(match["count"])
    slack = 2 if match["count"] in _VAGUE_COUNTS else 0
    return Span(_period(unit, -count - slack, today).first, _period(unit, -max(1, count - slack), today).last)


def _lately(match: re.Match[str], today: date) -> Span:
    unit = _UNITS.get(match["unit"], match["unit"])
    return Span(today - timedelta(_UNIT_DAYS[unit] * _number(match["count"] or "1")), today)


def _weekday(match: re.Match[str], today: date) -> Span:
    ahead = _WEEKDAYS.index(match["weekday"][:3]) - today.weekday()
    step = _STEPS.get(match["step"], 0)
    if step > 0:
        ahead = ahead % 7 or 7
    elif match["step"] != "this":
        ahead = -(-ahead % 7 or 7)
    return _period("day", ahead, today)


def _weekday_zh(match: re.Match[str], today: date) -> Span:
    monday = _period("week", _STEPS.get(match["step"], 0), today).first
    return _period("day", "一二三四五六日".index(match["weekday"].replace("天", "日")), monday)


_Rule = tuple[re.Pattern[str], Callable[[re.Match[str], date], Span]]


def _compiled(*rules: tuple[str, Callable[[re.Match[str], date], Span]]) -> list[_Rule]:
    return [(re.compile(pattern, re.ASCII), to_span) for pattern, to_span in rules]


# In each list, the more exact wording comes first.
_NUMERIC = _compiled(
    (rf"\b{_YEAR}[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?!\d)", _calendar),
    (rf"\b(?P<a>\d\d?)(?P<mark>[-/.])(?P<b>\d\d?)[-/.]{_YEAR}", _numeric),
)
_NAMED_EN = _compiled(
    (rf"\b{_DAY} (?:of )?{_MONTH}{_OF_YEAR}?", _calendar),
    (rf"\b{_MONTH}\.? (?:the )?{_DAY}{_OF_YEAR}?", _calendar),
    (rf"\b(?:{_MONTH}|{_SEASON}){_OF_YEAR}", _calendar),
    # "May", "march" and "fall" are dates only after such a word, and "this may" not even then.
    (
        r"\b(?:in|of|during|since|early|late|mid|(?P<step>last|next|this(?! may)))"
        rf"[ -](?:the )?(?:{_MONTH}|{_SEASON}\b)",
        _calendar,
    ),
    (rf"\b(?:in|of|during|since|year|early|late) {_YEAR}(?! {_COUNTED})", _calendar),
)
_RELATIVE_EN = _compiled(
    (
        r"\b(?P<step>day before yesterday|day after tomorrow|yesterday|last night|tomorrow|today"
        r"|tonight|this (?:morning|afternoon|evening))\b",
        _stepped,
    ),
    (rf"\b{_COUNT} (?P<unit>day|weekend|week|month|year)s? (?:ago|back)\b", _ago),
    (
        rf"\b(?:the past|(?:in|over|during) the last|last(?= {_ANY_COUNT} ))"
        rf" (?:{_COUNT} )?(?P<unit>day|week|month|year)s?\b",
        _lately,
    ),
    (rf"\b{_STEP} (?P<unit>weekend|week|month|year)\b(?! of\b)", _stepped),
    (rf"\b(?:{_STEP}|on) (?P<weekday>mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?\b", _weekday),
)
_CHINESE = _compiled(
    (rf"(?:最近|过去|近|这){_COUNT_ZH}", _lately),
    (rf"{_COUNT_ZH}[以之]?前", _ago),
    (r"前(?P<count>[几两])个?(?P<unit>天|周|月|年)", _lately),
    (
        rf"(?:{_YEAR_ZH}的?)? ?(?P<month>{_NUMBER_ZH}) ?月份?(?: ?(?P<day>{_NUMBER_ZH}){_DAY_END_ZH})?",
        _calendar,
    ),
    (rf"{_YEAR_ZH}(?:的?(?P<season>[春夏秋冬])[天季])?", _calendar),
    (rf"{_STEP_ZH}(?:周|星期|礼拜)(?P<weekday>[一二三四五六日天])", _weekday_zh),
    (rf"{_STEP_ZH}(?P<unit>周末|周|星期|礼拜|月)", _stepped),
    (r"(?<![之以目提然最如])(?P<step>大前|[前昨今明后])(?:天|(?<!后)[日晚早])", _stepped),
)
# Nearly every message has no date. One look at its words spares it the patterns.
_DIGIT_PAIR = re.compile(r"\d\d")
_NAMED_CUES = re.compile(rf"\b(?:{_MONTH}|{_SEASON}\b)")
_RELATIVE_CUES = ("day", "night", "tomorrow", "morning", "noon", "evening", "week", "month", "year", "last ", "next ")
_CHINESE_CUES = re.compile("[天日晚早周期拜月年]")


def _rules_for(text: str) -> Iterator[_Rule]:
    if digits := _DIGIT_PAIR.search(text):
        yield from _NUMERIC
    if digits or _NAMED_CUES.search(text):
        yield from _NAMED_EN
    if any(cue in text for cue in _RELATIVE_CUES):
        yield from _RELATIVE_EN
    if not text.isascii() and _CHINESE_CUES.search(text):
        yield from _CHINESE
