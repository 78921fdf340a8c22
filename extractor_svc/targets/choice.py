"""Ranks facts and messages by how fully they account for a request."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from enum import IntEnum
from functools import cached_property

from extractor_svc.targets.claims import Claim, claims_in
from extractor_svc.targets.memory import Memory
from extractor_svc.targets.reading import Reading, Term, Wording, is_light, read, words_of
from svc_kit.language import fold, language_of
from svc_kit.vocabulary import FAVORITE, ME, Vocabulary

LONGEST_TARGET = 1000
"""Characters. A longer target is matched by its beginning."""
MOST_PARTS = 10
"""How many things one request can name."""

_TRANSLATION_SIMILARITY = 0.75
_PARAPHRASE_SIMILARITY = 0.88
_WORDS_TO_SPARE_ONE = 4  # With this many words, one may be missing.

_AND = re.compile(r",? (?:and|or|as well as|&) |, |[、，和]|以及|还有")
_NAME_OR_NUMBER = re.compile(r"(?<=\s)[A-Z][a-z]+|\d+")
_NAMES_ITS_VALUE = ("name", "city", "hometown", "employer", "allergy", "health")


class Fit(IntEnum):
    NONE = 0
    SIMILAR = 1
    """Only the embeddings say so."""
    REPLY = 2
    """The words are in an assistant's message."""
    MOST_OF_MESSAGE = 3
    VALUE_AND_MORE = 4
    """The request names the fact's value, and adds words of its own."""
    MESSAGE = 5
    FACT = 6


class Candidate:
    """A memory, and what has been read from it so far."""

    def __init__(self, memory: Memory) -> None:
        self.memory = memory
        self.predicate = "favorite" if memory.predicate.startswith(FAVORITE) else memory.predicate
        self.is_mine = memory.subject in ("", ME)

    @cached_property
    def wording(self) -> Wording:
        return Wording(self.memory.value or self.memory.text)

    @cached_property
    def value(self) -> Reading:
        return read(self.memory.value or self.memory.text)

    @cached_property
    def claims(self) -> list[Claim]:
        return claims_in(self.memory.text)


