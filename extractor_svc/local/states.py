"""States that bear on safety, and that the reader passes over as it does a cold."""

import re

from language.reader.spans import Span
from language.reader.tokens import plain

_STATED = 0.85
_STATE = re.compile(
    r"(?:^|[.!?,¶] ?|\b(?:and|but|so|as|since|because|btw) )(?:i'?m|i am) (?:(?:now|currently|still|also) )?"
    r"(?:\w+ (?:weeks?|months?) )?(pregnant|breastfeeding)\b(?!\?)"
    r"|(?:^|[。!?,¶ ])我(?:现在|已经|目前|刚)?(?:正?在)?(怀孕|哺乳期)(?![^。!?,¶ ]*(?:[吗没前时]|的话|那|\?))"
)


def states_in(passage: str) -> list[Span]:
    stretches = (found.span(found.lastindex or 0) for found in _STATE.finditer(plain(passage)))
    return [Span("message", start, end, "health", False, "", _STATED) for start, end in stretches]
