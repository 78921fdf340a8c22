"""Carries a turn over to a request that brings only tools' results, and which may reach another gateway.

The note lies in a session of its own, and so expires and is erased as sessions are. It names the turn's messages and
holds none of their text, which forgetting would miss.
"""

import json
import uuid
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace

from gateway.fronts.openai.conversation import Conversation, Entry
from gateway.handlers.build_context import History
from svc_kit.memory.recording import SESSION_SECONDS, Recorder, message_id
from tiermem.errors import TiermemError
from tiermem.internal.v1.session_pb2 import AppendRequest, ReadRequest, RecentMessage, SessionKey
from tiermem.v1.memory_pb2 import ROLE_USER


@dataclass(frozen=True)
class OpenTurn:
    question_ids: Sequence[str]
    forgets: bool
    keeps_own_history: bool
    calls: Mapping[str, str]
    """The names of the tools that were called, by the call's id."""

    def resumed(self, conversation: Conversation, questions: Sequence[str]) -> Conversation:
        """As if the request had brought the turn again."""
        return replace(
            conversation,
            turn=[Entry("user", text) for text in questions],
            results=[
                each._replace(name=each.name or self.calls.get(each.call_id, "")) for each in conversation.results
            ],
            keeps_own_history=self.keeps_own_history,
            history=History(frozenset((*conversation.history.texts, *questions)), has_newest_turn=True),
        )


async def save_open_turn(recorder: Recorder, history_id: str, turn: OpenTurn) -> None:
    ctx = recorder.ctx
    request = AppendRequest(
        key=_key(recorder, history_id),
        messages=[RecentMessage(id=str(uuid.uuid4()), role=ROLE_USER, content=json.dumps(asdict(turn)))],
        idle_seconds=ctx.policy.session_idle_seconds,
        max_seconds=ctx.policy.session_max_seconds,
    )
    try:
        await ctx.services.sessions.Append(request, timeout=SESSION_SECONDS)
    except TiermemError:
        recorder.degraded.add("session")


async def load_open_turn(recorder: Recorder, history_id: str) -> OpenTurn | None:
    if not recorder.ctx.owner_id:
        return None
    request = ReadRequest(key=_key(recorder, history_id))
    try:
        notes = (await recorder.ctx.services.sessions.Read(request, timeout=SESSION_SECONDS)).messages
    except TiermemError:
        recorder.degraded.add("session")
        return None
    with suppress(IndexError, TypeError, ValueError):  # there is none, or a gateway of another release wrote it
        return OpenTurn(**json.loads(notes[-1].content))
    return None


def _key(recorder: Recorder, history_id: str) -> SessionKey:
    """A turn of another scope is not found, as its words would not be recalled."""
    return recorder.ctx.session_key(message_id(json.dumps([history_id, recorder.scope]), "open turn"))
