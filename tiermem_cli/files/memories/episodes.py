"""Turns the messages of conversations into records."""

from collections.abc import Iterator

from tiermem import ExportedMessageDict, MessageDict
from tiermem_cli.files.memories.records import Notice, Record
from tiermem_cli.output.progress import count


class Episodes:
    def __init__(self) -> None:
        self._last_asked: dict[tuple[str, str], str] = {}
        self._left_out = 0

    def of(self, place: str, user: str, session: str, message: MessageDict | None, scope: str = "") -> Iterator[Record]:
        """A reply is tied to what it answered, so that it is forgotten with that. None counts as left out."""
        if message is None or not (message["content"] or "").strip():
            self._left_out += 1
            return
        episode: ExportedMessageDict = {"session_id": session, "scope": scope, "message": message}
        if message["role"] == "user":
            self._last_asked[user, session] = message["id"] or ""
        elif asked := self._last_asked.get((user, session)):
            episode["answers"] = {"session_id": session, "message_id": asked}
        yield Record(place, user, {"episode": episode})

    def notices(self) -> Iterator[Notice]:
        if self._left_out:
            kinds = "system, tool and hidden messages, and those with no text, are never stored"
            yield Notice(f"Left out {count(self._left_out, 'message')}: {kinds}.")
