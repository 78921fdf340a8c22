# Made from the protos by `make generate`. Do not edit.
"""What the clients take and give."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, Literal, Required, TypedDict

from tiermem._messages import SdkMessage

__all__ = [
    "About",
    "AboutDict",
    "Activation",
    "Actor",
    "ActorDict",
    "ActorRole",
    "AddMessagesResponse",
    "AuditEntry",
    "AuditEntryDict",
    "Change",
    "ChangeDict",
    "ChangeEntry",
    "ChangeEntryDict",
    "ChatResponse",
    "Conflict",
    "ConflictDict",
    "Consent",
    "ConsentDict",
    "Context",
    "CountReviewQueueResponse",
    "CreateTokenResponse",
    "Decision",
    "DecisionRecord",
    "DecisionRecordDict",
    "DeleteProductsResponse",
    "Discarded",
    "EndSessionResponse",
    "EntityType",
    "EraseUserResponse",
    "ErasedCounts",
    "Event",
    "EventDict",
    "Evidence",
    "EvidenceDict",
    "ExclusionGroup",
    "ExclusionGroupDict",
    "ExplainTurnResponse",
    "ExportHeader",
    "ExportHeaderDict",
    "ExportResponse",
    "ExportResponseDict",
    "ExportedChange",
    "ExportedChangeDict",
    "ExportedEvent",
    "ExportedEventDict",
    "ExportedMessage",
    "ExportedMessageDict",
    "ExportedProfile",
    "ExportedProfileDict",
    "ExportedRelationship",
    "ExportedRelationshipDict",
    "ExportedSnapshot",
    "ExportedSnapshotDict",
    "ExportedSource",
    "ExportedSourceDict",
    "ExportedStatement",
    "ExportedStatementDict",
    "ExportedTombstone",
    "ExportedTombstoneDict",
    "ExportedUse",
    "ExportedUseDict",
    "Fact",
    "FactDict",
    "FactStatus",
    "FactType",
    "FlushResponse",
    "Forgotten",
    "GetBacklogResponse",
    "HalfLives",
    "HalfLivesDict",
    "Hit",
    "Identity",
    "ImportRecordsResponse",
    "Iteration",
    "Key",
    "KeyRole",
    "Kind",
    "LearningScopes",
    "LearningScopesDict",
    "Message",
    "MessageDict",
    "MessageLink",
    "MessageLinkDict",
    "MessageRef",
    "NotStored",
    "Occasion",
    "OccasionDict",
    "ParkedJob",
    "Passage",
    "Policy",
    "PolicyDict",
    "PredicateRule",
    "PredicateRuleDict",
    "PredicateRules",
    "PredicateRulesDict",
    "Product",
    "ProductDict",
    "Profile",
    "ProfileDict",
    "PromptMessage",
    "PromptTemplates",
    "PromptTemplatesDict",
    "PutProductsResponse",
    "Recall",
    "RedeemLinkResponse",
    "ReindexResponse",
    "Relationship",
    "RelationshipDict",
    "RelationshipVersion",
    "RetryParkedJobsResponse",
    "Role",
    "SearchFilter",
    "SearchFilterDict",
    "SearchProductsResponse",
    "SearchResponse",
    "Session",
    "ShopKnowledge",
    "SignInLink",
    "SignOutResponse",
    "SkippedRecord",
    "Snapshot",
    "SourceType",
    "StatementKind",
    "StatementOutcome",
    "StreamChatResponse",
    "SupportedFact",
    "SupportedFactDict",
    "SwitchTenantResponse",
    "Synonyms",
    "SynonymsDict",
    "Tenant",
    "Timing",
    "Understanding",
    "User",
    "Verdict",
]

Activation = Literal["automatic", "confirmed", "reviewed"]
"""How a fact becomes active."""

ActorRole = Literal["user", "app", "reviewer", "admin"]
"""In what capacity someone acted."""

Decision = Literal["confirmed", "rejected", "withdrawn"]
"""What a user says of a candidate."""

EntityType = Literal["profile", "fact", "relationship", "event"]
"""What an entry of the change log is about."""

FactStatus = Literal["candidate", "verified", "active", "superseded", "faded", "rejected", "withdrawn", "expired"]
"""Where a fact stands. Only an active one is recalled."""

FactType = Literal["fact", "preference", "constraint", "goal"]
"""A fact's type decides how fast it fades."""

KeyRole = Literal["app", "reviewer", "admin"]
"""What a key may do."""

Kind = Literal["fact", "episode", "event", "profile", "relationship"]
"""The kinds of memory that search finds."""

Role = Literal["user", "assistant", "system", "tool"]
"""Who sent a message."""

SourceType = Literal["dialogue", "photo", "video", "file"]
"""What a fact was learned from."""

StatementKind = Literal["assert", "retract", "replace", "end"]
"""What a statement does to a value."""

StatementOutcome = Literal["confirmed", "approved", "rejected", "withdrawn", "expired"]
"""What became of a statement that waited for a decision."""

Verdict = Literal["approved", "rejected"]
"""What a reviewer says of it."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class About:
    """The person whom a fact is about."""

    identity: str = ""
    name: str = ""
    """If it is known."""
    relation: str = ""
    """What they are to the user, if that is known."""


class AboutDict(TypedDict, total=False):
    """`About` as a dict."""

    identity: str | None
    name: str | None
    """If it is known."""
    relation: str | None
    """What they are to the user, if that is known."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class Actor:
    """Who acted."""

    role: ActorRole | None = None
    key_id: str = ""
    """The key that acted, or that made the user's token. The bootstrap key's is `bootstrap`."""
    key_name: str = ""
    """Only an admin is told."""


class ActorDict(TypedDict, total=False):
    """`Actor` as a dict."""

    role: ActorRole | None
    key_id: str | None
    """The key that acted, or that made the user's token. The bootstrap key's is `bootstrap`. Up to 256 bytes."""
    key_name: str | None
    """Only an admin is told. Up to 256 bytes."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class AddMessagesResponse:
    message_ids: list[str] = dataclasses.field(default_factory=list)
    """One for each message sent, in order."""
    degraded: list[str] = dataclasses.field(default_factory=list)
    """`session` if they are stored but did not join the recent turns."""
    forgotten: Forgotten | None = None
    """What went, if a message asked to forget."""
    remembered: list[Fact] = dataclasses.field(default_factory=list)
    """What was kept, if a message asked to remember."""
    not_stored: list[NotStored] = dataclasses.field(default_factory=list)
    """What the messages held that is not kept."""
    session_only: str = ""
    """Why they were kept to the session alone, if they were: `guest`, `consent`, `request` for `learn: false`, or
    `policy` for a scope that the tenant does not learn from.
    """


@dataclasses.dataclass(frozen=True, kw_only=True)
class AuditEntry:
    """One act that a tenant may have to account for. It holds no memory text, and outlives erasure."""

    id: str = ""
    created_at: datetime | None = None
    actor: str = ""
    """`key:ID`, or `token:ID key:ID` for a token and the key that made it."""
    action: str = ""
    """`candidate.confirmed`, `.approved`, `.rejected` or `.withdrawn`; `consent.given` or `.refused`;
    `user.exported`, `.imported`, `.erased`, `.link_created` or `.signed_in`; `key.created`, `.revoked`,
    `.signed_in` or `.signed_out`; `tenant.created`; `policy.changed`.
    """
    user: str = ""
    """Empty once the user is erased."""
    user_hash: str = ""
    """A keyed hash of the user's id, which stays."""
    target: str = ""
    """The id of the fact, key or tenant."""
    details: dict[str, Any] = dataclasses.field(default_factory=dict)
    """A key's role, the fields of a policy that were set, or how much was erased."""
    by: Actor | None = None
    """Who `actor` is. Unset in an export."""


