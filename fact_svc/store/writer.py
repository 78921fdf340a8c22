"""One writer per user at a time. A change, its log entries and its jobs commit together."""

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property, lru_cache
from typing import Any, Literal

from google.protobuf import json_format

from fact_svc.store.database import Database
from language.redaction import Redactor, redact_json
from svc_kit.clock import Clock
from svc_kit.memory.policy import redactor_of, vocabulary_of, with_defaults
from svc_kit.memory.vocabulary import Vocabulary
from svc_kit.postgres.connections import Connection, Row
from tiermem.errors import FailedPrecondition, NotFound
from tiermem.v1.admin_service_pb2 import Policy
from tiermem.v1.memory_pb2 import Change

JobName = Literal["quick_extract", "extract", "index", "graph", "purge", "sweep"]


@lru_cache(maxsize=256)
def read_policy(stored: str) -> Policy:
    """The result is shared: don't change it."""
    return with_defaults(json_format.Parse(stored, Policy(), ignore_unknown_fields=True))


@dataclass
class Writer:
    db: Connection
    """Its queries have `owner_id`, `tenant` and `now` already."""
    policy: Policy
    owner: Row
    """As it was when the lock was taken."""
    long_term: bool
    now: datetime
    actor: str
    version: int
    circumstances: dict[str, Any] = field(default_factory=dict)
    """For each entry that this write logs."""
    provisional: bool = False
    """Its entries give way to the history that an import brings."""
    jobs: dict[JobName, datetime] = field(default_factory=dict)
    entries: list[Row] = field(default_factory=list)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return vocabulary_of(self.policy)

    @cached_property
    def redact(self) -> Redactor:
        return redactor_of(self.policy)

    def need_long_term(self) -> None:
        if not self.long_term:
            cure = "Name a signed-in user." if self.owner["guest"] else "Their consent is off."
            raise FailedPrecondition(f"This user has no long-term memory. {cure}", field="user")

    def set_reason(self, trigger_method: str, who: str, what: str, reason: str) -> None:
        """The circumstances of a change that the server makes."""
        self.circumstances = {"trigger_method": trigger_method, "who": who, "what": what, "reason": reason}

    def set_circumstances(self, change: Change) -> None:
        """The circumstances of a change that an app makes."""
        told = redact_json(json_format.MessageToDict(change, preserving_proto_field_name=True), self.redact)
        self.circumstances = dict(told)

    def next(self) -> int:
        """A new `seq` or `version`."""
        self.version += 1
        return self.version

    def enqueue(self, kind: JobName, due: datetime | None = None) -> None:
        due = due or self.now
        self.jobs[kind] = min(due, self.jobs.get(kind, due))

    def log(
        self,
        entity_type: str,
        entity_id: str,
        field_name: str,
        old_value: Any = None,
        new_value: Any = None,
        *,
        cause_seq: int | None = None,
        replaced_id: str = "",
    ) -> None:
        self.entries.append(
            {
                "seq": self.next(),
                "entity_type": entity_type,
                "entity_id": entity_id,
                "field_name": field_name,
                "old_value": old_value,
                "new_value": new_value,
                "cause_seq": cause_seq,
                "replaced_id": replaced_id,
                "write_seq": self.owner["version"],
                "actor": self.actor,
                "circumstances": self.circumstances,
                "provisional": self.provisional,
            }
        )

    def log_fields(self, entity_type: str, entity_id: str, old: Row | None, new: Row, cause: int | None = None) -> bool:
        """`create` for a first write, and else each field that differs. Says whether there was anything to log."""
        if old is None:
            self.log(
                entity_type, entity_id, "create", None, {name: as_json(new[name]) for name in new}, cause_seq=cause
            )
            return True
        changed = [name for name in new if old[name] != new[name]]
        for name in changed:
            self.log(entity_type, entity_id, name, as_json(old[name]), as_json(new[name]), cause_seq=cause)
        return bool(changed)

    async def save_log(self) -> None:
        """It is done at the commit, and before that only to let a query change this write's own entries."""
        if self.entries:
            await self.db.run_each("add_change", self.entries)
            self.entries = []
            self.enqueue("graph")

    async def delete_rows(self, kind: Literal["fact", "event", "profile", "relationship"], seqs: list[int]) -> None:
        """Delete rows, and tell the change feed."""
        if seqs:
            await self.db.run(f"delete_{kind}s", seqs=seqs)
            await self.add_tombstones(kind, seqs)

    async def add_tombstones(self, kind: str, seqs: Iterable[int | None]) -> None:
        """Tell the change feed that nothing stands under these any more."""
        await self.db.run_each(
            "add_tombstone", [{"seq": seq, "version": self.next(), "kind": kind} for seq in seqs if seq]
        )


def as_json(value: Any) -> Any:
    return value.isoformat().replace("+00:00", "Z") if isinstance(value, datetime) else value


@asynccontextmanager
async def write(
    database: Database, owner_id: int, actor: str, clock: Clock, *, dry_run: bool = False
) -> AsyncIterator[Writer]:
    async with database.transaction(owner_id=owner_id) as db:
        owner = await db.row("lock_owner")
        if owner is None:
            raise NotFound("There is no such user. They may just have been erased.")
        now = clock()  # under the lock, so that the later of two racing writes is also the later in time
        db = db.bind(tenant=owner["tenant"], now=now)
        writer = Writer(db, read_policy(owner["policy"]), owner, owner["long_term"], now, actor, owner["version"])
        if dry_run:
            await db.run("begin_trial")
        yield writer
        if dry_run:
            await db.run("undo_trial")
            return
        await writer.save_log()
        if not database.keeps_graph:
            writer.jobs.pop("graph", None)
        if writer.version != owner["version"]:
            writer.enqueue("index")
        if writer.jobs:
            await db.run("finish_write", version=writer.version, kinds=[*writer.jobs], dues=[*writer.jobs.values()])
