"""Exports everything long-term about a user, in an order that can be imported piece by piece."""

from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from datetime import datetime

from fact_svc.facts.queries import as_protos
from fact_svc.facts.stored_fact import StoredFact
from fact_svc.store import audit, wire
from fact_svc.store.database import Database
from fact_svc.store.writer import read_policy
from fact_svc.tenants.reconciliation import has_long_term
from svc_kit.clock import to_timestamp
from svc_kit.memory.policy import type_number
from svc_kit.postgres.connections import Connection, Row
from tiermem.internal.v1.fact_pb2 import Caller
from tiermem.v1 import export_pb2 as pb
from tiermem.v1.memory_pb2 import Consent
from tiermem.v1.memory_service_pb2 import ExportHeader
from tiermem.v1.memory_service_pb2 import ExportResponse as Record

EXPORT_FORMAT = 1
_ROWS_A_READ = 100

_AsRecords = Callable[[Connection, list[Row]], Awaitable[list[Record]]]


async def export(database: Database, caller: Caller, user: str, now: datetime) -> AsyncIterator[Record]:
    """No connection is held while a slow reader is waited for."""
    header = ExportHeader(format=EXPORT_FORMAT, user=user, exported_at=to_timestamp(now))
    async with database.connection(owner_id=caller.owner_id, tenant=caller.tenant, now=now) as db:
        if (owner := await db.row("owner_state")) and not owner["guest"]:
            long_term = has_long_term(False, owner["consent"], read_policy(owner["policy"]))
            header.consent.CopyFrom(Consent(long_term=long_term, chosen=owner["consent"] is not None))
            await audit.record(db, caller.actor, "user.exported", user=user)
    yield Record(tiermem_export=header)

    async def table(
        query: str, as_records: _AsRecords, key: str = "seq", after: int | str = 0
    ) -> AsyncIterator[Record]:
        while True:
            async with database.connection(owner_id=caller.owner_id) as db:
                rows = await db.rows(query, after=after, limit=_ROWS_A_READ)
                records = await as_records(db, rows)
            for record in records:
                yield record
            if len(rows) < _ROWS_A_READ:
                return
            after = rows[-1][key]

    async def facts(db: Connection, rows: list[Row]) -> list[Record]:
        return [Record(fact=fact) for fact in await as_protos(db, [*map(StoredFact.of, rows)], now)]

    for part in (
        table("export_messages", _episodes),
        table("export_profiles", _profiles),
        table("export_relationships", _relationships),
        table("export_events", _events),
        _statements(database, caller.owner_id, now),
        table("export_facts", facts),
        table("export_uses", _uses),
        table("export_changes", _each(_change)),
        table("export_snapshots", _each(_snapshot)),
        table("export_spent_ids", _each(lambda row: Record(tombstone=pb.ExportedTombstone(id=row["id"]))), "id", ""),
        table("export_audit", _each(lambda row: Record(audit=audit.entry(row)))),
    ):
        async for record in part:
            yield record


def _each(as_record: Callable[[Row], Record]) -> _AsRecords:
    async def as_records(_: Connection, rows: list[Row]) -> list[Record]:
        return [*map(as_record, rows)]

    return as_records


async def _links(db: Connection, seqs: Iterable[int | None]) -> dict[int, pb.MessageLink]:
    return {
        row["seq"]: pb.MessageLink(
            session_id=row["session_id"],
            message_id=row["message_id"],
            created_at=to_timestamp(row["said_at"]),
            forgotten=row["forgotten_at"] is not None,
        )
        for row in await db.rows("message_places", seqs=list(filter(None, seqs)))
    }


async def _episodes(db: Connection, rows: list[Row]) -> list[Record]:
    links = await _links(db, (row["reply_to"] for row in rows))
    episodes = (
        pb.ExportedMessage(
            **{name: row[name] for name in ("session_id", "scope", "time_zone")},
            message=wire.message(row),
            answers=links.get(row["reply_to"]),
            extracted=row["extracted"] or row["forgotten_at"] is not None,
            forgotten=row["forgotten_at"] is not None,
            stored_at=to_timestamp(row["stored_at"]),
        )
        for row in rows
    )
    return [Record(episode=episode) for episode in episodes]


