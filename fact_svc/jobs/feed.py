"""The change feed: an owner's current rows and tombstones, as search needs them."""

from collections.abc import Iterable, Sequence

from fact_svc.facts import fact_wire
from fact_svc.facts.stored_fact import StoredFact
from fact_svc.store import wire
from svc_kit.clock import to_timestamp
from svc_kit.memory.policy import type_number
from svc_kit.memory.vocabulary import ME
from svc_kit.postgres.connections import Connection, Row
from tiermem.internal.v1.work_pb2 import FactState, Item, Person, ReadFeedRequest, ReadFeedResponse
from tiermem.v1.memory_pb2 import KIND_EPISODE, KIND_EVENT, KIND_FACT, KIND_PROFILE, KIND_RELATIONSHIP, Hit, Kind

_PAGE_ITEMS = 1000
_PAGE_BYTES = 2 * 1024 * 1024
_LAST_VERSION = 2**63 - 1


async def read_feed(db: Connection, request: ReadFeedRequest, until: int | None = None) -> ReadFeedResponse:
    """A row that changes between the two reads comes in its newer state, and again on a later page."""
    after = request.after_version
    rows = await _feed_rows(db, after, until, _PAGE_ITEMS + 1, only_gone=request.only_gone)
    found = [row for row in rows if row["seq"] is not None]
    page = within_bytes(found[:_PAGE_ITEMS], _PAGE_BYTES)
    response = ReadFeedResponse(items=await items_of(db, page), more=len(page) < len(found) or until is not None)
    if len(page) < len(found):
        response.version = page[-1]["version"]
    else:
        response.version = until if until is not None else rows[0]["owner_version"] if rows else after
    if rows:
        response.erased, response.paused = rows[0]["erased"], not rows[0]["long_term"]
    return response


async def entries(db: Connection, after: int, until: int | None, limit: int) -> list[Row]:
    """The `kind`, `seq`, `version` and `size` of each."""
    return [row for row in await _feed_rows(db, after, until, limit) if row["seq"] is not None]


async def _feed_rows(
    db: Connection, after: int, until: int | None, limit: int, *, only_gone: bool = False
) -> list[Row]:
    until = _LAST_VERSION if until is None else until
    return await db.rows("feed_entries", after=after, until=until, only_gone=only_gone, limit=limit)


async def get_items(db: Connection, seqs: Sequence[int]) -> list[Item]:
    found = {row["seq"]: row for row in await db.rows("item_entries", seqs=list(seqs))}
    page = within_bytes([found[seq] for seq in seqs if seq in found], _PAGE_BYTES)
    return [item for item in await items_of(db, page) if not item.gone]


def within_bytes(entries: Sequence[Row], most: int) -> Sequence[Row]:
    """The first entries whose `size` adds up to no more than that, and at least one."""
    total = 0
    for count, entry in enumerate(entries):
        total += entry["size"]
        if count and total > most:
            return entries[:count]
    return entries


async def items_of(db: Connection, entries: Sequence[Row]) -> list[Item]:
    def seqs(table: str) -> list[int]:
        return [entry["seq"] for entry in entries if entry["kind"] == table]

    items: list[Item] = []
    if wanted := seqs("episode"):
        items += map(episode_item, await db.rows("messages_by_seq", seqs=wanted))
    if wanted := seqs("fact"):
        sessions = {row["fact_seq"]: row["session_ids"] for row in await db.rows("fact_sessions", seqs=wanted)}
        facts = map(StoredFact.of, await db.rows("facts_by_seq", seqs=wanted))
        items += (_fact_item(fact, sessions.get(fact.seq, ())) for fact in facts)
    if wanted := seqs("event"):
        items += map(_event_item, await db.rows("events_by_seq", seqs=wanted))
    if wanted := seqs("profile"):
        items += map(_profile_item, await db.rows("profiles_by_text_seq", seqs=wanted))
    if wanted := seqs("relationship"):
        items += map(_relationship_item, await db.rows("relationships_by_text_seq", seqs=wanted))
    by_seq = {item.seq: item for item in items}
    return [by_seq.get(entry["seq"]) or _tombstone(entry) for entry in entries]


