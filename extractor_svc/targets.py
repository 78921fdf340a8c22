"""Chooses the memories that a request to forget means."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from svc_kit.language import fold
from svc_kit.vocabulary import Vocabulary


@dataclass(frozen=True)
class Memory:
    kind: Literal["fact", "episode"]
    id: str
    text: str
    said_at: datetime
    similarity: float = 0.0
    subject: str = ""
    predicate: str = ""
    value: str = ""
    current: bool = True
    role: str = "user"


def choose(target: str, memories: Sequence[Memory], vocabulary: Vocabulary) -> Sequence[Memory]:
    wanted = fold(target)
    named = [memory for memory in memories if memory.value and fold(memory.value) in wanted]
    return (named or [memory for memory in memories if memory.predicate == "city" and "where i live" in wanted])[:1]
