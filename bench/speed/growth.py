"""How Tiermem's search bears a longer history, more users, a bulk import, large jobs and a restart."""

import statistics
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from dataclasses import replace
from itertools import cycle
from typing import Any

from bench.speed.conversations import Conversation, Message, long_history
from bench.speed.figures import percentiles
from bench.speed.peers import LIMIT
from bench.speed.tiermem_side import Tiermem

_SHORT, _LONG = "short history", "long history"
_SEARCHES = 300
_MESSAGES_A_USER = 500
_WORDS_A_FILLER = 3  # what other users said costs a search nothing, and short texts are stored sooner
_FLUSHES, _LARGE_MESSAGES, _LARGE_CHARACTERS = 21, 20, 90_000
_BETWEEN_SEARCHES = 0.05  # seconds, during the import


def measure_growth(
    start: Callable[[], AbstractContextManager[Tiermem]], conversations: Sequence[Conversation], scale: float
) -> dict[str, Any]:
    """At a `scale` of 1, a history grows from 1,000 to 10,000 messages, and others' from 10,000 to 100,000."""
    size = max(round(1000 * scale), 1)
    history = long_history(conversations, 10 * size)
    questions = [question.text for conversation in conversations for question in conversation.questions]
    with start() as tiermem:
        tiermem.add(_SHORT, history[:size], extracted=False)
        tiermem.wait_until_indexed()
        importing = _during_import(tiermem, history, questions)
        short, long = _search_in_turn(tiermem, [_SHORT, _LONG], questions)
        _add_others(tiermem, history, 90 * size)
        [crowded] = _search_in_turn(tiermem, [_SHORT], questions)
        memory, degraded = tiermem.memory_mb(), tiermem.degraded
    with start() as tiermem:
        first_contexts = {}
        for user in (_SHORT, _LONG):
            context, seconds = tiermem.context(user, questions[0])
            first_contexts[user] = {"ms": round(1000 * seconds), "degraded": list(context.degraded)}
        restart_seconds = tiermem.start_seconds
        small_flush = _small_flush(tiermem, history, scale)
    return {
        "history_ratio": round(long["p50_ms"] / short["p50_ms"], 2),
        "others_ratio": round(crowded["p50_ms"] / short["p50_ms"], 2),
        "messages": size,
        "short_history": short,
        "long_history": long,
        "many_others": crowded,
        "during_import": importing,
        "degraded_searches": degraded,
        "small_flush": small_flush,
        "memory_mb": memory,
        "restart_seconds": round(restart_seconds, 1),
        "first_context_after_restart": first_contexts,
    }


def _search_in_turn(tiermem: Tiermem, users: Sequence[str], questions: Sequence[str]) -> list[dict[str, float]]:
    asked = questions[:: max(len(questions) // _SEARCHES, 1)]
    rounds = [[tiermem.search(user, question, LIMIT)[1] for user in users] for question in asked]
    return [percentiles(seconds) for seconds in zip(*rounds, strict=True)]


def _during_import(tiermem: Tiermem, history: Sequence[Message], questions: Sequence[str]) -> dict[str, float]:
    """One user searches while another's long history comes in as fast as it can."""

    def bring_in() -> None:
        tiermem.add(_LONG, history, extracted=False)
        tiermem.wait_until_indexed()

    seconds: list[float] = []
    tiermem.search(_SHORT, questions[0], LIMIT)
    with ThreadPoolExecutor(1) as thread:
        began, importing, asked = time.perf_counter(), thread.submit(bring_in), cycle(questions)
        while not importing.done() or len(seconds) < 2:
            seconds.append(tiermem.search(_SHORT, next(asked), LIMIT)[1])
            time.sleep(_BETWEEN_SEARCHES)
        importing.result()
    return percentiles(seconds) | {"messages_a_second": round(len(history) / (time.perf_counter() - began), 1)}


def _small_flush(tiermem: Tiermem, history: Sequence[Message], scale: float) -> dict[str, int]:
    """The median time to store and flush one message, before and after four users have sent very long ones."""

    def median_ms(user: str) -> int:
        seconds = []
        for message in history[:_FLUSHES]:
            began = time.perf_counter()
            tiermem.add(user, [message])
            tiermem.settle(user)
            seconds.append(time.perf_counter() - began)
        return round(1000 * statistics.median(seconds))

    alone, text = median_ms("alone"), " ".join(message.text for message in history)[:_LARGE_CHARACTERS]
    large = [replace(message, text=text) for message in history[: max(round(_LARGE_MESSAGES * scale), 1)]]
    for number in range(4):
        tiermem.add(f"large {number}", large)
    return {"alone_ms": alone, "beside_ms": median_ms("beside")}


def _add_others(tiermem: Tiermem, history: Sequence[Message], count: int) -> None:
    filler = [
        replace(message, session="1", text=" ".join(message.text.split()[:_WORDS_A_FILLER]))
        for message in history[:_MESSAGES_A_USER]
    ]
    for added in range(0, count, len(filler)):
        tiermem.add(f"other {added}", filler[: count - added], extracted=False)
    tiermem.wait_until_indexed()
