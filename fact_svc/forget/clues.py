"""The clues by which a sentence is known to give a fact away."""

import re
from collections.abc import Sequence

from fact_svc.forget.names import Name
from fact_svc.forget.sentences import Clue, Text
from language import topics
from language.phrases import literal, whole
from language.relations import Relation
from language.stems import search_form
from language.text import has_han
from language.topics import Wording, read
from svc_kit.memory.vocabulary import FAVORITE

TASTES = frozenset(("likes", "dislikes", "favorite", "habit", "skill", "goal"))
"""Their values are common words, which say nothing of the user unless a sentence ties them to the user."""
NAMES = frozenset(("name", "city", "hometown", "employer", "education", "health", "pet"))
"""Their values give the fact away wherever they stand."""
_NUMBERS = ("age", "birthday")
_CLAUSE_END = re.compile(r"[,;]\s|[,;](?=[^\x00-\x7f])| but ")
_READ = 2000  # characters of a sentence, around a value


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
            return bool(self._value and re.search(whole(literal(self._value)), text.plain))
        return all(map(Wording(text.plain).holds, self._words))

    def found_in(self, sentence: Text, message: Text) -> bool:
        if not self.is_named_in(sentence):
            return False
        if self._is_rare or (message.is_linked and self._kind not in (*TASTES, *_NUMBERS)):
            return True
        plain = sentence.plain if len(sentence.plain) <= _READ else self._around(sentence.plain)
        if message.recites and self._is_listed(plain):
            return True
        if self._kind in TASTES:
            clauses = [each for each in _CLAUSE_END.split(plain) if self.is_named_in(Text(each))]
            return any(self._is_tied(each, sentence) for each in clauses)
        return self._is_tied(plain, sentence)

    def _is_listed(self, plain: str) -> bool:
        return self._holder is not None or topics.subject_at(plain, self._start_in(plain), by_user=False) != "other"

    def _start_in(self, plain: str) -> int:
        return min((at for needle in self.needles if (at := plain.find(needle)) >= 0), default=0)

    def _around(self, plain: str) -> str:
        at = self._start_in(plain)
        return plain[max(at - _READ // 2, 0) : at + _READ // 2]

    def _is_tied(self, plain: str, sentence: Text) -> bool:
        reading, by_user = read(plain), sentence.by_user
        subject = topics.subject_at(reading.text, self._start_in(reading.text), by_user=by_user)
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


def clues_of(predicate: str, value: str, holder: Sequence[str] | None = None) -> list[Clue]:
    is_a_name = predicate in NAMES and search_form(value) not in topics.GENERIC  # a degree is none
    clues: list[Clue] = [Name(value, predicate)] if is_a_name else []
    if not is_a_name or predicate == "pet" or len(value) < 3:
        clues.append(Tie(value, predicate, holder))
    if predicate == "owns" and " " in value and (make := value.split()[0]).istitle():
        clues.append(Tie(make, predicate, holder))  # "your Honda"
    return [*clues, Topic(predicate)] if predicate in ("health", "allergy") and holder is None else clues
