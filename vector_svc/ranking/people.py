"""One hop: from "my sister" or "Ines" in a question to what is known of her, whichever of the two it was told under."""

import re
from collections.abc import Collection
from functools import lru_cache

import numpy as np

from language import words
from language.relations import Relation, relation_of, relations_in
from language.text import has_han
from svc_kit.memory.vocabulary import ME
from vector_svc.embedding.calibration import Embedded
from vector_svc.ranking.query import Question
from vector_svc.ranking.segments import BETWEEN, label
from vector_svc.ranking.table import Mask, Table

MOST_ROWS = 8
"""Of each person asked about."""
_MOST_PEOPLE = 8
_BEST_SCORE = 0.6  # under a passage that matches the question itself, which scores 1
_SPREAD = 3.0
_FOR_A_WORD, _FOR_A_CONSTRAINT = 0.3, 0.1
_FOR_A_CONSTRAINT_ON_ADVICE = 1.0
_SOMEONE_ELSES = re.compile(r"(?:\b(?:his|her|their|your|a|an|the) |[他她你]们?的?)$")

_relation_of = lru_cache(maxsize=4096)(relation_of)


def people_asked_about(table: Table, known: Mask, question: Question) -> list[str]:
    """Their identities. Someone who speaks in the conversation is left to the `speaker` signal."""
    text = f"{question.earlier} {question.text}"
    asked = list(relations_in(text))
    names, links = {}, []
    for key in table.by_tie:
        tie = tuple(key.split(BETWEEN))
        if tie[0] == "relation":
            links.append(tie)
        elif (end := _end_of_name(tie[1], text, question)) and known[table.by_tie[key]].any():
            names[tie[2]] = end, tie[1]
    links = [link for link in links if (asked or link[1] in text) and known[table.by_tie[label(*link)]].any()]
    found = [end for _, kind, start, end in links if start == ME and not _relation_of(kind) and kind in text]
    owners = set()
    for relation, start, _ in asked:
        owner = [identity for identity, (end, _) in names.items() if text[end:start] in ("'s ", "的")]
        owners.update(owner)
        if owner or not _SOMEONE_ELSES.search(text[:start]):
            found += _holders(links, relation, owner or [ME])
    found += [identity for identity, (_, name) in names.items() if identity not in owners and name not in table.by_name]
    return [identity for identity in dict.fromkeys(found) if identity != ME][:_MOST_PEOPLE]


def _end_of_name(name: str, text: str, question: Question) -> int:
    """0 unless the text has the name, or the first name that it starts with."""
    first = name.partition(" ")[0]
    if len(first) < 2 or first not in text:
        return 0
    if has_han(name):
        return text.find(name) + len(name) if name in text else 0
    for form in (name, first) if first in question.capitalised and not _relation_of(name) else (name,):
        match = re.search(rf"(?<![a-z0-9]){re.escape(form)}(?![a-z0-9])", text)
        if match and not _SOMEONE_ELSES.search(text[: match.start()]) and words.terms_of(form):
            return match.end()
    return 0


def _holders(links: Collection[tuple[str, ...]], asked: Relation, owners: Collection[str]) -> list[str]:
    """An app may have written "Ines is my sister" from her end, so that is tried next."""
    fitting = [(start, end) for _, kind, start, end in links if (held := _relation_of(kind)) and asked.takes_in(held)]
    return [end for start, end in fitting if start in owners] or [start for start, end in fitting if end in owners]


def rows_about(
    table: Table, seen: Mask, identity: str, question: Question, query: Embedded | None
) -> dict[int, tuple[float, float]]:
    """The rows that best fit the question, each with its score and cosine."""
    rows = np.flatnonzero(seen & table.labelled(label("about", identity)))
    if not len(rows):
        return {}
    embedded = table["embedded"][rows]
    cosine = query.cosines(table.vectors[rows]) * embedded if query and embedded.any() else np.zeros(len(rows))
    terms = set(words.terms_of(question.text))
    shared = np.array([len(terms.intersection(table.terms[row].split())) for row in rows.tolist()])
    for_a_constraint = _FOR_A_CONSTRAINT_ON_ADVICE if question.intent.wants_advice else _FOR_A_CONSTRAINT
    fit = cosine + _FOR_A_WORD * shared / max(len(terms), 1) + for_a_constraint * table["constrains"][rows]
    score = _BEST_SCORE * np.exp((fit - fit.max()) / _SPREAD)
    return {int(rows[at]): (float(score[at]), float(cosine[at])) for at in np.argsort(-fit)[:MOST_ROWS]}
