"""Takes what is forgotten out of the fields beside what stays: metadata, source ids and the reasons of changes."""

import json
from collections.abc import Callable
from typing import Any

from fact_svc.forget.names import Name
from fact_svc.forget.plan import ForgetPlan
from fact_svc.forget.sentences import Text, gives_away
from fact_svc.store.writer import Writer

Test = Callable[[str], bool]
_LOGGED_SIDE_FIELDS = ("metadata", "topic", "source_id")


def scrubbed(value: Any, names_it: Test) -> Any:
    """A JSON value without the keys and items whose text names it. Of a text that does, an empty one is left."""
    if isinstance(value, dict):
        kept = {key: item for key, item in value.items() if not names_it(key) and not _is_text_of(item, names_it)}
        return {key: scrubbed(item, names_it) for key, item in kept.items()}
    if isinstance(value, list):
        return [scrubbed(item, names_it) for item in value if not _is_text_of(item, names_it)]
    return "" if _is_text_of(value, names_it) else value


def _is_text_of(value: Any, names_it: Test) -> bool:
    return isinstance(value, str) and names_it(value)


async def scrub_side_fields(writer: Writer, plan: ForgetPlan) -> None:
    """A name goes wherever it stands. Any other value goes from what came with the same messages."""
    names = [each for each in plan.cuts.clues if isinstance(each, Name)]
    if not (names or plan.keys):
        return
    db = writer.db.bind(seqs=list(plan.cuts.left), everywhere=bool(names))

    def test(is_near: bool) -> Test:
        return lambda text: gives_away(Text(text.replace("_", " ")), names) or (is_near and plan.is_named_in(text))

    near_ids = set()
    for table in ("messages", "statements", "facts", "events"):
        for row in await db.rows(f"side_fields_of_{table}"):
            near_ids |= {row["id"]} if row["is_near"] else set()
            fields = {name: row[name] for name in _LOGGED_SIDE_FIELDS if name in dict(row)}
            if (left := {name: scrubbed(each, test(row["is_near"])) for name, each in fields.items()}) != fields:
                await db.run(f"set_side_fields_of_{table}", seq=row["seq"], version=writer.next(), **left)
    await writer.save_log()
    for row in await db.rows("changes_with_side_fields"):
        names_it, own = test(row["entity_id"] in near_ids), row["circumstances"].get("trigger_method") == "extraction"
        old = {name: row[name] for name in ("old_value", "new_value", "circumstances")}
        new = {name: _logged(row["field_name"], row[name], names_it) for name in ("old_value", "new_value")}
        # An app's reason for one change may well name the value of another.
        new["circumstances"] = row["circumstances"] if own else scrubbed(row["circumstances"], test(True))
        if json.dumps(new) != json.dumps(old):
            await db.run("set_change", seq=row["seq"], **new)


def _logged(field_name: str, value: Any, names_it: Test) -> Any:
    if field_name == "create" and isinstance(value, dict):
        return {name: _logged(name, item, names_it) for name, item in value.items()}
    return scrubbed(value, names_it) if field_name in _LOGGED_SIDE_FIELDS else value
