"""Reads the days that a model writes: 2027-03-14, or 2027-03 or 2027 where the user said no more."""

import re
from datetime import date

from language.dates import Span
from language.events import as_written

_DAY = re.compile(r"(\d{4})(?:-(\d\d?)(?:-(\d\d?)(?:T.*)?)?)?")
_EARLIEST_YEAR, _MOST_YEARS_AHEAD = 1900, 50


def span_of(written: str, today: date) -> Span | None:
    """None for anything else, and for a year that no one would mean."""
    found = _DAY.fullmatch(written)
    if found and _EARLIEST_YEAR <= int(found[1]) <= today.year + _MOST_YEARS_AHEAD:
        return as_written("-".join(filter(None, found.groups())))
    return None
