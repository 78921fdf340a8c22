"""Works out who a fact's subject is, so that "my sister" and "Ines" find the same facts."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from extractor_svc.targets.candidate import Candidate
from extractor_svc.targets.terms import Wording, read
from language.text import fold

# A name with the word beside it, which may be a relation: "sister Ines", 同事王磊, "Ines is my sister".
_INTRODUCTION = (
    r"(?:\b[\w-]{{2,20}},? (?:is )?(?:named |called )?|\w{{2,3}}){name}(?![a-z])"
    r"|{name}(?:(?: is|,) my \w+| \(\w+|是我的?\w\w)"
)


class Person(NamedTuple):
    relations: frozenset[str]
    names: Wording


class People:
    def __init__(self, candidates: Sequence[Candidate]) -> None:
        self.subjects = frozenset(fold(each.memory.subject) for each in candidates if not each.is_mine)
        self._names = [
            (fold(each.memory.subject), fold(each.content)) for each in candidates if each.predicate == "name"
        ]
        self._names += {(fold(each.memory.subject), fold(each.memory.name)) for each in candidates if each.memory.name}
        self._introductions = "\n".join(
            fold(each.content) for each in candidates if each.predicate in ("family", "note", "")
        )
        self._relations = {fold(each.memory.subject): each.memory.relation for each in candidates}
        self._known: dict[str, Person] = {}

    def __getitem__(self, subject: str) -> Person:
        subject = fold(subject)
        if subject not in self._known:
            names = [subject, *(name for whose, name in self._names if whose == subject)]
            relations = read(
                " ".join(
                    [
                        subject,
                        self._relations.get(subject, ""),
                        *(whose for whose, name in self._names if name == subject),
                    ]
                )
            ).relations
            if not relations and subject in self._introductions:
                found = re.findall(_INTRODUCTION.format(name=re.escape(subject)), self._introductions)
                relations = read(" ".join(found)).relations
            self._known[subject] = Person(relations, Wording(" ".join(names)))
        return self._known[subject]
