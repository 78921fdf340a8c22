"""Reads a conversation: one user's messages, and questions that name the messages which answer them."""

from dataclasses import dataclass
from datetime import datetime

from tiermem_cli.evaluation.fields import MOST_TEXT_BYTES, Fields


@dataclass(frozen=True)
class Message:
    id: str
    session: str
    speaker: str
    text: str
    time: datetime | None
    from_assistant: bool = False


@dataclass(frozen=True)
class Question:
    text: str
    evidence: frozenset[str]
    """The ids of the messages that answer it."""
    kind: str


@dataclass(frozen=True)
class Conversation:
    user: str
    messages: tuple[Message, ...]
    questions: tuple[Question, ...]


def read_conversation(fields: Fields, user: str) -> Conversation:
    fields.expect("user", "messages", "questions")
    messages: dict[str, Message] = {}
    for each in fields.objects("messages"):
        message = _message(each)
        if messages.setdefault(message.id, message) is not message:
            raise each.fault("id", f"is {message.id!r}, as an earlier message's is. Give each its own.")
    questions = tuple(_question(each, messages) for each in fields.objects("questions"))
    return Conversation(user, tuple(messages.values()), questions)


def _message(fields: Fields) -> Message:
    fields.expect("id", "session", "speaker", "text", "time", "role")
    if (role := fields.text("role", "user").strip().lower()) not in ("user", "assistant"):
        raise fields.fault("role", f"is {role!r}. Only user and assistant are stored, so leave this message out.")
    return Message(
        id=fields.text("id").strip(),
        session=fields.text("session", "1").strip(),
        speaker=fields.text("speaker", "").strip(),
        text=fields.text("text", most=MOST_TEXT_BYTES),
        time=fields.time("time"),
        from_assistant=role == "assistant",
    )


def _question(fields: Fields, messages: dict[str, Message]) -> Question:
    fields.expect("text", "evidence", "kind")
    if (written := fields.get("evidence")) in (None, []):
        raise fields.fault("evidence", "is missing or empty. List the ids of the messages that answer the question.")
    ids = [fields.as_text("evidence", one).strip() for one in (written if isinstance(written, list) else [written])]
    if unknown := [one for one in ids if one not in messages]:
        raise fields.fault("evidence", f"names {unknown[0]!r}, which is not the id of a message on this line.")
    return Question(fields.text("text", most=MOST_TEXT_BYTES), frozenset(ids), fields.text("kind", "").strip())