def choose(target: str, memories: Sequence[Memory], vocabulary: Vocabulary) -> Sequence[Memory]:
    """What the target means: the best match for each thing that it names, and then the messages that restate those."""
    target = target[:LONGEST_TARGET]
    chooser = _Chooser(memories, vocabulary, target)
    whole = read(target)
    fit, best = chooser.best(whole)
    chosen = [best] if best else []
    if fit < Fit.FACT and (parts := _parts(target)):
        found = [chooser.best(part) for part in parts]
        if fit < Fit.MESSAGE or all(each == Fit.FACT for each, _ in found):
            chosen = [candidate for each, candidate in found if candidate and each > Fit.SIMILAR] or chosen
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
    def __init__(self, memories: Iterable[Memory], vocabulary: Vocabulary, target: str) -> None:
        self._candidates = [Candidate(memory) for memory in memories]
        self._vocabulary = vocabulary
        self._language = language_of(target)
        self._exact = {word.text for word in words_of(fold(" ".join(_NAME_OR_NUMBER.findall(target))))}
        """Names and numbers, which no other word can stand in for."""
        self._subjects = {fold(each.memory.subject) for each in self._candidates if not each.is_mine}
        self._people: dict[str, tuple[frozenset[str], Wording]] = {}

    def best(self, request: Reading) -> tuple[Fit, Candidate | None]:
        if not (request.words or request.cues or request.relations):
            return Fit.NONE, None
        fits = [(self._fit(request, candidate), candidate) for candidate in self._candidates]
        top = max((fit for fit, _ in fits), default=Fit.NONE)
        tied = [candidate for fit, candidate in fits if fit == top and top]
        return top, max(tied, key=lambda candidate: self._precedence(request, candidate), default=None)

    def _fit(self, request: Reading, candidate: Candidate) -> Fit:
        if candidate.memory.kind == "fact":
            return self._fit_fact(request, candidate)
        return self._fit_message(request, candidate)

    def _precedence(
        self, request: Reading, candidate: Candidate
    ) -> tuple[bool, bool, bool, bool, bool, float, datetime]:
        memory = candidate.memory
        is_fact = memory.kind == "fact"
        named = Wording(request.text)
        return (
            all(candidate.predicate in cue.means for cue in request.cues),
            is_fact and bool(request.words) and all(map(named.holds, candidate.value.words)),
            memory.current != request.past,
            candidate.is_mine,
            is_fact or any(claim.asserted for claim in candidate.claims),
            round(memory.similarity, 2),
            memory.said_at,
        )

    def _person(self, subject: str) -> tuple[frozenset[str], Wording]:
        """What a subject is to the user, and their names, from the likes of "my sister Ines"."""
        subject = fold(subject)
        if subject not in self._people:
            relations, names = read(subject).relations, [subject]
            beside = re.compile(
                rf"(?:[\w-]+,? (?:is |named |called |is called |is named )?|\w{{2,3}}){re.escape(subject)}(?![a-z])|{re.escape(subject)}(?: is my \w+|, my \w+| \(\w+|是我的?\w\w)"
            )
            for each in self._candidates:
                memory = each.memory
                if memory.predicate == "name" and fold(memory.subject) == subject:
                    names.append(memory.value)
                elif memory.predicate == "name" and fold(memory.value) == subject:
                    relations |= read(memory.subject).relations
                elif not relations and (found := beside.search(fold(memory.value or memory.text))):
                    relations = read(found[0]).relations
            self._people[subject] = relations, Wording(" ".join(names))
        return self._people[subject]

    def _fit_fact(self, request: Reading, fact: Candidate) -> Fit:
        memory = fact.memory
        words = list(request.words)
        if fact.is_mine:
            # "my sister's city" is not mine, though "my sister" may be the value of a fact of mine.
            if request.relations and not request.relations <= self._relations_in(fact):
                return Fit.NONE
            names_person = bool(request.relations)
        else:
            relations, names = self._person(memory.subject)
            words = [word for word in words if not names.holds(word)]
            names_person = len(words) < len(request.words) or bool(request.relations & relations)
            if not names_person and (request.first_person or request.relations or not words):
                return Fit.NONE

        label = self._label(memory.predicate)
        in_value = [word for word in words if fact.wording.holds(word)]
        left = [
            word for word in words if word not in in_value and not label.holds(word) and not is_light(word, request)
        ]
        has_value = bool(in_value) or (names_person and fact.is_mine)
        for cue in request.cues:
            predicates = cue.allows if has_value or (words and not left) else cue.means
            if fact.predicate not in predicates and not label.holds(cue) and not self._value_has(cue, fact, has_value):
                return Fit.NONE
        if request.negated and fact.predicate in ("likes", "favorite"):
            return Fit.NONE

        if not left:
            is_named = has_value or names_person or request.cues or any(map(label.holds, words))
            return Fit.FACT if is_named else Fit.NONE
        if in_value and self._only_adds(request, fact, in_value, left):
            return Fit.VALUE_AND_MORE
        return Fit.SIMILAR if self._is_similar(memory, left) else Fit.NONE

    def _relations_in(self, fact: Candidate) -> frozenset[str]:
        return fact.value.relations

    def _label(self, predicate: str) -> Wording:
        """The words that name a predicate. The lexicon has those of the default ones."""
        is_default = predicate in _DEFAULT_PREDICATES
        return Wording("" if is_default else f"{predicate.replace('_', ' ')} {self._vocabulary[predicate].description}")

    def _value_has(self, cue: Term, fact: Candidate, has_value: bool) -> bool:
        """A note may say in its value what a predicate would: "my address is …"."""
        if fact.predicate == "note" and not has_value:
            return not fact.value.relations and any(cue.means & own.means for own in fact.value.cues)
        return has_value and fact.wording.holds(cue)

    def _only_adds(self, request: Reading, fact: Candidate, in_value: list[Term], left: list[Term]) -> bool:
        """The extra words add detail, as in "Lyon, in France", and don't make it another thing, as in "New York"."""
        named = Wording(request.text)
        if not all(named.holds(word) or is_light(word, fact.value) for word in fact.value.words):
            return len(in_value) >= _WORDS_TO_SPARE_ONE - 1 and len(left) == 1 and left[0].text not in self._exact
        is_compound = any(
            request.text[min(word.end, extra.end) : max(word.start, extra.start)] in ("", " ", "-", "'s ", "的")
            for word in in_value
            for extra in left
        )
        means_it = any(fact.predicate in cue.means for cue in request.cues)
        about_another = fact.is_mine and any(extra.text in self._subjects or extra.start == 0 for extra in left)
        return not is_compound and not about_another and (means_it or len(left) < len(in_value))

    def _is_similar(self, memory: Memory, missing: list[Term]) -> bool:
        if language_of(memory.value or memory.text) != self._language:
            return memory.similarity >= _TRANSLATION_SIMILARITY and not any(word.text.isdigit() for word in missing)
        return memory.similarity >= _PARAPHRASE_SIMILARITY and not any(word.text in self._exact for word in missing)

    def _fit_message(self, request: Reading, message: Candidate) -> Fit:
        memory = message.memory
        words = [word for word in request.words if not is_light(word, request)] or list(request.words)
        missing = [word for word in words if not message.wording.holds(word)]
        can_spare = len(missing) == 1 and len(words) >= _WORDS_TO_SPARE_ONE and missing[0].text not in self._exact
        if missing and not can_spare:
            if memory.role != "user" or not self._is_similar(memory, missing):
                return Fit.NONE
            return Fit.SIMILAR if any(_agrees(request, claim, []) for claim in message.claims) else Fit.NONE
        if memory.role != "user":
            return Fit.REPLY if words and not (missing or request.cues or request.first_person) else Fit.NONE
        if not any(
            _agrees(request, claim, [word for word in words if word not in missing]) for claim in message.claims
        ):
            return Fit.NONE
        return Fit.MOST_OF_MESSAGE if missing else Fit.MESSAGE

    def restatements(self, chosen: Candidate) -> list[Candidate]:
        memory = chosen.memory
        if memory.kind == "episode":
            return [
                each
                for each in self._candidates
                if each.memory.kind == "episode" and _gist(each.memory.text) == _gist(memory.text)
            ]
        people: frozenset[str] = frozenset()
        if not chosen.is_mine:
            people = self._person(memory.subject)[0] | {fold(memory.subject)}
        return [
            each for each in self._candidates if _is_same_fact(memory, each.memory) or _restates(each, chosen, people)
        ]


