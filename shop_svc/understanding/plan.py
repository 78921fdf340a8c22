"""What to search for, what to leave out, and what to put first."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from shop_svc.asking import Ask
from shop_svc.bans import Ban
from shop_svc.catalog.search import Preferences
from shop_svc.keyword import Keyword
from shop_svc.memories import Purchase
from shop_svc.terms import terms_of


@dataclass(frozen=True)
class Taste:
    """Words that make a product more welcome."""

    text: str
    memory_id: str = ""


@dataclass(frozen=True)
class Plan:
    ask: Ask
    keywords: tuple[Keyword, ...] = ()
    """The primary one first."""
    spare: tuple[Keyword, ...] = ()
    """To try if those find nothing."""
    bans: tuple[Ban, ...] = ()
    waived: tuple[Ban, ...] = ()
    """Allergies to the very thing that is asked for."""
    tastes: tuple[Taste, ...] = ()
    bought: Purchase | None = None
    typos: Mapping[str, str] = field(default_factory=dict)
    """From words of the thing, as they were typed, to what `ask` has in their place."""
    is_broad: bool = False
    by: Literal["rules", "model"] = "rules"

    @property
    def asked_bans(self) -> list[Ban]:
        """A product that says it meets them comes before one that only fails to say otherwise.

        Not for a bare word: "soup without chicken" does not ask for an imitation of chicken soup.
        """
        asked = (ban for ban in self.bans if ban.cause == "request" or ban.diet)
        return [ban for ban in asked if ban.group.names or self.ask.claims]

    def preferences(self, limit: int) -> Preferences:
        return Preferences(
            limit,
            avoided=tuple(dict.fromkeys(phrase for ban in self.bans for phrase in ban.phrases)),
            claimed=tuple(dict.fromkeys(label for ban in self.asked_bans for label in ban.labels)),
            liked=tuple(taste.text for taste in self.tastes),
            favoured_terms=terms_of(self.bought.title if self.bought else ""),
            favoured_categories=(self.bought.category,) if self.bought and self.bought.category else (),
            min_price=self.ask.min_price,
            max_price=self.ask.max_price,
        )
