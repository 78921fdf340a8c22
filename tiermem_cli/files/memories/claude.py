"""Claude's data export."""

from collections.abc import Iterator
from typing import Any

from tiermem import MessageDict
from tiermem_cli.files.json_files import Fault
from tiermem_cli.files.memories.episodes import Episodes
from tiermem_cli.files.memories.fields import InvalidRecord, as_object, list_in, text_in, time_in
from tiermem_cli.files.memories.records import Reading

_ROLES: dict[str, Any] = {"human": "user", "assistant": "assistant"}
_UNSPOKEN = ("thinking", "tool_use", "tool_result")


class ClaudeExport:
    title, names_users = "Claude export", False

    def __init__(self) -> None:
        self._episodes = Episodes()

    def recognises(self, fields: dict[str, Any]) -> bool:
        return "chat_messages" in fields

    def read(self, place: str, fields: dict[str, Any]) -> Iterator[Reading]:
        if not (session := text_in(fields, "uuid")):
            raise InvalidRecord("The conversation has no uuid.")
        if not (messages := [as_object(each, "A message") for each in list_in(fields, "chat_messages")]):
            raise InvalidRecord("The conversation has no chat_messages.")
        said_at, kept = (
            time_in(fields, "created_at"),
            _kept_branch(messages, text_in(fields, "current_leaf_message_uuid")),
        )
        for position, each in enumerate(messages):
            message_place = f"{place}, chat_messages[{position}]"
            if position not in kept:
                self._episodes.leave_out("message", "edited or answered again afterwards")
                continue
            try:
                if not (role := _ROLES.get(text_in(each, "sender").lower())):
                    raise InvalidRecord("sender is neither human nor assistant.")
                said_at = time_in(each, "created_at") or said_at
                message: MessageDict = {"id": text_in(each, "uuid") or str(position), "role": role}
                message |= {"content": _words(each), "created_at": said_at}
                yield from self._episodes.of(message_place, "", session, message)
            except InvalidRecord as why:
                yield Fault(message_place, str(why))

    def finish(self) -> Iterator[Reading]:
        return self._episodes.left_out()


def _kept_branch(messages: list[dict[str, Any]], leaf: str) -> set[int]:
    """Their positions. Newer exports hold every version of an edited message, each with its parent."""
    positions = {text_in(each, "uuid"): position for position, each in enumerate(messages)}
    parents = [positions.get(text_in(each, "parent_message_uuid") or "none") for each in messages]
    if not all(text_in(each, "parent_message_uuid") for each in messages[1:]):
        return set(range(len(messages)))
    kept: set[int] = set()
    at: int | None = positions.get(leaf, len(messages) - 1) if leaf else len(messages) - 1
    while at is not None and at not in kept:
        kept.add(at)
        at = parents[at]
    return kept


def _words(message: dict[str, Any]) -> str:
    """`text` alone would hold the model's reasoning, and a placeholder for each use of a tool."""
    if not (blocks := [as_object(each, "A part of content") for each in list_in(message, "content")]):
        return text_in(message, "text")
    return "\n".join(filter(None, (text_in(each, "text") for each in blocks if each.get("type") not in _UNSPOKEN)))
