"""The `query` of a list: words that must all be there, in any order and case, each perhaps as part of a longer one."""

import re

_EDGES = ",.;:!?·()\"'“”‘’，。；：！？、（）"


def words_of(query: str) -> list[str]:
    """Without the marks that come along when words are copied from a page."""
    return [bare for word in query.split() if (bare := word.strip(_EDGES))] or query.split()


def patterns_of(query: str) -> list[str]:
    """For `ILIKE ALL`, which holds if there are none."""
    return ["%" + re.sub(r"[\\%_]", r"\\\g<0>", word) + "%" for word in words_of(query)]
