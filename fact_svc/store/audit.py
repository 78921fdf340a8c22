"""The audit list. An entry commits with the act that it records, and holds no memory text and no user's id."""

from typing import Any

from fact_svc.store.actors import find_actors
from svc_kit.clock import time_field, to_timestamp
from svc_kit.postgres.connections import Connection, Row
from svc_kit.postgres.paging import LAST_SEQ, Page
from tiermem.v1.admin_service_pb2 import ListAuditRequest, ListAuditResponse
from tiermem.v1.memory_pb2 import ACTOR_ROLE_ADMIN, Actor, AuditEntry


async def record(db: Connection, actor: str, action: str, *, user: str = "", target: str = "", **details: Any) -> str:
    """Gives the entry's id."""
    user_hash = await db.value("user_hash", user_id=user) if user else None
    return str(
        await db.value("add_audit", user_hash=user_hash, actor=actor, action=action, target=target, details=details)
    )


async def list_audit(db: Connection, request: ListAuditRequest) -> ListAuditResponse:
    page = Page.asked(request, LAST_SEQ)
    times = {name: time_field(request, name) for name in ("start", "end")}
    db = db.bind(before=page.after, limit=page.limit, key_id=request.only_key, action=request.only_action, **times)
    if request.only_user:
        rows = await db.rows("list_audit_of_user", user_hash=await db.value("user_hash", user_id=request.only_user))
    else:
        rows = await db.rows("list_audit")
    actors = await find_actors(db, (row["actor"] for row in rows), ACTOR_ROLE_ADMIN)
    entries = [entry(row, actors.get(row["actor"])) for row in rows]
    count, token = page.cut(rows, entries, lambda row: int(row["seq"]))
    return ListAuditResponse(entries=entries[:count], next_page_token=token)


def entry(row: Row, by: Actor | None = None) -> AuditEntry:
    return AuditEntry(
        id=str(row["id"]),
        created_at=to_timestamp(row["created_at"]),
        actor=row["actor"],
        by=by,
        action=row["action"],
        user=row["user_id"],
        user_hash=(row["user_hash"] or b"").hex(),
        target=row["target"],
        details=row["details"],
    )
