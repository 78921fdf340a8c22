"""What the front needs of a format: a request that takes memory, and a reader for the model's answer to it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Protocol

from gateway.fronts.openai.conversation import Conversation
from gateway.fronts.openai.signed_ids import IdSigner
from svc_kit.llm.client import ModelFailed

DONE = "[DONE]"
UNNAMED = "message"
"""The name of a server-sent event that gives none."""
_THINKING = re.compile(r"\A\s*<think>.*?(?:</think>|\Z)", re.DOTALL)


@dataclass(frozen=True)
class Reply:
    text: str
    summary: str = ""
    history_id: str = ""
    """What the next request would name in place of sending the history."""
    calls: Mapping[str, str] = field(default_factory=dict)
    """The tools whose results that request would bring: their names, by the call's id."""


@dataclass
class Progress:
    usage: object = None
    """As a chat completion has it."""
    reply: Reply | None = None
    """Set once it is whole, which may be before the stream is over."""
    failed: bool = False
    is_over: bool = False


class Reader(Protocol):
    """Follows one answer. Each method gives the bytes that the client gets for what it took."""

    progress: Progress

    def take_whole(self, body: bytes) -> bytes: ...

    def take_event(self, name: str, data: str) -> bytes: ...

    def take_end(self) -> bytes:
        """The server has closed a stream that was not over."""

    def take_error(self, error: dict[str, Any]) -> bytes:
        """One of our own, which ends a stream."""


class ModelRequest(Protocol):
    path: ClassVar[str]
    signs_ids: ClassVar[bool]
    """If so, it matters who the user is even where memory is off."""
    body: dict[str, Any]

    def __init__(self, body: dict[str, Any]) -> None: ...

    def read_conversation(self) -> Conversation: ...

    def verify_ids(self, signer: IdSigner) -> None:
        """Puts the provider's own ids in the body, or refuses the request."""

    def add_memory(self, text: str) -> None: ...

    def reader(self, signer: IdSigner, *, hides_summary: bool) -> Reader: ...


class BrokeOff(ModelFailed):
    def __init__(self) -> None:
        super().__init__("stopped before the end of its reply. Try again")


def event(data: str, name: str = UNNAMED) -> bytes:
    head = "" if name == UNNAMED else f"event: {name}\n"
    line = data.replace("\n", " ")  # in JSON, a raw line break is only white space
    return f"{head}data: {line}\n\n".encode()


def without_thinking(text: str) -> str:
    """Some servers leave the model's reasoning in its text."""
    return _THINKING.sub("", text).strip()
