"""Old requests to forget. Obeyed, one could take today's memories; stored, it would repeat what was to be forgotten."""

from collections.abc import Iterable

from language.commands.finding import commands_in
from tiermem.v1.memory_pb2 import ROLE_USER
from tiermem.v1.memory_service_pb2 import ExportResponse

WHY_SKIPPED = (
    "It asks to forget something, which an import never obeys. It and its reply are left out. "
    "If the wish stands, have that forgotten now."
)


def find_forget_requests(records: Iterable[ExportResponse]) -> set[int]:
    """Their places among the records."""
    messages = ((index, record.episode.message) for index, record in enumerate(records) if not record.episode.extracted)
    return {index for index, message in messages if message.role == ROLE_USER and _asks_to_forget(message.content)}


def _asks_to_forget(text: str) -> bool:
    return any(each.action == "forget" and not each.sweeping for each in commands_in(text))
