"""Reads a file of conversations: JSON Lines, with one user's messages and questions on each line."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

from tiermem_cli.errors import CommandError
from tiermem_cli.files.times import read_time

MOST_FILE_BYTES = 256 * 2**20
_MOST_TEXT_BYTES, _MOST_NAME_BYTES = 102_400, 256  # the gateway's limits, checked here where the line is known
_SHAPE = 'Each line is one object: {"user": …, "messages": […], "questions": […]}.'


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


def read_conversations(path: Path, note: Callable[[str], object] = lambda _: None) -> list[Conversation]:
    """A CommandError names the line and the cause. `note` hears of fields that were ignored."""
    conversations: list[Conversation] = []
    line_of_user: dict[str, int] = {}
    ignored: set[str] = set()
    for number, line in enumerate(_read_text(path).split("\n"), 1):  # not splitlines: JSON may hold a bare U+2028
        if not line.strip():
            continue
        try:
            conversation = _conversation(_Fields(_parse(line), "", ignored), number)
            if (first := line_of_user.setdefault(conversation.user, number)) != number:
                raise _Fault(f"user {conversation.user!r} is on line {first} too. Give each user one line.")
        except _Fault as fault:
            raise CommandError(f"{path}, line {number}: {fault}") from None
        conversations.append(conversation)
    if not any(conversation.questions for conversation in conversations):
        raise CommandError(f"{path} has no questions. {_SHAPE}")
    if ignored:
        note(f"Ignoring these fields: {', '.join(sorted(ignored)[:20])}.")
    return conversations


class _Fault(Exception):
    """What is wrong with one line."""


def _read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_FILE_BYTES + 1)
    except OSError as error:
        raise CommandError(f"Can't read {path}: {error.strerror}.") from None
    if len(data) > MOST_FILE_BYTES:
        raise CommandError(f"{path} is over the limit of {MOST_FILE_BYTES // 2**20} MB. Split it.")
    try:
        return data.decode(json.detect_encoding(data)).replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise CommandError(f"{path}, line {line}: this is not UTF-8. Save the file as UTF-8.") from None


def _parse(line: str) -> Any:
    line = line.lstrip("\ufeff")  # files that were joined keep each one's mark
    if line.lstrip().startswith("["):
        raise _Fault(f"this is a JSON array. {_SHAPE} Convert it with: jq -c '.[]'")
    try:
        return json.loads(line)
    except json.JSONDecodeError as error:
        raise _Fault(f"this is not JSON ({error.msg.removesuffix(' at')} at column {error.colno}). {_SHAPE}") from None
    except (RecursionError, ValueError):
        raise _Fault(f"this is nested too deeply, or holds too long a number. {_SHAPE}") from None


@dataclass
class _Fields:
    """One JSON object, whose faults are told by their place in the line."""

    values: Any
    place: str
    ignored: set[str] = field(repr=False)

    def expect(self, *names: str) -> None:
        if not isinstance(self.values, dict):
            raise _Fault(f"{self.place[:-1]} is not an object." if self.place else f"this is not an object. {_SHAPE}")
        self.ignored.update(repr(name[:40]) for name in self.values.keys() - names)

    def fault(self, name: str, complaint: str) -> _Fault:
        return _Fault(f"{self.place}{name} {complaint}")

    def get(self, name: str) -> Any:
        """None if it is missing, null or blank."""
        value = self.values.get(name)
        return None if isinstance(value, str) and not value.strip() else value

    def text(self, name: str, default: str | None = None, most: int = _MOST_NAME_BYTES) -> str:
        if (value := self.get(name)) is not None:
            return self.as_text(name, value, most)
        if default is None:
            raise self.fault(name, "is missing or empty.")
        return default

    def as_text(self, name: str, value: Any, most: int = _MOST_NAME_BYTES) -> str:
        if isinstance(value, float) and value.is_integer():  # as a data frame writes whole numbers
            value = int(value)
        if type(value) not in (str, int):
            raise self.fault(name, "should be text.")
        try:
            size = len(str(value).encode())
        except UnicodeEncodeError:
            raise self.fault(name, "holds half of a character (a lone surrogate). Remove it.") from None
        if size > most:
            raise self.fault(name, f"is {size:,} bytes; the limit is {most:,}.")
        return str(value)

    def objects(self, name: str) -> list["_Fields"]:
        if not isinstance(items := self.get(name), list):
            raise self.fault(name, f"{'is missing' if items is None else 'should be a list'}. {_SHAPE}")
        return [_Fields(item, f"{name}[{position}].", self.ignored) for position, item in enumerate(items)]


def _conversation(fields: _Fields, line: int) -> Conversation:
    fields.expect("user", "messages", "questions")
    messages: dict[str, Message] = {}
    for each in fields.objects("messages"):
        message = _message(each)
        if messages.setdefault(message.id, message) is not message:
            raise each.fault("id", f"is {message.id!r}, as an earlier message's is. Give each its own.")
    questions = tuple(_question(each, messages) for each in fields.objects("questions"))
    return Conversation(fields.text("user", f"line {line}"), tuple(messages.values()), questions)


def _message(fields: _Fields) -> Message:
    fields.expect("id", "session", "speaker", "text", "time", "role")
    if (role := fields.text("role", "user").strip().lower()) not in ("user", "assistant"):
        raise fields.fault("role", f"is {role!r}. Only user and assistant are stored, so leave this message out.")
    try:
        time = None if (written := fields.get("time")) is None else read_time(written)
    except ValueError as error:
        raise fields.fault("time", str(error)) from None
    return Message(
        id=fields.text("id").strip(),
        session=fields.text("session", "1").strip(),
        speaker=fields.text("speaker", "").strip(),
        text=fields.text("text", most=_MOST_TEXT_BYTES),
        time=time,
        from_assistant=role == "assistant",
    )


def _question(fields: _Fields, messages: dict[str, Message]) -> Question:
    fields.expect("text", "evidence", "kind")
    if (written := fields.get("evidence")) in (None, []):
        raise fields.fault("evidence", "is missing or empty. List the ids of the messages that answer the question.")
    ids = [fields.as_text("evidence", one).strip() for one in (written if isinstance(written, list) else [written])]
    if unknown := [one for one in ids if one not in messages]:
        raise fields.fault("evidence", f"names {unknown[0]!r}, which is not the id of a message on this line.")
    return Question(fields.text("text", most=_MOST_TEXT_BYTES), frozenset(ids), fields.text("kind", "").strip())