_DEFAULT_PREDICATES = frozenset(predicate.name for predicate in Vocabulary())


def _agrees(request: Reading, claim: Claim, words: list[Term]) -> bool:
    """The clause says what the request does, of the same person. `words` are known to be somewhere in its message."""
    if not request.relations <= claim.people | claim.reading.relations:
        return False
    held = [word for word in words if claim.wording.holds(word)]
    if not request.cues:
        is_anothers = request.text.startswith("i ") and bool(claim.people) and not request.relations
        return (bool(held) or not words) and not is_anothers and (claim.reading.negated or not request.negated)
    is_anothers = claim.people and not request.relations and not any(word.text in claim.people for word in words)
    if (is_anothers and (request.first_person or not words)) or not claim.asserted or len(held) < len(words):
        return False
    if not words and not (claim.reading.first_person or claim.people):
        return False
    return claim.reading.negated == request.negated and all(
        any(cue.means & own.means or cue.allows == own.allows for own in claim.reading.cues)
        or (words and not claim.reading.cues and claim.wording.holds(cue))
        for cue in request.cues
    )


def _gist(text: str) -> str:
    return re.sub(r"\W+", "", fold(text))


def _is_same_fact(fact: Memory, other: Memory) -> bool:
    """As when it is held in two scopes."""
    return (other.kind, other.subject, other.predicate, other.current) == (
        "fact",
        fact.subject,
        fact.predicate,
        fact.current,
    ) and fold(other.value) == fold(fact.value)


def _restates(message: Candidate, fact: Candidate, people: frozenset[str]) -> bool:
    words = fact.value.words
    if message.memory.kind != "episode" or message.memory.role != "user" or not words:
        return False
    if not all(map(message.wording.holds, words)):
        return False
    for claim in message.claims:
        same_person = claim.people & people if people else not claim.people
        if not (claim.asserted and same_person and all(map(claim.wording.holds, words))):
            continue
        if claim.reading.negated != fact.value.negated:
            continue
        cues = [cue for cue in claim.reading.cues if not fact.wording.holds(cue)]
        if any(fact.predicate in cue.means for cue in cues):
            return True
        # With no cue, the value must speak for itself: "my flat in Lyon", but not "I spilled my coffee".
        is_distinctive = fact.predicate in _NAMES_ITS_VALUE or len(words) > 2
        says_no_more = all(fact.wording.holds(word) or is_light(word, claim.reading) for word in claim.reading.words)
        if not cues and claim.reading.first_person and (is_distinctive or says_no_more):
            return True
    return False