class AuditEntryDict(TypedDict, total=False):
    """`AuditEntry` as a dict."""

    id: str | None
    created_at: datetime | str | None
    actor: str | None
    """`key:ID`, or `token:ID key:ID` for a token and the key that made it."""
    action: str | None
    """`candidate.confirmed`, `.approved`, `.rejected` or `.withdrawn`; `consent.given` or `.refused`;
    `user.exported`, `.imported`, `.erased`, `.link_created` or `.signed_in`; `key.created`, `.revoked`,
    `.signed_in` or `.signed_out`; `tenant.created`; `policy.changed`.
    """
    user: str | None
    """Empty once the user is erased."""
    user_hash: str | None
    """A keyed hash of the user's id, which stays."""
    target: str | None
    """The id of the fact, key or tenant."""
    details: Mapping[str, Any] | None
    """A key's role, the fields of a policy that were set, or how much was erased."""
    by: Actor | ActorDict | None
    """Who `actor` is. Unset in an export."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class Change:
    """The circumstances of a write, for the change log."""

    who: str = ""
    what: str = ""
    time_desc: str = ""
    location: str = ""
    reason: str = ""
    trigger_method: str = ""
    scene_context: str = ""
    trigger_dialogue: str = ""
    metadata: dict[str, Any] = dataclasses.field(default_factory=dict)


class ChangeDict(TypedDict, total=False):
    """`Change` as a dict."""

    who: str | None
    """Up to 1 KB."""
    what: str | None
    """Up to 4 KB."""
    time_desc: str | None
    """Up to 1 KB."""
    location: str | None
    """Up to 1 KB."""
    reason: str | None
    """Up to 4 KB."""
    trigger_method: str | None
    """Up to 1 KB."""
    scene_context: str | None
    """Up to 4 KB."""
    trigger_dialogue: str | None
    """Up to 16 KB."""
    metadata: Mapping[str, Any] | None
    """Up to 16 KB."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class ChangeEntry:
    """One entry of the change log. Forgetting blanks its values and words, and leaves the entry."""

    entity_type: EntityType | None = None
    entity_id: str = ""
    field_name: str = ""
    """`create` at first, with the whole object as `new_value`; then the field that changed. At the end, `forget`,
    or `merge` with the id that it lives on under.
    """
    old_value: Any = None
    new_value: Any = None
    changed_at: datetime | None = None
    actor: str = ""
    """The key or token that made the change, or `extractor`, `decay` or `policy`."""
    session_id: str = ""
    message_id: str = ""
    who: str = ""
    what: str = ""
    time_desc: str = ""
    location: str = ""
    reason: str = ""
    trigger_method: str = ""
    scene_context: str = ""
    trigger_dialogue: str = ""
    metadata: dict[str, Any] = dataclasses.field(default_factory=dict)
    replaced_id: str = ""
    """For a change of `value`, the fact that this one replaced. For a profile that was merged, the one it is now
    part of.
    """
    original_actor: str = ""
    """For an imported entry: the actor that the file named, unchecked. Its `actor` is then the key that imported
    it.
    """
    by: Actor | None = None
    """Who `actor` is. Unset where Tiermem itself acted, and in an export."""


class ChangeEntryDict(TypedDict, total=False):
    """`ChangeEntry` as a dict."""

    entity_type: EntityType | None
    entity_id: str | None
    """Up to 512 bytes."""
    field_name: str | None
    """`create` at first, with the whole object as `new_value`; then the field that changed. At the end, `forget`,
    or `merge` with the id that it lives on under. Up to 64 bytes.
    """
    old_value: Any | None
    """Up to 256 KB."""
    new_value: Any | None
    """Up to 256 KB."""
    changed_at: datetime | str | None
    actor: str | None
    """The key or token that made the change, or `extractor`, `decay` or `policy`. Up to 256 bytes."""
    session_id: str | None
    """Up to 256 bytes."""
    message_id: str | None
    """Up to 256 bytes."""
    who: str | None
    """Up to 1 KB."""
    what: str | None
    """Up to 4 KB."""
    time_desc: str | None
    """Up to 1 KB."""
    location: str | None
    """Up to 1 KB."""
    reason: str | None
    """Up to 4 KB."""
    trigger_method: str | None
    """Up to 1 KB."""
    scene_context: str | None
    """Up to 4 KB."""
    trigger_dialogue: str | None
    """Up to 100 KB."""
    metadata: Mapping[str, Any] | None
    """Up to 16 KB."""
    replaced_id: str | None
    """For a change of `value`, the fact that this one replaced. For a profile that was merged, the one it is now
    part of. Up to 256 bytes.
    """
    original_actor: str | None
    """For an imported entry: the actor that the file named, unchecked. Its `actor` is then the key that imported
    it. Up to 256 bytes.
    """
    by: Actor | ActorDict | None
    """Who `actor` is. Unset where Tiermem itself acted, and in an export."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class ChatResponse:
    reply: str = ""
    """Without its summary line."""
    message_ids: list[str] = dataclasses.field(default_factory=list)
    """The user's message, then the reply."""
    context: Context | None = None
    """What the prompt carried."""
    degraded: list[str] = dataclasses.field(default_factory=list)
    """That of `context`; `session` if the turn did not join the recent turns; `remember` if a request to remember
    is stored and still being worked on.
    """
    forgotten: Forgotten | None = None
    """What went, if the message asked to forget."""
    remembered: list[Fact] = dataclasses.field(default_factory=list)
    """What was kept, if the message asked to remember."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class Conflict:
    """An accepted value that a candidate can't hold beside. The one that was said later holds."""

    value: str = ""
    said_at: datetime | None = None
    """When it was last said."""
    newer: bool = False
    """It was said after the candidate, which would be `superseded` as soon as it was accepted. Otherwise it is
    replaced.
    """


class ConflictDict(TypedDict, total=False):
    """`Conflict` as a dict."""

    value: str | None
    said_at: datetime | str | None
    """When it was last said."""
    newer: bool | None
    """It was said after the candidate, which would be `superseded` as soon as it was accepted. Otherwise it is
    replaced.
    """


@dataclasses.dataclass(frozen=True, kw_only=True)
class Consent:
    """Whether a user may have long-term memory."""

    long_term: bool = False
    chosen: bool = False
    """False while the tenant's default applies."""


class ConsentDict(TypedDict, total=False):
    """`Consent` as a dict."""

    long_term: bool | None
    chosen: bool | None
    """False while the tenant's default applies."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class Context:
    """What memory adds to a prompt."""

    text: str = ""
    """To put in a system prompt. Empty when nothing is needed."""
    tokens: int = 0
    """An estimate of the size of `text`, never over `max_tokens`."""
    recall: Recall | None = None
    memories: list[Hit] = dataclasses.field(default_factory=list)
    """The memories that stand in `text`."""
    degraded: list[str] = dataclasses.field(default_factory=list)
    """What was late or away, and so left out: `recall`, `session`, `long_term`, `meaning`, `keywords` or
    `compression`. `budget` means that a standing fact which could matter, such as an allergy, did not fit in
    `max_tokens`.
    """


@dataclasses.dataclass(frozen=True, kw_only=True)
class CountReviewQueueResponse:
    candidates: int = 0
    users: int = 0
    """How many users they belong to."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class CreateTokenResponse:
    token: str = ""
    expires_at: datetime | None = None


@dataclasses.dataclass(frozen=True, kw_only=True)
class DecisionRecord:
    """Who decided on a candidate, and why."""

    by: Actor | None = None
    """Unset for a decision that was imported."""
    reason: str = ""
    decided_at: datetime | None = None


class DecisionRecordDict(TypedDict, total=False):
    """`DecisionRecord` as a dict."""

    by: Actor | ActorDict | None
    """Unset for a decision that was imported."""
    reason: str | None
    decided_at: datetime | str | None


@dataclasses.dataclass(frozen=True, kw_only=True)
class DeleteProductsResponse:
    deleted: int = 0
    total: int = 0
    """In the catalogue now."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class Discarded:
    """A proposed fact that was not kept."""

    subject: str = ""
    predicate: str = ""
    value: str = ""
    reason: str = ""
    session_id: str = ""
    message_id: str = ""
    candidate: bool = False
    """It was too doubtful to use, and is kept as a candidate for the user to confirm."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class EndSessionResponse:
    pass


@dataclasses.dataclass(frozen=True, kw_only=True)
class EraseUserResponse:
    receipt_id: str = ""
    """The id of the erasure's entry in the audit list."""
    erased_at: datetime | None = None
    counts: ErasedCounts | None = None
    pending: list[str] = dataclasses.field(default_factory=list)
    """The stores that were away: `redis`, `milvus`, `neo4j`. Tiermem reads nothing that is left there, and a job
    removes it.
    """


