"""One thing that was said of one value. Facts are derived from these."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal, NamedTuple

Decision = Literal["", "confirmed", "approved", "rejected", "withdrawn", "expired"]


class Slot(NamedTuple):
    subject: str
    predicate: str
    scope: str


@dataclass(frozen=True, kw_only=True)
class Statement:
    seq: int
    id: str = ""
    """It gets one when it is stored, unless it was imported with one."""
    subject: str
    predicate: str
    scope: str
    kind: Literal["assert", "retract", "replace", "end"] = "assert"
    """`retract` and `replace` end a value, or with none every value; `end` sets the `valid_to` of one."""
    value: str
    value_key: str
    said_at: datetime
    arrival: int
    """Its message's place in the order of arrival, or its own. Of two statements at one time, the later wins."""
    stored_at: datetime
    valid_from: datetime | None = None
    """When it takes effect, if it names a day. Its place among the others is still that of `said_at`."""
    valid_to: datetime | None = None
    successor_key: str = ""
    """It ends a value on account of this one, and so counts only once this one is admitted."""
    confidence: float = 1.0
    candidate: bool = False
    """Doubtful, so that it needs the user's word under any policy."""
    decision: Decision = ""
    hearsay: bool = False
    """Its decision came from an imported file, and so stands in for no one's word."""
    bygone: bool = False
    """Its value had ended when the policy last changed. If it is not admitted, there is no point in asking."""
    adds: bool = False
    """It holds beside the other values of its slot, and ends only those that it conflicts with.

    A retraction that has it also ends the values that say the same in other words.
    """
    pinned: bool = False
    verified: bool = False
    type: str = "fact"
    topic: str = ""
    source_type: str = ""
    source_id: str = ""
    metadata: dict[str, Any] = field(default_factory=dict)
    message_seq: int | None = None
    excerpt: str = ""
    fact_seq: int | None = None

    @property
    def slot(self) -> Slot:
        return Slot(self.subject, self.predicate, self.scope)
