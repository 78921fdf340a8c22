"""Finds the messages that say what an ended note did.

A search marks only the messages that a fact was learned from, and a note that an agent wrote has none.
"""

import re
from collections.abc import Iterable, Sequence

from language.stems import search_form
from tiermem.v1.memory_pb2 import FACT_STATUS_ACTIVE, FACT_STATUS_EXPIRED, FACT_STATUS_SUPERSEDED, Fact, Hit

_WORD = re.compile(r"[a-z0-9]+|[^\W_]")


def outdated_by(notes: Sequence[Fact], episodes: Iterable[Hit]) -> list[Hit]:
    """Those that hold all of a note's words, in a row, and were said before it ended."""
    holding = "|".join(_words(note.value) for note in notes if note.status == FACT_STATUS_ACTIVE)
    ended = [
        (words, note.valid_to.ToMicroseconds())
        for note in notes
        if note.status in (FACT_STATUS_SUPERSEDED, FACT_STATUS_EXPIRED) and (words := _words(note.value)) not in holding
    ]

    def is_outdated(hit: Hit) -> bool:
        text, said_at = _words(hit.text), hit.created_at.ToMicroseconds()
        return any(said_at < until and words in text for words, until in ended)

    return list(filter(is_outdated, episodes))


def _words(text: str) -> str:
    return f" {' '.join(_WORD.findall(search_form(text)))} "
