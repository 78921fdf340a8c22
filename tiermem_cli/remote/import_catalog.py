"""Sends a file's products in batches, and tells how it goes. One bad row costs only itself."""

import re
import tempfile
from collections import Counter
from collections.abc import Iterator, Set
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path

import tiermem
from tiermem_cli.errors import CommandError
from tiermem_cli.files.catalog.products import Item, Products
from tiermem_cli.files.catalog.rows import Row, Unread
from tiermem_cli.files.catalog.sources import read_rows
from tiermem_cli.files.json_files import Fault, open_file
from tiermem_cli.output.progress import count, progress
from tiermem_cli.output.tables import note, show

_BATCH_PRODUCTS, _BATCH_BYTES = 500, 2**20
_LONGEST_ID = 256  # bytes
_PAGE = 1000
_MOST_COLUMNS_NAMED, _MOST_CAUSES_NAMED = 20, 5
_ABOUT_A_PRODUCT = re.compile(r"products\[(\d+)\][. ]")
_PARTICULARS = re.compile(r"""'[^']*'|"[^"]*"|\d+""")


@dataclass
class _Tally:
    counts: Counter[str] = field(default_factory=Counter)
    off_sale: Counter[str] = field(default_factory=Counter)
    causes: Counter[str] = field(default_factory=Counter)
    first_faults: dict[str, Fault] = field(default_factory=dict)

    def skip(self, fault: Fault) -> None:
        self.counts["skipped"] += 1
        self.causes[cause := _PARTICULARS.sub("", fault.reason)] += 1
        self.first_faults.setdefault(cause, fault)
        note(f"Skipped {fault.place}: {fault.reason}")

    def as_json(self) -> dict[str, object]:
        names = "created updated unchanged skipped removed replaced variants derived_ids without_price"
        return {name: self.counts[name] for name in names.split()} | {"not_on_sale": dict(self.off_sale)}

    def lines(self) -> Iterator[str]:
        counts = self.counts
        outcomes = (f"{counts[word]:,} {word}" for word in ("created", "updated", "unchanged", "skipped"))
        yield f"Products: {', '.join(outcomes)}."
        if self.off_sale:
            reasons = ", ".join(f"{number:,} {reason}" for reason, number in self.off_sale.most_common())
            yield f"Left out {count(self.off_sale.total(), 'product')} not on sale: {reasons}."
        for name, noun, text in (
            ("removed", "product", "Removed {} stored earlier, and now not on sale."),
            ("variants", "row", "Merged {} of variants or pictures. A product has its lowest price."),
            ("replaced", "product", "Removed {} stored earlier, and now part of another."),
            ("derived_ids", "id", "Derived {} from titles. A product that is renamed will count as a new one."),
            ("without_price", "product", "Stored {} with no price, which a request with a price limit won't find."),
        ):
            if counts[name]:
                yield text.format(count(counts[name], noun))
        for cause, number in self.causes.most_common(_MOST_CAUSES_NAMED):
            first = self.first_faults[cause]
            yield f"Skipped {count(number, 'row')}, {'such as' if number > 1 else 'at'} {first.place}: {first.reason}"


