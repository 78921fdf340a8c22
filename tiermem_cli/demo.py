"""`tiermem demo`: a conversation through a real, temporary Tiermem. Only the users' lines are written here."""

import sys
from collections.abc import Sequence

from google.protobuf.json_format import MessageToDict
from rich.console import Console
from rich.table import Table
from rich.text import Text

from tiermem.v1 import memory_pb2 as memory
from tiermem.v1 import memory_service_pb2 as calls
from tiermem_cli.cluster import run_temporary_cluster
from tiermem_cli.environment import read_trial_settings
from tiermem_cli.gateway_stubs import Gateway, open_gateway
from tiermem_cli.progress import count
from tiermem_cli.stopping import Stopper

SESSIONS = {
    "Maya": [
        [
            "I live in Lisbon, and I'm allergic to sesame.",
            "The spare key is under the blue flowerpot.",
        ],
        [
            "Can you suggest a snack for me?",
            "Where did I leave the spare key?",
            "What is 17 times 23?",
            "I moved to Berlin last week.",
            "Please forget where I live.",
        ],
    ],
    "小林": [
        ["我住在杭州，对虾过敏。"],
        ["晚饭给我推荐一道菜吧。", "我搬到西安了。", "我现在住在哪里？"],
    ],
}

_MOST_SHOWN = 3
_FLUSH_SECONDS = 900  # a first one waits for a language's parser to download
_STYLES = {"recalled": "cyan", "learned": "green", "replaced": "yellow", "forgot": "red"}

Row = tuple[str, str, str]
"""What happened, to what, and why."""


def demo(stopper: Stopper) -> None:
    settings = read_trial_settings()
    sys.stderr.write("Starting a temporary Tiermem: PostgreSQL, Redis, Milvus Lite and six services. No LLM is used.\n")
    sys.stderr.write("A first run downloads the stores and the models, which later runs share.\n")
    run_temporary_cluster(settings, _play, stopper)


async def _play(address: str, key: str) -> None:
    console = Console(highlight=False, markup=False, emoji=False)
    async with open_gateway(address, key) as gateway:
        for user, sessions in SESSIONS.items():
            for number, lines in enumerate(sessions, 1):
                console.print()
                console.rule(f"{user}, session {number}", align="left", style="dim")
                for line in lines:
                    console.print(f"> {line}", style="bold")
                    console.print(_layout(await _turn(gateway, user, str(number), line)))
                await gateway.memory.EndSession(calls.EndSessionRequest(user=user, session_id=str(number)))
    console.print("\nNothing is kept. Run `tiermem up` for a memory that lasts.")


async def _turn(gateway: Gateway, user: str, session: str, line: str) -> list[Row]:
    """What an app does around its model call, and then a flush, so that learning need not wait for an idle session."""
    stub = gateway.memory
    log = calls.ListChangesRequest(user=user, entity_type=memory.ENTITY_TYPE_FACT, page_size=1000)
    seen = len((await stub.ListChanges(log)).changes)
    context = (await stub.BuildContext(calls.BuildContextRequest(user=user, session_id=session, message=line))).context
    message = memory.Message(role=memory.ROLE_USER, content=line)
    added = await stub.AddMessages(
        calls.AddMessagesRequest(user=user, session_id=session, messages=[message]), timeout=_FLUSH_SECONDS
    )
    flushed = await stub.Flush(calls.FlushRequest(user=user), timeout=_FLUSH_SECONDS)
    changes = (await stub.ListChanges(log)).changes
    rows = [
        *_recalled(context),
        *_learned([*added.remembered, *flushed.kept], changes[: len(changes) - seen]),
        *_forgotten(added.forgotten),
    ]
    rows += [("dropped", f"{each.predicate}: {each.value}", each.reason) for each in flushed.discarded]
    if late := [*context.degraded, *added.degraded, *flushed.pending]:
        rows.append(("late", ", ".join(late), ""))
    return rows


def _recalled(context: memory.Context) -> list[Row]:
    recall, hits = context.recall, context.memories
    tiers = [name for name, used in (("long-term", recall.long_term), ("session", recall.short_term)) if used]
    rows = [("tiers", " + ".join(tiers) or "none", recall.reason)]
    for hit in hits[:_MOST_SHOWN]:
        text = f"“{hit.text}”" if hit.kind == memory.KIND_EPISODE else hit.text
        rows.append(("recalled", text, f"outdated; {hit.reason}" if hit.outdated else hit.reason))
    if len(hits) > _MOST_SHOWN:
        rows.append(("recalled", f"and {len(hits) - _MOST_SHOWN} more", ""))
    return rows


def _learned(facts: Sequence[memory.Fact], changes: Sequence[memory.ChangeEntry]) -> list[Row]:
    replaced = {change.entity_id: MessageToDict(change.old_value) for change in changes if change.replaced_id}
    rows = []
    for fact in facts:
        slot = fact.predicate if fact.subject == "me" else f"{fact.subject}'s {fact.predicate}"
        if fact.id in replaced:
            rows.append(("replaced", f"{slot}: {replaced[fact.id]} → {fact.value}", "the old value stays as history"))
        elif fact.status != memory.FACT_STATUS_SUPERSEDED:
            status = memory.FactStatus.Name(fact.status).removeprefix("FACT_STATUS_").lower()
            rows.append(("learned", f"{slot}: {fact.value}", "" if status == "active" else status))
    return rows


def _forgotten(forgotten: memory.Forgotten) -> list[Row]:
    gone = [f"{fact.predicate}: {fact.value}" for fact in forgotten.facts]
    if forgotten.message_count:
        gone.append(count(forgotten.message_count, "message"))
    return [("forgot", ", ".join(gone), "")] if gone else []


def _layout(rows: Sequence[Row]) -> Table:
    table = Table.grid()
    table.add_column(width=12)
    table.add_column(overflow="fold")
    for label, text, why in rows:
        table.add_row(Text(f"  {label}", _STYLES.get(label, "dim")), Text.assemble(text, (why and f" ({why})", "dim")))
    return table
