"""A request to remember or to forget."""

from dataclasses import dataclass
from typing import Literal

Action = Literal["remember", "forget"]
Reach = Literal["sure", "words", "facts", "names"]
"""What a request to forget may take. Any but a `sure` one is a request only if it takes something.

`words` is facts, people or sentences. `facts` leaves out the sentences, and `names` all but people, pets, illnesses and
notes. Neither of those two takes what a draft in the last turns holds.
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
    reach: Reach = "sure"
