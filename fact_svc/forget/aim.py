"""Which facts or people a request to forget means.

A fact is meant when it accounts for every word of the request. Similarity plays no part, since "I like tea" is close
to "likes coffee".
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cached_property

from fact_svc.people.identities import KnownPerson
from language.plurals import singular
from language.relations import Relation, relation_of
from language.stems import search_form
from language.text import has_han, language_of, size_of
from language.topics import EVERY, MEDICINE, ONE_OF_MANY, TAKES, Reading, Term, Wording, is_category, read
from language.values.keys import mentions
from svc_kit.memory.vocabulary import FAVORITE, ME, Vocabulary

LONGEST_TARGET = 1000
"""Characters. A longer target is matched by its beginning."""
_MOST_PARTS = 10
_WORDS_TO_SPARE_ONE = 4
_AND = re.compile(r",? (?:and|or|as well as|&) |, |[、，和]|以及|还有")
_JOINS = ("", " ", "-", "'s ", "的")
_ATTITUDES = ("likes", "dislikes", "favorite", "allergy")
"""Their value is nothing that the user has."""
_NAMED_AS_SAID = ("pet", "owns", "health")
"""These go by the words around them too: "my car" is the Skoda of "My car is a Skoda"."""
_NEVER_SET_ASIDE = ("pet", "health", "note")
_A_DRAFT = 120  # in Latin characters
_DEFAULT_PREDICATES = frozenset(predicate.name for predicate in Vocabulary())


@dataclass(frozen=True)
class KnownFact:
    seq: int
    subject: str
    predicate: str
    value: str
    is_current: bool = True
    excerpts: str = ""
    speakers: frozenset[str] = frozenset()
    """The names on the messages that it came from."""

    @property
    def kind(self) -> str:
        return "favorite" if self.predicate.startswith(FAVORITE) else self.predicate

    @cached_property
    def wording(self) -> Wording:
        return Wording(self.value)

    @cached_property
    def reading(self) -> Reading:
        return read(self.value)


@dataclass(frozen=True)
class Memory:
    facts: Sequence[KnownFact]
    people: Sequence[KnownPerson] = ()
    vocabulary: Vocabulary = field(default_factory=Vocabulary)


@dataclass
class Aim:
    facts: list[KnownFact] = field(default_factory=list)
    people: list[KnownPerson] = field(default_factory=list)
    undecided: list[KnownFact] = field(default_factory=list)
    """They fit equally well, and only one is meant."""
    is_undecided: bool = False
    unmatched: list[Reading] = field(default_factory=list)
    """What no fact accounts for, and messages may."""


class _Fit(IntEnum):
    NONE = 0
    AS_SAID = 1
    VALUE_AND_MORE = 2
    """The request names the fact's value, and adds words of its own."""
    WHOLLY = 3


def aim(target: str, memory: Memory, speaker: str = "", *, takes_all: bool = False) -> Aim:
    """`speaker` is the name on the message that asks. With `takes_all`, it asks for all that fits."""
    target = search_form(target[:LONGEST_TARGET])
    chooser = _Chooser(memory, speaker, takes_all or bool(EVERY.search(target)))
    whole = chooser.choose(target)
    parts = [chooser.choose(*part) for part in _parts(target)]
    if not parts or (not whole.unmatched and any(part.unmatched for part in parts)):
        return whole
    return Aim(
        facts=list(dict.fromkeys(fact for part in parts for fact in part.facts)),
        people=[person for part in parts for person in part.people],
        undecided=[fact for part in parts for fact in part.undecided],
        is_undecided=any(part.is_undecided for part in parts),
        unmatched=[each for part in parts for each in part.unmatched if each.cues]
        or whole.unmatched * all(part.unmatched for part in parts),
    )


def may_be_loosely_meant(found: Aim, recent: Sequence[str], *, names_only: bool) -> bool:
    """ "Remove my name" after a draft that holds it is about the draft. "Forget Leeds" may only drop it from a trip."""
    facts, drafts = [*found.facts, *found.undecided], [text for text in recent if size_of(text) > _A_DRAFT]
    names = [*(search_form(each.value) for each in facts), *(name for each in found.people for name in names_of(each))]
    if any(mentions(text, *names) for text in drafts):
        return False
    return not names_only or bool(found.people) or all(each.predicate in _NEVER_SET_ASIDE for each in facts)


