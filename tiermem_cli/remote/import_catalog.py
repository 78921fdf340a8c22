"""Sends a file's products in batches, and tells how it goes. One bad row costs only itself."""

import re
from collections import Counter
from pathlib import Path

import tiermem
from tiermem_cli.errors import CommandError
from tiermem_cli.files.catalog.products import read_products
from tiermem_cli.files.json_files import Fault, Piece, open_file
from tiermem_cli.output.progress import progress
from tiermem_cli.output.tables import note, show

_BATCH_PRODUCTS, _BATCH_BYTES = 500, 2**20
_MOST_COLUMNS_NAMED = 20
_ABOUT_A_PRODUCT = re.compile(r"products\[(\d+)\][. ]")


class _Sender:
    def __init__(self, client: tiermem.Client) -> None:
        self.counts = Counter(created=0, updated=0, unchanged=0, skipped=0)
        self._client = client
        self._places: dict[str, str] = {}
        self._waiting: list[Piece] = []
        self._waiting_bytes = 0

    def skip(self, fault: Fault) -> None:
        self.counts["skipped"] += 1
        note(f"Skipped {fault.place}: {fault.reason}")

    def add(self, row: Piece) -> None:
        """Of two rows with one id the first counts, as it is the one with the title where a shop lists variants."""
        if (first := self._places.setdefault(row.value["id"], row.place)) != row.place:
            return self.skip(Fault(row.place, f"Its id is that of {first}."))
        if (size := len(repr(row.value).encode())) > _BATCH_BYTES:
            return self.skip(Fault(row.place, f"It is over the limit of {_BATCH_BYTES // 2**20} MB."))
        self._waiting.append(row)
        self._waiting_bytes += size
        if len(self._waiting) == _BATCH_PRODUCTS or self._waiting_bytes > _BATCH_BYTES:
            self.flush()
        return None

    def flush(self) -> None:
        rows, self._waiting, self._waiting_bytes = self._waiting, [], 0
        while rows:
            try:
                reply = self._client.put_products([row.value for row in rows])
            except tiermem.InvalidArgument as error:
                if not (about := _ABOUT_A_PRODUCT.match(error.message)):
                    raise
                self.skip(Fault(rows.pop(int(about[1])).place, error.message[about.end() :]))
            else:
                self.counts.update(created=reply.created, updated=reply.updated, unchanged=reply.unchanged)
                return


def import_catalog(client: tiermem.Client, path: Path, decimal_mark: str, encoding: str, as_json: bool) -> None:
    sender, unread = _Sender(client), set[str]()
    with open_file(path) as file, progress("Importing, in KB", path.stat().st_size // 1024 + 1) as advance:
        rows = read_products(file, str(path), decimal_mark, encoding, unread)
        if unread:
            note(f"These columns are not read: {', '.join(sorted(unread)[:_MOST_COLUMNS_NAMED])}.")
        for row in rows:
            if isinstance(row, Piece):
                sender.add(row)
            else:
                sender.skip(row)
            advance(file.tell() // 1024)
        sender.flush()
    counts = sender.counts
    if not counts.total():
        raise CommandError(f"{path} holds no products.")
    show(dict(counts), as_json, f"Products: {', '.join(f'{number:,} {word}' for word, number in counts.items())}.")
    if counts["skipped"] == counts.total():
        raise CommandError("Every row was skipped.")