def _tombstone(entry: Row) -> Item:
    kind = Kind.Value(f"KIND_{entry['kind'].upper()}")
    return Item(seq=entry["seq"], version=entry["version"], gone=True, hit=Hit(kind=kind))


def episode_item(row: Row) -> Item:
    place = {"kind": KIND_EPISODE, "session_id": row["session_id"], "message_id": row["message_id"]}
    if row["forgotten_at"]:
        return Item(seq=row["seq"], version=row["version"], revision=row["revision"], gone=True, hit=Hit(**place))
    hit = Hit(
        **place,
        id=f"episode-{row['seq']}",
        text=row["content"],
        scope=row["scope"],
        metadata=row["metadata"],
        created_at=to_timestamp(row["said_at"]),
        role=wire.ROLES[row["role"]],
        name=row["name"],
        outdated=row["outdated"],
    )
    return Item(
        seq=row["seq"],
        version=row["version"],
        revision=row["revision"],
        hit=hit,
        time_zone=row["time_zone"],
        stored_at=to_timestamp(row["edited_at"] or row["stored_at"]),
    )


def fact_state(fact: StoredFact) -> FactState:
    return FactState(
        subject=fact.subject,
        predicate=fact.predicate,
        value=fact.value,
        single=fact.single,
        valid_to=to_timestamp(fact.valid_to),
        type=type_number(fact.type),
    )


def _fact_item(fact: StoredFact, session_ids: Iterable[str]) -> Item:
    says_nothing = fact.predicate == "name" and fact.text.startswith(fact.value)  # "Ines is called Ines"
    if fact.faded or not fact.admitted or says_nothing:
        return Item(seq=fact.seq, version=fact.version, gone=True, hit=Hit(kind=KIND_FACT))
    hit = fact_wire.fact_hit(fact)
    item = Item(seq=fact.seq, version=fact.version, hit=hit, fact=fact_state(fact), session_ids=session_ids)
    item.stored_at.FromDatetime(fact.created_at)
    if fact.subject != ME:
        item.people.append(_person(fact.subject, [fact.subject_name]))
    return item


def _event_item(row: Row) -> Item:
    if row["withheld"]:
        return Item(seq=row["seq"], version=row["version"], gone=True, hit=Hit(kind=KIND_EVENT))
    hit = Hit(
        kind=KIND_EVENT,
        id=row["id"],
        text=row["description"],
        scope=row["scope"],
        metadata=row["metadata"],
        created_at=to_timestamp(row["occurred_at"]),
    )
    session_ids = filter(None, [row["session_id"], *row["session_ids"]])
    people = [_person(identity, ()) for identity in row["participant_ids"] if identity != ME]
    return Item(seq=row["seq"], version=row["version"], hit=hit, session_ids=session_ids, people=people)


def _profile_item(row: Row) -> Item:
    item = _worded_item(row, Hit(kind=KIND_PROFILE, id=row["identity"]))
    if not item.gone and row["identity"] != ME:
        item.people.append(_person(row["identity"], [row["name"], *row["aliases"]]))
    return item


def _relationship_item(row: Row) -> Item:
    item = _worded_item(row, Hit(kind=KIND_RELATIONSHIP, id=row["id"], scope=row["scope"]))
    if not item.gone:
        item.people.extend(_person(row[f"{end}_identity"], row[f"{end}_names"]) for end in ("from", "to"))
        item.relation_type = row["relation_type"]
    return item


def _worded_item(row: Row, hit: Hit) -> Item:
    if row["withheld"]:
        return Item(seq=row["text_seq"], version=row["version"], gone=True, hit=Hit(kind=hit.kind))
    hit.MergeFrom(Hit(text=row["text"], created_at=to_timestamp(row.get("said_at") or row["updated_at"])))
    return Item(seq=row["text_seq"], version=row["version"], hit=hit)


def _person(identity: str, names: Iterable[str]) -> Person:
    return Person(identity=identity, names=filter(None, names))
