"""Which of a shopper's memories bear on a request."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from google.protobuf.struct_pb2 import Value

from language.relations import typed
from shop_svc.asking import Ask
from shop_svc.terms import terms_of
from svc_kit.memory.vocabulary import FAVORITE, SHOPPING
from tiermem.internal.v1.vector_pb2 import Match
from tiermem.v1.memory_pb2 import KIND_EVENT, Event, Hit
from tiermem.v1.shop_service_pb2 import Occasion, Product

MOST_MEMORIES = 3
_SAME_KIND = 0.5  # a cosine


@dataclass(frozen=True)
class Purchase:
    hit: Hit
    product: Product | None
    """None if the catalogue no longer has it."""

    @classmethod
    def of(cls, event: Event, product: Product | None) -> "Purchase":
        hit = Hit(
            kind=KIND_EVENT,
            id=event.id,
            text=event.description,
            score=1,
            scope=event.scope,
            metadata=event.metadata,
            created_at=event.occurred_at,
            reason="a purchase",
        )
        return cls(hit, product)

    @property
    def title(self) -> str:
        return self.product.title if self.product else self.hit.text

    @property
    def category(self) -> str:
        return self.product.category if self.product else ""

    @property
    def terms(self) -> frozenset[str]:
        return terms_of(f"{self.hit.text} {self.title} {self.category}")


@dataclass(frozen=True)
class Memories:
    facts: tuple[Match, ...] = ()
    purchases: tuple[Purchase, ...] = ()
    """With `facts`, three at most."""
    constraints: tuple[Match, ...] = ()
    """Allergies and diets, which hold however many there are."""

    @property
    def hits(self) -> list[Hit]:
        return [*(each.hit for each in self.purchases), *(match.hit for match in self.facts)]


def is_like(hit: Hit) -> bool:
    return hit.predicate == "likes" or hit.predicate.startswith(FAVORITE)


def product_id_of(event: Event) -> str:
    """An app may have written it as a number, which JSON keeps as a float."""
    value = event.metadata.fields.get("product_id") or Value()
    return f"{value.number_value:.0f}" if value.HasField("number_value") else value.string_value


def choose(
    ask: Ask,
    *,
    occasions: Sequence[Occasion],
    found: Sequence[Match],
    people: Sequence[str],
    standing: Iterable[Match],
    purchases: Sequence[Purchase],
) -> Memories:
    """`found` is best first, and `purchases` newest first. `people` are those whom the request names."""
    is_broad, is_gift = bool(occasions or not ask.thing), any(each.gift for each in occasions)

    def is_recipients(hit: Hit) -> bool:
        by_relation = ask.recipient and hit.about.relation and ask.recipient.takes_in(typed(hit.about.relation))
        return hit.about.identity in people or bool(by_relation and not people)

    def steers(hit: Hit) -> bool:
        return is_recipients(hit) if hit.about.identity else not (is_gift or ask.recipient or people)

    constraints = [
        match
        for match in standing
        if (match.hit.predicate == "allergy" and (not match.hit.about.identity or is_recipients(match.hit)))
        or (match.hit.predicate == "diet" and match.hit.scope == SHOPPING and steers(match.hit))
    ]
    facts = [match for match in found if match.hit.predicate and steers(match.hit)]
    likes = [match for match in facts if is_like(match.hit)]
    dislikes = [match for match in facts if match.hit.predicate == "dislikes"]
    others = [match for match in facts if match not in likes and match not in dislikes]
    bought = (_meant(ask, purchases, found) if ask.again else _suiting(occasions, purchases) if is_broad else [])[:1]
    # A broad request has nothing to go on without a like. Any other is spoiled most by a missed dislike.
    ranked = [*likes[:1], *dislikes, *likes[1:], *others] if is_broad else [*dislikes, *likes, *others]
    return Memories(tuple(ranked[: MOST_MEMORIES - len(bought)]), tuple(bought), tuple(constraints))


def _suiting(occasions: Sequence[Occasion], purchases: Sequence[Purchase]) -> list[Purchase]:
    """A jacket says nothing of what to eat at New Year."""
    kinds = [terms_of(keyword) for each in occasions for keyword in each.keywords]
    return [each for each in purchases if not kinds or any(map(each.terms.issuperset, kinds))]


def _meant(ask: Ask, purchases: Sequence[Purchase], found: Sequence[Match]) -> list[Purchase]:
    """Those that have the most of the request's words; else those near it in meaning, as in another language."""
    if not (wanted := terms_of(ask.thing)):
        return list(purchases)
    shared = [len(wanted & each.terms) for each in purchases]
    if most := max(shared, default=0):
        return [each for each, count in zip(purchases, shared, strict=True) if count == most]
    near = {match.hit.id for match in found if match.similarity >= _SAME_KIND}
    return [each for each in purchases if each.hit.id in near]
