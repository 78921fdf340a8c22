"""Puts the hits of several memories in one order."""

import math
from collections.abc import Sequence

from tiermem.internal.v1.vector_pb2 import Match

_SHARPNESS = 2.5  # a memory whose best evidence is a tenth weaker has its scores cut by a fifth
_LEADING = 3


def on_one_scale(memories: Sequence[Sequence[Match]]) -> None:
    """Each is best first, and its scores are lowered in place.

    A search scores its best hit 1, however poor that is, and its other signals depend on the size of the memory. Only
    the evidence means the same in each, so that says how the memories stand to each other.
    """
    bests = [max((match.evidence for match in matches[:_LEADING]), default=-math.inf) for matches in memories]
    for matches, best in zip(memories, bests, strict=True):
        for match in matches:
            match.hit.score *= math.exp(_SHARPNESS * (best - max(bests)))


def best_first(memories: Sequence[Sequence[Match]]) -> list[Match]:
    return sorted((match for matches in memories for match in matches), key=lambda match: -match.hit.score)
