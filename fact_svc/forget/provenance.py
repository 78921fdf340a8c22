"""Works out all that must go when something is forgotten. It only reads."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from fact_svc.facts.stored_fact import StoredFact
from language.values.keys import is_distinctive, mentions
from svc_kit.postgres.connections import Connection, Row

_REPLIES_A_READ = 200


@dataclass
class ForgetPlan:
    facts: dict[int, StoredFact] = field(default_factory=dict)
    messages: set[int] = field(default_factory=set)
    events: dict[int, str] = field(default_factory=dict)
    """Their ids, by `seq`."""
    relationships: set[int] = field(default_factory=set)
    names: set[str] = field(default_factory=set)
    """The identities of the profiles that lose theirs."""
    profile: Row | None = None
    sources: set[int] = field(default_factory=set)

    @property
    def keys(self) -> set[str]:
        return {fact.value_key for fact in self.facts.values()}


async def trace(db: Connection, plan: ForgetPlan, deleted: Collection[int] = ()) -> ForgetPlan:
    """Adds to the plan all that follows from it.

    A fact takes its older versions and its messages, whose other facts stay. A `deleted` message takes whatever rests
    on it alone.
    """
    plan.facts = await _with_older_versions(db, plan.facts.values())
    plan.messages.update(await db.column("source_messages", fact_seqs=list(plan.facts)))
    plan.messages.update(await db.column("messages_behind", seqs=[*plan.events, *plan.relationships]))
    keys = [key for key in plan.keys if is_distinctive(key)]
    neighbours = await db.rows("facts_resting_only_on", seqs=list(plan.messages))
    echoes = [row for row in neighbours if mentions(row["value"], *keys)]  # such as a note of the whole sentence
    orphans = await db.rows("facts_resting_only_on", seqs=list(deleted))
    plan.facts |= {row["seq"]: StoredFact.of(row) for row in (*echoes, *orphans)}
    plan.messages.update(deleted)
    await _add_what_rests_on_sources(db, plan, set(deleted))
    await _add_replies_that_hold_a_value(db, plan)
    await _add_what_followed(db, plan)
    return plan


async def _add_what_rests_on_sources(db: Connection, plan: ForgetPlan, deleted: Collection[int]) -> None:
    keys = plan.keys
    plan.sources = {
        row["seq"]
        for row in await db.rows("sources_in", seqs=list(plan.messages))
        if row["message_seq"] in deleted or mentions(row["excerpt"], *keys)
    }
    for row in await db.rows("resting_only_on_sources", seqs=list(plan.sources)) if plan.sources else ():
        if row["kind"] == "event":
            plan.events[row["seq"]] = row["id"]
        elif row["kind"] == "relationship":
            plan.relationships.add(row["seq"])
        else:
            plan.names.add(row["id"])


async def _with_older_versions(db: Connection, facts: Iterable[StoredFact]) -> dict[int, StoredFact]:
    found = {fact.seq: fact for fact in facts}
    newest = list(found)
    while newest:
        older = [row for row in await db.rows("older_versions", seqs=newest) if row["seq"] not in found]
        found |= {row["seq"]: StoredFact.of(row) for row in older}
        newest = [row["seq"] for row in older]
    return found


async def _add_replies_that_hold_a_value(db: Connection, plan: ForgetPlan) -> None:
    """A short value, such as an age, turns up by chance, so it counts only in the sessions where it was said."""
    keys, after = plan.keys, 0
    if not keys:
        return
    sessions = set(await db.column("sessions_of", seqs=list(plan.messages)))
    distinctive = {key for key in keys if is_distinctive(key)}
    while replies := await db.rows("replies", after=after, limit=_REPLIES_A_READ):
        for reply in replies:
            if mentions(reply["content"], *(keys if reply["session_id"] in sessions else distinctive)):
                plan.messages.add(reply["seq"])
        after = replies[-1]["seq"]
    for event in await db.rows("extracted_descriptions"):
        if mentions(event["description"], *distinctive):
            plan.events[event["seq"]] = event["id"]


async def _add_what_followed(db: Connection, plan: ForgetPlan) -> None:
    """The replies that answered or used any of it, the summaries of its sessions, and so on from those."""
    worded = [*await db.rows("relationships_by_seq", seqs=list(plan.relationships)), *filter(None, [plan.profile])]
    newest = {*plan.facts, *plan.messages, *plan.events}
    newest.update(seq for row in worded for seq in (row["seq"], row["text_seq"]) if seq)
    while newest:
        replies = set(await db.column("replies_to_or_using", seqs=list(newest))) - plan.messages
        summaries = {row["seq"]: row["id"] for row in await db.rows("summaries_over", seqs=list(newest))}
        newest = replies | (summaries.keys() - plan.events.keys())
        plan.messages |= replies
        plan.events |= summaries
