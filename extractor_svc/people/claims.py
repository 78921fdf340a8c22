"""The stretches of each message that the user says in their own voice, and not in a quotation or a role-play."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from extractor_svc.proposals import Batch, Said
from extractor_svc.rules import english
from extractor_svc.rules.chinese import framing
from extractor_svc.rules.chinese.clauses import clauses_of
from extractor_svc.rules.chinese.words import simplified
from language.text import has_han


@dataclass(frozen=True)
class Claim:
    """One sentence, or the start of one."""

    message: Said
    text: str
    plain: str
    """The same, character for character, in simplified Chinese or with straight apostrophes."""
    is_chinese: bool


def claims_in(batch: Batch) -> list[Claim]:
    claims = []
    for message, sentences in english.framed(batch):
        for sentence in sentences:
            text = sentence.text[: max(min((start for start, _ in sentence.foreign), default=len(sentence.text)), 0)]
            if sentence.claimed and text:
                claims.append(Claim(message, text, text.replace("’", "'"), is_chinese=False))
    for previous, message in zip((None, *batch.messages), batch.messages, strict=False):
        if message.role == "user" and has_han(message.text):
            claims += _chinese(message, previous)
    return sorted(claims, key=lambda claim: claim.message.seq)


def _chinese(message: Said, previous: Said | None) -> Iterator[Claim]:
    plain, before = simplified(message.text), simplified(previous.text[-600:]) if previous else ""
    if framing.continues_borrowed_text(plain, before, from_user=previous is not None and previous.role == "user"):
        return
    for (_, claimed), run in groupby(clauses_of(plain), key=lambda clause: (clause.sentence, clause.claimed)):
        if claimed:
            clauses = list(run)
            span = slice(clauses[0].start, clauses[-1].end + len(clauses[-1].mark))
            yield Claim(message, message.text[span], plain[span], is_chinese=True)
