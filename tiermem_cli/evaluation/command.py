"""Runs an evaluation on a temporary cluster, and prints its figures."""

import json
import sys
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

from rich import box
from rich.table import Table

from tiermem import AsyncClient
from tiermem_cli.environment import read_trial_settings
from tiermem_cli.evaluation import trial
from tiermem_cli.evaluation.conversations import read_conversations
from tiermem_cli.evaluation.scoring import Outcome, score, score_by_kind
from tiermem_cli.output.progress import count, progress
from tiermem_cli.output.terminal import console
from tiermem_cli.server.cluster import run_temporary_cluster
from tiermem_cli.stopping import Stopper


def evaluate(file: Path, k: int, context_tokens: int, as_json: bool, stopper: Stopper) -> None:
    settings = read_trial_settings("embedding_model", "embedding_base_url", "embedding_api_key", "index_cache_mb")
    conversations = [each for each in read_conversations(file, _say) if each.questions]
    messages = sum(len(each.messages) for each in conversations)
    questions = sum(len(each.questions) for each in conversations)
    _say(f"Read {count(len(conversations), 'user')}, {count(messages, 'message')} and {count(questions, 'question')}.")
    _say(f"Starting a temporary Tiermem that embeds with {settings.embedding_model}.")

    async def measure(address: str, key: str) -> list[Outcome]:
        outcomes = []
        async with AsyncClient(address, key) as client:
            with progress("Questions asked", questions) as report:
                for number, conversation in enumerate(conversations):
                    user = f"user-{number}"  # the file's own name may be a reserved one, such as `guest`
                    await trial.load(client, user, conversation.messages)
                    for question in conversation.questions:
                        outcome = await trial.ask(client, user, question, k, context_tokens)
                        outcomes.append(replace(outcome, user=conversation.user))
                        report(len(outcomes))
        return outcomes

    outcomes = run_temporary_cluster(settings, measure, stopper)
    (_print_json if as_json else _print_table)(outcomes, k, context_tokens)


def _say(line: str) -> None:
    sys.stderr.write(f"{line}\n")


def _print_table(outcomes: Sequence[Outcome], k: int, context_tokens: int) -> None:
    table = Table("Kind", box=box.SIMPLE_HEAD, show_edge=False)
    for heading in ["Questions", f"Recall@{k}"] + [f"In a {context_tokens:,}-token context"] * bool(context_tokens):
        table.add_column(heading, justify="right")
    kinds = score_by_kind(outcomes)
    rows = [(kind or "(none)", figures) for kind, figures in kinds.items()] if any(kinds) else []
    for kind, figures in [*rows, ("All", score(outcomes))]:
        shares = [f"{share:.1%}" for share in (figures.recall, figures.context_recall) if share is not None]
        table.add_row(kind, f"{figures.questions:,}", *shares)
    console().print(table)


def _print_json(outcomes: Sequence[Outcome], k: int, context_tokens: int) -> None:
    report = {
        "k": k,
        "context_tokens": context_tokens,
        "all": asdict(score(outcomes)),
        "kinds": {kind: asdict(figures) for kind, figures in score_by_kind(outcomes).items()},
        "questions": [
            {
                "user": each.user,
                "text": each.question.text,
                "kind": each.question.kind,
                "evidence": sorted(each.question.evidence),
                "found": each.found,
                "in_context": each.in_context,
            }
            for each in outcomes
        ],
    }
    sys.stdout.buffer.write(json.dumps(report, ensure_ascii=False).encode() + b"\n")
