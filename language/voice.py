"""The stretches of a user's messages that are not said in their own voice: quoted, pasted, supposed or acted.

The reader has learned much of this too. These rules add what it can't see in one passage: the layout of a pasted text,
and a role-play that began some messages ago.
"""

import re
from collections.abc import Iterator

from language.en import voice as english
from language.text import HAN, aligned, has_han
from language.zh import voice as chinese

Stretch = tuple[int, int]

DOCUMENT_CHARACTERS = 4000
"""A longer message with several lines holds a pasted document, and only its first and last lines are the user's."""
_EDGE_CHARACTERS = 600
_CODE = re.compile(r"(?P<text>```.*?(?:```|\Z)|^>[^\n]*)", re.DOTALL | re.MULTILINE)
_SPEAKER = re.compile(r"^ *(?P<text>[\[【](?!(?i:me|我|redacted)\b)[^\n]{1,40}?[\]】][\w ]{0,30}[:：].*)", re.MULTILINE)
_ANNOUNCED = re.compile(
    rf"(?:{english.RECEIVED}|{chinese.RECEIVED})[^\n]{{0,100}}\n\s*+(?P<text>(?:[^\n]+\n?)+)", re.IGNORECASE
)
"""The paragraph after a line that says where it came from."""
_TAG = re.compile(r"<(/?)([A-Za-z][\w-]{0,40})(?: [^<>\n]{0,200})?>")
_USERS_TAG = re.compile("user|query|question|human|message|input|request", re.IGNORECASE)
_NAME = rf"[A-Z{HAN}][\w .'-]{{0,30}}"
_LETTER_OPENS = re.compile(
    rf"^ *(?:(?i:from|subject|sent|发件人|寄件人|主题|主旨) ?[:：]|-+ ?(?i:forwarded|original) message"
    rf"|(?:Dear|Hi|Hello|Hey)(?: {_NAME})?,\s*$|(?:尊敬|亲爱|親愛)的|{_NAME}(?:您好|你好)[：:，,！!]?\s*$)",
    re.MULTILINE,
)
_LETTER_CLOSES = re.compile(
    r"^ *(?:(?i:(?:best|kind|warm) (?:regards|wishes)|regards|best|cheers|sincerely|yours\b.{0,20}|(?:many )?thanks"
    r"|thank you|love|--)|此致|祝好|顺祝.{0,6}|敬礼)[,，！!]? *\r?\n\s*(?:[^\n]{1,80}(?:\n|\Z)){1,5}",
    re.MULTILINE,
)


class Voice:
    """It is given one user's messages in their order, since a role-play goes on from one to the next."""

    def __init__(self) -> None:
        self._acting = self._handed_over = False
        self._earlier = ""

    def borrowed(self, text: str, reply: str) -> list[Stretch]:
        """`reply` is the assistant's since the user's last message. The stretches may overlap."""
        found = [*_document(text)]
        words = _blanked(text, found)
        found += (each.span("text") for pattern in (_CODE, _SPEAKER, _ANNOUNCED) for each in pattern.finditer(words))
        found += [*_tagged(words), *_letter(words)]
        words = _blanked(text, found)
        handed_over = self._handed_over or english.asks_for_text(reply)
        framed = english.frame(words, acting=self._acting, handed_over=handed_over)
        self._acting, self._handed_over = framed.acting, framed.hands_over_next
        found += framed.borrowed
        if has_han(words):
            plain, before = aligned(words), aligned((reply or self._earlier)[-_EDGE_CHARACTERS:])
            goes_on = chinese.continues_borrowed_text(plain, before, from_user=not reply)
            found += [(0, len(text))] if goes_on else chinese.borrowed_spans(plain)
        self._earlier = text
        return found


def _blanked(text: str, stretches: list[Stretch]) -> str:
    """So that a cue inside a pasted text says nothing of the words around it."""
    kept, done = [], 0
    for start, end in sorted(stretches):
        kept += [text[done:start], "\n" * (end - max(start, done))]
        done = max(done, end)
    return "".join(kept) + text[done:]


def _document(text: str) -> Iterator[Stretch]:
    size = len(text) + 2 * len(re.findall(f"[{HAN}]", text[:DOCUMENT_CHARACTERS]))
    if size > DOCUMENT_CHARACTERS and "\n" in text.strip():
        end = len(text.rstrip())
        opening, closing = text[:_EDGE_CHARACTERS], text[max(end - _EDGE_CHARACTERS, 0) : end]
        first = re.search("\n", opening) or re.search(r"[.!?]\s|[。！？]", opening)
        breaks = [*re.finditer("\n", closing)] or [*re.finditer(r"[.!?]\s|[。！？](?=.)", closing)]
        yield first.end() if first else 0, end - len(closing) + breaks[-1].end() if breaks else end


def _tagged(text: str) -> Iterator[Stretch]:
    """An app wraps what it adds in tags, and some wrap the user's own words too."""
    opened: dict[str, int] = {}
    for tag in _TAG.finditer(text):
        if not tag[1]:
            opened.setdefault(tag[2], tag.start())
        elif tag[2] in opened and not _USERS_TAG.search(tag[2]):
            yield opened.pop(tag[2]), tag.end()


def _letter(text: str) -> Iterator[Stretch]:
    """From its header or greeting to the end of its signature. A user may greet too, but seldom signs."""
    if (opening := _LETTER_OPENS.search(text)) and (closings := [*_LETTER_CLOSES.finditer(text, opening.end())]):
        yield opening.start(), closings[-1].end()
