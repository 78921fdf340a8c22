"""A turn is a user's message and the replies that follow it."""

from collections.abc import Sequence

from tiermem.internal.v1.session_pb2 import RecentMessage
from tiermem.v1.memory_pb2 import ROLE_USER


def as_turns(messages: Sequence[RecentMessage]) -> list[list[RecentMessage]]:
    turns: list[list[RecentMessage]] = []
    for message in messages:
        if message.role == ROLE_USER or not turns:
            turns.append([])
        turns[-1].append(message)
    return turns


def with_replies(ids: set[str], messages: Sequence[RecentMessage]) -> set[str]:
    return ids | {reply.id for first, *replies in as_turns(messages) if first.id in ids for reply in replies}
