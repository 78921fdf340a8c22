"""Measures extraction on a temporary cluster that has the user's extractor, and prints the figures."""

from collections.abc import Sequence
from dataclasses import replace

from tiermem import AsyncClient
from tiermem_cli.environment import read_trial_settings
from tiermem_cli.errors import CommandError
from tiermem_cli.evaluation import kept_settings
from tiermem_cli.evaluation.extraction import report, trial
from tiermem_cli.evaluation.extraction.lives import Life
from tiermem_cli.evaluation.extraction.scoring import Outcome, refused_all
from tiermem_cli.evaluation.extraction.settling import Settler
from tiermem_cli.evaluation.printing import print_json, print_table
from tiermem_cli.output.progress import count, progress
from tiermem_cli.output.tables import note
from tiermem_cli.server.cluster import run_temporary_cluster
from tiermem_cli.stopping import Stopper


def measure_extraction(lives: Sequence[Life], context_tokens: int, as_json: bool, stopper: Stopper) -> None:
    settings = read_trial_settings(*kept_settings.FOR_EXTRACTION).model_copy(update=trial.ONLY_ON_FLUSH)
    model = settings.extractor_model
    lives = _to_play(lives, context_tokens)
    turns = sum(life.turns for life in lives)
    labels = count(sum(len(life.has) + len(life.lacks) for life in lives), "label")
    questions = count(sum(len(life.questions) for life in lives), "question")
    note(f"Read {count(len(lives), 'user')}, {count(turns, 'turn')}, {labels} and {questions}.")
    note(f"Measuring {report.extractor_in_words(model)}.")
    note(f"Starting a temporary Tiermem that embeds with {settings.embedding_model}.")

    async def measure(address: str, key: str) -> list[Outcome]:
        async with AsyncClient(address, key) as client:
            with progress("Turns read", turns) as show:
                done = 0

                def played(more: int) -> None:
                    nonlocal done
                    show(done := done + more)

                # The file's own name may be a reserved one, such as `guest`.
                return [
                    await trial.play(Settler(client), f"user-{number}", life, context_tokens, played)
                    for number, life in enumerate(lives)
                ]

    outcomes = run_temporary_cluster(settings, measure, stopper)
    if model:
        for remark in report.refusals_in_words(outcomes):
            note(remark)
        if refused_all(outcomes):
            raise CommandError("Can't measure, since the model read none of the messages. The warnings above say why.")
    if as_json:
        print_json(report.as_json(outcomes, model, context_tokens))
    else:
        print_table(*report.as_table(outcomes, context_tokens))


def _to_play(lives: Sequence[Life], context_tokens: int) -> list[Life]:
    """A life that adds to no figure is not worth the model's calls."""
    asked = (life if context_tokens else replace(life, questions=()) for life in lives)
    if not (labelled := [life for life in asked if life.is_labelled]):
        raise CommandError("The file has only questions, and --context-tokens 0 leaves those out. Raise it.")
    if skipped := len(lives) - len(labelled):
        note(f"Leaving out {count(skipped, 'user')} with nothing to measure.")
    return labelled
