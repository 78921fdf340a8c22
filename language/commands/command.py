"""A request to remember or to forget."""

from dataclasses import dataclass
from typing import Literal

Action = Literal["remember", "forget"]


@dataclass(frozen=True)
class Command:
    action: Action
    target: str
    """What to remember or forget, as a substring of the message. Empty means what the user said just before."""
    start: int
    end: int
    """`text[start:end]` is the whole request, with its closing punctuation."""
    sweeping: bool = False
    """It asks to forget everything about the user, which no single message may do."""
    takes_all: bool = False
    """It asks to forget all that fits its target."""
