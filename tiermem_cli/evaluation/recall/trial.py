"""Plays conversations through a gateway, and asks their questions."""

from collections.abc import Iterable, Iterator

from tiermem import AsyncClient, MessageDict, Role
from tiermem_cli.evaluation.recall.conversations import Message, Question
from tiermem_cli.evaluation.recall.scoring import Outcome
from tiermem_cli.evaluation.replies import LOADING_SECONDS, catch_up, new_context, whole

_BATCH_MESSAGES, _BATCH_BYTES = 500, 3_000_000  # the gateway takes 500 and 4 MB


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


async def load(client: AsyncClient, user: str, messages: Iterable[Message]) -> None:
    """Returns once they are all searchable by meaning, and their facts are learned."""
    for batch in batches(messages):
        await client.add_messages(user, batch[0].session, list(map(_as_sent, batch)), timeout=LOADING_SECONDS)
    await catch_up(client, user)


async def search(client: AsyncClient, user: str, query: str, k: int) -> tuple[str, ...]:
    """The ids of the first `k` messages found."""
    reply = await whole(lambda: client.search(user, query, limit=k, kinds=["episode"]), lambda reply: reply.degraded)
    return tuple(hit.message_id for hit in reply.results)


async def in_context(client: AsyncClient, user: str, message: str, tokens: int) -> tuple[str, ...]:
    """The ids of the messages in a new session's context."""
    context = await new_context(client, user, message, tokens)
    return tuple(hit.message_id for hit in context.memories if hit.kind == "episode")


async def ask(client: AsyncClient, user: str, question: Question, k: int, context_tokens: int) -> Outcome:
    found = await search(client, user, question.text, k)
    shown = await in_context(client, user, question.text, context_tokens) if context_tokens else None
    return Outcome(user, question, found, shown)


def _as_sent(message: Message) -> MessageDict:
    role: Role = "assistant" if message.from_assistant else "user"
    return {
        "id": message.id,
        "role": role,
        "name": message.speaker,
        "content": message.text,
        "created_at": message.time,
    }
