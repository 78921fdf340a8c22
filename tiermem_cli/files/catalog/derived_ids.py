"""Ids for products that have none. They hold through a change of price, and of the order of rows.

Stored catalogues have them, so a change here would double every such product at its next import.
"""

import hashlib
from collections import Counter

from language.text import fold
from tiermem_cli.files.catalog.listing import Listing


def possible_ids(listing: Listing) -> tuple[str, ...]:
    """From the title, from that and the category, and from those and the description."""
    texts = [fold(each) for each in (listing.title, listing.category, listing.description)]
    joined = ("\n".join(texts[:count]).encode(errors="replace") for count in (1, 2, 3))
    return tuple(f"p-{hashlib.blake2b(each, digest_size=8).hexdigest()}" for each in joined)


class DerivedIds:
    """Gives each product of a file the first of its possible ids that no other has."""

    def __init__(self) -> None:
        self._products = Counter[str]()

    def add(self, ids: tuple[str, ...]) -> None:
        if ids[-1] not in self._products:
            self._products.update(ids)

    def choose(self, ids: tuple[str, ...]) -> str:
        return next(each for each in ids if self._products[each] == 1)
