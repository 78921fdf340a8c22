"""ChatGPT's data export. Of each conversation's tree, only the branch that the user kept is read."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from tiermem import MessageDict
from tiermem_cli.files.json_files import Fault
from tiermem_cli.files.memories.citations import without_markers
from tiermem_cli.files.memories.episodes import Episodes
from tiermem_cli.files.memories.fields import InvalidRecord, as_object, object_in, text_in, time_in
from tiermem_cli.files.memories.records import Reading

_SPOKEN = ("text", "multimodal_text")


class ChatGptExport:
    title, names_users = "ChatGPT export", False

    def __init__(self) -> None:
        self._episodes = Episodes()

    def recognises(self, fields: dict[str, Any]) -> bool:
        return "mapping" in fields

    def read(self, place: str, fields: dict[str, Any]) -> Iterator[Reading]:
        if not (session := text_in(fields, "conversation_id", "id")):
            raise InvalidRecord("The conversation has no id.")
        if fields.get("is_do_not_remember"):
            self._episodes.leave_out("conversation", "marked as not to be remembered")
            return
        if not (mapping := object_in(fields, "mapping")):
            raise InvalidRecord("The conversation has no mapping of messages.")
        said_at = time_in(fields, "create_time")
        for node_id, node in _kept_branch(mapping, text_in(fields, "current_node")):
            message_place = f"{place}, message {node_id[:64]}"
            try:
                if message := object_in(node, "message"):
                    said_at = time_in(message, "create_time") or said_at
                    yield from self._episodes.of(message_place, "", session, _message(node_id, message, said_at))
            except InvalidRecord as why:
                yield Fault(message_place, str(why))

    def finish(self) -> Iterator[Reading]:
        return self._episodes.left_out()


def _kept_branch(mapping: dict[str, Any], node_id: str) -> list[tuple[str, dict[str, Any]]]:
    if not node_id:
        parents = {text_in(as_object(node, "A node"), "parent") for node in mapping.values()}
        if len(leaves := mapping.keys() - parents) != 1:
            raise InvalidRecord("current_node is missing, so there is no telling which branch was kept.")
        (node_id,) = leaves
    branch: dict[str, dict[str, Any]] = {}
    while node_id:
        if node_id in branch or (node_id not in mapping and not branch):
            raise InvalidRecord("current_node does not lead to the start of the conversation.")
        if node_id not in mapping:  # the empty root may have been left out
            break
        branch[node_id] = as_object(mapping[node_id], "A node")
        node_id = text_in(branch[node_id], "parent")
    return list(reversed(branch.items()))


def _message(node_id: str, fields: dict[str, Any], said_at: datetime | None) -> MessageDict | None:
    """None for what was not said between the user and the assistant."""
    role, content = text_in(object_in(fields, "author"), "role"), object_in(fields, "content")
    is_hidden = object_in(fields, "metadata").get("is_visually_hidden_from_conversation")
    is_for_tool = text_in(fields, "recipient") not in ("", "all")
    if role not in ("user", "assistant") or is_hidden or is_for_tool or content.get("content_type") not in _SPOKEN:
        return None
    if not isinstance(parts := content.get("parts") or [], list):
        raise InvalidRecord("content.parts is not a list.")
    texts = (part.get("text") if isinstance(part, dict) else part for part in parts)  # speech has its transcript there
    message: MessageDict = {
        "id": node_id,
        "role": "user" if role == "user" else "assistant",
        "content": without_markers("\n".join(text for text in texts if isinstance(text, str) and text)),
    }
    if said_at:
        message["created_at"] = said_at
    return message
