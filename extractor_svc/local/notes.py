"""Reads memories that another product wrote about the user, and holds what is found to their own words."""

import re
from collections.abc import Callable
from dataclasses import replace

from extractor_svc.proposals import Batch, Extraction, Proposal
from language.text import fold
from language.third_person import in_first_person
from language.words import roots

_CLAUSE = re.compile(r"(?:(?!, | and (?:also )?[a-z]+s\b)[^;.!?；。，！？\n]|\.(?=\w))+")


def read_notes(batch: Batch, read: Callable[[Batch], Extraction]) -> Extraction:
    """Each stands alone. Events are not read, as a note's "last week" may have been written at any time."""
    whole = Extraction()
    for note in (each for each in batch.messages if each.is_new and each.role == "user"):
        found = read(replace(batch, messages=[replace(note, text=in_first_person(note.text))]))
        names = [each for each in found.names if each.excerpt in note.text]
        whole += Extraction([_as_written(each, note.text) for each in found.proposals], names=names)
    return whole


def _as_written(proposal: Proposal, note: str) -> Proposal:
    """ "do not eat meat" is "Does not eat meat" there."""
    if fold(proposal.quote) in fold(note):
        return proposal
    wanted = roots(proposal.value)
    clause = max(
        (each.strip() for each in _CLAUSE.findall(note)), key=lambda each: len(roots(each) & wanted), default=note
    )
    if fold(proposal.value) in fold(note):
        return replace(proposal, quote=clause)
    rest = proposal.value.partition(" ")[2]
    reworded = re.search(rf"\S+ {re.escape(rest)}", clause) if rest else None
    return replace(proposal, quote=clause, value=reworded[0] if reworded else proposal.value)
