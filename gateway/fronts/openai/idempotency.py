"""Tells a client's retry from a new turn, by giving its messages the ids that they had the first time."""

import hashlib
import hmac
import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from svc_kit.memory.recording import SESSION_SECONDS, Recorder, message_id
from tiermem.errors import TiermemError
from tiermem.internal.v1.fact_pb2 import GetMessagesRequest
from tiermem.internal.v1.session_pb2 import ReadRequest, RecentMessage
from tiermem.v1.memory_pb2 import Message

WINDOW = timedelta(minutes=1)


def keyed_origin(idempotency_key: str, words: Iterable[str], position: int) -> str:
    """An app may use one key for a whole tool round trip, or by mistake for another turn, which must not be lost."""
    return json.dumps([idempotency_key, position, *words])


@dataclass(frozen=True)
class RequestFingerprint:
    """A request without a key. Ids outlive forgetting, so its digest is keyed: else a guess could be checked."""

    digest: str
    at: datetime

    @classmethod
    def of(cls, secret: str, body: bytes, scope: str, at: datetime) -> "RequestFingerprint":
        return cls(hmac.digest(secret.encode(), hashlib.sha256(body).digest() + scope.encode(), "sha256").hex(), at)

    async def origin(self, recorder: Recorder) -> str:
        """That of the same request if it was stored in the minute before this one came, or since; else a new one."""
        first, last = _minute(self.at - WINDOW), _minute(recorder.ctx.services.clock())
        origins = [f"{self.digest} {minute}" for minute in range(first, max(first, last) + 1)]
        by_first_id = {message_id(origin, 0): origin for origin in origins}
        stored, forgotten = await _find(recorder, list(by_first_id))
        recent = [each.id for each in stored if each.created_at.ToDatetime(UTC) > self.at - WINDOW]
        return next((by_first_id[each] for each in (*recent, *forgotten) if each in by_first_id), origins[-1])


def _minute(time: datetime) -> int:
    return int(time.timestamp() // WINDOW.total_seconds())


async def _find(recorder: Recorder, ids: list[str]) -> tuple[Iterable[Message | RecentMessage], Iterable[str]]:
    ctx = recorder.ctx
    if recorder.is_long_term:
        request = GetMessagesRequest(caller=ctx.caller, session_id=recorder.session_id, message_ids=ids)
        found = await ctx.services.facts.GetMessages(request)
        return found.messages, found.forgotten_ids
    with suppress(TiermemError):
        key = ctx.session_key(recorder.session_id)
        return (await ctx.services.sessions.Read(ReadRequest(key=key), timeout=SESSION_SECONDS)).messages, ()
    return (), ()
