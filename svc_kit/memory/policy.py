"""A tenant's policy: its defaults, and the vocabulary that it gives."""

from datetime import datetime, timedelta
from typing import Literal, cast

from language.redaction import Redactor
from svc_kit.memory.vocabulary import FactType, Predicate, Vocabulary
from tiermem.v1 import memory_pb2
from tiermem.v1.admin_service_pb2 import (
    ACTIVATION_AUTOMATIC,
    ACTIVATION_CONFIRMED,
    ACTIVATION_REVIEWED,
    HalfLives,
    Policy,
)

Activation = Literal["automatic", "confirmed", "reviewed"]

_EVERY_SCOPE = "*"
_ACTIVATIONS: dict[int, Activation] = {
    ACTIVATION_AUTOMATIC: "automatic",
    ACTIVATION_CONFIRMED: "confirmed",
    ACTIVATION_REVIEWED: "reviewed",
}
_DEFAULTS = Policy(
    time_zone="UTC",
    summary_rule=True,
    summary_retries=1,
    confidence_threshold=0.6,
    half_life_days=HalfLives(fact=365, preference=180, goal=90),
    fade_floor=0.2,
    episode_retention_days=0,
    recall_episodes=True,
    clear_session_after_extraction=False,
    compress_context=False,
    activation=ACTIVATION_AUTOMATIC,
    candidate_days=30,
    default_consent=True,
    recall_long_term=True,
    recall_profile=True,
    keep_phone_numbers=False,
    store_tool_results=False,
    learn="",
    never_learn="",
    requests_per_minute=0,
    session_idle_seconds=0,
    session_max_seconds=0,
    token_max_seconds=3600,
)


def with_defaults(chosen: Policy) -> Policy:
    policy = Policy()
    policy.CopyFrom(_DEFAULTS)
    policy.MergeFrom(chosen)
    if not chosen.HasField("learning_scopes"):
        policy.learning_scopes.scopes.append(_EVERY_SCOPE)
    return policy


def activation_of(policy: Policy) -> Activation:
    return _ACTIVATIONS[policy.activation]


def requires_approval(policy: Policy) -> bool:
    """Nothing that a user said may be used until someone has decided on it."""
    return activation_of(policy) != "automatic"


def may_learn(policy: Policy, scope: str) -> bool:
    return scope in policy.learning_scopes.scopes or _EVERY_SCOPE in policy.learning_scopes.scopes


def vocabulary_of(policy: Policy) -> Vocabulary:
    return Vocabulary(
        Predicate(rule.name, rule.many, type=type_name(rule.type) or "fact", description=rule.description)
        for rule in policy.vocabulary.predicates
    )


def redactor_of(policy: Policy) -> Redactor:
    return Redactor(keeps_phones=policy.keep_phone_numbers)


def retained_from(policy: Policy, now: datetime) -> datetime | None:
    """Episodes said before this are past their retention."""
    return now - timedelta(days=policy.episode_retention_days) if policy.episode_retention_days else None


def type_name(number: memory_pb2.FactType.ValueType) -> FactType | None:
    return cast(FactType, memory_pb2.FactType.Name(number).removeprefix("FACT_TYPE_").lower()) if number else None


def type_number(word: str) -> memory_pb2.FactType.ValueType:
    return memory_pb2.FactType.Value(f"FACT_TYPE_{word.upper()}")
