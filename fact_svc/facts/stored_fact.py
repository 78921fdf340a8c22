"""A fact as it is stored."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from fact_svc.facts.derivation import Status
from fact_svc.facts.statement import Slot
from svc_kit.postgres.connections import Row


@dataclass(frozen=True, kw_only=True)
class StoredFact:
    seq: int
    version: int
    id: str
    subject: str
    subject_name: str
    relation: str
    predicate: str
    scope: str
    value: str
    value_key: str
    text: str
    single: bool
    """It is its slot's main value, of which one holds at a time."""
    status: Status
    """As it will stand once `valid_to` has passed."""
    admitted: bool
    """It is or once was active."""
    decide_by: datetime | None
    """None unless it waits for a decision."""
    faded: bool
    valid_from: datetime
    valid_to: datetime | None
    ended_by: int | None
    replaced_by: int | None
    confidence: float
    """As it was at `last_used_at`."""
    pinned: bool
    verified: bool
    type: str
    topic: str
    source_type: str
    source_id: str
    metadata: Any
    """A JSON object."""
    created_at: datetime
    last_used_at: datetime

    @classmethod
    def of(cls, row: Row) -> "StoredFact":
        return cls(**without_owner(row))

    @property
    def slot(self) -> Slot:
        return Slot(self.subject, self.predicate, self.scope)

    def status_at(self, now: datetime) -> str:
        if self.decide_by and self.decide_by <= now:
            return "expired"
        if not self.admitted or (self.valid_to and self.valid_to <= now):
            return self.status
        return "faded" if self.faded else "active"


def without_owner(row: Row) -> dict[str, Any]:
    fields = dict(row.items())
    fields.pop("owner_id", None)
    return fields
