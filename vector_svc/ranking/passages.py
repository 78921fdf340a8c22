"""Cuts a text into passages that an embedding model reads whole."""

import re

from language.text import size_of
from language.words import commonest
from tiermem.internal.v1.work_pb2 import Item
from tiermem.v1.memory_pb2 import ROLE_ASSISTANT, ROLE_TOOL

# The model reads 128 tokens: about this many characters of English, or a third as many of Chinese.
_WIDTH = 480
_HAN_WIDTH = 3
_DIGEST_WORDS = 12
# Where to cut, best first: after a sentence, a clause, a word.
_BREAKS = (re.compile(r"[.!?][\"'”’)]*\s|[。！？\n][”’」）]*"), re.compile(r"[,;:]\s|[，；：、]"), re.compile(r"\s"))


def texts_to_embed(item: Item) -> list[str]:
    """A long reply's commonest words stand for all of it. Its words are indexed anyway, and it is found as well.

    A change here needs a new `VECTOR_FORMAT`.
    """
    text = item.hit.text
    return [" ".join(commonest(text, _DIGEST_WORDS)) or text[:_WIDTH]] if is_long_reply(item) else split(text)


def vector_count(item: Item) -> int:
    return 1 if is_long_reply(item) else len(split(item.hit.text))


def is_long_reply(item: Item) -> bool:
    return item.hit.role in (ROLE_ASSISTANT, ROLE_TOOL) and size_of(item.hit.text) > _WIDTH


def split(text: str) -> list[str]:
    """At least one passage, each a verbatim slice of the text."""
    left = size_of(text)
    if left <= _WIDTH:
        return [text]
    passages, start = [], 0
    while left > _WIDTH:
        # The last two passages share what is left, so that neither is a scrap.
        end = _cut(text, start, min(_WIDTH, left * 2 // 3))
        passages.append(text[start:end].strip())
        left -= size_of(text[start:end])
        start = end
    passages.append(text[start:].strip())
    return [passage for passage in passages if passage] or [""]


def _cut(text: str, start: int, width: int) -> int:
    end = min(start + width, len(text))
    while (excess := size_of(text[start:end]) - width) > 0:
        end -= max(1, excess // _HAN_WIDTH)
    for pattern in _BREAKS:
        if breaks := list(pattern.finditer(text, start + (end - start) // 3, end)):
            return breaks[-1].end()
    return end
