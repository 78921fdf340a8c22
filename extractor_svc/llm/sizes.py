"""How a model's context is shared out. Some servers cut a prompt that is too long, and do not say so."""

from typing import NamedTuple

_SUMMARY_TOKENS = 350  # going in and coming out, with the JSON around the messages
_LEAST_ROOM = 1600  # tokens. A tenant with very many predicates needs a model that holds more than the default
_BYTES_A_TOKEN, _TOKENS_A_FACT = 3, 100  # UTF-8 follows tokens better than characters do
_BYTES_A_TOKEN_OF_PROSE = 3.5
_MOST_PAGE_BYTES, _MOST_KNOWN_BYTES, _MOST_FACTS = 16_000, 3_000, 30  # with more, models overlook facts


class Sizes(NamedTuple):
    page_bytes: int
    known_bytes: int
    entries: int
    """In one list of one answer."""

    @classmethod
    def within(cls, context_tokens: int, instructions: str) -> "Sizes":
        fixed = int(len(instructions.encode()) / _BYTES_A_TOKEN_OF_PROSE) + _SUMMARY_TOKENS
        room = max(context_tokens - fixed, _LEAST_ROOM)
        return cls(
            page_bytes=min(room * _BYTES_A_TOKEN // 2, _MOST_PAGE_BYTES),
            known_bytes=min(room * _BYTES_A_TOKEN // 7, _MOST_KNOWN_BYTES),
            entries=min(room // 3 // _TOKENS_A_FACT, _MOST_FACTS),
        )