@dataclasses.dataclass(frozen=True, kw_only=True)
class ErasedCounts:
    """How much went from each store."""

    postgres: int = 0
    """Messages, facts and events."""
    redis: int = 0
    """Sessions with recent turns."""
    milvus: int = 0
    """Vectors."""
    neo4j: int = 0
    """People and facts in the graph, if there is one."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class Event:
    """Something that happened."""

    id: str = ""
    occurred_at: datetime | None = None
    participant_ids: list[str] = dataclasses.field(default_factory=list)
    event_type: str = ""
    """A learned one is a `happening`, a `plan`, a `cancellation`, or a `conversation`, which sums up a session."""
    description: str = ""
    importance: float = 0.0
    scope: str = ""
    metadata: dict[str, Any] = dataclasses.field(default_factory=dict)
    scene_hash: str = ""
    first_day: str = ""
    """For one learned from a message, this and the next are the days that its words point to, such as `2025-01-01`
    and `2025-12-31` for "last year". Its `occurred_at` only orders it. A cancellation has none.
    """
    last_day: str = ""


class EventDict(TypedDict, total=False):
    """`Event` as a dict."""

    id: str | None
    """Up to 36 bytes, a UUID in lower case."""
    occurred_at: datetime | str | None
    participant_ids: Sequence[str] | None
    """Not blank, up to 500 items, up to 256 bytes."""
    event_type: str | None
    """A learned one is a `happening`, a `plan`, a `cancellation`, or a `conversation`, which sums up a session. Up
    to 256 bytes.
    """
    description: str | None
    """Up to 8 KB."""
    importance: float | None
    """From 0 up to 1."""
    scope: str | None
    """Up to 256 bytes."""
    metadata: Mapping[str, Any] | None
    """Up to 16 KB."""
    scene_hash: str | None
    """Up to 256 bytes."""
    first_day: str | None
    """For one learned from a message, this and the next are the days that its words point to, such as `2025-01-01`
    and `2025-12-31` for "last year". Its `occurred_at` only orders it. A cancellation has none. Up to 10 bytes.
    """
    last_day: str | None
    """Up to 10 bytes."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class Evidence:
    """The words that a fact rests on."""

    session_id: str = ""
    message_id: str = ""
    excerpt: str = ""
    """The fact's own clause, redacted."""


class EvidenceDict(TypedDict, total=False):
    """`Evidence` as a dict."""

    session_id: str | None
    message_id: str | None
    excerpt: str | None
    """The fact's own clause, redacted."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class ExclusionGroup:
    """What goes when someone excludes a kind of thing."""

    names: list[str] = dataclasses.field(default_factory=list)
    """The words that ask for the exclusion."""
    kinds: list[str] = dataclasses.field(default_factory=list)
    """Words for the thing and its kinds, in titles, descriptions and categories. To ask for one lifts an allergy
    to it.
    """
    found_in: list[str] = dataclasses.field(default_factory=list)
    """Products that are usually made with it."""
    includes: list[str] = dataclasses.field(default_factory=list)
    """Other groups, each by one of its names."""
    lookalikes: list[str] = dataclasses.field(default_factory=list)
    """Phrases that only look like it, as 果肉 or "coconut milk"."""
    free_labels: list[str] = dataclasses.field(default_factory=list)
    """Words that declare a whole product free of it, as "vegan". "X-free" and 不含X need no entry."""
    safe_categories: list[str] = dataclasses.field(default_factory=list)
    """Categories that never hold it, whatever a title says."""
    seldom_named: bool = False
    """Titles seldom mention it, as with gluten, so products that are declared free of it come first."""
    diets: list[str] = dataclasses.field(default_factory=list)
    """The diets that leave it out, whether they are remembered or named in a request."""


class ExclusionGroupDict(TypedDict, total=False):
    """`ExclusionGroup` as a dict."""

    names: Required[Sequence[str]]
    """The words that ask for the exclusion. Not blank, up to 50 items, up to 100 bytes."""
    kinds: Sequence[str] | None
    """Words for the thing and its kinds, in titles, descriptions and categories. To ask for one lifts an allergy
    to it. Not blank, up to 500 items, up to 100 bytes.
    """
    found_in: Sequence[str] | None
    """Products that are usually made with it. Not blank, up to 500 items, up to 100 bytes."""
    includes: Sequence[str] | None
    """Other groups, each by one of its names. Not blank, up to 50 items, up to 100 bytes."""
    lookalikes: Sequence[str] | None
    """Phrases that only look like it, as 果肉 or "coconut milk". Not blank, up to 500 items, up to 100 bytes."""
    free_labels: Sequence[str] | None
    """Words that declare a whole product free of it, as "vegan". "X-free" and 不含X need no entry. Not blank, up to
    50 items, up to 100 bytes.
    """
    safe_categories: Sequence[str] | None
    """Categories that never hold it, whatever a title says. Not blank, up to 100 items, up to 100 bytes."""
    seldom_named: bool | None
    """Titles seldom mention it, as with gluten, so products that are declared free of it come first."""
    diets: Sequence[str] | None
    """The diets that leave it out, whether they are remembered or named in a request. Not blank, up to 50 items,
    up to 100 bytes.
    """


@dataclasses.dataclass(frozen=True, kw_only=True)
class ExplainTurnResponse:
    context: Context | None = None
    prompt: list[PromptMessage] = dataclasses.field(default_factory=list)
    timings: list[Timing] = dataclasses.field(default_factory=list)
    """In the order that they began. A step that was not needed is not among them."""
    left_out: list[Hit] = dataclasses.field(default_factory=list)
    """Found, and not in the context: over its budget, or a repeat of what it holds. The best 20."""
    asks_to_forget: bool = False
    """The message asks to forget something."""
    forgotten: Forgotten | None = None
    """What a real turn would forget first. The prompt lacks it and tells the model so, but does not hold the rest
    of that message as a recent turn. As in any dry run, waiting messages may be extracted first.
    """


@dataclasses.dataclass(frozen=True, kw_only=True)
class ExportHeader:
    format: int = 0
    """The version of the export format: 1."""
    user: str = ""
    exported_at: datetime | None = None
    consent: Consent | None = None


class ExportHeaderDict(TypedDict, total=False):
    """`ExportHeader` as a dict."""

    format: int | None
    """The version of the export format: 1."""
    user: str | None
    """Up to 256 bytes."""
    exported_at: datetime | str | None
    consent: Consent | ConsentDict | None


@dataclasses.dataclass(frozen=True, kw_only=True)
class ExportResponse:
    """One record. The header comes first, and a record comes after those that it refers to."""

    tiermem_export: ExportHeader | None = dataclasses.field(default=None, metadata={"oneof": "record"})
    episode: ExportedMessage | None = dataclasses.field(default=None, metadata={"oneof": "record"})
    fact: Fact | None = dataclasses.field(default=None, metadata={"oneof": "record"})
    """For readers. An import works it out from the statements."""
    event: ExportedEvent | None = dataclasses.field(default=None, metadata={"oneof": "record"})
    change: ExportedChange | None = dataclasses.field(default=None, metadata={"oneof": "record"})
    snapshot: ExportedSnapshot | None = dataclasses.field(default=None, metadata={"oneof": "record"})
    audit: AuditEntry | None = dataclasses.field(default=None, metadata={"oneof": "record"})
    """For readers. No import writes to the audit list what a file says."""
    profile: ExportedProfile | None = dataclasses.field(default=None, metadata={"oneof": "record"})
    relationship: ExportedRelationship | None = dataclasses.field(default=None, metadata={"oneof": "record"})
    statement: ExportedStatement | None = dataclasses.field(default=None, metadata={"oneof": "record"})
    use: ExportedUse | None = dataclasses.field(default=None, metadata={"oneof": "record"})
    tombstone: ExportedTombstone | None = dataclasses.field(default=None, metadata={"oneof": "record"})


class ExportResponseDict(TypedDict, total=False):
    """`ExportResponse` as a dict."""

    tiermem_export: ExportHeader | ExportHeaderDict | None
    episode: ExportedMessage | ExportedMessageDict | None
    fact: Fact | FactDict | None
    """For readers. An import works it out from the statements."""
    event: ExportedEvent | ExportedEventDict | None
    change: ExportedChange | ExportedChangeDict | None
    snapshot: ExportedSnapshot | ExportedSnapshotDict | None
    audit: AuditEntry | AuditEntryDict | None
    """For readers. No import writes to the audit list what a file says."""
    profile: ExportedProfile | ExportedProfileDict | None
    relationship: ExportedRelationship | ExportedRelationshipDict | None
    statement: ExportedStatement | ExportedStatementDict | None
    use: ExportedUse | ExportedUseDict | None
    tombstone: ExportedTombstone | ExportedTombstoneDict | None


@dataclasses.dataclass(frozen=True, kw_only=True)
class ExportedChange:
    id: str = ""
    entry: ChangeEntry | None = None
    cause_id: str = ""
    """The statement or source that caused it."""
    profile_id: str = ""
    """For an entry about a profile that is still there: its id."""


class ExportedChangeDict(TypedDict, total=False):
    """`ExportedChange` as a dict."""

    id: Required[str]
    """Up to 36 bytes, a UUID in lower case."""
    entry: Required[ChangeEntry | ChangeEntryDict]
    cause_id: str | None
    """The statement or source that caused it. Up to 36 bytes, a UUID in lower case."""
    profile_id: str | None
    """For an entry about a profile that is still there: its id. Up to 36 bytes, a UUID in lower case."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class ExportedEvent:
    event: Event | None = None
    extracted: bool = False
    """It was learned from messages."""
    session_id: str = ""
    """The session that it sums up, if it does."""
    sources: list[ExportedSource] = dataclasses.field(default_factory=list)


