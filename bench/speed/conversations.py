"""The conversations to measure on, and longer histories made from them."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import cycle, groupby, islice
from pathlib import Path
from typing import Any

_MESSAGES_A_CALL = 500
_MESSAGES_A_SESSION = 50


@dataclass(frozen=True)
class Message:
    id: str
    session: str
    speaker: str
    text: str
    time: datetime | None
    is_reply: bool = False


@dataclass(frozen=True)
class Question:
    text: str
    evidence: frozenset[str]

    def recall(self, found: Sequence[str]) -> float:
        return len(self.evidence.intersection(found)) / len(self.evidence)


@dataclass(frozen=True)
class Conversation:
    user: str
    messages: list[Message]
    questions: list[Question]


def read_conversations(file: Path) -> list[Conversation]:
    rows = [json.loads(line) for line in file.read_text(encoding="utf-8").split("\n") if line.strip()]
    return [
        Conversation(
            row["user"],
            [*map(_message, row["messages"])],
            [Question(q["text"], frozenset(q["evidence"])) for q in row["questions"] if q["evidence"]],
        )
        for row in rows
    ]


def in_calls(messages: Sequence[Message]) -> Iterator[list[Message]]:
    """A session at a time, as an import would send them."""
    for _, session in groupby(messages, key=lambda message: message.session):
        while call := list(islice(session, _MESSAGES_A_CALL)):
            yield call


def long_history(conversations: Sequence[Conversation], count: int) -> list[Message]:
    """The conversations end to end, again and again, with a session a day."""
    said = cycle(message for conversation in conversations for message in conversation.messages)
    first_day = datetime(2023, 1, 1, tzinfo=UTC)
    return [
        Message(str(number), str(day), message.speaker, message.text, first_day + timedelta(days=day))
        for number, message in enumerate(islice(said, count))
        for day in [number // _MESSAGES_A_SESSION]
    ]


def _message(row: dict[str, Any]) -> Message:
    is_reply = row.get("role") == "assistant"
    return Message(row["id"], row["session"], row["speaker"] or "", row["text"], _time(row["time"]), is_reply)


def _time(text: str | None) -> datetime | None:
    time = datetime.fromisoformat(text) if text else None
    return time.replace(tzinfo=time.tzinfo or UTC) if time else None
