"""What the parts of an import share: what is here already, and what became of each record."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from fact_svc.store.writer import Writer
from svc_kit.clock import time_field
from svc_kit.postgres.connections import Row
from tiermem.errors import InvalidArgument
from tiermem.v1.export_pb2 import MessageLink
from tiermem.v1.memory_service_pb2 import ImportRecordsResponse


class NotNew(Exception):
    """The record is here already, or was and has been forgotten."""


@dataclass
class Batch:
    writer: Writer
    response: ImportRecordsResponse = field(default_factory=ImportRecordsResponse)
    held: dict[str, Row] = field(default_factory=dict)
    """What the ids that were looked up stand for."""
    taken: set[str] = field(default_factory=set)
    """Those that are held or spent, or were claimed by an earlier record."""
    messages: dict[tuple[str, str], Row] = field(default_factory=dict)

    @contextmanager
    def taking(self, index: int) -> Iterator[None]:
        """A record that is refused must not have written anything."""
        try:
            yield
        except NotNew:
            pass
        except InvalidArgument as error:
            self.response.skipped.add(index=index, reason=error.message)
        else:
            self.response.imported.append(index)

    async def look_up(self, ids: Iterable[str]) -> None:
        if wanted := list(set(filter(None, ids))):
            self.held |= {row["id"]: row for row in await self.writer.db.rows("held_ids", ids=wanted)}
            self.taken.update(self.held, await self.writer.db.column("spent_ids", ids=wanted))

    def claim(self, record_id: str) -> None:
        if not record_id:
            raise InvalidArgument.of("id", "is missing. Give it a UUID.")
        if record_id in self.taken:
            raise NotNew
        self.taken.add(record_id)

    async def spend(self, ids: Iterable[str]) -> list[str]:
        """For records that live on in something with another id. Gives those that were not spent before."""
        return await self.writer.db.column("spend_ids", ids=list(ids))

    async def look_up_messages(self, links: Iterable[MessageLink]) -> None:
        if places := {(link.session_id, link.message_id) for link in links if link.message_id} - self.messages.keys():
            session_ids, message_ids = zip(*places, strict=True)
            for row in await self.writer.db.rows("messages_at", session_ids=session_ids, message_ids=message_ids):
                self.messages[row["session_id"], row["message_id"]] = row

    def message_at(self, link: MessageLink) -> Row | None:
        row = self.messages.get((link.session_id, link.message_id))
        return row if row and time_field(link, "created_at") in (None, row["said_at"]) else None

    def was_forgotten(self, link: MessageLink) -> bool:
        """Here, and not where the record comes from."""
        row = self.messages.get((link.session_id, link.message_id))
        return row is not None and row["forgotten_at"] is not None and not link.forgotten

    def basis(self, link: MessageLink) -> int:
        """The `seq` of the message that a record rests on. Without it, forgetting could not follow."""
        if self.was_forgotten(link):
            raise NotNew
        if row := self.message_at(link):
            return int(row["seq"])
        raise InvalidArgument("It rests on a message that was not imported.")


def require(**texts: str) -> None:
    for name, text in texts.items():
        if not text.strip():
            raise InvalidArgument.of(name, "is missing or blank.")
