"""Plays a life through a gateway a turn at a time, as an app would, and gathers what came of it."""

from collections.abc import Callable, Iterator, Sequence

from language.commands.finding import requests_in
from svc_kit.settings import Settings
from tiermem import AsyncClient, Discarded, MessageDict, Unavailable
from tiermem_cli.evaluation.extraction.lives import Life, Turn
from tiermem_cli.evaluation.extraction.scoring import Answer, Outcome
from tiermem_cli.evaluation.extraction.settling import Settler
from tiermem_cli.evaluation.replies import LOADING_SECONDS, catch_up, new_context

ONLY_ON_FLUSH = {"extract_idle_minutes": 10_000, "extract_every_turns": 1_000_000}
"""Settings under which the settled pass never starts by itself. Only a flush hears what the gate discarded."""
_MOST_TURNS: int = Settings.model_fields["extract_every_turns"].default  # after which it would have started


def batches(session: Sequence[Turn]) -> Iterator[list[Turn]]:
    """The turns that the settled pass reads together.

    A request to remember or forget has all that waits extracted, with no report, so it goes alone.
    """
    batch: list[Turn] = []
    for turn in session:
        if batch and (len(batch) == _MOST_TURNS or requests_in(turn.text) or requests_in(batch[-1].text)):
            yield batch
            batch = []
        batch.append(turn)
    if batch:
        yield batch


async def play(settler: Settler, user: str, life: Life, context_tokens: int, played: Callable[[int], None]) -> Outcome:
    """`played` hears how many more turns have been read."""
    client = settler.client
    discarded: list[Discarded] = []
    unreported: list[str] = []
    for number, session in enumerate(life.sessions):
        for batch in batches(session):
            for turn in batch:
                try:
                    await _send(client, user, str(number), turn)
                except Unavailable:  # a request to remember fails with the model: wait for that, or hear its cause
                    discarded += (await settler.settle(user)).discarded
                    await _send(client, user, str(number), turn)
            settled = await settler.settle(user)
            discarded += settled.discarded
            unreported += (turn.place for turn in batch if not settled.is_complete or _asks_to_remember(turn))
            played(len(batch))
    await catch_up(client, user)
    facts = [fact async for fact in client.list_facts(user)]
    answers = [
        Answer(question, (await new_context(client, user, question.text, context_tokens)).text)
        for question in life.questions
    ]
    return Outcome(life, facts, answers, discarded, unreported)


async def _send(client: AsyncClient, user: str, session: str, turn: Turn) -> None:
    messages: list[MessageDict] = [{"id": turn.place, "role": "user", "content": turn.text, "created_at": turn.time}]
    if turn.reply:
        messages.append({"id": f"{turn.place}[1]", "role": "assistant", "content": turn.reply, "created_at": turn.time})
    await client.add_messages(user, session, messages, timeout=LOADING_SECONDS)


def _asks_to_remember(turn: Turn) -> bool:
    return any(request.action == "remember" for request in requests_in(turn.text))
