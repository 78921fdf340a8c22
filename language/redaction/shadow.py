"""The plain copy of a text that the finders read. It has the same length, so positions carry over."""

import re
from string import ascii_lowercase, ascii_uppercase
from typing import Literal, NamedTuple, get_args

Kind = Literal["password", "code", "key", "phone", "card", "id"]

GONE = "\ufffc"
"""Stands for each character of a marker, so that the "password" in one is never read as a label."""

MARKER = re.compile(rf"\[REDACTED:(?:{'|'.join(get_args(Kind))})\]")
_CHINESE_STOPS = "，；！？"  # Unlike their ASCII forms, these are never part of a password.
_PLAIN = {
    **{chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F) if chr(code + 0xFEE0) not in _CHINESE_STOPS},
    **dict.fromkeys("\u00a0\u2002\u2003\u2007\u2009\u200b\u202a\u202c\u202d\u202f\u2060\u3000", " "),
    **dict.fromkeys("‐‑‒–−", "-"),
    **dict.fromkeys("“”「」『』", '"'),
    **dict.fromkeys("‘’", "'"),
}
_UNPLAIN = re.compile(f"[{''.join(_PLAIN)}]")
_NUMERALS = str.maketrans("零〇一幺二三四五六七八九", "001123456789")
_SPELLED_DIGITS = re.compile("[零〇一幺二三四五六七八九]{4,}")
_ASCII_LOWER = str.maketrans(ascii_uppercase, ascii_lowercase)


class Secret(NamedTuple):
    start: int
    end: int
    kind: Kind


class Shadow(NamedTuple):
    cased: str
    lower: str


def marker(kind: Kind) -> str:
    return f"[REDACTED:{kind}]"


def is_marker(text: str) -> bool:
    return MARKER.fullmatch(text) is not None


def shadow_of(text: str) -> Shadow:
    if "[REDACTED:" in text:
        text = MARKER.sub(lambda found: GONE * len(found[0]), text)
    if not text.isascii():
        text = _UNPLAIN.sub(lambda found: _PLAIN[found[0]], text)
        text = _SPELLED_DIGITS.sub(lambda found: found[0].translate(_NUMERALS), text)
    lower = text.lower()
    # "İ" grows when it is lowered.
    return Shadow(text, lower if len(lower) == len(text) else text.translate(_ASCII_LOWER))
