"""The memory gate: whether a proposal, from either extractor, may become a fact."""

from dataclasses import dataclass
from typing import Literal

from extractor_svc.proposals import Batch, Proposal
from language.answers import is_no, is_yes
from language.text import fold, has_han
from language.words import roots
from svc_kit.memory.vocabulary import ME

MAX_VALUE_CHARACTERS = 500
CANDIDATE_MARGIN = 0.15
"""How far under the threshold a proposal is still worth asking the user about."""

_PLACEHOLDER = "[redacted"
_STRAIGHT_QUOTES = str.maketrans("‘’ʼ“”", "'''\"\"")


@dataclass(frozen=True)
class Verdict:
    outcome: Literal["keep", "candidate", "discard"]
    reason: str
    """A fixed phrase, which holds nothing that the user said."""


def judge(proposal: Proposal, batch: Batch, threshold: float, *, for_review: bool = False) -> Verdict:
    """What is kept `for_review` will take up someone's time, so it must be clear, and about the user."""
    if fault := _malformed(proposal, batch) or _unfounded(proposal, batch):
        return Verdict("discard", fault)
    if not proposal.claimed:
        return Verdict("discard", "not claimed by the user")
    if for_review and proposal.subject.strip() != ME:
        return Verdict("discard", "not about the user")
    if proposal.requested:
        return Verdict("keep", "the user asked for it to be remembered")
    if not proposal.lasting:
        return Verdict("discard", "not lasting")
    if proposal.confidence >= threshold:
        return Verdict("keep", "lasting, and said by the user")
    if not for_review and round(threshold - proposal.confidence, 9) <= CANDIDATE_MARGIN:
        return Verdict("candidate", "confidence just under the threshold")
    return Verdict("discard", "confidence under the threshold")


def _malformed(proposal: Proposal, batch: Batch) -> str:
    if proposal.predicate not in batch.vocabulary:
        return "predicate not in the vocabulary"
    if not proposal.subject.strip():
        return "no subject"
    if not proposal.value.strip() and not proposal.retracts:
        return "no value"
    if len(proposal.value) > MAX_VALUE_CHARACTERS:
        return "value too long"
    if _PLACEHOLDER in fold(proposal.value) or _PLACEHOLDER in fold(proposal.subject):
        return "holds a secret"
    if not 0 <= proposal.confidence <= 1:
        return "confidence not between 0 and 1"
    return ""


def _unfounded(proposal: Proposal, batch: Batch) -> str:
    position = next((n for n, message in enumerate(batch.messages) if message.seq == proposal.seq), None)
    if position is None or batch.messages[position].role != "user":
        return "not said by the user"
    message = batch.messages[position]
    if not message.is_new:
        return "message already extracted"
    if not proposal.quote.strip() or not _holds(message.text, proposal.quote):
        return "quote not in the user's message"
    if _holds(proposal.quote, proposal.value) or _holds(message.text, proposal.value):
        return ""
    if proposal.retracts and (proposal.of_known or _holds_inflected(proposal.quote, proposal.value)):
        return ""
    # "Yes" to "Are you vegetarian?" confirms a value that only the question holds.
    before = batch.messages[position - 1] if position else None
    if before and before.role == "assistant" and _asks(before.text) and _holds(before.text, proposal.value):
        return "" if (is_no if proposal.retracts else is_yes)(proposal.quote) else "value not in the user's words"
    return "value not in the user's words"


def _asks(text: str) -> bool:
    return any(mark in text for mark in "?？吗")


def _holds(text: str, part: str) -> bool:
    """An LLM copies words faithfully, but not always their case, spacing or quotation marks."""
    return part in text or fold(part.translate(_STRAIGHT_QUOTES)) in fold(text.translate(_STRAIGHT_QUOTES))


def _holds_inflected(quote: str, value: str) -> bool:
    """ "I quit smoking" may retract "smoke"."""
    return not has_han(value) and bool(wanted := roots(value)) and wanted <= roots(quote)
