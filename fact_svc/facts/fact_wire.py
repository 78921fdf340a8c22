"""Stored facts as protobuf messages."""

from collections.abc import Sequence
from datetime import datetime

from fact_svc.facts import decay
from fact_svc.facts.stored_fact import StoredFact
from fact_svc.store.wire import source_number
from svc_kit.clock import to_timestamp
from svc_kit.memory.policy import type_number
from svc_kit.memory.vocabulary import ME
from tiermem.v1 import memory_pb2 as pb
from tiermem.v1.admin_service_pb2 import Policy


def fact(stored: StoredFact, evidence: Sequence[pb.Evidence], policy: Policy, now: datetime) -> pb.Fact:
    return pb.Fact(
        id=stored.id,
        subject=stored.subject,
        predicate=stored.predicate,
        value=stored.value,
        text=stored.text,
        status=pb.FactStatus.Value(f"FACT_STATUS_{stored.status_at(now).upper()}"),
        type=type_number(stored.type),
        topic=stored.topic,
        scope=stored.scope,
        confidence=round(decay.confidence_at(stored, policy, now), 4),
        verified=stored.verified,
        pinned=stored.pinned,
        valid_from=to_timestamp(stored.valid_from),
        valid_to=to_timestamp(stored.valid_to),
        source_type=source_number(stored.source_type),
        source_id=stored.source_id,
        metadata=stored.metadata,
        created_at=to_timestamp(stored.created_at),
        evidence=evidence,
        about=_about(stored),
        decide_by=to_timestamp(stored.decide_by),
        upcoming=stored.admitted and stored.valid_from > now,
    )


def fact_hit(stored: StoredFact) -> pb.Hit:
    return pb.Hit(
        kind=pb.KIND_FACT,
        id=stored.id,
        text=stored.text,
        scope=stored.scope,
        metadata=stored.metadata,
        created_at=to_timestamp(stored.valid_from),
        about=_about(stored),
        predicate=stored.predicate,
        value=stored.value,
    )


def _about(fact: StoredFact) -> pb.About | None:
    return (
        None if fact.subject == ME else pb.About(identity=fact.subject, name=fact.subject_name, relation=fact.relation)
    )
