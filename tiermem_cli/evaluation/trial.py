"""Plays conversations through a gateway, and asks their questions."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from svc_kit.clock import to_timestamp
from tiermem.v1 import memory_pb2 as memory
from tiermem.v1 import memory_service_pb2 as calls
from tiermem_cli.errors import CommandError
from tiermem_cli.evaluation.conversations import Message, Question
from tiermem_cli.evaluation.scoring import Outcome
from tiermem_cli.gateway_stubs import Gateway

Reply = TypeVar("Reply")

_BATCH_MESSAGES, _BATCH_BYTES = 500, 3_000_000  # the gateway takes 500 and 4 MB
_LOADING_SECONDS = 3600
_PAUSES = (0, 0.1, 0.5, 2, 5)  # seconds before each try


def batches(messages: Iterable[Message]) -> Iterator[list[Message]]:
    """Runs of one session's messages, each small enough for one call."""
    batch: list[Message] = []
    size = 0
    for message in messages:
        length = len(message.text.encode())
        if batch and (
            message.session != batch[0].session or len(batch) == _BATCH_MESSAGES or size + length > _BATCH_BYTES
        ):
            yield batch
            batch, size = [], 0
        batch.append(message)
        size += length
    if batch:
        yield batch


async def load(gateway: Gateway, user: str, messages: Iterable[Message]) -> None:
    """Returns once they are all searchable by meaning, and their facts are learned."""
    for batch in batches(messages):
        request = calls.AddMessagesRequest(user=user, session_id=batch[0].session, messages=map(_on_the_wire, batch))
        await gateway.memory.AddMessages(request, timeout=_LOADING_SECONDS)
    flush = calls.FlushRequest(user=user)
    await _whole(lambda: gateway.memory.Flush(flush, timeout=_LOADING_SECONDS), lambda reply: reply.pending)


async def search(gateway: Gateway, user: str, query: str, k: int) -> tuple[str, ...]:
    """The ids of the first `k` messages found."""
    request = calls.SearchRequest(user=user, query=query, limit=k, kinds=[memory.KIND_EPISODE])
    reply = await _whole(lambda: gateway.memory.Search(request), lambda reply: reply.degraded)
    return tuple(hit.message_id for hit in reply.results)


async def in_context(gateway: Gateway, user: str, message: str, tokens: int) -> tuple[str, ...]:
    """The ids of the messages in a new session's context."""
    request = calls.BuildContextRequest(user=user, message=message, max_tokens=tokens)
    reply = await _whole(lambda: gateway.memory.BuildContext(request), lambda reply: reply.context.degraded)
    return tuple(hit.message_id for hit in reply.context.memories if hit.kind == memory.KIND_EPISODE)


async def ask(gateway: Gateway, user: str, question: Question, k: int, context_tokens: int) -> Outcome:
    found = await search(gateway, user, question.text, k)
    shown = await in_context(gateway, user, question.text, context_tokens) if context_tokens else None
    return Outcome(user, question, found, shown)


def _on_the_wire(message: Message) -> memory.Message:
    return memory.Message(
        id=message.id,
        role=memory.ROLE_ASSISTANT if message.from_assistant else memory.ROLE_USER,
        name=message.speaker,
        content=message.text,
        created_at=to_timestamp(message.time),
    )


async def _whole(call: Callable[[], Awaitable[Reply]], lacks: Callable[[Reply], Sequence[str]]) -> Reply:
    """A figure from degraded replies would mislead, so there is none."""
    for pause in _PAUSES:
        await asyncio.sleep(pause)
        if not (missing := lacks(reply := await call())):
            return reply
    raise CommandError(f"Can't measure, since this keeps failing: {', '.join(missing)}. Check the embedding settings.")
