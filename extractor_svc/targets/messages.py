"""How fully a past message accounts for a request, and whether it restates a fact."""

from collections.abc import Set

from extractor_svc.targets import lexicon
from extractor_svc.targets.candidate import ATTITUDES, WORDS_TO_SPARE_ONE, Candidate, Fit
from extractor_svc.targets.claims import Claim
from extractor_svc.targets.terms import Reading, Term, is_light
from language.phrases import matcher

_BELONGS = matcher(lexicon.BELONGS)
_PLACES = ("city", "hometown", "employer")
_TELLING = ("name", "allergy", "health")  # Any mention of such a value by its owner gives the fact away.


def fit_message(request: Reading, message: Candidate, exact: Set[str]) -> Fit:
    """`exact` holds the request's names and numbers, which nothing else can stand in for."""
    words = [word for word in request.words if not is_light(word, request)] or list(request.words)
    missing = [word for word in words if not message.wording.holds(word)]
    if missing and (len(missing) > 1 or len(words) < WORDS_TO_SPARE_ONE or missing[0].text in exact):
        return Fit.NONE
    if message.memory.role != "user":
        return Fit.REPLY if words and not (missing or request.cues or request.first_person) else Fit.NONE
    held = [word for word in words if word not in missing]
    if not any(_agrees(request, claim, held) for claim in message.claims):
        return Fit.NONE
    return Fit.MOST_OF_MESSAGE if missing else Fit.MESSAGE


def _agrees(request: Reading, claim: Claim, words: list[Term]) -> bool:
    """The clause says what the request does, of the same person. `words` are known to be somewhere in its message."""
    clause = claim.reading
    if not request.relations <= claim.people | clause.relations:
        return False
    if request.possesses and any(cue.means & ATTITUDES for cue in clause.cues):
        return False
    held = [word for word in words if claim.wording.holds(word)]
    is_anothers = (
        bool(claim.people) and not request.relations and claim.people.isdisjoint(request.text.replace("'", " ").split())
    )
    if not request.cues:
        is_opposite = (is_anothers and request.text.startswith(("i ", "i'"))) or (
            request.negated and not clause.negated
        )
        return (bool(held) or not words) and not is_opposite

    if not claim.asserted or len(held) < len(words) or clause.negated != request.negated:
        return False
    if (is_anothers and (request.first_person or not words)) or not (words or clause.first_person or claim.people):
        return False
    return all(any(cue.means & own.means or cue.allows == own.allows for own in clause.cues) for cue in request.cues)


def restates(message: Candidate, fact: Candidate, people: Set[str]) -> bool:
    """The user says the fact again. `people` are the names of its subject, and none for the user."""
    words = fact.value.words
    if message.is_fact or message.memory.role != "user" or not words or not all(map(message.wording.holds, words)):
        return False
    return any(
        _says_fact(claim.reading, fact)
        for claim in message.claims
        if claim.asserted and (claim.people & people if people else not claim.people)
        if claim.reading.negated == fact.value.negated and all(map(claim.wording.holds, words))
    )


def _says_fact(clause: Reading, fact: Candidate) -> bool:
    """The clause is known to hold the fact's value."""
    if cues := [cue for cue in clause.cues if not fact.wording.holds(cue)]:
        return any(fact.predicate in cue.means for cue in cues)
    # With no cue, the value must speak for itself: "my flat in Lyon", but not "I spilled my coffee".
    if fact.predicate in _PLACES and _BELONGS.search(clause.text):
        return True
    says_no_more = all(fact.wording.holds(word) or is_light(word, clause) for word in clause.words)
    return clause.first_person and (says_no_more or fact.predicate in _TELLING or len(fact.value.words) > 2)
