"""Runs the evaluation that a file's shape calls for."""

from pathlib import Path

from tiermem_cli.evaluation.dataset import read_dataset
from tiermem_cli.evaluation.extraction.command import measure_extraction
from tiermem_cli.evaluation.recall.command import measure_recall
from tiermem_cli.output.tables import note
from tiermem_cli.stopping import Stopper


def evaluate(file: Path, k: int, context_tokens: int, as_json: bool, stopper: Stopper) -> None:
    dataset = read_dataset(file, note)
    if dataset.lives:
        measure_extraction(dataset.lives, context_tokens, as_json, stopper)
    else:
        measure_recall(dataset.conversations, k, context_tokens, as_json, stopper)
