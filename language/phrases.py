"""The one notation for lists of phrases, and the patterns that they become.

A list is a sequence of phrases, or a text in which line breaks and commas with a space after them divide the phrases.
A phrase is a small regular expression, with two additions:

    {name}   any phrase of the list with that name
    ~        a gap of up to 40 characters
"""

import re
from collections.abc import Callable, Iterable, Mapping
from types import ModuleType

_DIVIDER = re.compile(r",? *\n|, ")
_NAMED_LIST = re.compile(r"\{([a-z_]+)\}")
_GAP = r"[^\n]{0,40}?"
_EDGE = "(?:(?<![a-z])|(?![a-z]))"


def listed(phrases: str) -> list[str]:
    return [phrase.strip() for phrase in _DIVIDER.split(phrases) if phrase.strip()]


def any_of(phrases: str | Iterable[str], lists: Mapping[str, Iterable[str]] | None = None) -> str:
    """An expression for any of the phrases, which tries the longest first."""
    pattern = "|".join(sorted(listed(phrases) if isinstance(phrases, str) else phrases, key=len, reverse=True))
    pattern = re.sub(r"(?<!\\)\((?!\?)", "(?:", pattern.replace(" ~ ", f" (?:{_GAP} )?").replace("~", _GAP))
    return "(?:" + _NAMED_LIST.sub(lambda name: any_of((lists or {})[name[1]], lists), pattern) + ")"


def literal(text: str) -> str:
    """A phrase for just this text, whatever signs it holds."""
    return "".join(each if each.isalnum() else f"\\U{ord(each):08x}" for each in text)


def whole(expression: str) -> str:
    """It neither starts nor ends inside an English word. Chinese has no spaces to tell by."""
    return f"{_EDGE}(?:{expression}){_EDGE}"


def matcher(phrases: str) -> re.Pattern[str]:
    """Finds any of the phrases, as whole words, in text that is in lower case."""
    return re.compile(whole(any_of(phrases)))


def in_any(*languages: ModuleType) -> Callable[[str], re.Pattern[str]]:
    """Gives a function from the name of an expression that each of the modules has, to the pattern for any of them."""
    return lambda name: re.compile("|".join(getattr(each, name) for each in languages))
