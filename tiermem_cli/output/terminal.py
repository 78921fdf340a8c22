"""Text that someone else wrote, made safe to show."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import Console

# Control characters but for tab and line feed, and those that turn text around.
_ACTIVE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def escaped(text: str) -> str:
    """What a terminal would obey is spelt out, as JSON spells it."""
    return _ACTIVE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def one_line(text: str) -> str:
    return escaped(re.sub(r"[\t\n\r\u2028\u2029]+", " ", text))


def console() -> "Console":
    from rich.console import Console

    return Console(highlight=False, markup=False, emoji=False)
