"""Messages as OpenAI's API takes them: one a line, or a conversation a line under `messages`."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from tiermem import MessageDict
from tiermem_cli.files.json_files import Fault
from tiermem_cli.files.memories.episodes import Episodes
from tiermem_cli.files.memories.fields import InvalidRecord, as_object, object_in, text_in, time_in
from tiermem_cli.files.memories.records import Notice, Reading, derived_id

DEFAULT_SESSION = "imported"
_USER = ("user_id", "user")
_SESSION = ("session_id", "conversation_id", "session")
_TIME = ("created_at", "timestamp", "time", "created")
_SHARED = {*_USER, *_SESSION, *_TIME, "scope", "metadata"}
"""A conversation may give these for all its messages."""
_OPENAIS_OWN = {"tool_calls", "tool_call_id", "function_call", "refusal", "annotations", "audio", "tools", "weight"}
_KNOWN = {*_SHARED, *_OPENAIS_OWN, "id", "role", "name", "content", "messages"}
_UNSTORED_ROLES = ("system", "developer", "tool", "function")
_MOST_IGNORED = 20


class Messages:
    title, names_users = "messages", True

    def __init__(self) -> None:
        self._episodes = Episodes()
        self._repeats = Counter[str]()
        self._ignored: set[str] = set()

    def recognises(self, fields: dict[str, Any]) -> bool:
        return "role" in fields or isinstance(fields.get("messages"), list)

    def read(self, place: str, fields: dict[str, Any]) -> Iterator[Reading]:
        if not isinstance(messages := fields.get("messages"), list):
            yield from self._message(place, fields, {}, DEFAULT_SESSION)
            return
        self._note_unknown(fields)
        session = text_in(fields, *_SESSION, "id") or derived_id("conversation", *map(_gist, messages))
        for position, message in enumerate(messages):
            message_place = f"{place}, messages[{position}]"
            try:
                yield from self._message(message_place, as_object(message), fields, session)
            except InvalidRecord as why:
                yield Fault(message_place, str(why))

    def finish(self) -> Iterator[Reading]:
        yield from self._episodes.left_out()
        if self._ignored:
            yield Notice(f"Ignored these fields: {', '.join(sorted(self._ignored))}.")

    def _message(self, place: str, fields: dict[str, Any], shared: dict[str, Any], session: str) -> Iterator[Reading]:
        self._note_unknown(fields)
        user, session = text_in(fields, *_USER) or text_in(shared, *_USER), text_in(fields, *_SESSION) or session
        role = text_in(fields, "role").strip().lower()
        if role in _UNSTORED_ROLES:
            return self._episodes.of(place, user, session, None)
        if role not in ("user", "assistant"):
            raise InvalidRecord("role is missing, or is none of user, assistant, system, developer and tool.")
        if role == "user" and fields.get("content") is None:
            raise InvalidRecord("content is missing.")
        message: MessageDict = {
            "role": "user" if role == "user" else "assistant",
            "name": text_in(fields, "name"),
            "content": _content(fields),
            "metadata": object_in(shared, "metadata") | object_in(fields, "metadata"),
        }
        if said_at := time_in(fields, *_TIME) or time_in(shared, *_TIME):
            message["created_at"] = said_at
        message["id"] = text_in(fields, "id") or self._new_id(user, session, message)
        return self._episodes.of(place, user, session, message, text_in(fields, "scope") or text_in(shared, "scope"))

    def _new_id(self, user: str, session: str, message: MessageDict) -> str:
        """Not from its line's number, which would change as the file is mended."""
        said = derived_id(
            user, session, message["role"], message["name"], message["content"], message.get("created_at")
        )
        self._repeats[said] += 1
        return derived_id(said, self._repeats[said])

    def _note_unknown(self, fields: dict[str, Any]) -> None:
        for name in fields:
            if name not in _KNOWN and len(self._ignored) < _MOST_IGNORED:
                self._ignored.add(repr(name[:40]))


def _gist(message: Any) -> str:
    try:
        return _content(as_object(message))
    except InvalidRecord:
        return ""


def _content(fields: dict[str, Any]) -> str:
    if not isinstance(parts := fields.get("content"), list):
        return text_in(fields, "content")
    texts = (part if isinstance(part, str) else text_in(as_object(part, "A part of content"), "text") for part in parts)
    return "\n".join(filter(None, texts))
