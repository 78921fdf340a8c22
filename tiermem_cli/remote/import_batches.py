"""Sends records in batches, a user at a time and in the file's order. One bad record costs only itself."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

import tiermem
from tiermem_cli.files.json_files import Fault
from tiermem_cli.files.memories.records import LeftOut, Record

_BATCH_RECORDS = 200  # the user's other writes wait for a batch
_WAITING_BYTES = 2**20
_MOST_RECORD_BYTES = 3 * 2**20  # within the limit on a request
_MOST_REASONS, _OTHER_REASONS = 10, "Other reasons, given above."
_ABOUT_A_RECORD = re.compile(r"records\[(\d+)\](?:\.episode\.message\.|\.statement\.|\.| )")


@dataclass
class Tally:
    stored: Counter[str] = field(default_factory=Counter)
    """By the kind of record."""
    known: int = 0
    """Those that were there already, or have been forgotten."""
    skipped: Counter[str] = field(default_factory=Counter)
    """By the reason."""
    left_out: list[LeftOut] = field(default_factory=list)
    users: set[str] = field(default_factory=set)


class Sender:
    def __init__(self, client: tiermem.Client, only_user: str, report: Callable[[Fault], None]) -> None:
        self.tally = Tally()
        self._client, self._only_user, self._report = client, only_user, report
        self._waiting: dict[str, list[Record]] = {}
        self._waiting_bytes = 0

    def skip(self, fault: Fault) -> None:
        reasons = self.tally.skipped
        reasons[fault.reason if fault.reason in reasons or len(reasons) < _MOST_REASONS else _OTHER_REASONS] += 1
        self._report(fault)

    def add(self, record: Record) -> None:
        if not (user := self._only_user or record.user):
            return self.skip(Fault(record.place, "It names no user. Give one with --user."))
        if (size := len(repr(record.content).encode())) > _MOST_RECORD_BYTES:
            return self.skip(Fault(record.place, f"It is over the limit of {_MOST_RECORD_BYTES // 2**20} MB."))
        if self._waiting_bytes + size > _WAITING_BYTES:
            self.flush()
        self._waiting_bytes += size
        self._waiting.setdefault(user, []).append(record)
        if len(self._waiting[user]) == _BATCH_RECORDS:
            self._send(user, self._waiting.pop(user))
        return None

    def flush(self) -> None:
        waiting, self._waiting, self._waiting_bytes = self._waiting, {}, 0
        for user, records in waiting.items():
            self._send(user, records)

    def _send(self, user: str, records: list[Record]) -> None:
        while records:
            try:
                reply = self._client.import_records(user, [record.content for record in records])
            except (tiermem.InvalidArgument, tiermem.FailedPrecondition) as error:
                if about := _ABOUT_A_RECORD.match(error.message):
                    self.skip(Fault(records.pop(int(about[1])).place, error.message[about.end() :]))
                    continue
                if self._only_user or error.field != "user":
                    raise
                for record in records:
                    self.skip(Fault(record.place, error.message))
                return
            for each in reply.skipped:
                self.skip(Fault(records[each.index].place, each.reason))
            self.tally.stored.update(kind for index in reply.imported for kind in records[index].content)
            self.tally.known += len(records) - len(reply.imported) - len(reply.skipped)
            self.tally.users.add(user)
            return
