"""The facts that a prompt may show without a search: what holds of the user, and what has ended."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from fact_svc.facts import fact_wire
from fact_svc.facts.stored_fact import StoredFact
from language.values.conflicts import conflict
from svc_kit.clock import to_timestamp
from svc_kit.memory.vocabulary import ME, Vocabulary
from svc_kit.postgres.connections import Row
from tiermem.internal.v1.fact_pb2 import ProfileFact, UserProfile
from tiermem.internal.v1.vector_pb2 import Match

MOST_FACTS = 300
"""More than the default budget holds. A search still finds the rest."""
MOST_ENDED = 100
_MOST_BYTES = 1024 * 1024  # of each list, so that the reply fits in a gRPC message
_DEFAULT_VOCABULARY = Vocabulary()


def profile_of(active_rows: Sequence[Row], ended_rows: Sequence[Row]) -> UserProfile:
    """The rows come most important first."""
    active = _not_hidden([StoredFact.of(row) for row in active_rows])
    holding = {(fact.subject, fact.predicate, fact.value_key) for fact in active}
    last_ends: dict[tuple[str, str, str], StoredFact] = {}
    for fact in map(StoredFact.of, ended_rows):
        if (claim := (fact.subject, fact.predicate, fact.value_key)) not in holding:
            last_ends.setdefault(claim, fact)
    facts = list(_within_bytes(active[:MOST_FACTS], ended=False))
    return UserProfile(
        facts=facts,
        ended=_within_bytes(list(last_ends.values()), ended=True),
        standing_cut=any(map(_is_standing, active[len(facts) :])),
    )


def _not_hidden(facts: Sequence[StoredFact]) -> list[StoredFact]:
    """Within its scope, a value hides the unscoped ones that it can't hold beside."""
    scoped = defaultdict(list)
    for fact in facts:
        if fact.scope:
            scoped[fact.subject, fact.predicate].append(fact)

    def is_hidden(fact: StoredFact) -> bool:
        return not fact.scope and any(
            (own.single and fact.single)
            or own.value_key == fact.value_key
            or conflict(fact.predicate, own.value, fact.value)
            for own in scoped.get((fact.subject, fact.predicate), ())
        )

    return [fact for fact in facts if not is_hidden(fact)]


def _is_standing(fact: StoredFact) -> bool:
    if fact.predicate == "reply_style":
        return fact.subject == ME
    return fact.type == "constraint" or _DEFAULT_VOCABULARY[fact.predicate].standing


def _within_bytes(facts: Sequence[StoredFact], *, ended: bool) -> Iterator[ProfileFact]:
    size = 0
    for fact in facts:
        hit, standing = fact_wire.fact_hit(fact), _is_standing(fact) and not ended
        hit.outdated = ended
        if standing:
            hit.score = 1.0
            hit.reason = "a standing instruction" if fact.predicate == "reply_style" else "a standing constraint"
        else:
            hit.reason = "a former value" if ended else "a fact about the user"
        if (size := size + hit.ByteSize()) > _MOST_BYTES:
            return
        match = Match(seq=fact.seq, hit=hit)
        yield ProfileFact(match=match, standing=standing, pinned=fact.pinned, valid_to=to_timestamp(fact.valid_to))
