"""How a model's context is shared out. Some servers cut a prompt that is too long, and do not say so."""

from typing import NamedTuple

_FIXED_TOKENS = 1700  # the instructions, the default predicates, and the summary going in and coming out
_BYTES_A_TOKEN, _TOKENS_A_FACT = 3, 80  # UTF-8 follows tokens better than characters do
_MOST_PAGE_BYTES, _MOST_KNOWN_BYTES, _MOST_FACTS = 16_000, 3_000, 30  # with more, models overlook facts


class Sizes(NamedTuple):
    page_bytes: int
    known_bytes: int
    facts: int
    """In one answer."""

    @classmethod
    def within(cls, context_tokens: int) -> "Sizes":
        room = context_tokens - _FIXED_TOKENS
        return cls(
            page_bytes=min(room * _BYTES_A_TOKEN // 2, _MOST_PAGE_BYTES),
            known_bytes=min(room * _BYTES_A_TOKEN // 7, _MOST_KNOWN_BYTES),
            facts=min(room // 3 // _TOKENS_A_FACT, _MOST_FACTS),
        )
