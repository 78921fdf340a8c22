"""What mem0's `get_all` gives. A memory is a note, word for word, until the extractor makes facts of it."""

from collections.abc import Iterator
from datetime import datetime, time, timedelta
from typing import Any

from tiermem import ExportedStatementDict
from tiermem_cli.files.json_files import ListEnd
from tiermem_cli.files.memories.fields import InvalidRecord, first_set, object_in, text_in, time_in
from tiermem_cli.files.memories.records import Reading, Record, derived_id

_DEFAULT_LIMITS = (20, 100, 1000, 10_000, 100_000)
_KEPT_AS_METADATA = ("run_id", "app_id", "actor_id", "role", "attributed_to", "categories")


class Mem0Export:
    title, names_users = "mem0 export", True

    def recognises(self, fields: dict[str, Any]) -> bool:
        return "memory" in fields

    def read(self, place: str, fields: dict[str, Any]) -> Iterator[Reading]:
        if not (memory := text_in(fields, "memory")):
            raise InvalidRecord("memory is missing or blank.")
        source_id, scope = text_in(fields, "id"), text_in(fields, "agent_id")
        extras = {name: fields[name] for name in _KEPT_AS_METADATA if first_set(fields, name)[1] not in (None, [])}
        statement: ExportedStatementDict = {
            "id": derived_id("mem0", source_id, scope, memory),
            "predicate": "note",
            "value": memory,
            "extract": True,
            "scope": scope,
            "source_type": "file",
            "source_id": source_id and f"mem0:{source_id}",
            "metadata": extras | object_in(fields, "metadata"),
        }
        if said_at := time_in(fields, "created_at", "updated_at"):
            statement["said_at"] = said_at
        if expiry := time_in(fields, "expiration_date"):
            statement["valid_to"] = _end_of(expiry)
        yield Record(place, text_in(fields, "user_id"), {"statement": statement})

    def finish(self) -> Iterator[Reading]:
        return iter(())


def _end_of(expiry: datetime) -> datetime:
    """mem0 keeps a memory through the day of its expiry."""
    is_day = expiry.time() == time.min and expiry.year < datetime.max.year  # noqa: DTZ901
    return expiry + timedelta(days=1) if is_day else expiry


def truncation_warnings(page: ListEnd) -> Iterator[str]:
    if page.fields.get("next"):
        yield "The file may be cut off: it holds a page whose `next` is set. Import the pages after it too."
    elif page.length in _DEFAULT_LIMITS and "next" not in page.fields:
        yield (
            f"The file may be cut off: a list has exactly {page.length:,} memories, and mem0's get_all stops at its "
            "limit without a word. Export again with a higher top_k."
        )
    if page.fields.get("relations"):
        yield "The `relations` of mem0's graph are not imported."
