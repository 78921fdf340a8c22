"""Whose words a question is after."""

from dataclasses import dataclass
from difflib import get_close_matches
from enum import Enum, auto
from itertools import pairwise

import numpy as np

from language import words
from language.text import has_han
from tiermem.v1.memory_pb2 import KIND_EPISODE, ROLE_ASSISTANT
from vector_svc.ranking.layout import Layout
from vector_svc.ranking.query import Question
from vector_svc.ranking.table import Floats

_MOST_PEOPLE = 4
_MOST_NAMES = 200  # of speakers, to compare with a word that may be misspelt
_LIKENESS = 0.7
_DETERMINERS = frozenset(("a", "an", "the", "my", "our", "your", "this"))
_LATER_SHARE = 0.75  # "What did Ada tell Ben?" is answered by Ada more often than by Ben
_ROLE_SHARE = 0.5  # either side of a chat repeats what the other said


class Whom(Enum):
    SPEAKER = auto()
    SPOKEN_OF = auto()
    UNNAMED = auto()


@dataclass(frozen=True, slots=True)
class Asked:
    share: Floats
    """By place, from 0 to 1."""
    terms: frozenset[str]
    """The words of the question that named a speaker."""
    whom: Whom


def asked_about(layout: Layout, question: Question) -> Asked:
    share = np.zeros(layout.size, np.float32)
    terms: list[str] = []
    for word, name in _names(layout, question)[:_MOST_PEOPLE]:
        if len(spoken := layout.seen(layout.table.by_name[name])):
            name_terms = words.terms_of(word)
            # A fact has no speaker, and counts as that of the person whom it names.
            named = layout.seen(layout.table.by_term[name_terms[0]]) if name_terms else spoken[:0]
            theirs = np.concatenate([spoken, named[layout["kind"][named] != KIND_EPISODE]])
            share[theirs] = np.maximum(share[theirs], _LATER_SHARE if terms else 1)
            terms += name_terms
    if share.any():
        return Asked(share, frozenset(terms), Whom.SPEAKER)
    for term in question.subjects:
        share[layout.seen(layout.table.by_term[term])] = 1
    if share.any():
        return Asked(share, frozenset(), Whom.SPOKEN_OF)
    share[(layout["role"] == ROLE_ASSISTANT) == question.intent.of_assistant] = _ROLE_SHARE
    return Asked(share, frozenset(), Whom.UNNAMED)


def _names(layout: Layout, question: Question) -> list[tuple[str, str]]:
    """Each word of the question that may name a speaker, with that name."""
    by_name = layout.table.by_name
    known = list(by_name)
    if not known:
        return []
    found = []
    for before, token in pairwise(["", *words.tokens(question.text)]):
        word = token.removesuffix("'s")
        if has_han(word):
            found += [(name, name) for name in known if len(name) > 1 and name in word]
        elif word in by_name:
            # Neither "the bill" nor "Will it rain?" names anyone.
            if (before and word in question.capitalised) or (before not in _DETERMINERS and words.terms_of(word)):
                found.append((word, word))
        elif before and word in question.capitalised and len(word) > 3 and len(known) <= _MOST_NAMES:
            found += [(word, name) for name in _misspelt(layout, word, known)]
    return list(dict.fromkeys(found))


def _misspelt(layout: Layout, word: str, known: list[str]) -> list[str]:
    """The speaker whose name is much like the word, unless the word is in use as it stands."""
    if any(len(layout.seen(layout.table.by_term[term])) for term in words.terms_of(word)):
        return []
    alike = get_close_matches(word, [name for name in known if name[0] == word[0]], _MOST_NAMES, _LIKENESS)
    return [name for name in alike if len(layout.seen(layout.table.by_name[name]))][:1]
