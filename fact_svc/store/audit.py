"""The audit list. An entry commits with the act that it records, and holds no memory text and no user's id."""

from typing import Any

from svc_kit.clock import to_timestamp
from svc_kit.postgres.connections import Connection, Row
from svc_kit.postgres.paging import LAST_SEQ, Page
from tiermem.v1.admin_service_pb2 import ListAuditRequest, ListAuditResponse
from tiermem.v1.memory_pb2 import AuditEntry


async def record(db: Connection, actor: str, action: str, *, user: str = "", target: str = "", **details: Any) -> str:
    """Gives the entry's id."""
    user_hash = await db.value("user_hash", user_id=user) if user else None
    return str(
        await db.value("add_audit", user_hash=user_hash, actor=actor, action=action, target=target, details=details)
    )


async def list_audit(db: Connection, request: ListAuditRequest) -> ListAuditResponse:
    page = Page.asked(request, LAST_SEQ)
    db = db.bind(before=page.after, limit=page.limit)
    if request.only_user:
        rows = await db.rows("list_audit_of_user", user_hash=await db.value("user_hash", user_id=request.only_user))
    else:
        rows = await db.rows("list_audit")
    entries = [entry(row) for row in rows]
    count, token = page.cut(rows, entries, lambda row: int(row["seq"]))
    return ListAuditResponse(entries=entries[:count], next_page_token=token)


def entry(row: Row) -> AuditEntry:
    return AuditEntry(
        id=str(row["id"]),
        created_at=to_timestamp(row["created_at"]),
        actor=row["actor"],
        action=row["action"],
        user=row["user_id"],
        user_hash=(row["user_hash"] or b"").hex(),
        target=row["target"],
        details=row["details"],
    )
