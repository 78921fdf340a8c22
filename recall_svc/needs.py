"""What a classifier says about a message."""

from dataclasses import dataclass
from enum import Enum
from typing import Protocol


class Depth(Enum):
    """How much of long-term memory to search."""

    NONE = "none"
    FACTS = "facts"
    EPISODES = "episodes"
    """Facts, and past messages too."""


@dataclass(frozen=True)
class Needs:
    depth: Depth
    reason: str
    """A fixed phrase, which holds nothing that the user said."""
    session: bool = True
    constraints: bool = True
    """An allergy, diet, budget or other constraint could bear on the answer."""
    follow_up: bool = False
    """It leans on the turn before it, which the search should read too."""
    past: bool = False
    """It asks how things were, so values that have ended are wanted too."""


class Classifier(Protocol):
    async def classify(self, message: str) -> Needs: ...
