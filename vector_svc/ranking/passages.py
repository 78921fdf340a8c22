"""Cuts a text into passages that an embedding model reads whole."""

import re

from language.text import HAN
from tiermem.internal.v1.work_pb2 import Item

PASSAGE_FORMAT = 1
"""Raised whenever `texts_to_embed` would give other texts for the same item, since stored vectors are then stale."""

# The model reads 128 tokens: about this many characters of English, or a third as many of Chinese.
_WIDTH = 480
_HAN_WIDTH = 3
_HAN = re.compile(f"[{HAN}]")
# Where to cut, best first: after a sentence, a clause, a word.
_BREAKS = (re.compile(r"[.!?][\"'”’)]*\s|[。！？\n][”’」）]*"), re.compile(r"[,;:]\s|[，；：、]"), re.compile(r"\s"))


def texts_to_embed(item: Item) -> list[str]:
    return split(item.hit.text)


def split(text: str) -> list[str]:
    """At least one passage, each a verbatim slice of the text."""
    left = _width(text)
    if left <= _WIDTH:
        return [text]
    passages, start = [], 0
    while left > _WIDTH:
        # The last two passages share what is left, so that neither is a scrap.
        end = _cut(text, start, min(_WIDTH, left * 2 // 3))
        passages.append(text[start:end].strip())
        left -= _width(text[start:end])
        start = end
    passages.append(text[start:].strip())
    return [passage for passage in passages if passage] or [""]


def _width(text: str) -> int:
    return len(text) if text.isascii() else len(text) + (_HAN_WIDTH - 1) * len(_HAN.findall(text))


def _cut(text: str, start: int, width: int) -> int:
    end = min(start + width, len(text))
    while (excess := _width(text[start:end]) - width) > 0:
        end -= max(1, excess // _HAN_WIDTH)
    for pattern in _BREAKS:
        if breaks := list(pattern.finditer(text, start + (end - start) // 3, end)):
            return breaks[-1].end()
    return end