class ExportedEventDict(TypedDict, total=False):
    """`ExportedEvent` as a dict."""

    event: Required[Event | EventDict]
    extracted: bool | None
    """It was learned from messages."""
    session_id: str | None
    """The session that it sums up, if it does. Up to 256 bytes."""
    sources: Sequence[ExportedSource | ExportedSourceDict] | None
    """Up to 20,000 items."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class ExportedMessage:
    """A stored message, or the tombstone of one."""

    session_id: str = ""
    scope: str = ""
    time_zone: str = ""
    message: Message | None = None
    """It needs its id."""
    answers: MessageLink | None = None
    """For a reply: the user's message that it answered."""
    extracted: bool = False
    """Its facts have been learned."""
    forgotten: bool = False
    """Only its ids, role and time are kept, so that it is never stored again."""
    stored_at: datetime | None = None
    """When Tiermem first stored it. Unset for a message from elsewhere."""


class ExportedMessageDict(TypedDict, total=False):
    """`ExportedMessage` as a dict."""

    session_id: Required[str]
    """Up to 256 bytes."""
    scope: str | None
    """Up to 256 bytes."""
    time_zone: str | None
    """Up to 64 bytes, an IANA time zone."""
    message: Required[Message | MessageDict | Mapping[str, Any] | SdkMessage]
    """It needs its id."""
    answers: MessageLink | MessageLinkDict | None
    """For a reply: the user's message that it answered."""
    extracted: bool | None
    """Its facts have been learned."""
    forgotten: bool | None
    """Only its ids, role and time are kept, so that it is never stored again."""
    stored_at: datetime | str | None
    """When Tiermem first stored it. Unset for a message from elsewhere."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class ExportedProfile:
    id: str = ""
    profile: Profile | None = None
    stated: bool = False
    """An app wrote it."""
    sources: list[ExportedSource] = dataclasses.field(default_factory=list)


class ExportedProfileDict(TypedDict, total=False):
    """`ExportedProfile` as a dict."""

    id: Required[str]
    """Up to 36 bytes, a UUID in lower case."""
    profile: Required[Profile | ProfileDict]
    stated: bool | None
    """An app wrote it."""
    sources: Sequence[ExportedSource | ExportedSourceDict] | None
    """Up to 20,000 items."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class ExportedRelationship:
    relationship: Relationship | None = None
    stated: bool = False
    """An app wrote it."""
    sources: list[ExportedSource] = dataclasses.field(default_factory=list)


class ExportedRelationshipDict(TypedDict, total=False):
    """`ExportedRelationship` as a dict."""

    relationship: Required[Relationship | RelationshipDict]
    stated: bool | None
    """An app wrote it."""
    sources: Sequence[ExportedSource | ExportedSourceDict] | None
    """Up to 20,000 items."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class ExportedSnapshot:
    version: int = 0
    fact_ids: list[str] = dataclasses.field(default_factory=list)
    created_at: datetime | None = None


class ExportedSnapshotDict(TypedDict, total=False):
    """`ExportedSnapshot` as a dict."""

    version: int | None
    """From 0 up to 1,000,000,000."""
    fact_ids: Sequence[str] | None
    """Up to 100,000 items, up to 36 bytes, a UUID in lower case."""
    created_at: Required[datetime | str]


@dataclasses.dataclass(frozen=True, kw_only=True)
class ExportedSource:
    """The words that a learned name, relationship or event rests on."""

    id: str = ""
    message: MessageLink | None = None
    excerpt: str = ""


class ExportedSourceDict(TypedDict, total=False):
    """`ExportedSource` as a dict."""

    id: Required[str]
    """Up to 36 bytes, a UUID in lower case."""
    message: Required[MessageLink | MessageLinkDict]
    excerpt: str | None
    """Up to 100 KB."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class ExportedStatement:
    """One thing that was said about a subject. Facts, with their history and status, are worked out from these."""

    id: str = ""
    kind: StatementKind | None = None
    """Default: `assert`."""
    subject: str = ""
    """Default: `me`."""
    predicate: str = ""
    """Default: `note`."""
    scope: str = ""
    value: str = ""
    said_at: datetime | None = None
    """Default: now."""
    valid_to: datetime | None = None
    successor: str = ""
    """It ends a value on account of this one, which is normalised."""
    confidence: float | None = None
    """Default: 1."""
    candidate: bool = False
    """Doubtful, so that it needs the user's word under any policy."""
    outcome: StatementOutcome | None = None
    """An imported confirmation or approval counts for nothing while the tenant confirms or reviews."""
    bygone: bool = False
    """Its value had ended when the policy last changed, so no one is asked about it."""
    pinned: bool = False
    verified: bool = False
    type: FactType | None = None
    """Default: the predicate's."""
    topic: str = ""
    source_type: SourceType | None = None
    source_id: str = ""
    metadata: dict[str, Any] = dataclasses.field(default_factory=dict)
    message: MessageLink | None = None
    """The message that it was learned from."""
    excerpt: str = ""
    arrived_with: MessageLink | None = None
    """The user's latest message when it arrived. Of two statements at one time, the later to arrive wins."""
    fact: SupportedFact | None = None
    adds: bool = False
    """For a diet, reply style, job or budget: it holds beside the other values, and ends only those that it
    conflicts with. A retraction that has it also ends the values that say the same in other words.
    """
    valid_from: datetime | None = None
    """When it takes effect, if it names a day other than that on which it was said."""
    extract: bool = False
    """For an import: the value is a memory in another product's words, such as "Lives in Porto". The extractor
    reads it in the background, and the facts that it finds take its place. One that has a `valid_to` is not
    read.
    """


class ExportedStatementDict(TypedDict, total=False):
    """`ExportedStatement` as a dict."""

    id: Required[str]
    """Up to 36 bytes, a UUID in lower case."""
    kind: StatementKind | None
    """Default: `assert`."""
    subject: str | None
    """Default: `me`. Up to 256 bytes."""
    predicate: str | None
    """Default: `note`. Up to 64 bytes, one word, such as favorite_color."""
    scope: str | None
    """Up to 256 bytes."""
    value: str | None
    """Up to 8 KB."""
    said_at: datetime | str | None
    """Default: now."""
    valid_to: datetime | str | None
    successor: str | None
    """It ends a value on account of this one, which is normalised. Up to 16 KB."""
    confidence: float | None
    """Default: 1. From 0 up to 1."""
    candidate: bool | None
    """Doubtful, so that it needs the user's word under any policy."""
    outcome: StatementOutcome | None
    """An imported confirmation or approval counts for nothing while the tenant confirms or reviews."""
    bygone: bool | None
    """Its value had ended when the policy last changed, so no one is asked about it."""
    pinned: bool | None
    verified: bool | None
    type: FactType | None
    """Default: the predicate's."""
    topic: str | None
    """Up to 256 bytes."""
    source_type: SourceType | None
    source_id: str | None
    """Up to 1 KB."""
    metadata: Mapping[str, Any] | None
    """Up to 16 KB."""
    message: MessageLink | MessageLinkDict | None
    """The message that it was learned from."""
    excerpt: str | None
    """Up to 100 KB."""
    arrived_with: MessageLink | MessageLinkDict | None
    """The user's latest message when it arrived. Of two statements at one time, the later to arrive wins."""
    fact: SupportedFact | SupportedFactDict | None
    adds: bool | None
    """For a diet, reply style, job or budget: it holds beside the other values, and ends only those that it
    conflicts with. A retraction that has it also ends the values that say the same in other words.
    """
    valid_from: datetime | str | None
    """When it takes effect, if it names a day other than that on which it was said."""
    extract: bool | None
    """For an import: the value is a memory in another product's words, such as "Lives in Porto". The extractor
    reads it in the background, and the facts that it finds take its place. One that has a `valid_to` is not
    read.
    """


