"""Stores messages: first in PostgreSQL, and then among the session's recent turns."""

import uuid
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from svc_kit.clock import to_timestamp
from svc_kit.memory.policy import may_learn, redactor_of
from svc_kit.memory.request_context import MemoryContext
from tiermem.errors import DeadlineExceeded, TiermemError, Unavailable
from tiermem.internal.v1.fact_pb2 import StoreMessagesRequest
from tiermem.internal.v1.session_pb2 import AppendRequest, RecentMessage
from tiermem.v1.memory_pb2 import ROLE_TOOL, Message

SESSION_SECONDS = 1.0
"""How long a write waits for the session, when its messages are safe without it."""
TOOL_RESULT_CHARACTERS = 4000
_IDS = uuid.UUID("6f1d3c0e-52a7-4b8e-9d44-7c1e0b5a9f21")


def message_id(origin: str, part: int | str) -> str:
    """The same id for a repeat of the request or message that it comes from, and a new one if there is none."""
    return str(uuid.uuid5(_IDS, f"{part} {origin}") if origin else uuid.uuid4())


@dataclass
class Recorder:
    ctx: MemoryContext
    session_id: str
    scope: str
    time_zone: str
    learn: bool = True
    keeps_recent: bool = True
    """False where nobody will ask for the session's recent turns."""
    degraded: set[str] = field(default_factory=set)

    @property
    def is_long_term(self) -> bool:
        return self.learn and self.ctx.opened.long_term and may_learn(self.ctx.policy, self.scope)

    @property
    def keeps_tool_results(self) -> bool:
        return self.is_long_term and self.ctx.policy.store_tool_results

    async def record(
        self, messages: Sequence[Message], *, used_seqs: Sequence[int] = (), summaries: Mapping[str, str] = {}
    ) -> None:
        messages = [self._cut(each) for each in messages if each.role != ROLE_TOOL or self.keeps_tool_results]
        if not messages:
            return
        if not self.is_long_term:
            await self._append(messages, summaries, timeout=None)
            return
        stored = await self.ctx.services.facts.StoreMessages(
            StoreMessagesRequest(
                caller=self.ctx.caller,
                session_id=self.session_id,
                scope=self.scope,
                time_zone=self.time_zone,
                messages=messages,
                used_seqs=used_seqs,
            )
        )
        forgotten = set(stored.forgotten_ids)
        try:
            await self._append([each for each in messages if each.id not in forgotten], summaries, SESSION_SECONDS)
        except TiermemError:
            self.degraded.add("session")

    async def record_turn(self, messages: Sequence[Message], used_seqs: Sequence[int], summary: str) -> None:
        """The summary is that of the last message. The reply is still given if the session alone can't keep it."""
        summaries = {last.id: summary for last in messages[-1:] if summary != last.content}
        if self.is_long_term:
            await self.record(messages, used_seqs=used_seqs, summaries=summaries)
            return
        try:
            await self._append(messages, summaries, SESSION_SECONDS)
        except (Unavailable, DeadlineExceeded):
            self.degraded.add("session")

    def _cut(self, message: Message) -> Message:
        """Redacted first, since a secret that is cut in two would not be known for one."""
        if message.role != ROLE_TOOL or len(message.content) <= TOOL_RESULT_CHARACTERS:
            return message
        cut = Message()
        cut.CopyFrom(message)
        redacted = redactor_of(self.ctx.policy)(message.content[: 3 * TOOL_RESULT_CHARACTERS])
        cut.content = redacted[: TOOL_RESULT_CHARACTERS - 1] + "…"
        return cut

    async def _append(self, messages: Sequence[Message], summaries: Mapping[str, str], timeout: float | None) -> None:
        now = to_timestamp(self.ctx.services.clock())
        recent = [
            RecentMessage(
                id=message.id,
                role=message.role,
                name=message.name,
                content=message.content,
                summary=summaries.get(message.id, ""),
                scope=self.scope,
                created_at=message.created_at if message.HasField("created_at") else now,
            )
            for message in messages
            if message.role != ROLE_TOOL  # the reply says what mattered of it
        ]
        if recent and self.keeps_recent:
            request = AppendRequest(
                key=self.ctx.session_key(self.session_id),
                messages=recent,
                idle_seconds=self.ctx.policy.session_idle_seconds,
                max_seconds=self.ctx.policy.session_max_seconds,
            )
            await self.ctx.services.sessions.Append(request, timeout=timeout)
