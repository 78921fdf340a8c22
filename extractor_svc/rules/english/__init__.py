"""Reads facts from the English sentences of a message."""

import re

from extractor_svc.proposals import Proposal, Said
from svc_kit.vocabulary import ME, Vocabulary

_OPENINGS = {"my name is": "name", "i live in": "city", "i'm allergic to": "allergy", "i like": "likes"}
_STATEMENT = re.compile(rf"\b({'|'.join(_OPENINGS)}) (\w+)", re.IGNORECASE)


def propose(message: Said, previous: Said | None, vocabulary: Vocabulary) -> list[Proposal]:
    found = ((_OPENINGS[match[1].lower()], match) for match in _STATEMENT.finditer(message.text))
    return [Proposal(message.seq, ME, name, match[2], vocabulary[name].type, 0.9, match[0]) for name, match in found]
