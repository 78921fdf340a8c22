"""A file's products: each once, whatever its variants, and at the lowest price at which it sells."""

import pickle
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import IO

from tiermem import ProductDict
from tiermem_cli.errors import CommandError
from tiermem_cli.files.catalog.derived_ids import DerivedIds, possible_ids
from tiermem_cli.files.catalog.layouts import listing_of
from tiermem_cli.files.catalog.listing import Listing, Offer
from tiermem_cli.files.catalog.prices import mark_shown_by, read_price
from tiermem_cli.files.catalog.rows import Row
from tiermem_cli.files.json_files import Fault
from tiermem_cli.files.memories.fields import InvalidRecord

MOST_ROWS = 3_000_000
_MOST_LISTED = 100  # options, and tags


@dataclass(frozen=True)
class Item:
    place: str
    product: ProductDict
    former_ids: tuple[str, ...] = ()
    """Under which an earlier import may have stored it, or its variants."""
    off_sale: str = ""
    """Why it is not on sale, such as "draft"."""
    variants: int = 0
    """The further rows that it was made of."""
    has_derived_id: bool = False


class Products:
    """All rows are read at once, so a file that can't be read changes nothing. They wait in `spool`, not in memory."""

    def __init__(self, rows: Iterable[Row | Fault], spool: IO[bytes], mark: str, now: datetime) -> None:
        self.ids = set[str]()
        """Those that the file gives its products."""
        self._spool, self._length = spool, 0
        self._derived = DerivedIds()
        self._variants = defaultdict[str, list[Listing]](list)
        self._named: dict[str, tuple[Offer, ...]] = {}
        """What each product adds to a group, which is often the only place where a hidden one is sold."""
        self._marks = set[str]()
        for number, row in enumerate(rows):
            if number == MOST_ROWS:
                raise CommandError(f"The file has over the limit of {MOST_ROWS:,} rows. Split it.")
            try:
                self._add(row if isinstance(row, Fault) else listing_of(row, now))
            except InvalidRecord as error:
                self._add(Fault(row.place, str(error)))
        self._marks.discard("")
        self._mark = mark or (self._marks.pop() if len(self._marks) == 1 else "")

    def __len__(self) -> int:
        """Not counting the faults of variants."""
        return self._length

    def __iter__(self) -> Iterator[Item | Fault]:
        self._spool.seek(0)
        for _ in range(self._length):
            entry = pickle.load(self._spool)
            yield from [entry] if isinstance(entry, Fault) else self._item(entry)
        for parent, variants in self._variants.items():
            if parent not in self._named:
                reason = f"It is a variant of {parent[:60]!r}, and no row with a title has that name."
                yield from (Fault(each.place, reason) for each in variants)

    def _add(self, entry: Listing | Fault) -> None:
        if isinstance(entry, Listing):
            self._marks.update(
                mark_shown_by(each) for offer in entry.offers for each in (offer.price, offer.sale_price)
            )
            if not entry.title and not entry.parent:
                raise InvalidRecord("It has no title.")
            if not entry.id and not entry.parent:  # rows that are alike but for their price are one product
                self._derived.add(ids := possible_ids(entry))
                entry = replace(entry, names=ids[-1:], parent=ids[-1])
            if entry.parent and (not entry.title or entry.parent in self._named):
                offers = tuple(replace(each, is_enabled=False) for each in entry.offers) if entry.off_sale else None
                self._variants[entry.parent].append(Listing(entry.place, offers or entry.offers))
                return
            self.ids.add(entry.id)
            for name in entry.names:
                self._named.setdefault(name, () if entry.off_sale not in ("", "hidden") else entry.offers)
        pickle.dump(entry, self._spool)
        self._length += 1

    def _item(self, listing: Listing) -> Iterator[Item | Fault]:
        variants = self._variants_of(listing.names)
        if listing.off_sale and not listing.id and any(each.offers[0].is_enabled for each in variants):
            listing = replace(listing, off_sale="", offers=())  # it is listed again, and then as on sale
        offers = [*listing.offers, *(offer for each in variants for offer in each.offers)]
        is_disabled = bool(variants) and not any(each.is_enabled and _is_priced(each) for each in offers)
        off_sale = listing.off_sale or ("no variant on sale" if is_disabled and any(map(_is_priced, offers)) else "")
        derived = () if listing.id else possible_ids(listing)
        prices: list[tuple[bool, float]] = []
        for row in [] if off_sale else [listing, *variants, *self._members_of(listing)]:
            try:
                prices += self._prices(row.offers)
            except InvalidRecord as error:
                yield Fault(row.place, str(error))
                if row is listing:
                    return
        options = (option for each in offers if each.is_enabled for option in each.options)
        product: ProductDict = {
            "id": listing.id or self._derived.choose(derived),
            "title": listing.title,
            "category": listing.category,
            "description": _described(listing.description, Options=options, Tags=listing.tags),
            "price": min(prices)[1] if prices else None,
        }
        former = dict.fromkeys((*derived, *(each for offer in offers for each in offer.former_ids)))
        former.pop(product["id"], None)
        yield Item(listing.place, product, tuple(former), off_sale, len(variants), bool(derived))

    def _variants_of(self, names: Sequence[str]) -> list[Listing]:
        return [each for name in names for each in self._variants.get(name, ())]

    def _members_of(self, group: Listing) -> list[Listing]:
        members = [Listing(group.place, self._named.get(name, ())) for name in group.members]
        return [*members, *self._variants_of(group.members)]

    def _prices(self, offers: Iterable[Offer]) -> list[tuple[bool, float]]:
        """They sort with what is in stock first, so a sold-out variant sets the price only if all are."""
        return [
            (not offer.in_stock, price)
            for offer in offers
            for written in (offer.price, offer.sale_price)
            if offer.is_enabled and (price := read_price(written, self._mark)) is not None
        ]


def _is_priced(offer: Offer) -> bool:
    return offer.price is not None or offer.sale_price is not None


def _described(description: str, **lists: Iterable[str]) -> str:
    """With what else a shopper may search by, such as the colour of a variant."""
    joined = {name: ", ".join(list(dict.fromkeys(items))[:_MOST_LISTED]) for name, items in lists.items()}
    return "\n".join(filter(None, [description, *(f"{name}: {text}" for name, text in joined.items() if text)]))