@dataclasses.dataclass(frozen=True, kw_only=True)
class ExportedTombstone:
    """The id of something that was forgotten or merged, which no import may bring back."""

    id: str = ""


class ExportedTombstoneDict(TypedDict, total=False):
    """`ExportedTombstone` as a dict."""

    id: Required[str]
    """Up to 36 bytes, a UUID in lower case."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class ExportedUse:
    """The memories that were in the prompt of a reply, which is forgotten with any of them."""

    reply: MessageLink | None = None
    messages: list[MessageLink] = dataclasses.field(default_factory=list)
    ids: list[str] = dataclasses.field(default_factory=list)
    """Of profiles, relationships and events, and for a fact that of one of its statements."""


class ExportedUseDict(TypedDict, total=False):
    """`ExportedUse` as a dict."""

    reply: Required[MessageLink | MessageLinkDict]
    messages: Sequence[MessageLink | MessageLinkDict] | None
    """Up to 5,000 items."""
    ids: Sequence[str] | None
    """Of profiles, relationships and events, and for a fact that of one of its statements. Up to 5,000 items, up
    to 36 bytes, a UUID in lower case.
    """


@dataclasses.dataclass(frozen=True, kw_only=True)
class Fact:
    """One value of one predicate of one person, for the time that it held."""

    id: str = ""
    subject: str = ""
    """`me`, or the identity of another person's profile."""
    predicate: str = ""
    value: str = ""
    text: str = ""
    """The fact as a sentence, in the language of its value."""
    status: FactStatus | None = None
    type: FactType | None = None
    topic: str = ""
    scope: str = ""
    confidence: float = 0.0
    """Repetition raises it, and it falls while the fact goes unused."""
    verified: bool = False
    pinned: bool = False
    """It never fades."""
    valid_from: datetime | None = None
    valid_to: datetime | None = None
    """Unset while no end is known."""
    source_type: SourceType | None = None
    source_id: str = ""
    metadata: dict[str, Any] = dataclasses.field(default_factory=dict)
    created_at: datetime | None = None
    evidence: list[Evidence] = dataclasses.field(default_factory=list)
    """Its first message, and the newest 19 others."""
    replaces: str = ""
    """While it waits for a decision: the active value that it would replace, if any. Several are joined by `; `."""
    decide_by: datetime | None = None
    """While it waits for a decision: when it expires."""
    user: str = ""
    """Whose it is. Only a reviewer's calls fill this in."""
    about: About | None = None
    """Unset for a fact about the user."""
    upcoming: bool = False
    """Its `valid_from` is still to come. Until then it is not recalled, though its status is `active`."""
    said_at: datetime | None = None
    """While it waits for a decision: when it was last said."""
    conflicts: list[Conflict] = dataclasses.field(default_factory=list)
    """While it waits for a decision: the accepted values that it can't hold beside."""
    decision: DecisionRecord | None = None
    """The decision that gave it its status. Only the lists of candidates fill this in."""


class FactDict(TypedDict, total=False):
    """`Fact` as a dict."""

    id: str | None
    subject: str | None
    """`me`, or the identity of another person's profile."""
    predicate: str | None
    value: str | None
    text: str | None
    """The fact as a sentence, in the language of its value."""
    status: FactStatus | None
    type: FactType | None
    topic: str | None
    scope: str | None
    confidence: float | None
    """Repetition raises it, and it falls while the fact goes unused."""
    verified: bool | None
    pinned: bool | None
    """It never fades."""
    valid_from: datetime | str | None
    valid_to: datetime | str | None
    """Unset while no end is known."""
    source_type: SourceType | None
    source_id: str | None
    metadata: Mapping[str, Any] | None
    created_at: datetime | str | None
    evidence: Sequence[Evidence | EvidenceDict] | None
    """Its first message, and the newest 19 others."""
    replaces: str | None
    """While it waits for a decision: the active value that it would replace, if any. Several are joined by `; `."""
    decide_by: datetime | str | None
    """While it waits for a decision: when it expires."""
    user: str | None
    """Whose it is. Only a reviewer's calls fill this in."""
    about: About | AboutDict | None
    """Unset for a fact about the user."""
    upcoming: bool | None
    """Its `valid_from` is still to come. Until then it is not recalled, though its status is `active`."""
    said_at: datetime | str | None
    """While it waits for a decision: when it was last said."""
    conflicts: Sequence[Conflict | ConflictDict] | None
    """While it waits for a decision: the accepted values that it can't hold beside."""
    decision: DecisionRecord | DecisionRecordDict | None
    """The decision that gave it its status. Only the lists of candidates fill this in."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class FlushResponse:
    kept: list[Fact] = dataclasses.field(default_factory=list)
    """The facts that this call made, proposed, confirmed or ended, as they now stand. The first 200."""
    discarded: list[Discarded] = dataclasses.field(default_factory=list)
    """The first 200."""
    pending: list[str] = dataclasses.field(default_factory=list)
    """Work that failed or ran past the deadline, and goes on by itself: `extract`, `index`."""
    failure: str = ""
    """Why `extract` is pending, if it failed. Empty if it is only slow."""
    failure_reason: str = ""
    """That failure's error reason, such as `MODEL_FAILED`."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class Forgotten:
    """What a request to forget removed, or would remove."""

    facts: list[Fact] = dataclasses.field(default_factory=list)
    """A repeat of the request lists their ids alone, since nothing else is kept."""
    messages: list[MessageRef] = dataclasses.field(default_factory=list)
    """The first 1,000 of those that went, whole or in part."""
    message_count: int = 0
    event_count: int = 0
    relationship_count: int = 0
    shortened: list[MessageRef] = dataclasses.field(default_factory=list)
    """Those of the messages that lost some sentences, and keep the rest."""
    ambiguous: list[Fact] = dataclasses.field(default_factory=list)
    """The request meant one thing and these fit it equally, so nothing went. At most 20."""
    awaits_confirmation: bool = False
    """The user asked to forget everything. Nothing goes unless their next message in the session is a clear yes."""
    passages: list[Passage] = dataclasses.field(default_factory=list)
    """This and the next three hold the first 100 of their kind, and none in a repeat of the request."""
    events: list[Event] = dataclasses.field(default_factory=list)
    relationships: list[Relationship] = dataclasses.field(default_factory=list)
    people: list[About] = dataclasses.field(default_factory=list)
    """Those whose profiles go."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class GetBacklogResponse:
    users_to_index: int = 0
    users_to_extract: int = 0
    parked: int = 0
    users_to_graph: int = 0


@dataclasses.dataclass(frozen=True, kw_only=True)
class HalfLives:
    """The days unused after which a fact's confidence has halved. With 0, that type never fades; constraints never
    do.
    """

    fact: float | None = None
    """Default: 365."""
    preference: float | None = None
    """Default: 180."""
    goal: float | None = None
    """Default: 90."""


class HalfLivesDict(TypedDict, total=False):
    """`HalfLives` as a dict."""

    fact: float | None
    """Default: 365. From 0 up to 36,500."""
    preference: float | None
    """Default: 180. From 0 up to 36,500."""
    goal: float | None
    """Default: 90. From 0 up to 36,500."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class Hit:
    """A memory that was found."""

    kind: Kind | None = None
    id: str = ""
    text: str = ""
    """For an episode, its redacted content, or the best passage of a long one."""
    score: float = 0.0
    """It orders one reply, and means nothing across replies."""
    scope: str = ""
    metadata: dict[str, Any] = dataclasses.field(default_factory=dict)
    created_at: datetime | None = None
    """When it was said, or began to hold."""
    session_id: str = ""
    """This and the next three are an episode's."""
    message_id: str = ""
    role: Role | None = None
    name: str = ""
    outdated: bool = False
    """It states a value that has since been replaced or retracted. In a context, it may be that value's own fact."""
    reason: str = ""
    """Why it was found, in a few words."""
    about: About | None = None
    """For a fact about someone other than the user: who that is."""
    predicate: str = ""
    """This and the next are a fact's."""
    value: str = ""
    user: str = ""
    """The user whose memory it is in."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class Identity:
    """Whom a credential stands for."""

    tenant: str = ""
    user: str = ""
    """For a user's token."""
    role: KeyRole | None = None
    """For a key, or the token of a key's link. The bootstrap key is an `admin`."""
    activation: Activation | None = None
    """The tenant's, which says what steps a candidate has to take."""
    key_id: str = ""
    """This and the next are set wherever `role` is. The bootstrap key's is `bootstrap`."""
    key_name: str = ""
    all_tenants: bool = False
    """It may make and manage any tenant."""
    on_behalf: bool = False
    """The token is for `user`, but someone else holds it, and is logged as the one who acts."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class ImportRecordsResponse:
    imported: list[int] = dataclasses.field(default_factory=list)
    """The places in `records` of those that were stored. The rest, unless skipped, were there already or are
    forgotten.
    """
    skipped: list[SkippedRecord] = dataclasses.field(default_factory=list)


@dataclasses.dataclass(frozen=True, kw_only=True)
class Iteration:
    """One search of the loop."""

    keywords: list[str] = dataclasses.field(default_factory=list)
    score: float = 0.0
    """From 0 to 1: the relevance, less a part for a list that is short or all alike."""
    relevance: float = 0.0
    count: int = 0
    variety: float = 0.0
    best: bool = False
    """It is the round whose products are given."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class Key:
    """A credential of one tenant."""

    id: str = ""
    tenant: str = ""
    role: KeyRole | None = None
    name: str = ""
    secret: str = ""
    """Shown once, when the key is made."""
    created_at: datetime | None = None
    revoked_at: datetime | None = None


