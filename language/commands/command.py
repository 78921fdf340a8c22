"""A request to remember or to forget."""

from dataclasses import dataclass
from typing import Literal

Action = Literal["remember", "forget"]
Certainty = Literal["sure", "plain", "editing", "bare"]
"""Any but the first is a request only if it names something that is remembered.

An `editing` one may be about a text in hand, and a `bare` one may only set a subject aside.
"""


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
    other_targets: tuple[str, ...] = ()
    """Other readings of it, for when the first names nothing that is remembered."""
    certainty: Certainty = "sure"
