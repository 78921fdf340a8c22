"""Which sentences give away what is to be forgotten, and what is left of a message without them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

from language import topics
from language.phrases import any_of, whole
from language.plurals import plurals, singular
from language.relations import Relation
from language.sentences import sentences_in
from language.stems import search_form
from language.text import has_han
from language.topics import Reading, Wording, read
from language.words import tokens
from svc_kit.memory.vocabulary import FAVORITE

TASTES = frozenset(("likes", "dislikes", "favorite", "habit", "skill", "goal"))
"""Their values are common words, which say nothing of the user unless a sentence ties them to the user."""
NAMES = frozenset(("name", "city", "hometown", "employer", "education", "health", "pet"))
"""Their values give the fact away wherever they stand."""
_NUMBERS = ("age", "birthday")
_CLAUSE_END = re.compile(r"[,;]\s|[,;](?=[^\x00-\x7f])| but ")
_LIST_ITEM = re.compile(r"\s*(?:[-*•]|\d+[.)])\s*")
_SHORT = 1000  # characters of a message, in which words far apart may still belong together
_READ = 2000  # characters of a sentence, around a value


@dataclass(frozen=True)
class Text:
    """A message, or one sentence of it."""

    words: str
    by_user: bool = True
    is_linked: bool = False
    """It is a reply that answered the fact, or was written with it in the prompt."""

    @cached_property
    def plain(self) -> str:
        return search_form(self.words)


class Clue(Protocol):
    @property
    def needles(self) -> Sequence[str]:
        """A text that has none of these in its search form is not looked at."""

    def found_in(self, sentence: Text, message: Text) -> bool: ...


class Name:
    """A name, place, employer, illness or drug, with the shorter forms that people use for it."""

    def __init__(self, value: str, predicate: str = "name", *, shortens: bool = True) -> None:
        self.predicate, plain = predicate, " ".join(search_form(value).split())
        forms = _forms_of(value, plain, predicate)
        # The first word of a longer name may be an ordinary one, so it counts only where it is used as a name.
        is_long = shortens and predicate not in ("pet", "health") and " " in plain and not has_han(plain)
        self._short = _telling_parts(plain)[:1] if is_long else []
        forms = [form for form in forms if len(form) >= (2 if has_han(form) else 3) and not form.isdigit()]
        # "Epileptic" tells of epilepsy.
        stems = [form[: max(6, len(form) - 3)] for form in forms if predicate == "health" and len(form) > 6]
        stems = [stem for stem in stems if stem.isascii() and stem.isalpha()]
        spellings = {each for form in forms for each in (form, singular(form), *plurals(form))}
        self.needles = [*spellings, *stems, *self._short]
        self._pattern = re.compile(whole(any_of([*map(_literal, spellings), *(f"{s}[a-z]*" for s in stems), "(?!)"])))

    def found_in(self, sentence: Text, message: Text) -> bool:
        for found in self._pattern.finditer(sentence.plain):
            if sentence.plain.endswith("new ", 0, found.start()) and self.predicate in ("city", "hometown"):
                continue  # York is not New York
            if found[0] not in topics.EVERYDAY_NAMES or _is_a_name(found[0], found.start(), sentence):
                return True
        return any(
            _is_a_name(word, found.start(), sentence)
            for word in self._short
            for found in re.finditer(whole(_literal(word)), sentence.plain)
        )


def _forms_of(value: str, plain: str, predicate: str) -> list[str]:
    if predicate == "pet":  # "dog called Biscuit" is told by "Biscuit", and not by any dog
        if named := re.search(r"(?:called|named|叫)\s*(.+)", plain):
            return [named[1]]
        return _telling_parts(plain) if has_han(plain) else [search_form(w) for w in value.split()[1:] if w.istitle()]
    return [plain, *_telling_parts(plain)] if has_han(plain) or predicate == "health" else [plain]


def _literal(text: str) -> str:
    return "".join(each if each.isalnum() else f"\\U{ord(each):08x}" for each in text)


def _telling_parts(plain: str) -> list[str]:
    """ "Bipolar" of "bipolar disorder", and 远航 of 远航科技."""
    if has_han(plain):
        generic = sorted(filter(has_han, topics.GENERIC), key=len, reverse=True)
        return [part for part in re.split(f"^叫|{'|'.join(generic)}|\\W", plain) if len(part) > 1]
    return [word for word in tokens(plain) if word not in topics.GENERIC and len(word) > 2 and word.isalpha()]


def _is_a_name(word: str, position: int, sentence: Text) -> bool:
    is_capitalised = re.search(rf"\b{re.escape(word.capitalize())}\b", sentence.words)
    return bool(is_capitalised or topics.LEADS_TO_A_NAME.fullmatch(" ".join(sentence.plain[:position].split()[-1:])))


class Tie:
    """Any other value, in a sentence that ties it to its holder."""

    def __init__(self, value: str, predicate: str, holder: Sequence[str] | None = None) -> None:
        """`holder` has the names of a person other than the user."""
        reading = read(value)
        self._kind = "favorite" if predicate.startswith(FAVORITE) else predicate
        self._holder, self._value = holder, " ".join(search_form(value).split())
        self._words = reading.telling_words
        self._is_rare = len(self._words) > 3 or bool(re.search(r"\d{3}", value))
        self.needles = topics.needles(max(self._words, key=lambda each: len(each.text))) if self._words else []
        self.needles.append(self._value)

    def is_named_in(self, text: Text) -> bool:
        if not any(needle in text.plain for needle in self.needles):
            return False
        if not self._words:
            return bool(self._value and re.search(whole(_literal(self._value)), text.plain))
        return all(map(Wording(text.plain).holds, self._words))

    def found_in(self, sentence: Text, message: Text) -> bool:
        if not self.is_named_in(sentence):
            return False
        if self._is_rare or (message.is_linked and self._kind not in (*TASTES, *_NUMBERS)):
            return True
        plain = sentence.plain[:_READ] if len(sentence.plain) <= _READ else self._around(sentence.plain)
        if self._kind in TASTES:
            clauses = [each for each in _CLAUSE_END.split(plain) if self.is_named_in(Text(each))]
            return any(self._is_tied(each, sentence) for each in clauses)
        return self._is_tied(plain, sentence)

    def _around(self, plain: str) -> str:
        at = min(at for needle in self.needles if (at := plain.find(needle)) >= 0)
        return plain[max(at - _READ // 2, 0) : at + _READ // 2]

    def _is_tied(self, plain: str, sentence: Text) -> bool:
        reading, by_user = read(plain), sentence.by_user
        at = min((at for needle in self.needles if (at := reading.text.find(needle)) >= 0), default=0)
        subject = topics.subject_at(reading.text, at, by_user=by_user)
        kinds = {"likes", "dislikes", "favorite", self._kind} if self._kind in TASTES else {self._kind}
        has_cue = any(cue.means & kinds or (not cue.means and self._kind in cue.allows) for cue in reading.cues)
        has_cue = has_cue or (self._kind in TASTES and bool(topics.OFTEN.search(plain)))
        if self._holder is not None:
            is_theirs = subject == "other" or any(name in plain for name in self._holder)
            return is_theirs and (has_cue or self._kind not in (*TASTES, *_NUMBERS))
        if subject == "other":
            return False
        is_theirs = topics.speaks_of_user(plain, by_user=by_user)
        says_no_more = all(map(Wording(self._value).holds, reading.telling_words))
        if self._kind in (*TASTES, *_NUMBERS):
            opens_with_cue = any(
                cue.start <= (2 if has_han(plain) else 7) or self._kind in _NUMBERS for cue in reading.cues
            )
            if is_theirs:
                return has_cue or (says_no_more and "?" not in sentence.plain)
            return by_user and has_cue and opens_with_cue  # people drop the "I"
        return (by_user and has_cue) or (is_theirs and (by_user or has_cue or self._kind != "allergy"))


class Topic:
    """ "Your condition", in a reply that was written knowing it."""

    needles = ("you", "你", "您")

    def __init__(self, predicate: str) -> None:
        self._predicate = predicate

    def found_in(self, sentence: Text, message: Text) -> bool:
        if not (message.is_linked and topics.speaks_of_user(sentence.plain, by_user=False)):
            return False
        return any(self._predicate in cue.means for cue in read(sentence.plain[:_READ]).cues)


class Relative:
    """ "My sister", where the user has one."""

    needles = ("my", "you", "我", "你", "您", "俺")

    def __init__(self, relation: Relation) -> None:
        self._relation = relation

    def found_in(self, sentence: Text, message: Text) -> bool:
        return any(map(self._relation.may_be, topics.own_relatives(sentence.plain, by_user=sentence.by_user)))


class Request:
    """What a request names, where no fact accounts for it."""

    def __init__(self, request: Reading) -> None:
        self.request, self._words = request, request.telling_words
        self.needles = topics.needles(max(self._words, key=lambda each: len(each.text))) if self._words else [""]
        self.has_words = bool(self._words)

    def found_in(self, sentence: Text, message: Text) -> bool:
        request, is_short = self.request, message.by_user and len(message.words) <= _SHORT
        held = [word for word in self._words if Wording(sentence.plain).holds(word)]
        if len(held) < len(self._words):
            is_spread = held and is_short and not request.cues and all(map(Wording(message.plain).holds, self._words))
            return bool(is_spread) and self._fits_people(read(message.plain))
        if not (request.cues or request.relations or request.first_person):
            return bool(held)
        if held and message.is_linked:
            return True
        if not all(topics.has_cue_like(cue, sentence.plain) for cue in request.cues[:1]):
            return False
        if not (sentence.by_user or (held and topics.speaks_of_user(sentence.plain, by_user=False))):
            return False
        said = read(sentence.plain[:_READ])
        if not self._fits_people(said) or (request.possesses and any(cue.means & TASTES for cue in said.cues)):
            return False
        return self._makes_the_claim(said, sentence) if request.cues else self._is_about_the_same(said, sentence)

    def _fits_people(self, said: Reading) -> bool:
        return all(any(map(one.may_be, said.relations)) for one in self.request.relations)

    def _is_about_the_same(self, said: Reading, sentence: Text) -> bool:
        at = min((word.start for word in said.words if word.text in {each.text for each in self._words}), default=0)
        subject = topics.subject_at(said.text, at, by_user=sentence.by_user)
        if self.request.relations or len(self._words) > 1:
            return subject != "other" or not self.request.text.startswith(("i ", "i'"))
        return subject != "other" and (
            topics.speaks_of_user(said.text, by_user=sentence.by_user) or self.request.possesses
        )

    def _makes_the_claim(self, said: Reading, sentence: Text) -> bool:
        request = self.request
        if said.negated != request.negated or topics.SUPPOSES.search(said.text) or sentence.plain.endswith(("?", "吗")):
            return False
        for number, cue in enumerate(said.cues):
            until = said.cues[number + 1].start if number + 1 < len(said.cues) and not has_han(said.text) else None
            since = said.cues[number - 1].end if number else 0
            subject = topics.subject_at(said.text, cue.start, by_user=sentence.by_user)
            is_theirs = (
                subject == "other" if request.relations else subject == "user" or bool(self._words and not subject)
            )
            is_same = any(cue.means & own.means or cue.allows == own.allows for own in request.cues)
            if is_same and is_theirs and all(map(Wording(said.text[since:until]).holds, self._words)):
                return True
        return False


def clues_of(predicate: str, value: str, holder: Sequence[str] | None = None) -> list[Clue]:
    clues: list[Clue] = [Name(value, predicate)] if predicate in NAMES else []
    if predicate not in NAMES or predicate == "pet" or len(value) < 3:
        clues.append(Tie(value, predicate, holder))
    if predicate == "owns" and " " in value and (make := value.split()[0]).istitle():
        clues.append(Tie(make, predicate, holder))  # "your Honda"
    return [*clues, Topic(predicate)] if predicate in ("health", "allergy") and holder is None else clues


def gives_away(text: Text, clues: Sequence[Clue]) -> bool:
    return without(text, clues) != text.words


def without(message: Text, clues: Sequence[Clue], excerpts: Iterable[str] = (), spared: Iterable[str] = ()) -> str:
    """The message, less the sentences that give something away or hold one of the `excerpts`.

    A sentence that holds a `spared` excerpt says the same of someone else, and stays.
    """
    text, stretches = message.words, _stretches(message.words, excerpts)
    clues = [clue for clue in clues if any(needle in message.plain for needle in clue.needles)]
    if not (clues or stretches):
        return text
    kept, done, went, safe = list[str](), 0, False, _stretches(text, spared)
    for start, end in sentences_in(text):
        sentence = Text(text[start:end], message.by_user)
        goes_on = went and "\n" not in text[done:start] and topics.POINTS_BACK.match(sentence.plain)
        went = any(left < end and start < right for left, right in stretches) or (
            not any(left < end and start < right for left, right in safe)
            and bool(goes_on or any(clue.found_in(sentence, message) for clue in clues))
        )
        if went and kept and _LIST_ITEM.fullmatch(kept[-1]):
            kept.pop()
        kept += [] if went else [text[done:end]]
        done = end
    left = "".join(kept)
    return text if left == text[:done] else left.strip() if any(map(str.isalnum, left)) else ""


def _stretches(text: str, excerpts: Iterable[str]) -> list[tuple[int, int]]:
    found = (re.search(re.escape(each.strip()), text, re.IGNORECASE) for each in excerpts if each.strip())
    return [each.span() for each in found if each]
