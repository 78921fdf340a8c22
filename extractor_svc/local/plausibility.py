"""What the reader gets wrong, and a rule can tell."""

import re
from dataclasses import replace

from language.en import evidence as en
from language.phrases import in_any
from language.reader.spans import Span
from language.text import has_han
from language.values.conflicts import keywords_in
from language.words import units
from language.zh import evidence as zh

_MAY_BE_ONE_CHARACTER = ("name", "pet", "allergy", "likes", "dislikes", "favorite", "diet", "owns", "risk_tolerance")
_DANGLING, _A_NUMBER = re.compile(r" (?:in|on|at|by|for|since|until|before)$"), re.compile(r" \d")
_MAY_BE_A_NUMBER = ("age", "budget", "birthday")
_OLDEST = 120
_UNIT = re.compile(
    r" ?(?:[%°]|(?:c|k[gm]?|[cm]m|lbs?|miles|degrees|percent|quid|bucks|dollars|hours|minutes|days)\b"
    r"|(?:years?|yrs?) (?:ago|now|in|of (?!age))|[年元块斤度号天]|公[斤里])",
    re.IGNORECASE,
)
_NOT_YET_OR_NO_LONGER = re.compile(
    r"\b(?:by(?: the time)?|when|until|before|since)(?: (?:i['’]?m|i am|i was|i turn|i hit|age|the age of))? $"
    "|等到?我?到?$",
    re.IGNORECASE,
)
_GRADUATED = re.compile(r"(?<!never )(?<!not )(?<!n't )graduated (?:from )?$|毕业于$", re.IGNORECASE)
_OF_ALLERGY = re.compile(
    r"al+erg|react|anaphyl|epi-?pen|swell|rash|hives|itch|throat|intoleran|sensitiv|sick|hospital|kill|sneez|wheez"
    "|blister|welts|balloon|a&e|hay ?fever|danger|[风風][团團]|敏|疹|[肿腫痒癢喘]|休克|急[诊診救]|不耐",
    re.IGNORECASE,
)
_RESTRICTS = re.compile(
    r"free\b|\b(?:no|not|never|only|avoid|off|cut)\b|n['’]?t\b|\b(?:low|high|raw)[- ]\w|fast|paleo|fodmap|mediterranean"
    r"|teetotal|jain|sober|(?:arian|ism|vegan|avoid)s?\b|abstain|(?:gave|given) up"
    "|[不无無低少戒忌素只控斋齋]|[断斷]食|[饮飲]食",
    re.IGNORECASE,
)
"""A diet stands in most prompts, so it must name one, or something that is left out."""
_ORDERS = re.compile("不[要加放]|[别別][放加要]")
"""It is said of one dish or one purchase."""
_LEADS_TO_A_VALUE = re.compile("(?:is )?(?:called|named)|名?叫做?", re.IGNORECASE)
_SECRET = re.compile(r"\[redacted[^\]]{0,30}\]", re.IGNORECASE)
_CUT_OFF, _SAYS_NOTHING = map(in_any(en, zh), ("CUT_OFF", "SAYS_NOTHING"))
_PHRASES = ("goal", "habit", "owns", "likes", "dislikes", "skill", "budget", "constraint")
_SECRET_CHARACTERS = 40


def is_plausible(span: Span, text: str) -> bool:
    """A stray word is no reply style, a number with a unit no age, and a bare number no belonging."""
    secrets = _SECRET.finditer(text, max(span.start - _SECRET_CHARACTERS, 0), span.end + _SECRET_CHARACTERS)
    if any(found.start() < span.end and span.start < found.end() for found in secrets):
        return False
    value = text[span.start : span.end]
    size = len(units(value))
    if span.ending or not size:
        return bool(size)
    if _LEADS_TO_A_VALUE.fullmatch(value):
        return False
    if span.predicate in _PHRASES and (
        _CUT_OFF.search(value) or (_SAYS_NOTHING.fullmatch(value.lower()) and not value.istitle())
    ):
        return False
    if span.predicate == "age":
        is_another_time = _NOT_YET_OR_NO_LONGER.search(text, max(span.start - 30, 0), span.start)
        return not (is_another_time or _UNIT.match(text, span.end)) and not (value.isdecimal() and int(value) > _OLDEST)
    if span.predicate == "reply_style":
        return size >= (3 if has_han(value) else 2) or bool(keywords_in(span.predicate, value))
    if span.predicate == "diet":
        return bool(_RESTRICTS.search(value) or keywords_in(span.predicate, value)) and not _ORDERS.match(value)
    if value.isdecimal():
        return span.predicate in _MAY_BE_A_NUMBER
    return size > 1 or (span.predicate in _MAY_BE_ONE_CHARACTER if has_han(value) else len(value) > 1)


def as_meant(span: Span, text: str) -> Span:
    """The reader takes graduating for an ending, as leaving is. But that is how one comes by an education."""
    if cut := _DANGLING.search(text, span.start, span.end):  # "visit Peru in", where the year was left out
        span = replace(span, end=cut.start()) if _A_NUMBER.match(text, span.end) else span
    is_completed = span.predicate == "education" and _GRADUATED.search(text, max(span.start - 30, 0), span.start)
    return replace(span, ending="") if is_completed and span.ending == "named" else span


def speaks_of_allergy(text: str) -> bool:
    """An allergy never fades, and "no sesame please" may be a mere wish."""
    return _OF_ALLERGY.search(text) is not None