async def _with_sources(db: Connection, rows: list[Row]) -> list[tuple[Row, list[pb.ExportedSource]]]:
    found = await db.rows("sources_of", seqs=[row["seq"] for row in rows])
    links, sources = await _links(db, (each["message_seq"] for each in found)), defaultdict(list)
    for each in found:
        source = pb.ExportedSource(id=each["id"], message=links.get(each["message_seq"]), excerpt=each["excerpt"])
        sources[each["entity_seq"]].append(source)
    return [(row, sources[row["seq"]]) for row in rows]


async def _profiles(db: Connection, rows: list[Row]) -> list[Record]:
    return [
        Record(profile=pb.ExportedProfile(id=row["id"], profile=wire.profile(row), stated=row["stated"], sources=said))
        for row, said in await _with_sources(db, rows)
    ]


async def _relationships(db: Connection, rows: list[Row]) -> list[Record]:
    relationships = (
        pb.ExportedRelationship(relationship=wire.relationship(row), stated=row["stated"], sources=said)
        for row, said in await _with_sources(db, rows)
    )
    return [Record(relationship=relationship) for relationship in relationships]


async def _events(db: Connection, rows: list[Row]) -> list[Record]:
    events = (
        pb.ExportedEvent(event=wire.event(row), extracted=row["extracted"], session_id=row["session_id"], sources=said)
        for row, said in await _with_sources(db, rows)
    )
    return [Record(event=event) for event in events]


async def _statements(database: Database, owner_id: int, now: datetime) -> AsyncIterator[Record]:
    """In the order in which facts are derived from them, so that any first part gives facts that the rest continues."""
    async with database.connection(owner_id=owner_id) as db:
        seqs = await db.column("statements_in_order")
    for start in range(0, len(seqs), _ROWS_A_READ):
        async with database.connection(owner_id=owner_id) as db:
            rows = await db.rows("export_statements", seqs=seqs[start : start + _ROWS_A_READ])
            links = await _links(db, (row[name] for row in rows for name in ("message_seq", "arrived_with")))
        for row in rows:
            yield Record(statement=_statement(row, links, now))


def _statement(row: Row, links: dict[int, pb.MessageLink], now: datetime) -> pb.ExportedStatement:
    texts = ("id", "subject", "predicate", "scope", "value", "topic", "source_id", "excerpt")
    others = ("confidence", "candidate", "bygone", "adds", "pinned", "verified", "metadata")
    return pb.ExportedStatement(
        **{name: row[name] for name in (*texts, *others)},
        kind=pb.StatementKind.Value(f"STATEMENT_KIND_{row['kind'].upper()}"),
        said_at=to_timestamp(row["said_at"]),
        valid_from=to_timestamp(row["valid_from"]),
        valid_to=to_timestamp(row["valid_to"]),
        successor=row["successor_key"],
        outcome=pb.StatementOutcome.Value(f"STATEMENT_OUTCOME_{row['decision'].upper() or 'UNSPECIFIED'}"),
        type=type_number(row["type"]),
        source_type=wire.source_number(row["source_type"]),
        message=links.get(row["message_seq"]),
        arrived_with=links.get(row["arrived_with"]),
        fact=_supported(StoredFact.of(row["fact"]), now) if row["fact"] else None,
    )


def _supported(fact: StoredFact, now: datetime) -> pb.SupportedFact:
    return pb.SupportedFact(
        id=fact.id,
        value=fact.value,
        text=fact.text,
        created_at=to_timestamp(fact.created_at),
        decide_by=to_timestamp(fact.decide_by),
        faded=fact.faded,
        ended=fact.admitted and fact.status_at(now) != "active",
    )


async def _uses(db: Connection, rows: list[Row]) -> list[Record]:
    links = await _links(db, (seq for row in rows for seq in (row["seq"], *row["used_seqs"])))
    uses = (
        pb.ExportedUse(
            reply=links.get(row["seq"]),
            messages=[links[seq] for seq in sorted(links.keys() & row["used_seqs"])],
            ids=row["ids"],
        )
        for row in rows
    )
    return [Record(use=use) for use in uses if use.messages or use.ids]


def _change(row: Row) -> Record:
    ids = {name: row[name] for name in ("id", "cause_id", "profile_id")}
    return Record(change=pb.ExportedChange(**ids, entry=wire.change(row)))


def _snapshot(row: Row) -> Record:
    created_at = to_timestamp(row["created_at"])
    return Record(snapshot=pb.ExportedSnapshot(version=row["seq"], fact_ids=row["fact_ids"], created_at=created_at))
