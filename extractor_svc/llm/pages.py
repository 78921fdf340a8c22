"""Cuts a batch into pages that each fit a prompt. Every word of a user's new message is on some page."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from extractor_svc.proposals import Said

_PASSAGE_CHARACTERS, _SHORTEST_TO_CUT = 2_000, 600
_FRAME_BYTES = 40  # the JSON around a passage
CONTEXT_CHARACTERS = 400
"""Of a message that can't yield facts. Half comes from its end, where an assistant's question stands."""
_MOST_BYTES_A_CHARACTER = 4
_OVERLAP = 100  # so that a statement at a cut is whole on one side of it
_SENTENCE_END = re.compile(r"[.!?;]\s+|[。！？；\n]\s*")

Page = Sequence[Said]
"""Passages: each has the `seq` of its message, and some or all of its text."""


def is_source(message: Said) -> bool:
    return message.is_new and message.role == "user"


def pages_of(messages: Sequence[Said], page_bytes: int) -> list[Page]:
    pages: list[list[Said]] = [[]]
    size = 0
    for passage in (passage for message in messages for passage in _passages(message, _longest(message, page_bytes))):
        if size + _size(passage) > page_bytes:
            pages.append([_as_context(pages[-1][-1])])
            size = _size(pages[-1][0])
        pages[-1].append(passage)
        size += _size(passage)
    return [page for page in pages if any(map(is_source, page))]


def halves(page: Page) -> list[Page]:
    """Two pages that share out the user's new passages, or none if there is only one."""
    sources = [position for position, passage in enumerate(page) if is_source(passage)]
    if len(sources) < 2:
        return []
    middle = sources[len(sources) // 2]
    return [page[:middle], [_as_context(page[middle - 1]), *page[middle:]]]


def two_parts(page: Page) -> list[Page]:
    """Pages that share out the one new passage, or none if that is short."""
    (passage,) = filter(is_source, page)
    size = len(passage.text)
    return [[part] for part in _passages(passage, size * 3 // 4)] if size >= _SHORTEST_TO_CUT else []


def _longest(message: Said, page_bytes: int) -> int:
    """In characters, such that a passage fits on a page behind the one before it."""
    widest = len(max(message.text, default=" ").encode())
    return min(
        (page_bytes - 2 * _FRAME_BYTES - _MOST_BYTES_A_CHARACTER * CONTEXT_CHARACTERS) // widest, _PASSAGE_CHARACTERS
    )


def _passages(message: Said, longest: int) -> Iterator[Said]:
    if not is_source(message):
        yield replace(message, text=_ends(message.text))
        return
    text, start = message.text, 0
    while len(text) - start > longest:
        limit = start + longest
        ends = [found.end() for found in _SENTENCE_END.finditer(text, limit - longest // 2, limit)]
        yield replace(message, text=text[start : ends[-1] if ends else limit])
        start = ends[-1] if ends else limit - _OVERLAP
    yield replace(message, text=text[start:])


def _as_context(passage: Said) -> Said:
    return replace(passage, text=_ends(passage.text), is_new=False)


def _ends(text: str) -> str:
    half = CONTEXT_CHARACTERS // 2
    return text if len(text) <= CONTEXT_CHARACTERS else f"{text[: half - 1]}…{text[-half:]}"


def _size(passage: Said) -> int:
    return _FRAME_BYTES + len(passage.text.encode())
