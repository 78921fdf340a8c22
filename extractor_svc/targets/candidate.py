"""A memory as it is weighed against a request."""

from enum import IntEnum
from functools import cached_property

from extractor_svc.targets.claims import Claim, claims_in
from extractor_svc.targets.memory import Memory
from extractor_svc.targets.terms import Reading, Wording, read
from svc_kit.memory.vocabulary import FAVORITE, ME

ATTITUDES = frozenset({"likes", "dislikes", "favorite", "allergy"})
"""Predicates whose value the user need not have."""
WORDS_TO_SPARE_ONE = 4
"""Of this many words in a request, one may be missing from the memory, unless it is a name or a number."""


class Fit(IntEnum):
    NONE = 0
    TRANSLATION = 1
    """The fact is in the other language, and only the embeddings say that it fits."""
    REPLY = 2
    """The words are in an assistant's message."""
    MOST_OF_MESSAGE = 3
    VALUE_AND_MORE = 4
    """The request names the fact's value, and adds words of its own."""
    MESSAGE = 5
    FACT = 6


class Candidate:
    """Most are ruled out by their wording, so the rest is read only when it is asked for."""

    def __init__(self, memory: Memory) -> None:
        self.memory = memory
        self.is_fact = memory.kind == "fact"
        self.is_mine = memory.subject in ("", ME)
        self.predicate = "favorite" if memory.predicate.startswith(FAVORITE) else memory.predicate
        self.content = memory.value or memory.text
        self.wording = Wording(self.content)

    @cached_property
    def value(self) -> Reading:
        return read(self.content)

    @cached_property
    def claims(self) -> list[Claim]:
        return claims_in(self.memory.text)
