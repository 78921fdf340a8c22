"""Tiermem and mem0 on the same conversations. They take turns, so that a busy spell of the machine hits both."""

import statistics
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from bench.speed.conversations import Conversation
from bench.speed.figures import percentiles
from bench.speed.mem0_side import Mem0
from bench.speed.tiermem_side import Tiermem

LIMIT = 10
_WARM_UP_MESSAGES = 20


@dataclass
class _Tally:
    ingest_seconds: float = 0.0
    settle_seconds: float = 0.0
    search_seconds: list[float] = field(default_factory=list)
    recalls: list[float] = field(default_factory=list)


def compare_import(tiermem: Tiermem, mem0: Mem0, history: Conversation) -> dict[str, Any]:
    """Of one user's history with an assistant, whose replies are long. Both systems must be warm."""
    ours, count = tiermem.ingest(history.user, history.messages), len(history.messages)
    began = time.perf_counter()
    tiermem.settle(history.user)
    settled, theirs = ours + time.perf_counter() - began, mem0.ingest(history.user, history.messages)
    return {
        "speedup": round(theirs / ours, 2),
        "messages": count,
        "messages_a_second": round(count / ours, 1),
        "messages_a_second_settled": round(count / settled, 1),
        "mem0_messages_a_second": round(count / theirs, 1),
    }


def compare(tiermem: Tiermem, mem0: Mem0, conversations: Sequence[Conversation]) -> dict[str, Any]:
    tallies: dict[Tiermem | Mem0, _Tally] = {tiermem: _Tally(), mem0: _Tally()}
    for system in tallies:  # both load models at first use
        system.ingest("warm-up", conversations[0].messages[:_WARM_UP_MESSAGES])
        system.settle("warm-up")
        system.search("warm-up", "What did Anna say?", LIMIT)
    for conversation in conversations:
        for system, tally in tallies.items():
            tally.ingest_seconds += system.ingest(conversation.user, conversation.messages)
            began = time.perf_counter()
            system.settle(conversation.user)
            tally.settle_seconds += time.perf_counter() - began
    for conversation in conversations:
        for system, tally in tallies.items():
            for question in conversation.questions:
                found, seconds = system.search(conversation.user, question.text, LIMIT)
                tally.search_seconds.append(seconds)
                tally.recalls.append(question.recall(found))

    messages = sum(len(conversation.messages) for conversation in conversations)
    ours, theirs = (
        {
            "recall_at_10": round(100 * statistics.mean(tally.recalls), 1),
            **percentiles(tally.search_seconds),
            "messages_a_second": round(messages / tally.ingest_seconds, 1),
            "messages_a_second_settled": round(messages / (tally.ingest_seconds + tally.settle_seconds), 1),
            "memory_mb": system.memory_mb(),
        }
        for system, tally in tallies.items()
    )
    return {
        "search_speedup": round(theirs["p50_ms"] / ours["p50_ms"], 2),
        "ingest_speedup": round(ours["messages_a_second"] / theirs["messages_a_second"], 2),
        "messages": messages,
        "questions": len(tallies[tiermem].recalls),
        "tiermem": ours | {"degraded_searches": tiermem.degraded},
        "mem0": theirs,
    }