@dataclasses.dataclass(frozen=True, kw_only=True)
class LearningScopes:
    """The scopes whose messages are stored and learned from. Those of any other go to the session alone."""

    scopes: list[str] = dataclasses.field(default_factory=list)
    """`""` stands for messages with no scope, and `*` for all."""


class LearningScopesDict(TypedDict, total=False):
    """`LearningScopes` as a dict."""

    scopes: Sequence[str] | None
    """`""` stands for messages with no scope, and `*` for all. Up to 200 items, up to 256 bytes."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class Message:
    """One message of a conversation. REST and the clients also take OpenAI's message objects as they are."""

    id: str = ""
    """Unique in its session. Sending it again is a no-op, and other content under it is refused. Default: a new
    id.
    """
    role: Role | None = None
    name: str = ""
    """The speaker, when several people talk."""
    content: str = ""
    """A user's message can't be blank. It reads back with its secrets redacted."""
    created_at: datetime | None = None
    """When it was said. Default: now."""
    metadata: dict[str, Any] = dataclasses.field(default_factory=dict)
    """Yours to fill. Search can filter on it, and facts learned from the message take it."""
    left_out: list[str] = dataclasses.field(default_factory=list)
    """What it held besides text, such as `image_url` or `tool_calls`. REST and the clients fill this in. It is not
    stored.
    """
    utc_offset: str = ""
    """Its time zone, unless the request names one. REST and the clients take it from `created_at`, unless that is
    in UTC.
    """


class MessageDict(TypedDict, total=False):
    """`Message` as a dict."""

    id: str | None
    """Unique in its session. Sending it again is a no-op, and other content under it is refused. Default: a new
    id. Up to 256 bytes.
    """
    role: Required[Role]
    name: str | None
    """The speaker, when several people talk. Up to 256 bytes."""
    content: str | None
    """A user's message can't be blank. It reads back with its secrets redacted. Up to 100 KB."""
    created_at: datetime | str | None
    """When it was said. Default: now."""
    metadata: Mapping[str, Any] | None
    """Yours to fill. Search can filter on it, and facts learned from the message take it. Up to 16 KB."""
    left_out: Sequence[str] | None
    """What it held besides text, such as `image_url` or `tool_calls`. REST and the clients fill this in. It is not
    stored. Up to 20 items, up to 64 bytes.
    """
    utc_offset: str | None
    """Its time zone, unless the request names one. REST and the clients take it from `created_at`, unless that is
    in UTC. Up to 6 bytes, an offset, such as +08:00.
    """


@dataclasses.dataclass(frozen=True, kw_only=True)
class MessageLink:
    """The message that a record rests on."""

    session_id: str = ""
    message_id: str = ""
    created_at: datetime | None = None
    """If set, it tells the message from another that has its ids."""
    forgotten: bool = False
    """The record had outlived the message. Otherwise an import leaves the record out where the message is
    forgotten.
    """


class MessageLinkDict(TypedDict, total=False):
    """`MessageLink` as a dict."""

    session_id: str | None
    """Up to 256 bytes."""
    message_id: str | None
    """Up to 256 bytes."""
    created_at: datetime | str | None
    """If set, it tells the message from another that has its ids."""
    forgotten: bool | None
    """The record had outlived the message. Otherwise an import leaves the record out where the message is
    forgotten.
    """


@dataclasses.dataclass(frozen=True, kw_only=True)
class MessageRef:
    """Where a message is."""

    session_id: str = ""
    message_id: str = ""


@dataclasses.dataclass(frozen=True, kw_only=True)
class NotStored:
    """A message, or a part of one, that was taken and not kept."""

    position: int = 0
    """Its place in `messages`, from 0."""
    what: str = ""
    """For a whole message, `system`, `tool_result` or `empty`. `tool_result_end` for one that was cut. Otherwise
    one of its `left_out`.
    """


@dataclasses.dataclass(frozen=True, kw_only=True)
class Occasion:
    """A broad request, and what answers it."""

    names: list[str] = dataclasses.field(default_factory=list)
    """The words that ask for it, in any language."""
    keywords: list[str] = dataclasses.field(default_factory=list)
    """What to search for, the most fitting first. The first 12 in the request's language are used."""
    gift: bool = False
    """It is for someone else, so the shopper's own likes don't steer it."""
    prefers: list[str] = dataclasses.field(default_factory=list)
    """Products with any of these words come first."""


class OccasionDict(TypedDict, total=False):
    """`Occasion` as a dict."""

    names: Required[Sequence[str]]
    """The words that ask for it, in any language. Not blank, up to 50 items, up to 100 bytes."""
    keywords: Required[Sequence[str]]
    """What to search for, the most fitting first. The first 12 in the request's language are used. Not blank, up
    to 50 items, up to 100 bytes.
    """
    gift: bool | None
    """It is for someone else, so the shopper's own likes don't steer it."""
    prefers: Sequence[str] | None
    """Products with any of these words come first. Not blank, up to 20 items, up to 100 bytes."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class ParkedJob:
    """Background work that kept failing, and waits for an operator. Nothing of it is lost."""

    user: str = ""
    """Empty for a user who is being erased."""
    kind: str = ""
    """`quick_extract`, `extract`, `index`, `graph`, `purge` or `sweep`."""
    attempts: int = 0
    last_error: str = ""
    parked_at: datetime | None = None
    reason: str = ""
    """That of `last_error`, as an error gives it, such as `MODEL_FAILED` or `INTERNAL`."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class Passage:
    """The words that forgetting takes from one message."""

    session_id: str = ""
    message_id: str = ""
    role: Role | None = None
    text: str = ""
    """The first 1,000 characters of what goes."""
    left: str = ""
    """The first 1,000 characters of what stays, if anything does."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class Policy:
    """How a tenant's memory behaves. It reads back with every default filled in, but for the templates."""

    time_zone: str | None = None
    """For requests that name none. Default: UTC."""
    templates_en: PromptTemplates | None = None
    """For a message in English, or in any language but Chinese."""
    templates_zh: PromptTemplates | None = None
    """For a message in Chinese."""
    summary_rule: bool | None = None
    """Ask the chat model for a summary line. Default: true."""
    summary_retries: int | None = None
    """How often a reply without one is asked for again. Default: 1."""
    vocabulary: PredicateRules | None = None
    """Added to the default predicates."""
    confidence_threshold: float | None = None
    """What a proposal needs to be kept. With `automatic`, one up to 0.15 under it is a candidate. Default: 0.6."""
    half_life_days: HalfLives | None = None
    fade_floor: float | None = None
    """A fact whose confidence decays under this is `faded`. Default: 0.2."""
    episode_retention_days: float | None = None
    """Messages are dropped this long after they were said; their facts stay. Default: 0, which keeps them."""
    recall_episodes: bool | None = None
    """False recalls only facts and events, which have passed the gate. Default: true."""
    clear_session_after_extraction: bool | None = None
    """Clear an idle session's recent turns once it is extracted. Default: false."""
    compress_context: bool | None = None
    """Have the chat model shorten the recalled episodes. Default: false."""
    activation: Activation | None = None
    """All but `automatic` recall no episodes, and learn at once and only about the user. Default: `automatic`."""
    candidate_days: float | None = None
    """How long a candidate waits for each decision. Default: 30."""
    default_consent: bool | None = None
    """The consent of users who have not chosen. Default: true."""
    learning_scopes: LearningScopes | None = None
    """Default: all."""
    recall_long_term: bool | None = None
    """False keeps long-term memory out of chat and contexts. Search still finds it. Default: true."""
    requests_per_minute: int | None = None
    """For each key, and for each user of its tokens, on each gateway replica. Default: 0, which is no limit."""
    session_idle_seconds: int | None = None
    """A session's recent turns go after this long without a message. Default: 0, which is the server's setting."""
    session_max_seconds: int | None = None
    """They go this long after the session began. Default: 0, which is the server's setting."""
    token_max_seconds: int | None = None
    """The longest that a user's token may last. Default: 3,600."""
    recall_profile: bool | None = None
    """False limits a context to search hits and standing facts, without the user's other facts. Default: true."""
    keep_phone_numbers: bool | None = None
    """True stores phone numbers as they were typed. Other secrets are still redacted. Default: false."""
    learn: str | None = None
    """A few lines for the `llm` extractor on what else to learn. The local extractor can't follow them."""
    never_learn: str | None = None
    """The same on what never to learn. While it is set, facts come from the model alone, and not from the quick
    pass.
    """
    store_tool_results: bool | None = None
    """True keeps the first 4,000 characters of each tool's result as an episode, from which no fact is learned.
    Default: false.
    """


