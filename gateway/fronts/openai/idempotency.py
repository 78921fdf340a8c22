"""Tells a client's retry from a new turn, by giving its messages the ids that they had the first time."""

import hashlib
import hmac
import json
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from gateway.fronts.openai.conversation import Conversation
from gateway.fronts.openai.stored_messages import find_stored
from svc_kit.memory.recording import Recorder, message_id

WINDOW = timedelta(minutes=1)


def keyed_origin(idempotency_key: str, conversation: Conversation) -> str:
    """An app may use one key for a whole tool round trip, or by mistake for another turn, which must not be lost."""
    marks = [said.text for said in conversation.turn]
    if conversation.history_id:  # the request does not grow from one call to the next
        marks += [conversation.history_id, *(result.call_id for result in conversation.results)]
    return json.dumps([idempotency_key, conversation.length, *marks])


def result_id(origin: str, position: int) -> str:
    """Tools' results are counted apart, so that the other ids are the same whether or not the policy keeps them."""
    return message_id(origin, f"result {position}")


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
        by_first_id = {id_of(origin, 0): origin for origin in origins for id_of in (message_id, result_id)}
        stored, forgotten = await find_stored(recorder, list(by_first_id))
        recent = [each.id for each in stored if each.created_at.ToDatetime(UTC) > self.at - WINDOW]
        return next((by_first_id[each] for each in (*recent, *forgotten)), origins[-1])


def _minute(time: datetime) -> int:
    return int(time.timestamp() // WINDOW.total_seconds())
