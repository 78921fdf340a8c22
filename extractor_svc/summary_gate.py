"""Whether a model's summary of a session may be kept."""

from extractor_svc.proposals import Batch
from language.asides import is_aside
from language.text import has_han
from language.words import roots

MAX_SUMMARY_CHARACTERS = 1000
_LEAST_SHARED = 0.25
"""A summary is in its own words, but one that has almost none of the conversation's is about something else."""


def admits_summary(summary: str, batch: Batch) -> bool:
    if len(summary) > MAX_SUMMARY_CHARACTERS:
        return False
    if all(is_aside(message.text) for message in batch.messages if message.is_new and message.role == "user"):
        return False
    terms = {term for term in roots(summary) if len(term) > 3 or has_han(term)}
    said = roots(" ".join([batch.summary, *(message.text for message in batch.messages)]))
    return bool(terms) and len(terms & said) >= _LEAST_SHARED * len(terms)
