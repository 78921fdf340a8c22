"""Whose memory the tools work on. It comes from the credential or the launch settings, and no tool can change it."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any

from google.protobuf.message import Message


@dataclass(frozen=True)
class Memory:
    user: str
    scope: str
    also_read: Sequence[str]
    """Other users, whose memory is read and never changed. `user` is not among them."""
    call: Callable[[str, Message], Awaitable[Any]]
    """Takes the name of one of MemoryService's RPCs, and its request."""
