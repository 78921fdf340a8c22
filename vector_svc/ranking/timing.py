"""How well each row fits the dates in a question."""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta, tzinfo

import numpy as np

from language.dates import Span
from vector_svc.ranking.layout import Layout
from vector_svc.ranking.table import Floats

_MOST_SPANS = 4
_MOST_YEARS = 10
_DAY = 86_400_000_000  # microseconds
# People tell of a thing for some days after it, and less before it.
_DAYS_AFTER, _DAYS_BEFORE = 7, 2
_NEAR_SHARE = 0.8  # so that what was said on the day stands clear of what was said the morning after


def date_fit(layout: Layout, spans: Sequence[Span], zone: tzinfo | None) -> Floats:
    """From 0 to 1: it was said then or about then, or its own words ("yesterday") point to then."""
    fit = np.zeros(layout.size, np.float32)
    if not spans:
        return fit
    said = layout["time"] / _DAY
    pointing = np.flatnonzero(layout["last_day"])
    first_day, last_day = layout["first_day"][pointing], layout["last_day"][pointing]
    for span in _in_each_year(spans[:_MOST_SPANS], float(said.min()), float(said.max())):
        start, end = (
            datetime.combine(day, at, zone).timestamp() / 86_400
            for day, at in ((span.first, time.min), (span.last, time.max))
        )
        away = np.maximum((said - end) / _DAYS_AFTER, (start - said) / _DAYS_BEFORE).astype(np.float32)
        np.maximum(fit, np.where(away <= 0, 1, _NEAR_SHARE * np.exp(-away.clip(0, 30))), out=fit)
        first, last = span.first.toordinal(), span.last.toordinal()
        # "Last year" says little about one day of it.
        closeness = ((last - first + 1 + _DAYS_AFTER) / (last_day - first_day + 1)).clip(max=1)
        fit[pointing] = np.maximum(fit[pointing], closeness * ((first_day <= last) & (last_day >= first)))
    return fit


def _in_each_year(spans: Sequence[Span], earliest: float, latest: float) -> list[Span]:
    oldest, newest = (_year(days) for days in (earliest, latest))
    years = range(max(oldest - 1, newest - _MOST_YEARS), newest + 1)
    return [each for span in spans for each in (map(span.in_year, years) if span.any_year else [span])]


def _year(days: float) -> int:
    return (date(1970, 1, 1) + timedelta(days)).year
