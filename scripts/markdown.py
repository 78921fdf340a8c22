"""Markdown tables."""

from collections.abc import Iterable, Sequence


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A column that is empty in every row is left out."""
    body = list(rows)
    columns = [column for column in range(len(headings)) if any(row[column] for row in body)]
    lines = [
        "| " + " | ".join(row[column].replace("|", r"\|") for column in columns) + " |" for row in (headings, *body)
    ]
    return "\n".join([lines[0], "|---" * len(columns) + "|", *lines[1:]])
