"""Whose a fact is, when the reader says that it is not the user's."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from language.reader.tokens import plain
from language.relations import relation_of, relations_in, typed
from language.voice import Stretch

_NAMES_THE_RELATION = re.compile(
    r"[\s,(]*(?:'s name is|is called|is named|named|called|[他她]?的?(?:名字)?(?:叫做?|名叫|是))?\s*"
)
_IS_THE_RELATION = re.compile(r"[\s,(]*(?:(?:is|who's|who is) )?(?:my|our) |,?是我们?的?")
_LISTS = re.compile(r"[\s,:(]*(?:are called|named|called|and|、|和)?\s*")
_ENDS_AN_ASIDE = re.compile(r"\s*(?:[,.!?)]|$|is\b|has\b|who\b)")
_DOUBTS_BEFORE = re.compile(r"\b(?:if|maybe|whether|wish) $|如果$")
_DOUBTS_AFTER = re.compile(r"'s|的|吗|\?")
_OF_ANOTHER = re.compile(r"(?:'s|s'|的) ?")
_NOT_MINE = re.compile(r"(?:\b(?:his|her|their|your) |[他她你]的?)$")
_MINE = re.compile(r"\b(?:my|our) $")
_A_ROLE = re.compile(r" (?:of|to) (?:\d|two|three|four|five|twin)")  # "she is a mother of two"
_SENTENCE_END = re.compile(r"[.!?。]\s|[。¶]")


@dataclass(frozen=True)
class Person:
    start: int
    end: int
    name: str = ""
    relation: str = ""
    is_remote: bool = False
    """A relative's relative, whom the user's own word for them would mistake for someone else."""

    @property
    def label(self) -> str:
        return self.name or ("" if self.is_remote else self.relation)


def people_in(text: str, names: Sequence[Stretch], values: Sequence[Stretch]) -> list[Person]:
    """In their order. A relation and the name beside it are one person, and a word inside a value is no one."""
    folded = plain(text)
    found = [Person(start, end, name=text[start:end]) for start, end in names]
    for _, start, end in relations_in(folded):
        is_a_role = _A_ROLE.match(folded, end) and not _MINE.search(folded[max(start - 6, 0) : start])
        if not (is_a_role or any(left < end and start < right for left, right in (*names, *values))):
            is_remote = bool(_NOT_MINE.search(folded[max(start - 6, 0) : start]))
            found.append(Person(start, end, relation=text[start:end].lower(), is_remote=is_remote))
    people: list[Person] = []
    for person in sorted(found, key=lambda each: each.start):
        last = people[-1] if people else None
        between = folded[last.end : person.start] if last else ""
        before, after = folded[max(last.start - 20, 0) : last.start] if last else "", folded[person.end :][:20]
        if last and person.name and typed(last.relation).plural and _LISTS.fullmatch(between):
            people[-1:] = [last] * bool(last.name) + [
                Person(person.start, person.end, person.name, last.relation, last.is_remote)
            ]
        elif last and person.name and not last.name and _NAMES_THE_RELATION.fullmatch(between):
            is_apart = between.strip() == "," and not _ENDS_AN_ASIDE.match(
                after
            )  # "If I call my sister, Tom will mind"
            joined = Person(last.start, person.end, person.name, last.relation, last.is_remote)
            people[-1:] = [last, person] if is_apart else [joined]
        elif last and person.relation and not last.relation and _IS_THE_RELATION.fullmatch(between):
            is_doubted = _DOUBTS_BEFORE.search(before) or _DOUBTS_AFTER.match(after)
            people[-1] = last if is_doubted else Person(last.start, person.end, last.name, person.relation)
        elif last and person.relation and _OF_ANOTHER.fullmatch(between):
            people[-1] = Person(last.start, person.end, relation=person.relation, is_remote=True)
        else:
            people.append(person)
    return [replace(each, relation=_one_of(each.relation)) if each.name else each for each in people]


def _one_of(relation: str) -> str:
    one = relation.replace("children", "child").removesuffix("s")
    return relation if not typed(relation).plural else one if relation_of(one) and not typed(one).plural else ""


def holder_of(text: str, value: Stretch, people: Sequence[Person]) -> Person | None:
    """The last one mentioned before the value, unless the only one in its sentence comes after it."""
    start, end = value
    before = next((each for each in reversed(people) if each.end <= start), None)
    after = next((each for each in people if each.start >= end), None)
    follows_at_once = after and len(text[end : after.start].strip(" 的")) == 0  # "my vegan sister"
    in_sentence = before and not _SENTENCE_END.search(plain(text[before.end : start]))
    return after if follows_at_once or (not in_sentence and not before) else before
