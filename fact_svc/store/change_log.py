"""Reads the change log."""

from fact_svc.store import wire
from fact_svc.store.actors import find_actors
from svc_kit.postgres.connections import Connection
from svc_kit.postgres.paging import LAST_SEQ, Page
from tiermem.v1 import memory_service_pb2 as api
from tiermem.v1.memory_pb2 import ActorRole


async def list_changes(
    db: Connection, request: api.ListChangesRequest, reader: ActorRole.ValueType
) -> api.ListChangesResponse:
    page = Page.asked(request, LAST_SEQ)
    rows = await db.rows(
        "list_changes",
        entity_type=wire.entity_name(request.entity_type),
        entity_id=request.entity_id,
        before=page.after,
        limit=page.limit,
    )
    changes = [wire.change(row) for row in rows]
    actors = await find_actors(db, (change.actor for change in changes), reader)
    for change in changes:
        if change.actor in actors:
            change.by.CopyFrom(actors[change.actor])
    count, token = page.cut(rows, changes, lambda row: int(row["seq"]))
    return api.ListChangesResponse(changes=changes[:count], next_page_token=token)