def _parts(target: str) -> list[tuple[str, Reading | None]]:
    """The things in a list, each with the one that says what it leaves unsaid: "my sister's name and city"."""
    pieces = [piece for piece in _AND.split(target) if piece.strip()]
    if not 1 < len(pieces) <= _MOST_PARTS:
        return []
    first, last = read(pieces[0]), read(pieces[-1])
    if not first.cues and not last.cues and not last.first_person and (first.first_person or len(first.words) > 2):
        return []  # one event, as in "I argued with Tom and Anna"
    # 我对花生和芒果过敏 has its cue at the end.
    lead = replace(first, cues=last.cues) if language_of(target) == "zh" and last.words and last.cues else first
    return [
        (piece, lead if number == 0 or not read(piece).first_person else None) for number, piece in enumerate(pieces)
    ]


class _Chooser:
    def __init__(self, memory: Memory, speaker: str, takes_all: bool) -> None:
        self._memory, self._speaker, self._takes_all = memory, speaker, takes_all
        named = [each for each in memory.people if speaker and each.identity != ME and each.is_called(speaker)]
        self._asker = next((each.identity for each in named if not each.relations_to(ME)), ME)
        self._others = [each for each in memory.people if each.identity not in (ME, self._asker)]

    def choose(self, text: str, lead: Reading | None = None) -> Aim:
        request, named = self._read(text, lead), [each for each in self._others if _names_in(text, each)]
        if named:
            nameless = text
            for name in sorted((name for each in named for name in _names_in(text, each)), key=len, reverse=True):
                nameless = nameless.replace(name, " ")
            if not (found := self._about_others(self._read(nameless, lead), named)).unmatched:
                return found
        if request.relations and not (found := self._about_others(request, self._others)).unmatched:
            return found
        if not (request.words or request.cues or request.relations):
            return Aim()
        own = [each for each in self._memory.facts if self._is_askers(each)]
        if request.relations:  # "my sister's city" is not mine, though "my sister" may be the value of a fact of mine
            own = [each for each in own if _speaks_of(each.reading, request.relations)]
        found = self._best(request, own)
        if found.unmatched and request.words and not (request.first_person or request.relations or named):
            return self._best(request, [each for each in self._memory.facts if not self._is_askers(each)])
        return found

    def _read(self, text: str, lead: Reading | None) -> Reading:
        request = read(text)
        if lead is None or request.relations:
            return request
        cues = request.cues or (lead.cues if request.words else ())
        return replace(request, cues=cues, relations=lead.relations, first_person=lead.first_person)

    def _is_askers(self, fact: KnownFact) -> bool:
        """What someone in a group said before anyone else spoke was taken to be the user's."""
        if fact.subject != ME:
            return fact.subject == self._asker
        return not self._speaker or self._speaker in fact.speakers or (self._asker == ME and not fact.speakers)

    def _about_others(self, request: Reading, people: Sequence[KnownPerson]) -> Aim:
        people = [each for each in people if all(self._is(each, relation) for relation in request.relations)]
        identities = {each.identity for each in people}
        theirs = [each for each in self._memory.facts if each.subject in identities]
        are_all_meant = any(each.plural or each.kind == "family" for each in request.relations)
        if request.words or request.cues:
            return self._best(request, theirs, of_several=are_all_meant)
        if len(people) > 1 and not are_all_meant:
            return Aim(undecided=[each for each in theirs if each.is_current], is_undecided=True)
        counted = [
            each
            for each in self._memory.facts
            if each.predicate == "family" and self._is_askers(each) and request.relations
            if all(any(map(one.may_be, each.reading.relations)) for one in request.relations)
        ]
        return Aim(facts=counted, people=people) if people else Aim(unmatched=[request])

    def _is(self, person: KnownPerson, relation: Relation) -> bool:
        known = [*person.relations_to(self._asker), *filter(None, [relation_of(person.identity)])]
        return any(map(relation.takes_in if relation.plural or relation.kind == "family" else relation.may_be, known))

    def _best(self, request: Reading, facts: Sequence[KnownFact], *, of_several: bool = False) -> Aim:
        fits = {fact: _fit(request, fact, self._memory.vocabulary) for fact in facts}
        named = Wording(request.text)

        def rank(fact: KnownFact) -> tuple[int, bool, bool]:
            is_exact = bool(request.words) and all(map(named.holds, fact.reading.telling_words))
            return fits[fact], all(fact.kind in cue.means for cue in request.cues), is_exact and not self._takes_all

        if not (fitting := [fact for fact in facts if fits[fact]]):
            return Aim(unmatched=[request])
        best = [fact for fact in fitting if rank(fact) == max(map(rank, fitting))] if request.words else fitting
        timely = [fact for fact in best if fact.is_current != request.past] or best
        is_one = not self._takes_all and _means_one(request)
        holders = {self._is_askers(fact) or fact.subject for fact in timely}
        if (len(holders) > 1 and not of_several) or (
            is_one and len({search_form(each.value) for each in timely}) > len(holders)
        ):
            return Aim(undecided=timely, is_undecided=True)
        return Aim(facts=timely if is_one or request.past else best)


