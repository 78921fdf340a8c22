"""Prints figures to standard output."""

import json
import sys
from collections.abc import Iterable, Mapping, Sequence

from rich import box
from rich.table import Table

from tiermem_cli.output.terminal import console, one_line


def print_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """The first column names the row, and the others hold figures."""
    table = Table(headings[0], box=box.SIMPLE_HEAD, show_edge=False)
    for heading in headings[1:]:
        table.add_column(one_line(heading), justify="right")
    for row in rows:
        table.add_row(*map(one_line, row))
    console().print(table)


def print_json(report: Mapping[str, object]) -> None:
    sys.stdout.buffer.write(json.dumps(report, ensure_ascii=False).encode() + b"\n")
