"""A budget's value says what it is for, so that the one for a laptop leaves the one for a wedding."""

import re

from language.words import terms_of

BUDGET = "budget"
_WITH_PURPOSE = re.compile(r"(.+) \(([^()]+)\)")


def with_purpose(amount: str, purpose: str) -> str:
    purpose = re.sub("[()]", "", purpose).strip()
    return f"{amount} ({purpose})" if purpose else amount


def amount_and_purpose(value: str) -> tuple[str, str] | None:
    """The purpose is in a form that is the same for "the laptops" and "laptop"."""
    found = _WITH_PURPOSE.fullmatch(value)
    return (found[1], " ".join(sorted(terms_of(found[2]))) or found[2]) if found else None
