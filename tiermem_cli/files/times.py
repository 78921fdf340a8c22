"""A message's time, however an export or a person wrote it. What could be read two ways is refused."""

import re
import unicodedata
from contextlib import suppress
from datetime import UTC, datetime

from dateutil import parser

_ADVICE = "Write it as 2024-05-31T14:00:00, with an offset such as +08:00 unless it is UTC."
_LONGEST = 100
_CHINESE_DATE = re.compile(r"(\d{4})\s*年\s*(\d{1,2})\s*月\s*(\d{1,2})\s*[日号]")
_YEAR_FIRST = re.compile(r"\d{4}[-/. ]\d")
_NAMED_OFFSET = re.compile(r"\b(?:UTC|GMT)\s*(?=[+-]\d)")  # dateutil would turn its sign round, as POSIX does
_EPOCH_SECONDS = (1e8, 1e10)  # 1973 to 2286: a smaller number may be a year, or a spreadsheet's count of days
_FILLERS = datetime(2000, 1, 1), datetime(2004, 3, 3)  # noqa: DTZ001


def read_time(value: str | float) -> datetime:
    """In UTC, which a time without an offset is taken to be in. A ValueError says what is wrong with the value."""
    text = unicodedata.normalize("NFKC", str(value)).strip()
    if len(text) > _LONGEST:
        raise ValueError(f"is too long to be a time. {_ADVICE}")
    try:
        time = _parse(text)
        return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    except _Unclear as unclear:
        raise ValueError(f"is {text!r}, {unclear}. {_ADVICE}") from None
    except (ValueError, ArithmeticError):
        raise ValueError(f"is {text!r}, which is not a time. {_ADVICE}") from None


class _Unclear(Exception):
    pass


def _parse(text: str) -> datetime:
    if re.fullmatch(r"\d+(\.\d+)?", text):
        for seconds in (float(text), float(text) / 1000):
            if _EPOCH_SECONDS[0] <= seconds < _EPOCH_SECONDS[1] and len(text.partition(".")[0]) != 12:
                return datetime.fromtimestamp(seconds, UTC)
        if len(text) not in (8, 14):  # 20240531, with or without 140000
            raise _Unclear("which is neither a date nor the seconds or milliseconds since 1970")
    else:
        with suppress(ValueError):
            return datetime.fromisoformat(text)
    text = _NAMED_OFFSET.sub("", _CHINESE_DATE.sub(r"\1-\2-\3 ", text))
    first, second = (parser.parse(text, default=filler, tzinfos=_offset) for filler in _FILLERS)
    if first != second:
        raise _Unclear("which lacks its year, month or day")
    if not (text.isdigit() or _YEAR_FIRST.match(text)):
        for day_first in (True, False):
            if (other := parser.parse(text, tzinfos=_offset, dayfirst=day_first, yearfirst=not day_first)) != first:
                raise _Unclear(f"which may be {first.date()} or {other.date()}")
    return first


def _offset(name: str | None, seconds: int | None) -> int | None:
    if name and seconds is None:
        raise _Unclear(f"and {name} is not one offset everywhere")
    return seconds
