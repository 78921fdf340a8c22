"""Takes the closing `[摘要]` line off a reply, whether that comes whole or in pieces."""

import re
from typing import NamedTuple

from gateway.prompt.tokens import shorten

_MARKERS = ("[摘要]", "【摘要】", "[summary]", "【summary】")
_DECORATION = " \t\r\n\u3000*_#>-"  # the blank lines and Markdown that models put before it
_LONGEST_LINE = 1000  # characters
_WINDOW = _LONGEST_LINE + 200
_SHORT_TOKENS = 60
_CLOSING_LINE = re.compile(
    rf"(?:{'|'.join(map(re.escape, _MARKERS))})[*_:：\s]{{0,20}}+(?P<summary>[^\n]{{0,{_LONGEST_LINE}}}+)\s{{0,50}}+\Z",
    re.IGNORECASE,
)
_MID_SENTENCE = re.compile(r"[\w,，、:：;；=/\"'`“‘「『(（]\Z")
_SENTENCE_GOES_ON = re.compile("[a-z,，、.。\"'`”’」』)）]|是|表示|的|指|意思|标记|标签|这[个一]|用[于来]|和")


class Split(NamedTuple):
    reply: str
    summary: str
    """Empty if the model gave none."""


def split_summary(text: str) -> Split:
    """A marker that is only quoted stays in the reply."""
    text = text.lstrip()
    position = max(0, len(text) - _WINDOW)
    while found := _CLOSING_LINE.search(text, position):
        before, summary = text[: found.start()], found["summary"].strip(_DECORATION)
        body = before.rstrip(_DECORATION)
        gap = before[len(body) :]
        reads_on = _SENTENCE_GOES_ON.match(summary)
        if not body:
            return Split(text.rstrip() if reads_on else summary, "")
        if "\n" in gap or not (reads_on or _MID_SENTENCE.search(body[-1])):
            closing = re.match(r"\S*" if "\n" in gap else r"(?:\S+(?=\s))?", gap)  # the reply's own last `**`
            return Split(body + (closing[0] if closing else ""), shorten(summary, _SHORT_TOKENS))
        position = found.start() + 1
    return Split(text.rstrip(), "")


class SummaryFilter:
    """Passes a stream on, holding back only what may yet turn out to be the summary line."""

    def __init__(self) -> None:
        self._sent: list[str] = []
        self._held = ""

    def feed(self, piece: str) -> str:
        held = self._held + piece if self._sent else (self._held + piece).lstrip()
        found = _CLOSING_LINE.search(held, max(0, len(held) - _WINDOW))
        end = min(found.start() if found else len(held), _unfinished_marker(held))
        safe = held[:end].rstrip(_DECORATION)
        while safe != (trimmed := safe.rstrip().rstrip(_DECORATION)):
            safe = trimmed
        self._held = held[len(safe) :]
        if safe:
            self._sent.append(safe)
        return safe

    def finish(self) -> tuple[str, Split]:
        """The last piece to send, and the whole."""
        sent = "".join(self._sent)
        split = split_summary(sent + self._held)
        return split.reply[len(sent) :], split


def _unfinished_marker(text: str) -> int:
    for start in range(max(0, len(text) - max(map(len, _MARKERS))), len(text)):
        if any(marker.startswith(text[start:].lower()) for marker in _MARKERS):
            return start
    return len(text)
