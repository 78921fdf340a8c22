"""Cuts a message into clauses, and says whom each is about and whether it is asserted."""

import re
from dataclasses import dataclass

from extractor_svc.targets import lexicon
from extractor_svc.targets.terms import Reading, Wording, read
from language.phrases import matcher
from language.text import to_simplified

_SENTENCE = re.compile(r"(?:[^.!?。！？\n]|\.(?=\w))+[.!?。！？]*")
_CLAUSE_BREAK = re.compile(
    r"[;；，]|(?:,| and| but| while){1,2} (?=(?:i|my|we|he|she|they|his|her)\b)| but ", re.IGNORECASE
)
_ASKS = re.compile(r"(?:[?？]|[吗呢][。！]?)\s*$")
_SUPPOSES = matcher(lexicon.SUPPOSES)
_THIRD_PERSON = matcher(lexicon.THIRD_PERSON)
_NAMED_SUBJECT = re.compile(
    r"\s*(?!(?:It|This|That|There|Here|What|He|She|Home|Life|Work|Today)\b)"
    r"([A-Z][a-z]+)(?:'s| (?:lives|works|likes|loves|hates|has|is allergic)\b)"
)
# As in "I live in Lyon with my sister".
_SPEAKER_LEADS = re.compile(r"i\b(?! (?:have|think|heard|know))|我[和跟与住在对喜]")
_SOMEONE = frozenset({"someone"})


@dataclass(frozen=True)
class Claim:
    reading: Reading
    wording: Wording
    people: frozenset[str]
    """Empty if it is about the speaker."""
    asserted: bool


def claims_in(text: str) -> list[Claim]:
    claims = []
    people: frozenset[str] = frozenset()
    for sentence in _SENTENCE.findall(to_simplified(text)):
        clauses = _CLAUSE_BREAK.split(sentence)
        supposed = False
        for number, clause in enumerate(clauses, 1):
            reading = read(clause)
            supposed = supposed or bool(_SUPPOSES.search(reading.text))
            # A clause with no subject of its own keeps the last one's: 我姐姐是老师，住在成都.
            if reading.relations and not _SPEAKER_LEADS.match(reading.text):
                people = reading.relations
            elif named := _NAMED_SUBJECT.match(clause):
                people = frozenset({named[1].lower()})
            elif reading.first_person:
                people = frozenset()
            elif _THIRD_PERSON.search(reading.text):
                people = people or _SOMEONE
            asks = number == len(clauses) and _ASKS.search(clause)
            claims.append(Claim(reading, Wording(clause), people, not (supposed or asks)))
    return claims
