"""Measures recall on a temporary cluster that has no chat model, and prints the figures."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from tiermem import AsyncClient
from tiermem_cli.environment import read_trial_settings
from tiermem_cli.evaluation import kept_settings
from tiermem_cli.evaluation.printing import print_json, print_table
from tiermem_cli.evaluation.recall import trial
from tiermem_cli.evaluation.recall.conversations import Conversation
from tiermem_cli.evaluation.recall.scoring import Outcome, score, score_by_kind
from tiermem_cli.output.progress import count, progress
from tiermem_cli.output.tables import note
from tiermem_cli.server.cluster import run_temporary_cluster
from tiermem_cli.stopping import Stopper


def measure_recall(
    conversations: Sequence[Conversation], k: int, context_tokens: int, as_json: bool, stopper: Stopper
) -> None:
    settings = read_trial_settings(*kept_settings.FOR_RECALL)
    conversations = [each for each in conversations if each.questions]
    messages = sum(len(each.messages) for each in conversations)
    questions = sum(len(each.questions) for each in conversations)
    note(f"Read {count(len(conversations), 'user')}, {count(messages, 'message')} and {count(questions, 'question')}.")
    note(f"Starting a temporary Tiermem that embeds with {settings.embedding_model}.")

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


def _print_table(outcomes: Sequence[Outcome], k: int, context_tokens: int) -> None:
    kinds = score_by_kind(outcomes)
    groups = [(kind or "(none)", figures) for kind, figures in kinds.items()] if any(kinds) else []
    rows = []
    for kind, figures in [*groups, ("All", score(outcomes))]:
        shares = [f"{share:.1%}" for share in (figures.recall, figures.context_recall) if share is not None]
        rows.append([kind, f"{figures.questions:,}", *shares])
    in_context = [f"In a {context_tokens:,}-token context"] if context_tokens else []
    print_table(["Kind", "Questions", f"Recall@{k}", *in_context], rows)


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
    print_json(report)
