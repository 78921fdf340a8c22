"""Reads a proposal beside the facts that its subject is known to have."""

from collections import deque
from collections.abc import Iterable
from dataclasses import replace

from extractor_svc.proposals import KnownFact, Proposal
from extractor_svc.retractions import aimed, value_roots
from language.text import fold
from svc_kit.memory.vocabulary import JOBS, Vocabulary

DOUBTED = 0.5
"""Under the gate's default threshold, and near enough to be a candidate."""
_TO_REPLACE = 0.8
_COSTLY = ("name", "age", "birthday", "city", "hometown", "employer", "occupation", "allergy")
"""To replace or end one of these by mistake does more harm than to add a taste, so it takes more confidence."""
_SHORTENED = ("pet", "owns", "employer", "education", "family")
"""People shorten these: "my dog" is the "dog called Biscuit" of before, and no second fact."""
_NO_PERSON = ("employer", "occupation", "education", "pet", "owns", "health")
"""The reader may take a rare name for one of these, when it is someone whom the user has spoken of."""
_MOST_KNOWN = 500


class Known:
    """The stored facts, and those that the batch has added so far."""

    def __init__(self, facts: Iterable[KnownFact], vocabulary: Vocabulary) -> None:
        self._facts = deque(((fold(each.subject), each) for each in facts), _MOST_KNOWN)
        self._vocabulary = vocabulary
        self._job_changed_in = 0
        """The last message that ended a job, and so may well name the next."""

    def take(self, proposal: Proposal) -> Proposal | None:
        """None if it says nothing new."""
        subject = fold(proposal.subject)
        if proposal.predicate in _NO_PERSON and any(holder == fold(proposal.value) for holder, _ in self._facts):
            return None
        theirs = [each for holder, each in self._facts if holder == subject]
        if proposal.retracts and proposal.value:
            proposal = aimed(proposal, theirs)
        held = [each.value for each in theirs if each.predicate == proposal.predicate]
        wholes = [value for value in held if value_roots(proposal.value) <= value_roots(value)]
        is_part = wholes and all(value_roots(value) != value_roots(proposal.value) for value in wholes)
        if is_part and not proposal.retracts and proposal.predicate in _SHORTENED:
            return None
        replaces = proposal.retracts or (self._vocabulary[proposal.predicate].holds_one and held and not wholes)
        is_expected = proposal.predicate in JOBS and self._job_changed_in == proposal.seq
        if replaces and proposal.predicate in _COSTLY and proposal.confidence < _TO_REPLACE and not is_expected:
            return replace(proposal, confidence=min(proposal.confidence, DOUBTED))
        if replaces and proposal.predicate in JOBS:
            self._job_changed_in = proposal.seq
        if proposal.retracts and proposal.confidence > DOUBTED:
            for value in wholes:
                self._facts.remove(next(each for each in self._facts if each[0] == subject and each[1].value == value))
        elif proposal.confidence > DOUBTED:
            self._facts.append((subject, KnownFact(proposal.subject, proposal.predicate, proposal.value)))
        return proposal
