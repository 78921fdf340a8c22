"""Turns the messages of conversations into records."""

from collections import Counter
from collections.abc import Iterator

from tiermem import ExportedMessageDict, MessageDict
from tiermem_cli.files.memories.records import LeftOut, Record


class Episodes:
    def __init__(self) -> None:
        self._last_asked: dict[tuple[str, str], str] = {}
        self._left_out = Counter[tuple[str, str]]()

    def of(self, place: str, user: str, session: str, message: MessageDict | None, scope: str = "") -> Iterator[Record]:
        """A reply is tied to what it answered, so that it is forgotten with that. None counts as left out."""
        if message is None or not (message["content"] or "").strip():
            self.leave_out("message", "system, tool or hidden, or with no text")
            return
        episode: ExportedMessageDict = {"session_id": session, "scope": scope, "message": message}
        if message["role"] == "user":
            self._last_asked[user, session] = message["id"] or ""
        elif asked := self._last_asked.get((user, session)):
            episode["answers"] = {"session_id": session, "message_id": asked}
        yield Record(place, user, {"episode": episode})

    def leave_out(self, noun: str, why: str) -> None:
        self._left_out[noun, why] += 1

    def left_out(self) -> Iterator[LeftOut]:
        return (LeftOut(count, *cause) for cause, count in self._left_out.items())
