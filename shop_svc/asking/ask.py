"""What a request says."""

from dataclasses import dataclass

from language.relations import Relation


@dataclass(frozen=True)
class Ask:
    thing: str = ""
    """What is left when all else has been taken out, such as "red dress"."""
    exclusions: tuple[str, ...] = ()
    """For this request alone."""
    allergies: tuple[str, ...] = ()
    diets: tuple[str, ...] = ()
    """For this request alone, as in "vegan snacks"."""
    own_diets: tuple[str, ...] = ()
    """As in "I'm vegan"."""
    claims: tuple[str, ...] = ()
    """What a product that suits may say of itself, and need not: "vegan", "gluten free"."""
    likes: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    """Words that a fitting title may well have, such as "kids"."""
    recipient: Relation | None = None
    again: bool = False
    """It points to something that was bought before."""
    described: bool = False
    """`thing` says what it is for, and not what it is called."""
    wants_cheap: bool = False
    min_price: float | None = None
    max_price: float | None = None
