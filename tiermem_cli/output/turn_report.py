"""What a turn recalled, learned and forgot, as `demo` and `chat` show it."""

from collections.abc import Sequence

from rich.table import Table
from rich.text import Text

from tiermem import ChangeEntry, Context, Fact, Forgotten
from tiermem_cli.output.progress import count
from tiermem_cli.output.terminal import one_line

_STYLES = {"recalled": "cyan", "learned": "green", "replaced": "yellow", "forgot": "red"}
_QUOTED_CHARACTERS = 80

Row = tuple[str, str, str]
"""What happened, to what, and why."""


def recalled(context: Context | None, most: int) -> list[Row]:
    if not (context and (recall := context.recall)):
        return []
    hits = sorted(context.memories, key=lambda hit: -hit.score)
    tiers = [name for name, used in (("long-term", recall.long_term), ("session", recall.short_term)) if used]
    rows = [("tiers", " + ".join(tiers) or "none", recall.reason)]
    for hit in hits[:most]:
        text = f"“{_start_of(hit.text)}”" if hit.kind == "episode" else hit.text
        rows.append(("recalled", text, f"outdated; {hit.reason}" if hit.outdated else hit.reason))
    if len(hits) > most:
        rows.append(("recalled", f"and {len(hits) - most} more", ""))
    return rows


def learned(facts: Sequence[Fact], changes: Sequence[ChangeEntry] = ()) -> list[Row]:
    replaced = {change.entity_id: change.old_value for change in changes if change.replaced_id}
    rows = []
    for fact in facts:
        slot = fact.predicate if fact.subject == "me" else f"{fact.subject}'s {fact.predicate}"
        if fact.id in replaced:
            rows.append(("replaced", f"{slot}: {replaced[fact.id]} → {fact.value}", "the old value stays as history"))
        elif fact.status != "superseded":
            rows.append(("learned", f"{slot}: {fact.value}", "" if fact.status == "active" else fact.status or ""))
    return rows


def forgot(forgotten: Forgotten | None) -> list[Row]:
    return [("forgot", gone, "")] if (gone := forgotten and in_words(forgotten)) else []


def in_words(forgotten: Forgotten) -> str:
    """Empty if it is nothing."""
    counts = {
        "message": forgotten.message_count,
        "event": forgotten.event_count,
        "relationship": forgotten.relationship_count,
    }
    facts = [f"{fact.predicate}: {fact.value}" for fact in forgotten.facts]
    return ", ".join(facts + [count(number, noun) for noun, number in counts.items() if number])


def replied(reply: str) -> list[Row]:
    length = count(len(reply.split()), "word") if len(reply) > _QUOTED_CHARACTERS else ""
    return [("reply", _start_of(reply), length)] if reply else []


def _start_of(text: str) -> str:
    return text if len(text) <= _QUOTED_CHARACTERS else text[:_QUOTED_CHARACTERS].rstrip() + "…"


def left_out(degraded: Sequence[str]) -> list[Row]:
    late = ", ".join(part for part in degraded if part != "budget")
    rows = [("late", late, "")] if late else []
    return [*rows, ("no room", "for every standing fact", "raise the budget")] if "budget" in degraded else rows


def layout(rows: Sequence[Row]) -> Table:
    table = Table.grid()
    table.add_column(width=12)
    table.add_column(overflow="fold")
    for label, text, why in rows:
        said = Text.assemble(one_line(text), (why and f" ({one_line(why)})", "dim"))
        table.add_row(Text(f"  {label}", _STYLES.get(label, "dim")), said)
    return table
