"""What an extractor reads, and what it proposes. The gate, and then fact_svc, decide what is kept."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Literal, Protocol

from language.dates import zone_named
from language.events import Event
from language.values.purposes import with_purpose
from svc_kit.memory.vocabulary import FactType, Vocabulary


@dataclass(frozen=True)
class Said:
    """One stored message, redacted."""

    seq: int
    role: Literal["user", "assistant"]
    text: str
    said_at: datetime
    name: str = ""
    time_zone: str = ""
    is_new: bool = True
    """False for a message that has been extracted before, and is here only to show what the next one answers."""

    @property
    def local_time(self) -> datetime:
        return self.said_at.astimezone(zone_named(self.time_zone))

    @property
    def day(self) -> date:
        return self.local_time.date()


@dataclass(frozen=True)
class KnownFact:
    subject: str
    predicate: str
    value: str
    begins: date | None = None
    """Where that may still be ahead."""


@dataclass(frozen=True)
class Batch:
    """Consecutive messages of one session, oldest first."""

    messages: Sequence[Said]
    vocabulary: Vocabulary = field(default_factory=Vocabulary)
    known: Sequence[KnownFact] = ()
    summary: str = ""
    """The session's summary so far, to be extended."""
    learn: str = ""
    never_learn: str = ""
    """These two are the tenant's own lines, which only a model can follow."""
    plans: Sequence[str] = ()
    """The descriptions of those that may be moved or cancelled."""
    people: Sequence[tuple[str, str]] = ()
    """A name, and what that person is to the user."""
    are_notes: bool = False
    """The messages are memories that another product wrote about the user."""


@dataclass(frozen=True)
class Proposal:
    seq: int
    """The message that it rests on."""
    subject: str
    """`me`, or another person: their name if it was said, else what they are to the user ("sister", "同事")."""
    predicate: str
    value: str
    """In the user's own words. A retraction with no value ends every value of the predicate."""
    type: FactType
    confidence: float
    quote: str
    """The words of that message that it rests on: its own clause and no other fact's, so that each can be forgotten."""
    retracts: bool = False
    lasting: bool = True
    """False for a passing state or one that is over."""
    claimed: bool = True
    """False for a question, supposition, quotation, text to work on, or role-play."""
    requested: bool = False
    """The user asked for it to be remembered."""
    adds: bool = False
    """It is said to hold beside the values that the predicate has, as with "I also work at"."""
    of_known: bool = False
    """A retraction whose value is that of a known fact, and need not be in the user's words."""
    begins: date | None = None
    ends: date | None = None
    """The first and last days on which the value holds, where the user names them."""
    purpose: str = ""
    """What a budget is for."""

    @property
    def whole_value(self) -> str:
        return with_purpose(self.value.strip(), self.purpose)


@dataclass(frozen=True)
class Name:
    """Someone in the user's life, whom a message calls by name."""

    seq: int
    name: str
    relation: str
    """What the words beside the name say that they are to the user, if anything."""
    excerpt: str


@dataclass(frozen=True)
class Told:
    """An event, and the message that tells of it."""

    seq: int
    event: Event
    replaced_words: str = ""
    """Those of the plan that it moves or cancels."""


@dataclass(frozen=True)
class Extraction:
    proposals: Sequence[Proposal] = ()
    summary: str = ""
    """What the batch was about, if it had substance and the extractor can say."""
    names: Sequence[Name] = ()
    events: Sequence[Told] = ()
    refused: frozenset[int] = frozenset()
    """The messages that the model would not read, in whole or in part."""
    unread: frozenset[int] = frozenset()
    """Those that only a model could have read by the tenant's rules."""

    def __add__(self, later: "Extraction") -> "Extraction":
        return Extraction(
            [*self.proposals, *later.proposals],
            later.summary or self.summary,
            [*self.names, *later.names],
            [*self.events, *later.events],
            self.refused | later.refused,
            self.unread | later.unread,
        )


class Extractor(Protocol):
    async def extract(self, batch: Batch) -> Extraction: ...