class PolicyDict(TypedDict, total=False):
    """`Policy` as a dict."""

    time_zone: str | None
    """For requests that name none. Default: UTC. Up to 64 bytes, an IANA time zone."""
    templates_en: PromptTemplates | PromptTemplatesDict | None
    """For a message in English, or in any language but Chinese."""
    templates_zh: PromptTemplates | PromptTemplatesDict | None
    """For a message in Chinese."""
    summary_rule: bool | None
    """Ask the chat model for a summary line. Default: true."""
    summary_retries: int | None
    """How often a reply without one is asked for again. Default: 1. From 0 up to 3."""
    vocabulary: PredicateRules | PredicateRulesDict | None
    """Added to the default predicates."""
    confidence_threshold: float | None
    """What a proposal needs to be kept. With `automatic`, one up to 0.15 under it is a candidate. Default: 0.6.
    From 0 up to 1.
    """
    half_life_days: HalfLives | HalfLivesDict | None
    fade_floor: float | None
    """A fact whose confidence decays under this is `faded`. Default: 0.2. From 0 up to 1."""
    episode_retention_days: float | None
    """Messages are dropped this long after they were said; their facts stay. Default: 0, which keeps them. From 0
    up to 36,500.
    """
    recall_episodes: bool | None
    """False recalls only facts and events, which have passed the gate. Default: true."""
    clear_session_after_extraction: bool | None
    """Clear an idle session's recent turns once it is extracted. Default: false."""
    compress_context: bool | None
    """Have the chat model shorten the recalled episodes. Default: false."""
    activation: Activation | None
    """All but `automatic` recall no episodes, and learn at once and only about the user. Default: `automatic`."""
    candidate_days: float | None
    """How long a candidate waits for each decision. Default: 30. From 0.001 up to 3,650."""
    default_consent: bool | None
    """The consent of users who have not chosen. Default: true."""
    learning_scopes: LearningScopes | LearningScopesDict | None
    """Default: all."""
    recall_long_term: bool | None
    """False keeps long-term memory out of chat and contexts. Search still finds it. Default: true."""
    requests_per_minute: int | None
    """For each key, and for each user of its tokens, on each gateway replica. Default: 0, which is no limit. From
    0 up to 10,000,000.
    """
    session_idle_seconds: int | None
    """A session's recent turns go after this long without a message. Default: 0, which is the server's setting.
    From 0 up to 2,592,000.
    """
    session_max_seconds: int | None
    """They go this long after the session began. Default: 0, which is the server's setting. From 0 up to
    2,592,000.
    """
    token_max_seconds: int | None
    """The longest that a user's token may last. Default: 3,600. From 1 up to 86,400."""
    recall_profile: bool | None
    """False limits a context to search hits and standing facts, without the user's other facts. Default: true."""
    keep_phone_numbers: bool | None
    """True stores phone numbers as they were typed. Other secrets are still redacted. Default: false."""
    learn: str | None
    """A few lines for the `llm` extractor on what else to learn. The local extractor can't follow them. Up to
    1,000 bytes.
    """
    never_learn: str | None
    """The same on what never to learn. While it is set, facts come from the model alone, and not from the quick
    pass. Up to 1,000 bytes.
    """
    store_tool_results: bool | None
    """True keeps the first 4,000 characters of each tool's result as an episode, from which no fact is learned.
    Default: false.
    """


@dataclasses.dataclass(frozen=True, kw_only=True)
class PredicateRule:
    """A predicate of the tenant's own."""

    name: str = ""
    many: bool = False
    """Values add up. Otherwise a new value replaces the old."""
    type: FactType | None = None
    """Default: `fact`."""
    description: str = ""
    """What it holds, for the extractor."""


class PredicateRuleDict(TypedDict, total=False):
    """`PredicateRule` as a dict."""

    name: Required[str]
    """Up to 64 bytes, one word, such as favorite_color."""
    many: bool | None
    """Values add up. Otherwise a new value replaces the old."""
    type: FactType | None
    """Default: `fact`."""
    description: str | None
    """What it holds, for the extractor. Up to 512 bytes."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class PredicateRules:
    predicates: list[PredicateRule] = dataclasses.field(default_factory=list)


class PredicateRulesDict(TypedDict, total=False):
    """`PredicateRules` as a dict."""

    predicates: Sequence[PredicateRule | PredicateRuleDict] | None
    """Up to 200 items."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class Product:
    """Something for sale."""

    id: str = ""
    """Unique in the tenant's catalogue. A purchase names it in `metadata.product_id`."""
    title: str = ""
    category: str = ""
    """Its levels, broadest first, with `/` or `>` between them."""
    description: str = ""
    """Keywords are looked for in its first 1,000 and last 500 characters, and exclusions in all of it."""
    price: float | None = None
    """Without it, the product passes no limit on price."""


class ProductDict(TypedDict, total=False):
    """`Product` as a dict."""

    id: Required[str]
    """Unique in the tenant's catalogue. A purchase names it in `metadata.product_id`. Not blank, up to 256 bytes."""
    title: Required[str]
    """Not blank, up to 2 KB."""
    category: str | None
    """Its levels, broadest first, with `/` or `>` between them. Up to 512 bytes."""
    description: str | None
    """Keywords are looked for in its first 1,000 and last 500 characters, and exclusions in all of it. Up to 32
    KB.
    """
    price: float | None
    """Without it, the product passes no limit on price. From 0 up to 1,000,000,000,000."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class Profile:
    """The user, whose identity is `me`, or another person in their memory. All scopes share it."""

    identity: str = ""
    name: str = ""
    bio: str = ""
    avatar_hash: str = ""
    preferences: dict[str, Any] = dataclasses.field(default_factory=dict)
    aliases: list[str] = dataclasses.field(default_factory=list)
    """The identities and names of the profiles that were merged into it."""
    created_at: datetime | None = None
    updated_at: datetime | None = None


class ProfileDict(TypedDict, total=False):
    """`Profile` as a dict."""

    identity: str | None
    """Up to 256 bytes."""
    name: str | None
    """Up to 256 bytes."""
    bio: str | None
    """Up to 8 KB."""
    avatar_hash: str | None
    """Up to 256 bytes."""
    preferences: Mapping[str, Any] | None
    """Up to 64 KB."""
    aliases: Sequence[str] | None
    """The identities and names of the profiles that were merged into it. Not blank, up to 500 items, up to 256
    bytes.
    """
    created_at: datetime | str | None
    updated_at: datetime | str | None


@dataclasses.dataclass(frozen=True, kw_only=True)
class PromptMessage:
    """One message to the model."""

    role: Role | None = None
    content: str = ""
    tokens: int = 0
    """An estimate, as in a context."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class PromptTemplates:
    """The fixed words of a prompt, in one language. One left empty keeps its default."""

    memories: str = ""
    """Wraps the long-term memories, which take the place of `{memories}`."""
    session: str = ""
    """Wraps the recent turns, which take the place of `{turns}`."""
    summary_rule: str = ""
    """Tells the model to end with `[摘要]` and a one-line summary."""