class _Sender:
    def __init__(self, client: tiermem.Client, ids_in_file: Set[str]) -> None:
        self.tally = _Tally()
        self._client = client
        self._ids_in_file = ids_in_file
        self._places: dict[str, str] = {}
        self._kept = set[str]()
        self._unwanted: dict[str, str] = {}
        """Ids to remove, each with what it counts as."""
        self._waiting: list[tuple[Item, list[str]]] = []
        self._waiting_bytes = 0

    @cached_property
    def _stored(self) -> set[str]:
        return {product.id for product in self._client.list_products(page_size=_PAGE)}

    def add(self, item: Item) -> None:
        """A product that is stored under a former id keeps that one, since purchases name it."""
        own = item.product["id"]
        if (first := self._places.setdefault(own, item.place)) != item.place:
            return self.tally.skip(Fault(item.place, f"Its id is that of {first}."))
        former = [each for each in item.former_ids if each not in self._ids_in_file and each in self._stored]
        if item.off_sale:
            self.tally.off_sale[item.off_sale] += 1
            self._unwanted |= dict.fromkeys([own, *former], "removed")
            return None
        free = [each for each in former if each not in self._kept]  # two products may share a SKU
        if free and own not in self._stored:
            item.product["id"] = free[0]
        self._kept.add(item.product["id"])
        if (size := len(repr(item.product).encode(errors="replace"))) > _BATCH_BYTES:
            return self.tally.skip(Fault(item.place, f"It is over the limit of {_BATCH_BYTES // 2**20} MB."))
        self._waiting.append((item, free))
        self._waiting_bytes += size
        if len(self._waiting) == _BATCH_PRODUCTS or self._waiting_bytes > _BATCH_BYTES:
            self._flush()
        return None

    def finish(self) -> None:
        """Removals come last, so that an import that is cut short leaves nothing missing."""
        self._flush()
        for outcome in ("removed", "replaced"):
            unwanted = (each for each, why in self._unwanted.items() if why == outcome and each not in self._kept)
            ids = [each for each in unwanted if len(each.encode(errors="replace")) <= _LONGEST_ID and "\0" not in each]
            for start in range(0, len(ids), _BATCH_PRODUCTS):
                self.tally.counts[outcome] += self._client.delete_products(ids[start : start + _BATCH_PRODUCTS]).deleted

    def _flush(self) -> None:
        batch, self._waiting, self._waiting_bytes = self._waiting, [], 0
        while batch:
            try:
                reply = self._client.put_products([item.product for item, _ in batch])
            except tiermem.InvalidArgument as error:
                if not (about := _ABOUT_A_PRODUCT.match(error.message)):
                    raise
                self.tally.skip(Fault(batch.pop(int(about[1]))[0].place, error.message[about.end() :]))
            else:
                self.tally.counts.update(created=reply.created, updated=reply.updated, unchanged=reply.unchanged)
                break
        for item, former in batch:
            self._unwanted |= dict.fromkeys(former, "replaced")
            unpriced = item.product.get("price") is None
            self.tally.counts.update(variants=item.variants, derived_ids=item.has_derived_id, without_price=unpriced)


def import_catalog(client: tiermem.Client, path: Path, decimal_mark: str, encoding: str, as_json: bool) -> None:
    with tempfile.TemporaryFile() as spool:
        products = Products(_rows(path, encoding), spool, decimal_mark, datetime.now(UTC))
        sender = _Sender(client, products.ids)
        with progress("Importing", len(products)) as advance:
            for done, item in enumerate(products):
                if isinstance(item, Item):
                    sender.add(item)
                else:
                    sender.tally.skip(item)
                advance(min(done, len(products)))
            sender.finish()
    tally = sender.tally
    has_any = tally.off_sale or any(tally.counts[word] for word in ("created", "updated", "unchanged"))
    if not (has_any or tally.causes):
        raise CommandError(f"{path} holds no products.")
    show(tally.as_json(), as_json, *tally.lines())
    if not has_any:
        raise CommandError("Every row was skipped.")


def _rows(path: Path, encoding: str) -> Iterator[Row | Fault]:
    unread = Unread()
    with open_file(path) as file, progress("Reading, in KB", path.stat().st_size // 1024 + 1) as advance:
        for number, row in enumerate(read_rows(file, str(path), encoding, unread)):
            if not number % _PAGE:
                advance(file.tell() // 1024)
            yield row
    for sheet, reason in unread.sheets.items():
        note(f"Sheet {sheet} is not read, as {reason}.")
    if names := sorted(unread.columns):
        more = f", and {len(names) - _MOST_COLUMNS_NAMED:,} more" if len(names) > _MOST_COLUMNS_NAMED else ""
        note(f"These columns are not read: {', '.join(names[:_MOST_COLUMNS_NAMED])}{more}.")
