"""Whether a model's summary of a session may be kept."""

import re

from extractor_svc.proposals import Batch
from language.asides import is_aside
from language.text import HAN, fold

MAX_SUMMARY_CHARACTERS = 1000
_LEAST_SHARED = 0.25
"""A summary is in its own words, but one that has almost none of the conversation's is about something else."""
_TERM = re.compile(rf"[{HAN}]|[^\W{HAN}]{{4,}}")
_STEM_LENGTH = 5


def admits_summary(summary: str, batch: Batch) -> bool:
    if len(summary) > MAX_SUMMARY_CHARACTERS:
        return False
    if all(is_aside(message.text) for message in batch.messages if message.is_new and message.role == "user"):
        return False
    terms, said = _terms(summary), _terms(" ".join([batch.summary, *(message.text for message in batch.messages)]))
    return bool(terms) and len(terms & said) >= _LEAST_SHARED * len(terms)


def _terms(text: str) -> set[str]:
    return {term[:_STEM_LENGTH] for term in _TERM.findall(fold(text))}
