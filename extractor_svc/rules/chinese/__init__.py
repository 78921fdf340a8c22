"""Proposes facts from Chinese text, by rules and with no model."""

import re

from extractor_svc.proposals import Proposal, Said
from svc_kit.vocabulary import ME, Vocabulary

_CLAUSE = re.compile(r"[^，。！？；,!?;\n]+")
_PATTERNS = {
    "name": re.compile(r"我叫(\w{1,12})"),
    "city": re.compile(r"我?(?:住在|搬到)(\w{2,12}?)了?"),
    "allergy": re.compile(r"我对(\w{1,12}?)也?过敏"),
    "likes": re.compile(r"我很?喜欢[吃喝]?(\w{1,12})"),
}


def propose(message: Said, previous: Said | None, vocabulary: Vocabulary) -> list[Proposal]:
    return [
        Proposal(message.seq, ME, predicate, found[1], vocabulary[predicate].type, 0.9, clause)
        for clause in _CLAUSE.findall(message.text)
        for predicate, pattern in _PATTERNS.items()
        if (found := pattern.fullmatch(clause.strip()))
    ]
