"""Orders a user's facts and a search's hits by their claim on a context, and drops what would be said twice."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from gateway.prompt.headings import sort_order
from gateway.prompt.matching import Terms, content_terms, person_terms, restated
from language.relations import Relation, typed
from language.text import fold
from language.words import roots
from svc_kit.memory.vocabulary import Vocabulary, query_words
from tiermem.internal.v1.fact_pb2 import ProfileFact, UserProfile
from tiermem.internal.v1.vector_pb2 import Match
from tiermem.v1.memory_pb2 import KIND_FACT, KIND_RELATIONSHIP, ROLE_ASSISTANT, Hit

_INSTRUCTION = "reply_style"
_MOSTLY_NAMED = 0.5  # of a value's words
_MOST_FORMER = 10
_ENDS_READ = 2000  # characters at each end of the message
_FAMILY = Relation("family")
_DEFAULT_VOCABULARY = Vocabulary()


@dataclass(frozen=True)
class Needed:
    """What a message needs besides reply styles, which every message gets."""

    constraints: bool = False
    hits: bool = False
    profile: bool = False
    past: bool = False


@dataclass
class Selection:
    """Each list is best first."""

    standing: list[ProfileFact] = field(default_factory=list)
    facts: list[ProfileFact] = field(default_factory=list)
    """Those that bear on the message."""
    hits: list[Match] = field(default_factory=list)
    """All that is no fact."""
    profile: list[ProfileFact] = field(default_factory=list)
    """The rest of it."""


def select(
    message: str, profile: UserProfile, found: Sequence[Match], people: Sequence[str], wanted: Needed
) -> Selection:
    """`people` are those whom the message names. A dinner for one's sister need not heed a colleague's diet."""
    facts = {each.match.seq: each for each in profile.facts}
    for match in found:
        if match.hit.kind == KIND_FACT:
            facts[match.seq] = _as_found(match, facts.get(match.seq))
    present = [each for each in facts.values() if not people or _is_close(each.match.hit, people, each.standing)]
    if not wanted.hits:
        present = [each for each in present if each.standing]
    if not wanted.constraints:
        present = [each for each in present if not each.standing or each.match.hit.predicate == _INSTRUCTION]
    former = list(profile.ended) if wanted.hits else []
    if not present and not former and not found:
        return Selection()

    terms = roots(f"{message[:_ENDS_READ]} {message[_ENDS_READ:][-_ENDS_READ:]}")
    valued = [(each.match.hit, content_terms(each.match.hit.value)) for each in (*present, *former)]
    scores = {match.seq: match.hit.score for match in found}
    named = {
        each.match.seq: len(own & terms) / (len(own) or 1)
        for each, (_, own) in zip((*present, *former), valued, strict=True)
    }
    hits = _without_restatements(found, [*present, *former], valued, scores) if wanted.hits else []

    def bearing(each: ProfileFact) -> float:
        return named[each.match.seq] + scores.get(each.match.seq, 0)

    def bears(each: ProfileFact) -> bool:
        return each.match.seq in scores or named[each.match.seq] >= _MOSTLY_NAMED

    selection = Selection()
    for each in sorted(present, key=bearing, reverse=True):
        if each.standing and (bears(each) or _is_close(each.match.hit, people, with_family=True)):
            selection.standing.append(each)
        elif bears(each):
            selection.facts.append(each)
        elif wanted.profile or each.standing:
            selection.profile.append(each)
    selection.standing.sort(key=lambda each: _urgency(each, named[each.match.seq] >= _MOSTLY_NAMED, people))
    selection.profile.sort(key=lambda each: (not each.pinned, sort_order(each.match.hit.predicate)))
    if wanted.past:
        slots = {_slot(each) for each in present if bears(each)}
        for each in former:
            if each.match.hit.about.identity not in ("", *people) and each.match.seq not in scores:
                continue
            if bears(each) or _slot(each) in slots or _is_asked_for(each, terms):
                selection.facts.append(each)
            elif wanted.profile:
                selection.profile.append(each)
        selection.facts, selection.profile = _with_few_former(selection.facts), _with_few_former(selection.profile)
    introduced = [person_terms(each.match.hit) for each in (*selection.standing, *selection.facts)]
    selection.hits = [match for match in hits if not _only_introduces(match, introduced)]
    return selection


def _is_close(fact: Hit, people: Sequence[str], with_family: bool) -> bool:
    """The family may be at the table whoever is named, so their allergies count as the user's do."""
    about = fact.about
    return about.identity in ("", *people) or (with_family and _FAMILY.takes_in(typed(about.relation)))


def _as_found(match: Match, known: ProfileFact | None) -> ProfileFact:
    """With the search's score and reason. It may be one that the profile had no room for, or someone else's."""
    if known is None:
        predicate = match.hit.predicate
        return ProfileFact(match=match, standing=_DEFAULT_VOCABULARY[predicate].standing and predicate != _INSTRUCTION)
    fact = ProfileFact()
    fact.CopyFrom(known)
    if not known.standing:
        fact.match.hit.score, fact.match.hit.reason = match.hit.score, match.hit.reason
    return fact


def _urgency(fact: ProfileFact, is_named: bool, people: Sequence[str]) -> tuple[bool, bool, bool]:
    hit = fact.match.hit
    return not is_named, hit.predicate != _INSTRUCTION, hit.about.identity not in ("", *people)


def _without_restatements(
    found: Sequence[Match], facts: Sequence[ProfileFact], valued: Sequence[tuple[Hit, Terms]], scores: dict[int, float]
) -> list[Match]:
    """A message that says no more than some facts gives way to them, and they take its score."""
    hits, seen = [], set()
    for match in found:
        if match.hit.kind == KIND_FACT or (words := (match.hit.name, fold(match.hit.text))) in seen:
            continue
        seen.add(words)
        if match.hit.role == ROLE_ASSISTANT and not content_terms(match.hit.text):
            continue  # a bare "Got it", found for standing beside a hit
        positions = restated(match.hit, valued)
        for seq in (facts[position].match.seq for position in positions):
            scores[seq] = max(scores.get(seq, 0), match.hit.score)
        if not positions:
            hits.append(match)
    return hits


def _only_introduces(match: Match, introduced: Iterable[Terms]) -> bool:
    """The line of a person's facts says already what they are to the user."""
    return match.hit.kind == KIND_RELATIONSHIP and any(map(content_terms(match.hit.text).issubset, introduced))


def _slot(fact: ProfileFact) -> tuple[str, str]:
    return fact.match.hit.about.identity, fact.match.hit.predicate


def _is_asked_for(fact: ProfileFact, terms: Terms) -> bool:
    asking = (roots(word) for word in query_words(fact.match.hit.predicate).split())
    return any(own and own <= terms for own in asking)


def _with_few_former(facts: Sequence[ProfileFact]) -> list[ProfileFact]:
    former = [each for each in facts if each.match.hit.outdated]
    return [each for each in facts if not each.match.hit.outdated] + former[:_MOST_FORMER]
