"""What accepting a candidate would do: which values it would replace, or which later one would replace it at once."""

from collections.abc import Mapping

from fact_svc.facts.derivation import Value, displaces
from fact_svc.facts.stored_fact import StoredFact
from svc_kit.clock import to_timestamp
from svc_kit.memory.policy import requires_approval, vocabulary_of
from svc_kit.postgres.connections import Connection
from tiermem.v1.admin_service_pb2 import Policy
from tiermem.v1.memory_pb2 import Fact


async def add_conflicts(
    db: Connection, waiting: Mapping[int, StoredFact], shown: Mapping[int, Fact], policy: Policy
) -> None:
    """Both are by `seq`."""
    vocabulary = vocabulary_of(policy)
    adding = [predicate.name for predicate in vocabulary if predicate.adds != "never"]
    rows = await db.rows("conflicts_of_candidates", seqs=list(waiting), adding=adding, gated=requires_approval(policy))
    for row in rows:
        candidate, fact = waiting[row["seq"]], shown[row["seq"]]
        fact.said_at.FromDatetime(row["said_at"])
        if row["value"] is None or any(each.newer for each in fact.conflicts):  # the first that is newer ends it
            continue
        pair = Value(candidate.value, candidate.single), Value(row["value"], row["single"])
        if row["named"] or displaces(vocabulary[candidate.predicate], *(pair[::-1] if row["newer"] else pair)):
            fact.conflicts.add(value=row["value"], said_at=to_timestamp(row["rival_said_at"]), newer=row["newer"])
            fact.replaces = "; ".join(each.value for each in fact.conflicts if not each.newer)
