"""Measures the `local` classifier: `python -m bench.classifier DATA`.

The cues were written with the even rows of each set in view. The odd rows are held out, and are the default here.
"""

import argparse
import json
import statistics
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from rich.console import Console
from rich.table import Table

from language.cues import Cues
from recall_svc.local import classify
from recall_svc.needs import Depth

_ROWS = {"held-out": slice(1, None, 2), "development": slice(0, None, 2), "all": slice(None)}
_FOLDERS = {"needs-memory": "yes", "retrieval": "yes", "no-memory": "no"}
_LONGEST = 100_000  # characters
_REPEATED = ("The tide came in again. ", "潮水又涨了。", "字", "a,", "1 ", "how long 1 cup ", "how to 怎么 ")


def _sets(data: Path, rows: slice) -> Iterator[tuple[str, str, list[str]]]:
    for folder, needs_memory in _FOLDERS.items():
        for path in sorted((data / folder).glob("*.jsonl")):
            with path.open(encoding="utf-8") as lines:
                chosen = [json.loads(line) for line in lines][rows]
            if messages := [question["text"] for row in chosen for question in row.get("questions", [row])]:
                yield path.stem, needs_memory, messages


def _milliseconds(messages: Sequence[str], cues: Cues) -> list[float]:
    """Of this thread's processor time, so that the machine's load counts for little."""
    times = []
    for message in messages:
        start = time.thread_time()
        classify(message, cues)
        times.append(1000 * (time.thread_time() - start))
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds needs-memory/, no-memory/ and retrieval/")
    parser.add_argument("--rows", choices=list(_ROWS), default="held-out")
    options = parser.parse_args()
    if not (sets := list(_sets(options.data, _ROWS[options.rows]))):
        parser.error(f"{options.data} has no sets in {', '.join(_FOLDERS)}")

    cues = Cues()
    table = Table("Set", "Needs memory", "Messages", "Episodes %", "Facts only %", "Skipped %")
    for name, needs_memory, messages in sets:
        depths = [classify(message, cues).depth for message in messages]
        shares = (100 * depths.count(depth) / len(depths) for depth in (Depth.EPISODES, Depth.FACTS, Depth.NONE))
        table.add_row(name, needs_memory, str(len(messages)), *(f"{share:.1f}" for share in shares))
    usual = _milliseconds([message for _, _, messages in sets for message in messages], cues)
    longest = _milliseconds([(unit * _LONGEST)[:_LONGEST] for unit in _REPEATED], cues)
    console = Console()
    console.print(table)
    console.print(f"A message takes {statistics.median(usual):.2f} ms at the median and {max(usual):.1f} ms at most.")
    console.print(f"The slowest repetitive message of {_LONGEST:,} characters takes {max(longest):.1f} ms.")


if __name__ == "__main__":
    main()
