"""How the reader does on the lines that it was not trained on: `python -m training.validate [--errors]`."""

import argparse
import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from language.reader.spans import Span
from language.reader.tagger import MODEL, Passage, Reader
from training.examples import load
from training.tagged import Line, Mark

_THRESHOLD = 0.6  # the gate's default


class Score(NamedTuple):
    precision: float
    recall: float


def validate(reader: Reader, lines: Sequence[Line], *, show_errors: bool = False) -> Score:
    """A span is right if it overlaps a mark, and has its predicate, its holder and its ending."""
    counts = Counter[str]()
    passages = [Passage(line.message.text, line.question.text, line.earlier.text) for line in lines]
    for line, found in zip(lines, reader.read(passages), strict=True):
        for source, part in (("question", line.question), ("message", line.message)):
            spans = [span for span in found if span.source == source and span.confidence >= _THRESHOLD]
            wrong = [span for span in spans if not any(_fits(span, mark) for mark in part.marks)]
            missed = [mark for mark in part.marks if not any(_fits(span, mark) for span in spans)]
            counts.update(spans=len(spans), wrong=len(wrong), marks=len(part.marks), missed=len(missed))
            if show_errors and (wrong or missed):
                told = [f"+{_shown(part.text, each)}" for each in wrong]
                told += [f"-{_shown(part.text, each)}" for each in missed]
                sys.stdout.write(f"{part.text!r}  {'  '.join(told)}\n")
    return Score(1 - counts["wrong"] / max(counts["spans"], 1), 1 - counts["missed"] / counts["marks"])


def _fits(span: Span, mark: Mark) -> bool:
    overlaps = span.start < mark.end and mark.start < span.end
    return overlaps and (span.predicate, span.is_others, span.ending) == (mark.predicate, mark.is_others, mark.ending)


def _shown(text: str, each: Span | Mark) -> str:
    return f"[{text[each.start : each.end]}]({each.predicate}{':o' * each.is_others} {each.ending})".replace(" )", ")")


def report(model: Path, held_out: Mapping[str, Sequence[Line]], *, show_errors: bool = False) -> None:
    reader = Reader(model)
    for language, lines in held_out.items():
        precision, recall = validate(reader, lines, show_errors=show_errors)
        sys.stdout.write(f"{language}: {len(lines)} lines, precision {precision:.1%}, recall {recall:.1%}\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", type=Path, default=MODEL)
    parser.add_argument("--errors", action="store_true", help="list each wrong span (+) and each missed mark (-)")
    options = parser.parse_args()
    report(options.model, load()[1], show_errors=options.errors)
