"""Looks up messages that an earlier request has stored."""

from collections.abc import Sequence
from contextlib import suppress

from svc_kit.memory.recording import SESSION_SECONDS, Recorder
from tiermem.errors import TiermemError
from tiermem.internal.v1.fact_pb2 import GetMessagesRequest
from tiermem.internal.v1.session_pb2 import ReadRequest, RecentMessage
from tiermem.v1.memory_pb2 import Message


async def find_stored(
    recorder: Recorder, ids: Sequence[str]
) -> tuple[Sequence[Message | RecentMessage], Sequence[str]]:
    """Those that are there, and the ids of those that are forgotten."""
    ctx = recorder.ctx
    if recorder.is_long_term:
        request = GetMessagesRequest(caller=ctx.caller, session_id=recorder.session_id, message_ids=ids)
        found = await ctx.services.facts.GetMessages(request)
        return found.messages, found.forgotten_ids
    with suppress(TiermemError):
        key = ctx.session_key(recorder.session_id)
        recent = await ctx.services.sessions.Read(ReadRequest(key=key), timeout=SESSION_SECONDS)
        return [each for each in recent.messages if each.id in ids], ()
    return (), ()
