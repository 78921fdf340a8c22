"""Something that could be forgotten."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal


@dataclass(frozen=True)
class Memory:
    kind: Literal["fact", "episode"]
    id: str
    text: str
    said_at: datetime
    similarity: float = 0.0
    """The cosine between it and the request, or 0 if unknown."""
    subject: str = ""
    predicate: str = ""
    value: str = ""
    current: bool = True
    """False for a fact that was replaced or has ended."""
    role: str = "user"
    name: str = ""
    relation: str = ""
    """With `name`, what is known of a fact's subject."""