class PromptTemplatesDict(TypedDict, total=False):
    """`PromptTemplates` as a dict."""

    memories: str | None
    """Wraps the long-term memories, which take the place of `{memories}`. Up to 4 KB."""
    session: str | None
    """Wraps the recent turns, which take the place of `{turns}`. Up to 4 KB."""
    summary_rule: str | None
    """Tells the model to end with `[摘要]` and a one-line summary. Up to 4 KB."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class PutProductsResponse:
    created: int = 0
    updated: int = 0
    unchanged: int = 0
    total: int = 0
    """In the catalogue now."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class Recall:
    """Which tiers a turn was judged to need."""

    long_term: bool = False
    short_term: bool = False
    reason: str = ""


@dataclasses.dataclass(frozen=True, kw_only=True)
class RedeemLinkResponse:
    token: str = ""
    """A user's lasts an hour, or the policy's `token_max_seconds` if that is less. A key's lasts 8 hours."""
    expires_at: datetime | None = None


@dataclasses.dataclass(frozen=True, kw_only=True)
class ReindexResponse:
    users: int = 0
    """How many users are queued."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class Relationship:
    """What one person is to another: from `me` to `Ines` with the type `sister`, Ines is the user's sister."""

    id: str = ""
    from_identity: str = ""
    to_identity: str = ""
    relation_type: str = ""
    strength: float = 0.0
    note: str = ""
    scope: str = ""
    created_at: datetime | None = None
    """For one that was learned from messages, when it was first said."""
    updated_at: datetime | None = None


class RelationshipDict(TypedDict, total=False):
    """`Relationship` as a dict."""

    id: str | None
    """Up to 36 bytes, a UUID in lower case."""
    from_identity: str | None
    """Up to 256 bytes."""
    to_identity: str | None
    """Up to 256 bytes."""
    relation_type: str | None
    """Up to 256 bytes."""
    strength: float | None
    """From 0 up to 1."""
    note: str | None
    """Up to 4 KB."""
    scope: str | None
    """Up to 256 bytes."""
    created_at: datetime | str | None
    """For one that was learned from messages, when it was first said."""
    updated_at: datetime | str | None


@dataclasses.dataclass(frozen=True, kw_only=True)
class RelationshipVersion:
    """A relationship as one write left it."""

    relation_type: str = ""
    strength: float = 0.0
    note: str = ""
    reason: str = ""
    changed_at: datetime | None = None


@dataclasses.dataclass(frozen=True, kw_only=True)
class RetryParkedJobsResponse:
    retried: int = 0


@dataclasses.dataclass(frozen=True, kw_only=True)
class SearchFilter:
    """Applied before `limit`."""

    metadata: dict[str, Any] = dataclasses.field(default_factory=dict)
    """Each of these keys must be there, with an equal value."""
    session_id: str = ""
    """Episodes of this session, and facts and events that rest on it."""
    start: datetime | None = None
    """From this time on."""
    end: datetime | None = None
    """Before this time."""


class SearchFilterDict(TypedDict, total=False):
    """`SearchFilter` as a dict."""

    metadata: Mapping[str, Any] | None
    """Each of these keys must be there, with an equal value. Up to 16 KB."""
    session_id: str | None
    """Episodes of this session, and facts and events that rest on it. Up to 256 bytes."""
    start: datetime | str | None
    """From this time on."""
    end: datetime | str | None
    """Before this time."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class SearchProductsResponse:
    products: list[Product] = dataclasses.field(default_factory=list)
    message: str = ""
    """One sentence that says why these, and which memory was used. A request to forget is answered before it, or
    alone.
    """
    understanding: Understanding | None = None
    iterations: list[Iteration] = dataclasses.field(default_factory=list)
    """One to three."""
    memories: list[Hit] = dataclasses.field(default_factory=list)
    """At most three, of the scope `shopping`."""
    degraded: list[str] = dataclasses.field(default_factory=list)
    """What was late or away: `long_term`, `meaning`, `keywords`, `session`, `model`, or `record` if the query was
    not stored.
    """
    forgotten: Forgotten | None = None
    """What went, if the query asked to forget something."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class SearchResponse:
    results: list[Hit] = dataclasses.field(default_factory=list)
    """Best first."""
    degraded: list[str] = dataclasses.field(default_factory=list)
    """What was late or away: `meaning`, `keywords`, or `long_term` for both."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class Session:
    """A conversation."""

    id: str = ""
    created_at: datetime | None = None
    """When its earliest message was said."""
    updated_at: datetime | None = None
    """When its latest message was said."""
    message_count: int = 0
    opening: str = ""
    """The first 120 characters of its first stored message."""
    match: str = ""
    """In a list with a `query`: the words around the first match, 160 characters at most."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class ShopKnowledge:
    """What the search knows of the world."""

    occasions: list[Occasion] = dataclasses.field(default_factory=list)
    groups: list[ExclusionGroup] = dataclasses.field(default_factory=list)
    synonyms: list[Synonyms] = dataclasses.field(default_factory=list)


@dataclasses.dataclass(frozen=True, kw_only=True)
class SignInLink:
    """A way in to the console. It works once."""

    path: str = ""
    """To put after the gateway's HTTP address. The code is in its fragment, which a browser sends to no server."""
    code: str = ""
    """The code alone, for RedeemLink."""
    expires_at: datetime | None = None


@dataclasses.dataclass(frozen=True, kw_only=True)
class SignOutResponse:
    pass


@dataclasses.dataclass(frozen=True, kw_only=True)
class SkippedRecord:
    index: int = 0
    """Its place in `records`, from 0."""
    reason: str = ""


@dataclasses.dataclass(frozen=True, kw_only=True)
class Snapshot:
    """The facts that were active just after a candidate became one of them."""

    version: int = 0
    """Counts from 1."""
    current: bool = False
    """It is the newest."""
    facts: list[Fact] = dataclasses.field(default_factory=list)
    """As they stand now, without their evidence. A forgotten one is left out."""
    created_at: datetime | None = None


@dataclasses.dataclass(frozen=True, kw_only=True)
class StreamChatResponse:
    delta: str | None = dataclasses.field(default=None, metadata={"oneof": "event"})
    """The next piece of the reply."""
    done: ChatResponse | None = dataclasses.field(default=None, metadata={"oneof": "event"})
    """The last event, sent once the turn is stored."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class SupportedFact:
    """What a fact has that can't be worked out from its statements."""

    id: str = ""
    value: str = ""
    """This and the next are taken only if they are a wording of the statement's value."""
    text: str = ""
    created_at: datetime | None = None
    decide_by: datetime | None = None
    faded: bool = False
    ended: bool = False
    """It once held, and no longer does."""


class SupportedFactDict(TypedDict, total=False):
    """`SupportedFact` as a dict."""

    id: Required[str]
    """Up to 36 bytes, a UUID in lower case."""
    value: str | None
    """This and the next are taken only if they are a wording of the statement's value. Up to 8 KB."""
    text: str | None
    """Up to 16 KB."""
    created_at: datetime | str | None
    decide_by: datetime | str | None
    faded: bool | None
    ended: bool | None
    """It once held, and no longer does."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class SwitchTenantResponse:
    token: str = ""


@dataclasses.dataclass(frozen=True, kw_only=True)
class Synonyms:
    """Words for the same thing, which are tried when one of them finds too little."""

    words: list[str] = dataclasses.field(default_factory=list)


class SynonymsDict(TypedDict, total=False):
    """`Synonyms` as a dict."""

    words: Required[Sequence[str]]
    """Not blank, up to 20 items, up to 100 bytes."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class Tenant:
    """One customer of the cluster, with its own users and policy."""

    id: str = ""
    policy: Policy | None = None
    created_at: datetime | None = None


@dataclasses.dataclass(frozen=True, kw_only=True)
class Timing:
    """One step of a recall. Those of the two tiers run side by side."""

    step: str = ""
    """`open`, `classify`, `session`, `long_term`, `pack` or `compress`."""
    start_ms: float = 0.0
    """From the start of the first step."""
    duration_ms: float = 0.0


@dataclasses.dataclass(frozen=True, kw_only=True)
class Understanding:
    """What a request was taken to ask for."""

    primary_keyword: str = ""
    """Empty if nothing in the catalogue matches it or an alternative."""
    alternative_keywords: list[str] = dataclasses.field(default_factory=list)
    exclusions: list[str] = dataclasses.field(default_factory=list)
    """From the request and from memory."""
    by: str = ""
    """`rules` or `model`."""
    min_price: float | None = None
    max_price: float | None = None


@dataclasses.dataclass(frozen=True, kw_only=True)
class User:
    """One memory space."""

    id: str = ""
    created_at: datetime | None = None
