"""Finds what the user says has happened, to them or someone close, on a day that they name."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, time

from extractor_svc.people.claims import Claim
from language import dates, relations

_LONGEST = 200  # characters
_MILESTONE_IMPORTANCE, _PLAIN_IMPORTANCE = 0.8, 0.5

_IRREGULAR = """
    ate became began bought broke brought built came caught chose drove fell fed flew found gave got grew had held hit
    hurt left lent lost made met paid put quit ran read rode sang sat saw sent set sold spent spoke swam taught threw
    took went woke won wore wrote
"""
_NO_DEEDS = """
    asked believed decided hated hoped learned learnt liked loved mentioned needed noticed planned realized realised
    remembered seemed talked tried used wanted wished wondered
"""
_TECHNICAL = """
    array function file script query bug server database app api variable method repo branch commit config endpoint
    framework tool stack dataset column row string request error log loop cluster container package module component
    output input command terminal compiler button browser spreadsheet cell token
"""
_DEED = (
    rf"(?!(?:{'|'.join(_NO_DEEDS.split())}|had (?:to|a (?:question|feeling|dream|thought)))\b)"
    rf"(?:[a-z]{{2,}}(?<!e)ed|{'|'.join(_IRREGULAR.split())}"
    r"|(?:was|were) (?:born|promoted|fired|hired|diagnosed|married|admitted|accepted|elected|laid off))\b"
)
_PERSON = rf"(?:i|we|(?:my|our) {relations.ENGLISH}(?:,? [^\W\d]+,?)??)"
_DID = re.compile(
    rf"{_PERSON}(?: and (?:{_PERSON}|me))?"
    rf"(?: (?:just|finally|actually|also|all|both|first|officially|recently))* {_DEED}"
)
_DOER = re.compile(rf"{_PERSON}|[^\W\d]+")
_NAMED_DID = re.compile(rf"[^\W\d_]+(?: and i)?(?: (?:just|finally))? {_DEED}")
_CLAUSE_END = re.compile(
    r"[.!?;:—]+(?:\s|$)| - |,? (?:but|so|because|which|and (?=(?:I|we|it|now|then|my|she|he|they)\b))\s*"
    r"|, (?=(?:I|we|it|my|she|he|they|and|can|could|do|what|how)\b)|[，。！？；,]\s*(?=[^\x00-\x7f]|$)",
    re.I,
)
_LEAD = re.compile(r"(?:(?:and|but|so|well|oh|yes|yeah|btw|by the way|guess what|also|actually|then)\b|[\s,])*", re.I)
_DATE_LEAD = re.compile(r"(?:\b(?:on|just|back|only|earlier|about|around|the|at(?: \d[\d:]* ?(?:am|pm)?)?) |[在于])*$")
_DATE_TAIL = re.compile(" (?:morning|afternoon|evening|night)|的时候|那天|[早晚]上|[上中下]午|(?<=[早晚])上")
# Such a date is part of what is said, and not when it happened. Without it the words would make no sense.
_GOVERNED = re.compile(r"(?:\b(?:for|from|until|till|by|before|after|of|to|than|like|between|and) |[到至从比])$")
_GOVERNS = re.compile(r"'s|的|[之以]?[前后]|[到至]\d| (?:to|until|through) (?:\d|\w+day)")
_DID_ZH = re.compile(
    rf"(?:我们?的?|俺)?(?:家?{relations.CHINESE})?.*?(?:[^为除罢好对算行坏死极多够]了|[结订离]的婚|出生|入职|毕业|去世)"
)
_WHO_ZH = re.compile(rf"我|俺|[和跟带陪]?{relations.CHINESE}|刚|去|买|搬")
_UNDONE = re.compile(
    r"\b(?:if|not|never|no|almost|nearly|would|could|should|maybe|since|you)\b|n't|\?|\[redacted"
    r"|[不没吗呢你？太]|如果|假如|要|想|打算|准备|计划|差点|可能|好像|觉得|听说|开始|以来|什么|怎么|[几哪]"
    r"|岁|[年月周天]了|很|有点|越来越"  # these tell of a state
)
_MILESTONE = re.compile(
    r"\b(?:married|engaged|divorced|born|birth|died|passed away|graduated|promoted|retired|moved to|hired|fired"
    r"|laid off|diagnosed|adopted|surgery|broke up)\b"
    r"|[结订离]的?婚|出生|去世|毕业|升|退休|搬|入职|辞职|离职|手术|分手|领证"
)


@dataclass(frozen=True)
class FoundEvent:
    description: str
    """Without words such as "yesterday", which would mislead beside its date."""
    excerpt: str
    occurred_at: datetime
    importance: float
    is_own: bool
    """The speaker took part."""
    needs_a_name: bool
    """It counts only if it starts with the name of someone who is known."""


def events_in(claim: Claim) -> Iterator[FoundEvent]:
    said_at = claim.message.said_at.astimezone(dates.zone_named(claim.message.time_zone))
    lowered = "".join(letter.lower()[0] for letter in claim.plain)
    located = sorted(dates.locate(lowered, said_at.date()), key=lambda each: each[1])
    for start, end in _clauses(lowered, located) if located else ():
        within = [each for each in located if start <= each[1] < end]
        if len(within) != 1 or end - start > _LONGEST or _UNDONE.search(lowered[start : end + 1]):
            continue
        span, first, last = within[0]
        first = start + len(_DATE_LEAD.sub("", lowered[start:first]))
        last = _after(_DATE_TAIL, lowered, last)
        if span.first > said_at.date() or _GOVERNED.search(lowered[start:first]) or _GOVERNS.match(lowered, last):
            continue
        text, plain = (
            _joined(each[start:first], each[last:end], claim.is_chinese) for each in (claim.text, claim.plain)
        )
        is_close = _is_of_someone_close(plain.lower(), claim.is_chinese)
        if (_DID_ZH if claim.is_chinese else _DID if is_close else _NAMED_DID).match(
            plain.lower()
        ) and not _is_technical(plain):
            yield FoundEvent(
                description=text + _period(span),
                excerpt=claim.text[start:end],
                occurred_at=_moment(span.first, said_at),
                importance=_MILESTONE_IMPORTANCE if _MILESTONE.search(plain.lower()) else _PLAIN_IMPORTANCE,
                is_own=_takes_part(plain.lower(), claim.is_chinese, is_close),
                needs_a_name=not is_close,
            )


def _clauses(lowered: str, located: list[tuple[dates.Span, int, int]]) -> Iterator[tuple[int, int]]:
    """What is only a date, or the first of two who did something, belongs to the clause after it."""
    start = 0
    for stop, following in [*(match.span() for match in _CLAUSE_END.finditer(lowered)), (len(lowered), len(lowered))]:
        start = _after(_LEAD, lowered, start)
        rest = lowered[start:stop]
        for _, first, last in located:
            if start <= first < stop:
                rest = _DATE_LEAD.sub("", lowered[start:first]) + lowered[_after(_DATE_TAIL, lowered, last) : stop]
        is_first_of_two = "and" in lowered[stop:following] and _DOER.fullmatch(rest.strip(" ,"))
        if start >= stop:
            start = max(start, following)
        elif rest.strip() and not is_first_of_two:
            yield start, stop
            start = following


def _after(pattern: re.Pattern[str], text: str, start: int) -> int:
    match = pattern.match(text, start)
    return match.end() if match else start


def _joined(before: str, after: str, is_chinese: bool) -> str:
    text = (before + after if is_chinese else f"{before.rstrip()} {after.lstrip()}").strip(" ,，")
    return text[:1].upper() + text[1:]


def _is_of_someone_close(text: str, is_chinese: bool) -> bool:
    return bool((_WHO_ZH if is_chinese else _DID).match(text))


def _is_technical(text: str) -> bool:
    return not set(_TECHNICAL.split()).isdisjoint(re.findall(r"[a-z]+", text.lower()))


def _takes_part(text: str, is_chinese: bool, is_close: bool) -> bool:
    if not is_chinese:
        return bool(re.search(r"\b(?:i|we|me|us)\b", text))
    is_anothers = not is_close or re.match(rf"(?:我们?的?|俺)?家?{relations.CHINESE}", text)
    return not is_anothers or bool(re.search(".我(?!的)", text))


def _period(span: dates.Span) -> str:
    """What is known of the date, where that is less than the day."""
    if span.first == span.last:
        return ""
    if span.first.day == 1 and (span.last - span.first).days >= 27:
        months = dict.fromkeys(f"{day:%Y-%m}" for day in (span.first, span.last))
        return f" ({span.first.year})" if (span.last - span.first).days > 360 else f" ({' to '.join(months)})"
    return f" ({span.first} to {span.last})"


def _moment(day: date, said_at: datetime) -> datetime:
    """Noon, which is the same day nearly everywhere."""
    return min(said_at, datetime.combine(day, time(12), said_at.tzinfo))