def _names_in(text: str, person: KnownPerson) -> list[str]:
    return [name for name in names_of(person) if mentions(text, name)]


def names_of(person: KnownPerson) -> list[str]:
    """In search form, with the first name of a whole one."""
    names = [search_form(each) for each in (person.identity, person.name, *person.aliases) if each]
    names = [each for each in names if not relation_of(each.rstrip(" 0123456789"))]
    return list(dict.fromkeys([*names, *(each.split()[0] for each in names[:2] if len(each.split()[0]) > 2)]))


def _speaks_of(value: Reading, relations: Sequence[Relation]) -> bool:
    return all(any(map(replace(one, plural=False).takes_in, value.relations)) for one in relations)


def _means_one(request: Reading) -> bool:
    """ "My allergy" and "my dog" do. "My allergies", "my dogs" and "my health" mean all that fit."""
    if not request.words:
        return any(ONE_OF_MANY.search(cue.text) for cue in request.cues)
    last = request.text[request.words[-1].start : request.words[-1].end]
    return has_han(last) or singular(last) == last


def _fit(request: Reading, fact: KnownFact, vocabulary: Vocabulary) -> _Fit:
    if (request.possesses and fact.kind in _ATTITUDES) or (request.negated and fact.kind in ("likes", "favorite")):
        return _Fit.NONE
    is_default = fact.predicate in _DEFAULT_PREDICATES  # the cues name those
    described = vocabulary[fact.predicate]
    label = Wording("" if is_default else f"{fact.predicate.replace('_', ' ')} {described.description} {described.zh}")
    in_value = [word for word in request.words if fact.wording.holds(word)]
    left = [
        word
        for word in request.words
        if not (word in in_value or label.holds(word) or request.is_light(word) or (in_value and is_category(word)))
    ]
    has_value = bool(in_value) or (fact.subject == ME and bool(request.relations))
    if not all(label.holds(cue) or _fits_cue(cue, fact, has_value) for cue in request.cues):
        return _Fit.NONE
    if not left:
        return _Fit.WHOLLY if has_value or request.cues or any(map(label.holds, request.words)) else _Fit.NONE
    if in_value and _only_adds(request, fact, in_value, left):
        return _Fit.VALUE_AND_MORE
    if fact.predicate == "health" and MEDICINE.search(request.text) and TAKES.search(search_form(fact.excerpts)):
        left = [word for word in left if not MEDICINE.search(request.text, word.start, word.end)]
    is_as_said = fact.predicate in _NAMED_AS_SAID and all(map(Wording(fact.excerpts).holds, left))
    return _Fit.AS_SAID if is_as_said and request.first_person else _Fit.NONE


def _fits_cue(cue: Term, fact: KnownFact, has_value: bool) -> bool:
    if has_value:
        return fact.kind in cue.allows or fact.wording.holds(cue)
    if fact.kind == "note":  # It may say in its value what a predicate would: "my address is …".
        return not fact.reading.relations and any(cue.means & own.means for own in fact.reading.cues)
    return fact.kind in cue.means


def _only_adds(request: Reading, fact: KnownFact, in_value: list[Term], left: list[Term]) -> bool:
    """The extra words add detail, as in "Lyon, in France", and don't make it another thing, as in "New York"."""
    if not all(map(Wording(request.text).holds, fact.reading.telling_words)):
        return len(left) == 1 and len(in_value) + 1 >= _WORDS_TO_SPARE_ONE and not left[0].text.isdigit()
    is_compound = any(
        request.text[min(word.end, extra.end) : max(word.start, extra.start)] in _JOINS
        for word in in_value
        for extra in left
    )
    is_anothers = fact.subject == ME and any(extra.start == 0 for extra in left)
    names_predicate = any(fact.kind in cue.means for cue in request.cues)
    return not is_compound and not is_anothers and (names_predicate or len(left) < len(in_value))
