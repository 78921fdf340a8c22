"""Picks the best memory for each thing that a request names, and adds those that say the same."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from extractor_svc.targets.candidate import ATTITUDES, Candidate, Fit
from extractor_svc.targets.facts import fit_fact
from extractor_svc.targets.memory import Memory
from extractor_svc.targets.messages import fit_message, restates
from extractor_svc.targets.people import People
from extractor_svc.targets.terms import Reading, Wording, read, words_of
from language.text import fold, language_of, to_simplified
from svc_kit.memory.vocabulary import Vocabulary

LONGEST_TARGET = 1000
"""Characters. A longer target is matched by its beginning."""
MOST_PARTS = 10
"""How many things one request can name."""

_AND = re.compile(r",? (?:and|or|as well as|&) |, |[、，和]|以及|还有")
_NAME_OR_NUMBER = re.compile(r"(?<=\s)[A-Z][a-z]+|\d+")
_POSSESSIONS = ("pet", "owns", "note")


def choose(target: str, memories: Sequence[Memory], vocabulary: Vocabulary) -> Sequence[Memory]:
    """What the target means: the best match for each thing that it names, and then the messages that restate those."""
    target = to_simplified(target[:LONGEST_TARGET])
    chooser = _Chooser(memories, vocabulary, target)
    fit, best = chooser.best(read(target))
    chosen = [best] if best else []
    if fit < Fit.FACT and (parts := _parts(target)):
        found = [chooser.best(part) for part in parts]
        if fit < Fit.MESSAGE or all(each == Fit.FACT for each, _ in found):
            # The similarity is to the whole target, so it says nothing of a part.
            chosen = [candidate for each, candidate in found if candidate and each > Fit.TRANSLATION] or chosen
    chosen += [again for candidate in chosen for again in chooser.restatements(candidate)]
    return [candidate.memory for candidate in dict.fromkeys(chosen)]


def _parts(target: str) -> list[Reading]:
    """The things in a list. Each takes what it leaves unsaid from the one before: "my sister's name and city"."""
    pieces = [piece for piece in _AND.split(target) if piece.strip()]
    if not 1 < len(pieces) <= MOST_PARTS:
        return []
    parts = [read(pieces[0])]
    for part in map(read, pieces[1:]):
        last = parts[-1]
        if not part.first_person and not part.relations:
            if not part.cues and not last.cues and (last.first_person or len(last.words) > 2):
                return []  # one event, as in "I argued with Tom and Anna"
            cues = part.cues or last.cues
            part = replace(part, cues=cues, relations=last.relations, first_person=last.first_person)
        parts.append(part)
    # 我对花生和芒果过敏 has its cue at the end.
    shared = parts[-1].cues if language_of(target) == "zh" and parts[-1].words else ()
    parts = [replace(part, cues=part.cues or shared) for part in parts]
    return parts if all(part.words or part.cues or part.relations for part in parts) else []


class _Chooser:
    def __init__(self, memories: Sequence[Memory], vocabulary: Vocabulary, target: str) -> None:
        self._candidates = [Candidate(memory) for memory in memories]
        self._people = People(self._candidates)
        self._vocabulary = vocabulary
        self._exact = {word.text for word in words_of(fold(" ".join(_NAME_OR_NUMBER.findall(target))))}

    def best(self, request: Reading) -> tuple[Fit, Candidate | None]:
        if not (request.words or request.cues or request.relations):
            return Fit.NONE, None
        fits = [self._fit(request, candidate) for candidate in self._candidates]
        if not (top := max(fits, default=Fit.NONE)):
            return Fit.NONE, None
        named = Wording(request.text)
        tied = (candidate for fit, candidate in zip(fits, self._candidates, strict=True) if fit == top)
        best = max(tied, key=lambda candidate: _precedence(request, named, candidate))
        return top, self._fact_behind(request, named, best) or best if top == Fit.MESSAGE else best

    def _fit(self, request: Reading, candidate: Candidate) -> Fit:
        if candidate.is_fact:
            return fit_fact(request, candidate, self._exact, self._people, self._vocabulary)
        return fit_message(request, candidate, self._exact)

    def _fact_behind(self, request: Reading, named: Wording, message: Candidate) -> Candidate | None:
        """The request and a fact are all that a clause says: "my car", owns=Corolla, "My car is a Corolla"."""
        for claim in message.claims:
            rest = [word for word in claim.reading.words if not named.holds(word)]
            if rest and not claim.people and request.words and all(map(claim.wording.holds, request.words)):
                for fact in self._candidates:
                    if fact.is_mine and fact.predicate in _POSSESSIONS and all(map(fact.wording.holds, rest)):
                        return fact
        return None

    def restatements(self, chosen: Candidate) -> list[Candidate]:
        """The same text said twice, the same fact in another scope, and the messages that say a fact again."""
        subject = chosen.memory.subject
        people = frozenset() if chosen.is_mine else self._people[subject].relations | {fold(subject)}
        identity = _identity(chosen)
        return [
            each
            for each in self._candidates
            if _identity(each) == identity or (chosen.is_fact and restates(each, chosen, people))
        ]


def _precedence(request: Reading, named: Wording, candidate: Candidate) -> tuple[float | datetime, ...]:
    """Among memories that fit equally well, the greatest is meant."""
    memory = candidate.memory
    return (
        all(candidate.predicate in cue.means for cue in request.cues),
        candidate.is_fact and bool(request.words) and all(map(named.holds, candidate.value.words)),
        memory.current != request.past,
        candidate.is_mine,
        bool(request.cues) or candidate.predicate not in ATTITUDES,
        candidate.is_fact or any(claim.asserted for claim in candidate.claims),
        round(memory.similarity, 2),
        memory.said_at,
    )


def _identity(candidate: Candidate) -> tuple[str | bool, ...]:
    memory = candidate.memory
    gist = fold(candidate.content).rstrip(".!。 ")
    return memory.kind, memory.subject, memory.predicate, memory.current, memory.role, gist
