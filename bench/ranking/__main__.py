"""`python -m bench.ranking DATA [--fit]`"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import mean
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Table

from bench.ranking.cases import FOLDS, Case, Embeddings, load, read_lines
from bench.ranking.fitting import Example, examples_of, fit
from language.text import language_of
from vector_svc.ranking.weights import CHOSEN, FITTED

DEPTHS = {
    "locomo": 10,
    "realtalk": 10,
    "prefeval": 5,
    "memdaily": 5,
    "longmemeval": 10,
    "beam": 10,
    "prefeval-implicit": 10,
}
_UNRELATED = 300

Sets = dict[str, list[Case]]
console = Console(width=120)


def main(
    data: Annotated[Path, typer.Argument(exists=True, help="The folder that holds retrieval/ and no-memory/.")],
    refit: Annotated[bool, typer.Option("--fit", help="Also cross-validate, and print fresh weights.")] = False,
    cache: Annotated[Path, typer.Option(help="Where to keep the embeddings.")] = Path("bench/out/embeddings.npz"),
) -> None:
    """Measure evidence recall with no server."""
    files = {name: file for name in DEPTHS if (file := data / "retrieval" / f"{name}.jsonl").exists()}
    if not files:
        raise typer.BadParameter(f"{data / 'retrieval'} holds none of {', '.join(DEPTHS)} as .jsonl.")
    embed = Embeddings(cache)
    sets = {name: load(file, embed) for name, file in files.items()}
    _report("With the weights that ship", sets, embed)
    _report_unrelated(sorted(data.glob("no-memory/*.jsonl")), sets, embed)
    embed.save()
    if refit:
        examples = [example for cases in sets.values() for example in examples_of(cases, embed, list(FITTED))]
        for fold in range(FOLDS):
            weights = _fitted([example for example in examples if example.fold != fold]) | CHOSEN
            for case in (case for cases in sets.values() for case in cases if case.fold == fold):
                case.index.weights = weights
        _report("Each user with weights fitted on other users", sets, embed)
        console.print("FITTED =", _fitted(examples))


def _fitted(examples: Sequence[Example]) -> dict[str, float]:
    return dict(zip(FITTED, fit(examples).round(2).tolist(), strict=True))


def _report(title: str, sets: Sets, embed: Embeddings) -> None:
    table = Table("Set", "Recall", "In a context", "No vectors", "Recall by kind", title=title)
    for name, cases in sets.items():
        depth, by_kind = DEPTHS[name], defaultdict(list)
        for case in cases:
            by_kind[case.kind].append(case.recall(case.search(embed, depth)))
        table.add_row(
            f"{name}@{depth}",
            _percent([recall for recalls in by_kind.values() for recall in recalls]),
            _percent([case.recall(case.context(embed)) for case in cases]),
            _percent([case.recall(case.search(None, depth)) for case in cases]),
            ", ".join(f"{kind} {_percent(recalls)}" for kind, recalls in sorted(by_kind.items())),
        )
    console.print(table)


def _report_unrelated(files: Sequence[Path], sets: Sets, embed: Embeddings) -> None:
    """Puts messages that need no memory to each history in their language, with no classifier in front."""
    table = Table("Set", "Brings no episode", "Episodes, on average", title="Unrelated messages")
    for file in files:
        texts = [row["text"] for row in read_lines(file)[:_UNRELATED]]
        if cases := sets.get("memdaily" if language_of(" ".join(texts)) == "zh" else "locomo"):
            asked = [replace(cases[number * len(cases) // len(texts)], text=text) for number, text in enumerate(texts)]
            counts = [len(case.context(embed)) for case in asked]
            table.add_row(file.stem, _percent([not count for count in counts]), f"{mean(counts):.1f}")
    console.print(table)


def _percent(shares: Sequence[float]) -> str:
    return f"{100 * mean(shares):.1f}"


if __name__ == "__main__":
    typer.run(main)
