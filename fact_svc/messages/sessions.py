"""Reads stored sessions and their messages, and ends a session."""

from datetime import UTC, datetime

from fact_svc.store import idempotency, wire
from fact_svc.store.writer import Writer
from svc_kit.clock import to_timestamp
from svc_kit.postgres.connections import Connection
from svc_kit.postgres.matching import patterns_of, words_of
from svc_kit.postgres.paging import PAGE_BYTES, Page
from tiermem.internal.v1.fact_pb2 import GetMessagesRequest, GetMessagesResponse, SessionEnded
from tiermem.v1 import memory_service_pb2 as api
from tiermem.v1.memory_pb2 import Session


async def list_sessions(db: Connection, request: api.ListSessionsRequest) -> api.ListSessionsResponse:
    page = Page.asked(request, "")
    before_time, before_id = page.time_and_id(datetime.max.replace(tzinfo=UTC))
    rows = await db.rows(
        "list_sessions",
        before_time=before_time,
        before_id=before_id,
        patterns=patterns_of(request.query),
        first_word="".join(words_of(request.query)[:1]),
        limit=page.limit,
    )
    sessions = [
        Session(
            id=row["session_id"],
            created_at=to_timestamp(row["created_at"]),
            updated_at=to_timestamp(row["last_said_at"]),
            message_count=row["message_count"],
            opening=row["opening"],
            match=row["match"],
        )
        for row in rows
    ]
    count, token = page.cut(rows, sessions, lambda row: Page.position(row["created_at"], row["session_id"]))
    return api.ListSessionsResponse(sessions=sessions[:count], next_page_token=token)


async def list_messages(db: Connection, request: api.ListMessagesRequest) -> api.ListMessagesResponse:
    page = Page.asked(request, 0)
    rows = await db.rows(
        "list_messages",
        session_id=request.session_id,
        patterns=patterns_of(request.query),
        after=page.after,
        limit=page.limit,
        most_bytes=PAGE_BYTES,
    )
    messages = [wire.message(row) for row in rows]
    count, token = page.cut(rows, messages, lambda row: int(row["seq"]))
    return api.ListMessagesResponse(messages=messages[:count], next_page_token=token)


async def get_messages(db: Connection, request: GetMessagesRequest) -> GetMessagesResponse:
    rows = await db.rows("get_messages", session_id=request.session_id, ids=list(request.message_ids))
    return GetMessagesResponse(
        messages=[wire.message(row) for row in rows if not row["forgotten_at"]],
        forgotten_ids=[row["message_id"] for row in rows if row["forgotten_at"]],
    )


async def end_session(writer: Writer, request: api.EndSessionRequest) -> SessionEnded:
    if await idempotency.earlier_reply(writer.db, "EndSession", request.request_id) is not None:
        return SessionEnded(repeat=True)
    if await writer.db.value("extract_session_now", session_id=request.session_id):
        writer.enqueue("extract")
    await idempotency.keep_reply(writer.db, "EndSession", request.request_id, writer.now)
    return SessionEnded()
