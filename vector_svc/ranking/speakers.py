"""Whose words a question is after."""

from dataclasses import dataclass
from difflib import get_close_matches

import numpy as np

from svc_kit.language import has_han
from tiermem.v1.memory_pb2 import KIND_EPISODE, ROLE_ASSISTANT
from vector_svc.ranking import words
from vector_svc.ranking.layout import Layout
from vector_svc.ranking.query import Question
from vector_svc.ranking.table import Floats

_MOST_PEOPLE = 4
_MOST_NAMES = 200  # of speakers, to compare with a word that may be misspelt
_LIKENESS = 0.7
_LATER_SHARE = 0.75  # "What did Ada tell Ben?" is answered by Ada more often than by Ben
_ROLE_SHARE = 0.5  # either side of a chat repeats what the other said


@dataclass(frozen=True, slots=True)
class Asked:
    share: Floats
    """By place, from 0 to 1."""
    terms: frozenset[str]
    """The words of the question that named a speaker."""
    named: bool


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
        return Asked(share, frozenset(terms), named=True)
    for term in question.subjects:  # someone who is only spoken of
        share[layout.seen(layout.table.by_term[term])] = 1
    if share.any():
        return Asked(share, frozenset(), named=True)
    share[(layout["role"] == ROLE_ASSISTANT) == question.of_assistant] = _ROLE_SHARE
    return Asked(share, frozenset(), named=False)


def _names(layout: Layout, question: Question) -> list[tuple[str, str]]:
    """Each word of the question that may name a speaker, with that name."""
    by_name = layout.table.by_name
    known = list(by_name)
    found = []
    for word in dict.fromkeys(token.removesuffix("'s") for token in words.tokens(question.text)):
        if has_han(word):
            found += [(name, name) for name in known if len(name) > 1 and name in word]
        elif word in by_name:
            # "will" is no name, and "Will" at the start is none either.
            if words.terms_of(word) or (word in question.capitalised and not question.text.startswith(word)):
                found.append((word, word))
        elif word in question.capitalised and len(word) > 3 and len(known) <= _MOST_NAMES:
            alike = get_close_matches(word, [name for name in known if name[0] == word[0]], 1, _LIKENESS)
            if alike and not len(layout.seen(layout.table.by_term[(words.terms_of(word) or [""])[0]])):
                found.append((word, alike[0]))
    return found
