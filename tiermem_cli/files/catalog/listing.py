"""What one row says of a product or a variant, whichever program wrote it."""

from dataclasses import dataclass

from tiermem_cli.files.catalog.prices import Written


@dataclass(frozen=True, slots=True)
class Offer:
    """One way to buy a product."""

    price: Written
    sale_price: Written = None
    in_stock: bool = True
    is_enabled: bool = True
    options: tuple[str, ...] = ()
    """Such as a colour and a size."""
    former_ids: tuple[str, ...] = ()
    """Under which an earlier import may have stored it."""


@dataclass(frozen=True, slots=True)
class Listing:
    place: str
    offers: tuple[Offer, ...]
    id: str = ""
    title: str = ""
    category: str = ""
    description: str = ""
    tags: tuple[str, ...] = ()
    off_sale: str = ""
    """Why it is not on sale, such as "draft"."""
    names: tuple[str, ...] = ()
    """What other rows call it."""
    parent: str = ""
    """The name of the product that it is a variant of. Shopify's first row of a product is its own variant."""
    members: tuple[str, ...] = ()
    """The names of the products that it sells as a group."""
