"""Aims a retraction, from either extractor, at the known fact that it means."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from extractor_svc.proposals import KnownFact, Proposal
from language.text import fold
from language.words import roots

_PASTIMES = ("likes", "dislikes", "habit", "skill", "goal")
_ALSO_ENDS = {
    **dict.fromkeys(("city", "employer", "occupation", "owns"), ("habit",)),
    **dict.fromkeys(_PASTIMES, _PASTIMES),
    "habit": (*_PASTIMES, "diet"),
}
"""What was told under one predicate may be ended under another: one leaves a choir as one leaves a firm."""

value_roots = lru_cache(maxsize=1000)(roots)


def aimed(retraction: Proposal, known: Sequence[KnownFact]) -> Proposal:
    """In the predicate and the words of the one fact that it means: "smoking" is the habit "smoke a pack a day"."""
    value = re.sub("['’]s$", "", retraction.value)  # "the Vespa's gone"
    meant = [each for each in known if value_roots(value) <= value_roots(each.value)]
    meant = [each for each in meant if each.predicate == retraction.predicate] or [
        each for each in meant if each.predicate in _ALSO_ENDS.get(retraction.predicate, ())
    ]
    if len({each.predicate for each in meant}) != 1:
        return retraction
    held = meant[0].value
    if value_roots(value) == value_roots(held) or (fold(value) not in fold(held) and held.isascii()):
        value = " ".join(word for word in held.split() if value_roots(word) <= value_roots(value)) or value
    return replace(retraction, predicate=meant[0].predicate, value=value)
