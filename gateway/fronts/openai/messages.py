"""Reads and extends messages, which the two formats shape alike but for the names of their parts."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from gateway.fronts.openai.conversation import Entry
from svc_kit.llm.client import text_of
from tiermem.errors import InvalidArgument

_SYSTEM_ROLES = ("system", "developer")
_TEXT_PARTS = ("text", "input_text", "output_text")
_LONGEST_NAME = 64
_MALFORMED = (AttributeError, KeyError, TypeError)


def read_message(message: Any, path: str) -> Entry:
    if not isinstance(message, dict) or not isinstance(role := message.get("role"), str):
        raise InvalidArgument.of(path, "is not a message. Send an object with a `role` and its `content`.")
    if role not in ("user", "assistant", *_SYSTEM_ROLES):
        return Entry("other")
    try:
        text = _words(message.get("content"))
    except _MALFORMED:
        raise InvalidArgument.of(f"{path}.content", "is malformed. Send text, or a list of content parts.") from None
    return Entry(
        "user" if role == "user" else "assistant" if role == "assistant" else "other",
        text,
        as_name(message.get("name")),
    )


def read_result(content: Any, name: Any, call_id: Any, names: Mapping[str, str]) -> Entry:
    """`names` are those of the tools, by the call's id. A result may have any shape, and only its text is kept."""
    text, call_id = "", call_id if isinstance(call_id, str) else ""
    with suppress(*_MALFORMED):
        text = _words(content)
    return Entry("tool", text, as_name(name) or names.get(call_id, ""), call_id)


def as_name(name: Any) -> str:
    return text_of(name)[:_LONGEST_NAME] if isinstance(name, str) else ""


def _words(content: Any) -> str:
    if isinstance(content, list):
        content = "\n".join(part["text"] for part in content if part.get("type") in _TEXT_PARTS and part["text"])
    return text_of(content).strip()


def has_system_prompt(messages: Sequence[Mapping[str, Any]]) -> bool:
    return bool(messages) and _is_system(messages[0])


def with_instructions(messages: Sequence[dict[str, Any]], instructions: str, part_type: str) -> list[dict[str, Any]]:
    """After the app's own prompt, which a provider has cached, and in its message: some models allow only one."""
    leading = next((at for at, each in enumerate(messages) if not _is_system(each)), len(messages))
    if not leading:
        return [{"role": "system", "content": instructions}, *messages]
    own = messages[leading - 1].get("content")
    content: Any = joined(own, instructions)
    if isinstance(own, list):
        content = [*own, {"type": part_type, "text": f"\n\n{instructions}"}]
    return [*messages[: leading - 1], messages[leading - 1] | {"content": content}, *messages[leading:]]


def joined(own: object, instructions: str) -> str:
    return f"{own}\n\n{instructions}" if own else instructions


def _is_system(message: Mapping[str, Any]) -> bool:
    return message.get("role") in _SYSTEM_ROLES and message.get("type") in (None, "message")
