"""Spots a request to remember or to forget in a user's message."""

import re
from dataclasses import dataclass
from typing import Literal

_REQUEST = re.compile(
    r"(?i)(?:please |请)?(?:(?P<remember>remember|don't forget|记住)|forget|忘记|忘掉)"
    r"[ :：]*(?:that\b|this\b|这个)? *(?P<target>[^.。?？]*?)(?:这件事)?(?:[.。]|$)"
)


@dataclass(frozen=True)
class Command:
    action: Literal["remember", "forget"]
    target: str
    start: int
    end: int
    sweeping: bool = False


def find_command(text: str) -> Command | None:
    if not (found := _REQUEST.match(text)):
        return None
    return Command("remember" if found["remember"] else "forget", found["target"], 0, found.end())
