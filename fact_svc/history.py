"""Reads the change log, and exports everything long-term about a user."""

from collections.abc import AsyncIterator, Callable
from datetime import datetime
from typing import Any

from fact_svc import audit, wire
from fact_svc.alignment import has_long_term
from fact_svc.database import Connection, Database, Row
from fact_svc.facts import present
from fact_svc.paging import LAST_SEQ, Page
from fact_svc.stored_fact import StoredFact
from fact_svc.writing import read_policy
from svc_kit.clock import to_timestamp
from tiermem.internal.v1.fact_pb2 import Caller
from tiermem.v1 import memory_service_pb2 as api
from tiermem.v1.memory_pb2 import Consent, EntityType

EXPORT_FORMAT = 1
_ROWS_A_READ = 100


async def list_changes(db: Connection, request: api.ListChangesRequest) -> api.ListChangesResponse:
    page = Page.asked(request, LAST_SEQ)
    entity_type = EntityType.Name(request.entity_type).removeprefix("ENTITY_TYPE_").lower()
    rows = await db.rows(
        "list_changes",
        entity_type=entity_type if request.entity_type else "",
        entity_id=request.entity_id,
        before=page.after,
        limit=page.limit,
    )
    changes = [wire.change(row) for row in rows]
    count, token = page.cut(rows, changes, lambda row: int(row["seq"]))
    return api.ListChangesResponse(changes=changes[:count], next_page_token=token)


async def export(database: Database, caller: Caller, user: str, now: datetime) -> AsyncIterator[api.ExportResponse]:
    """No connection is held while a slow reader is waited for."""
    header = api.ExportHeader(format=EXPORT_FORMAT, user=user, exported_at=to_timestamp(now))
    async with database.connection(owner_id=caller.owner_id, tenant=caller.tenant, now=now) as db:
        if (owner := await db.row("owner_state")) and not owner["guest"]:
            long_term = has_long_term(False, owner["consent"], read_policy(owner["policy"]))
            header.consent.CopyFrom(Consent(long_term=long_term, chosen=owner["consent"] is not None))
            await audit.record(db, caller.actor, "user.exported", user=user)
    yield api.ExportResponse(tiermem_export=header)
    for table in ("messages", "profiles", "relationships", "facts", "events", "changes", "snapshots", "audit"):
        after = 0
        while True:
            async with database.connection(owner_id=caller.owner_id) as db:
                rows = await db.rows(f"export_{table}", after=after, limit=_ROWS_A_READ)
                records = await _records(db, table, rows, now)
            for record in records:
                yield record
            if len(rows) < _ROWS_A_READ:
                break
            after = rows[-1]["seq"]


async def _records(db: Connection, table: str, rows: list[Row], now: datetime) -> list[api.ExportResponse]:
    if table == "facts":
        return [api.ExportResponse(fact=fact) for fact in await present(db, [*map(StoredFact.of, rows)], now)]
    return [api.ExportResponse(**_RECORDS[table](row)) for row in rows]


def _episode(row: Row) -> api.ExportedMessage:
    place = {name: row[name] for name in ("session_id", "scope", "time_zone")}
    return api.ExportedMessage(**place, message=wire.message(row))


def _snapshot(row: Row) -> api.ExportedSnapshot:
    return api.ExportedSnapshot(
        version=row["seq"], fact_ids=row["fact_ids"], created_at=to_timestamp(row["created_at"])
    )


_RECORDS: dict[str, Callable[[Row], dict[str, Any]]] = {
    "messages": lambda row: {"episode": _episode(row)},
    "profiles": lambda row: {"profile": wire.profile(row)},
    "relationships": lambda row: {"relationship": wire.relationship(row)},
    "events": lambda row: {"event": wire.event(row)},
    "changes": lambda row: {"change": wire.change(row)},
    "snapshots": lambda row: {"snapshot": _snapshot(row)},
    "audit": lambda row: {"audit": audit.entry(row)},
}
