"""ShareGPT's format, in which many sets of chats are kept: `conversations: [{from, value}]`."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from tiermem_cli.files.markup import as_text
from tiermem_cli.files.memories.fields import InvalidRecord, first_set
from tiermem_cli.files.memories.messages import Messages
from tiermem_cli.files.memories.records import Reading

_LISTS = ("conversations", "conversation", "items")
_ROLES = {"human": "user", "observation": "tool", "function_response": "tool", "function_call": "tool"}
_ROLES |= dict.fromkeys(("gpt", "chatgpt", "bing", "bard", "bot", "model"), "assistant")


class ShareGpt(Messages):
    """The same as a conversation of messages, under other names."""

    title, names_users = "ShareGPT file", False

    def recognises(self, fields: dict[str, Any]) -> bool:
        turns = first_set(fields, *_LISTS)[1]
        return isinstance(turns, list) and any(
            isinstance(each, dict) and each.keys() & {"from", "role"} for each in turns
        )

    def read(self, place: str, fields: dict[str, Any]) -> Iterator[Reading]:
        name, turns = first_set(fields, *_LISTS)
        if not isinstance(turns, list) or not turns:
            raise InvalidRecord(f"{name} is missing or empty.")
        rest = {key: value for key, value in fields.items() if key != name}
        return super().read(place, rest | {"messages": list(map(_as_message, turns))})


def _as_message(turn: Any) -> Any:
    if not isinstance(turn, dict) or "from" not in turn:
        return turn
    speaker = str(turn["from"]).strip().lower()
    rest = {key: value for key, value in turn.items() if key not in ("from", "value")}
    return rest | {"role": _ROLES.get(speaker, speaker), "content": _words(turn.get("value"))}


def _words(value: Any) -> Any:
    """The site itself kept each reply as the page showed it. Any other HTML is what was said."""
    with suppress(InvalidRecord):
        return as_text(value) if isinstance(value, str) and value.startswith('<div class="markdown') else value
    return value
