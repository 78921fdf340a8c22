"""Checks the form of the tagged lines, and counts them: `python -m training.check [FILE...]`."""

import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from training.tagged import LINES, lines_of, parse


def check(files: Sequence[Path]) -> tuple[list[str], Counter[str]]:
    """The faults, and how often each label is used."""
    faults, counts = [], Counter[str]()
    for file in files:
        for number, text in lines_of(file):
            try:
                line = parse(text)
            except ValueError as error:
                faults.append(f"{file}:{number}: {error}")
                continue
            marks = (*line.question.marks, *line.message.marks)
            counts.update(["lines", *([] if marks else ["unmarked"])])
            counts.update(f"{mark.predicate}{':o' * mark.is_others} {mark.ending}".strip() for mark in marks)
    return faults, counts


if __name__ == "__main__":
    faults, counts = check([*map(Path, sys.argv[1:])] or sorted(LINES.glob("*/*.txt")))
    sys.stdout.write(", ".join(f"{label} {count}" for label, count in counts.most_common()) + "\n")
    sys.exit("\n".join(faults) or None)
