"""A write with a request id can be sent twice. Call these under the lock that the write holds."""

from datetime import datetime, timedelta

from svc_kit.postgres.connections import Connection

KEPT_FOR = timedelta(days=30)


async def earlier_reply(db: Connection, method: str, request_id: str) -> bytes | None:
    reply: bytes | None = await db.value("get_reply", method=method, request_id=request_id) if request_id else None
    return reply


async def keep_reply(db: Connection, method: str, request_id: str, now: datetime, reply: bytes = b"") -> None:
    """The reply must hold ids and counts, and no text."""
    if request_id:
        await db.run("keep_reply", method=method, request_id=request_id, reply=reply, keep_from=now - KEPT_FOR)
