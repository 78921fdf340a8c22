"""Words what is measured and what came of it: as remarks, as a table, and as JSON."""

from collections.abc import Sequence
from urllib.parse import urlsplit

from svc_kit.llm.client import OPENAI_URL
from svc_kit.settings import ModelSettings
from tiermem import Fact
from tiermem_cli.evaluation.extraction.lives import Label
from tiermem_cli.evaluation.extraction.scoring import Outcome, Score, Tally, score, score_by_language
from tiermem_cli.output.progress import count


def extractor_in_words(model: ModelSettings | None) -> str:
    if model is None:
        return "the `rules` extractor, which calls no model"
    host = urlsplit(model.base_url or OPENAI_URL).netloc.rpartition("@")[2]  # the rest of a URL may hold a secret
    return f"the `llm` extractor, which calls {model.model} at {host}"


def refusals_in_words(outcomes: Sequence[Outcome]) -> list[str]:
    remarks = []
    if refused := sum(each.refused for each in outcomes):
        messages = count(sum(each.life.turns for each in outcomes), "message")
        remarks.append(f"The model refused {refused:,} of {messages}. The facts of those are the `rules` extractor's.")
    if unreported := sum(len(each.unreported) for each in outcomes):
        remarks.append(
            f"Refusals and discards are not known for {count(unreported, 'message')}, "
            "such as requests to remember. `--json` lists them as `unreported`."
        )
    return remarks


def as_table(outcomes: Sequence[Outcome], context_tokens: int) -> tuple[list[str], list[list[str]]]:
    """Its headings and rows. A figure for which the file has no labels is left out."""
    languages = score_by_language(outcomes)
    columns = [*(languages.items() if len(languages) > 1 else ()), ("All", score(outcomes))]
    figures = {
        "True facts learned": [each.learned for _, each in columns],
        "False or ended facts not held": [each.not_held for _, each in columns],
        f"Answerable in {context_tokens:,} tokens": [each.answerable for _, each in columns],
    }
    rows = [[name, *map(_cell, tallies)] for name, tallies in figures.items() if tallies[-1].total]
    return ["Figure", *(name for name, _ in columns)], rows


def as_json(outcomes: Sequence[Outcome], model: ModelSettings | None, context_tokens: int) -> dict[str, object]:
    return {
        "extractor": "llm" if model else "rules",
        "model": model.model if model else None,
        "context_tokens": context_tokens,
        "messages": sum(each.life.turns for each in outcomes),
        "refused": sum(each.refused for each in outcomes),
        "all": _score(score(outcomes)),
        "languages": {language: _score(each) for language, each in score_by_language(outcomes).items()},
        "users": list(map(_user, outcomes)),
    }


def _cell(tally: Tally) -> str:
    return "-" if tally.share is None else f"{tally.share:.1%} of {tally.total:,}"


def _score(figures: Score) -> dict[str, object]:
    return {name: {"right": t.right, "total": t.total, "share": t.share} for name, t in vars(figures).items()}


def _user(outcome: Outcome) -> dict[str, object]:
    return {
        "user": outcome.life.user,
        "language": outcome.life.language,
        "not_learned": list(map(_label, outcome.not_learned)),
        "wrongly_held": [
            {"label": _label(label), "facts": list(map(_fact, outcome.matching(label)))}
            for label in outcome.wrongly_held
        ],
        "unanswerable": [
            {"text": each.question.text, "missing": list(map("|".join, each.missing)), "context": each.context}
            for each in outcome.unanswerable
        ],
        "facts": list(map(_fact, outcome.facts)),
        "discarded": [
            {
                "turn": each.message_id,
                "subject": each.subject,
                "predicate": each.predicate,
                "value": each.value,
                "reason": each.reason,
            }
            for each in outcome.discarded
        ],
        "unreported": list(outcome.unreported),
    }


def _label(label: Label) -> list[str]:
    """As a file writes it."""
    return ["|".join(label.predicates), "|".join(label.values), *([] if label.about_user else ["other"])]


def _fact(fact: Fact) -> dict[str, object]:
    turns = [each.message_id for each in fact.evidence]
    return {"subject": fact.subject, "predicate": fact.predicate, "value": fact.value, "turns": turns}
