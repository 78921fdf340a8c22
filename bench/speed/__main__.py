"""The command: runs both parts, prints their figures, and writes them to bench/out."""

import json
import os
import platform
import re
import tempfile
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.table import Table

from bench.speed import chart
from bench.speed.conversations import read_conversations
from bench.speed.growth import measure_growth
from bench.speed.mem0_env import MEM0
from bench.speed.mem0_side import run_mem0
from bench.speed.peers import compare, compare_import
from bench.speed.tiermem_side import run_tiermem
from tiermem_cli.environment import read_settings

_OUT = Path(__file__).parents[1] / "out"
_PEER_ROWS = {
    "recall_at_10": "evidence recall@10, %",
    "p50_ms": "search p50, ms",
    "p95_ms": "search p95, ms",
    "messages_a_second": "messages a second until searchable by meaning",
    "messages_a_second_settled": "the same, until facts are extracted too",
    "memory_mb": "memory with stores, MB",
}

console = Console(highlight=False, markup=False)


def main(
    data: Annotated[Path, typer.Argument(help="A folder that holds retrieval/locomo.jsonl, or a file in its shape.")],
    conversations: Annotated[int, typer.Option(min=1, help="How many of them to take at most.")] = 5,
    scale: Annotated[float, typer.Option(min=0, help="Of the growth runs: 1 is 100,000 messages, 0 skips them.")] = 1,
) -> None:
    file = data / "retrieval/locomo.jsonl" if data.is_dir() else data
    try:
        chosen = read_conversations(file)[:conversations]
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise typer.BadParameter(f"Can't read conversations from {file}: {error!r}", param_hint="DATA") from None
    if sum(len(conversation.questions) for conversation in chosen) < 2:
        raise typer.BadParameter(f"{file} needs two or more questions with evidence.", param_hint="DATA")
    cache_dir = read_settings().cache_dir
    _OUT.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="tiermem-bench-") as scratch:
        folder, load = Path(scratch), os.getloadavg()[0]
        console.print(f"Comparing with {MEM0} on {len(chosen)} conversations of {file.name}")
        with run_mem0(folder / "mem0", cache_dir) as mem0, run_tiermem(folder / "peers", cache_dir) as tiermem:
            peers = compare(tiermem, mem0, chosen)
            if (histories := data / "retrieval/longmemeval.jsonl").exists():
                peers["assistant_history"] = compare_import(tiermem, mem0, read_conversations(histories)[0])
        with run_tiermem(folder / "peers", cache_dir) as tiermem:
            peers["tiermem"]["warm_start_seconds"] = round(tiermem.start_seconds, 1)
        peers["machine"] = {"cpu": _cpu(), "cores": os.cpu_count(), "load_average_before": round(load, 2)}
        _write("peers.json", peers)
        (_OUT / "peers.svg").write_text(chart.draw(peers))
        _show_peers(peers)
        if scale:
            console.print(f"Growing to {round(101_000 * scale):,} messages")
            growth = measure_growth(partial(run_tiermem, folder / "growth", cache_dir), chosen, scale)
            _write("growth.json", growth)
            _show_growth(growth)
    console.print(f"The figures and the chart are in {_OUT}")


def _write(name: str, figures: dict[str, Any]) -> None:
    (_OUT / name).write_text(json.dumps(figures, indent=2) + "\n")


def _cpu() -> str:
    info = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.+)", info.read_text()) if info.exists() else None
    return named[1] if named else platform.machine()


def _show_peers(peers: dict[str, Any]) -> None:
    table = Table(f"{peers['messages']:,} messages, {peers['questions']:,} questions", "Tiermem", "mem0")
    for figure, title in _PEER_ROWS.items():
        table.add_row(title, *(f"{peers[system][figure]:,}" for system in ("tiermem", "mem0")))
    console.print(table)
    console.print(f"Search is {peers['search_speedup']}× as fast, and ingest {peers['ingest_speedup']}×.")
    if history := peers.get("assistant_history"):
        console.print(
            f"{history['messages']} messages of LongMemEval come in at {history['messages_a_second']} a second"
            f" ({history['messages_a_second_settled']} with their facts), which is {history['speedup']}× mem0's rate."
        )
    ours = peers["tiermem"]
    console.print(
        f"{ours['degraded_searches']} searches were degraded. A warm start took {ours['warm_start_seconds']} s."
    )


def _show_growth(growth: dict[str, Any]) -> None:
    size = growth["messages"]
    rows = {
        "short_history": f"{size:,} messages, among {10 * size:,} of others",
        "long_history": f"{10 * size:,} messages ({growth['history_ratio']}×)",
        "many_others": f"{size:,}, among {100 * size:,} of others ({growth['others_ratio']}×)",
        "during_import": f"{size:,}, during an import at {growth['during_import']['messages_a_second']} a second",
    }
    table = Table("Search in a history of", "p50, ms", "p95, ms")
    for case, title in rows.items():
        table.add_row(title, str(growth[case]["p50_ms"]), str(growth[case]["p95_ms"]))
    console.print(table)
    console.print(f"{growth['degraded_searches']} searches were degraded. Memory: {growth['memory_mb']:,} MB.")
    flush = growth["small_flush"]
    console.print(f"A small flush takes {flush['alone_ms']} ms, and {flush['beside_ms']} ms beside four large jobs.")
    console.print(f"A restart took {growth['restart_seconds']} s. The first context after it:")
    for user, first in growth["first_context_after_restart"].items():
        console.print(f"  {user}: {first['ms']} ms, degraded: {', '.join(first['degraded']) or 'nothing'}")


if __name__ == "__main__":
    typer.run(main)
