"""Confidence halves with each half-life that a fact goes unused. Nothing is written as it falls."""

import math
from datetime import datetime, timedelta

from fact_svc.facts.stored_fact import StoredFact
from svc_kit.memory.vocabulary import Vocabulary
from tiermem.v1.admin_service_pb2 import Policy

_DEFAULT_VOCABULARY = Vocabulary()
_LONGEST_DAYS = 365_000


def half_life_days(fact: StoredFact, policy: Policy) -> float | None:
    """None for a fact that never fades."""
    if fact.pinned or fact.type == "constraint" or _DEFAULT_VOCABULARY[fact.predicate].standing:
        return None
    return getattr(policy.half_life_days, fact.type) or None


def confidence_at(fact: StoredFact, policy: Policy, now: datetime) -> float:
    half_life = half_life_days(fact, policy)
    if half_life is None:
        return fact.confidence
    unused_days = max(0.0, (now - fact.last_used_at) / timedelta(days=1))
    return fact.confidence * math.pow(0.5, unused_days / half_life)


def fades_at(fact: StoredFact, policy: Policy) -> datetime | None:
    """When its confidence reaches the floor, unless it is used before then."""
    half_life = half_life_days(fact, policy)
    if half_life is None or not policy.fade_floor:
        return None
    halvings = math.log2(max(fact.confidence / policy.fade_floor, 1))
    return fact.last_used_at + timedelta(days=min(half_life * halvings, _LONGEST_DAYS))
