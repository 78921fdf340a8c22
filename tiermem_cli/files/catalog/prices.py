"""Prices as shops write them: 1,299.00, 1.299,00, 1 299,00 € or ¥1299."""

import math
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from language.text import fold
from tiermem_cli.files.memories.fields import InvalidRecord

Written = str | float | None
"""A price as a file has it."""

_NO_PRICE = frozenset(["", "-", "--", "—", "–", "n/a", "#n/a", "na", "nan", "null", "none"])
_CURRENCY = r"(?:[a-z]{0,3}[$€£¥₹₩₽₺฿]|[a-z]{3}|kr\.?|zł|kč|元|円)?"
_AMOUNT = re.compile(rf"{_CURRENCY} ?([\d.,' ’]*\d)(?:([.,])[-–]+)? ?{_CURRENCY}")
_LONGEST = 100
_SCIENTIFIC = re.compile(r"\d(?:[.,]\d+)?e[-+]?\d{1,2}")


def written_in(fields: Mapping[str, Any], name: str) -> Written:
    value = fields.get(name)
    if isinstance(value, str):
        return None if fold(value) in _NO_PRICE else value
    if value is not None and type(value) not in (int, float):
        raise InvalidRecord(f"{name} is not a number.")
    return None if isinstance(value, float) and math.isnan(value) else value


def mark_shown_by(price: Written) -> str:
    """Its decimal mark, if it makes sense with only one."""
    readings = _readings(price) if isinstance(price, str) else {}
    return next(iter(readings)) if len(readings) == 1 else ""


def read_price(text: Written, mark: str) -> float | None:
    """`mark` settles a price that can be read in two ways."""
    if not isinstance(text, str):
        return text
    readings = _readings(text)
    if len(amounts := set(readings.values())) == 1:
        return amounts.pop()
    if not readings:
        raise InvalidRecord(f"price is {text[:40]!r}, which is not an amount of 0 or more.")
    if not mark:
        choice = " or ".join(f"{amount:g}" for amount in sorted(amounts))
        raise InvalidRecord(
            f"price is {text!r}, which may be {choice}. Say which with --decimal point or --decimal comma."
        )
    return readings[mark]


@lru_cache(maxsize=4096)
def _readings(text: str) -> dict[str, float]:
    """The amount under each decimal mark that it makes sense with."""
    if len(text) > _LONGEST:
        return {}
    if _SCIENTIFIC.fullmatch(plain := fold(text)):
        return dict.fromkeys(".,", float(plain.replace(",", ".")))
    if not (found := _AMOUNT.fullmatch(plain)):
        return {}
    number, readings = found[1].strip() + (f"{found[2]}00" if found[2] else ""), {}
    for mark, other in (".,", ",."):
        grouped = rf"[1-9]\d{{0,2}}(?:[{other}' ’]\d{{2,3}})*[{other}' ’]\d{{3}}"
        if parts := re.fullmatch(rf"(\d*|{grouped})(?:[{mark}](\d+))?", number):
            readings[mark] = float(f"{''.join(filter(str.isdigit, parts[1])) or 0}.{parts[2] or 0}")
    return readings
