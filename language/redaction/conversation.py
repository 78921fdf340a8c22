"""Secrets that only a neighbouring message shows to be one: announced before, owned up to after, or repeated."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, cast, get_args

from language.redaction.answers import Question, question_in
from language.redaction.labelled import find_labels
from language.redaction.shadow import GONE, Kind, Secret, shadow_of
from language.redaction.text import Redactor, replace_secrets

MOST_MARKS = 20
NEIGHBOURS = 4
"""How many earlier messages a new one may show to hold a secret."""
_KINDS: tuple[Kind, ...] = get_args(Kind)
_LENGTHS = range(4, 256)
_SHORT = 200  # characters of a reply that only says to go on, and of the start of a message that owns up
_TOKEN_START = re.compile(r"(?<![A-Za-z0-9])\S")
_POINTS_BACK = re.compile(
    r"(?:\b(?:that|this|it|above|last (?:one|message))(?:'?s| is| was| looks like| seems to be)"
    r"|\b(?:sent|pasted|typed|posted|shared|leaked)(?: you)?)(?: (?:actually|just|btw))? "
    r"(?:my|our|your|an?|the) (?:[\w-]+ ){0,2}\Z"
    r"|(?:[那这]个?串?|刚才|刚刚|上面|上一?条)[^,，。]{0,6}是[^,，。]{0,8}\Z"
)
_CORRECTS = re.compile(r"(?:no|nope|sorry|oops|wait|typo|i meant?|actually)\b|不对|[打说写输记]错|错了")
_MARKER = re.compile(r"\[REDACTED:(password|code|key)\]")
_GOES_ON = re.compile(r" (?:is|was|wrong|manager|problem|issue)\b|[:=是]")


class Turn(NamedTuple):
    text: str
    by_user: bool


class Marks:
    """The last secrets of a conversation, each as its kind, its length and a fingerprint."""

    def __init__(self, fingerprint: Callable[[str], bytes], marks: Sequence[bytes] = ()) -> None:
        self._fingerprint, self.marks = fingerprint, list(marks)

    def add(self, value: str, kind: Kind) -> None:
        if len(value) in _LENGTHS and (
            mark := bytes([_KINDS.index(kind), len(value)]) + self._fingerprint(value.lower())
        ):
            self.marks = [*(each for each in self.marks if each != mark), mark][-MOST_MARKS:]

    def find(self, text: str) -> Iterator[Secret]:
        kinds, lengths = {mark[2:]: _KINDS[mark[0]] for mark in self.marks}, {mark[1] for mark in self.marks}
        for start in (each.start() for each in _TOKEN_START.finditer(shadow_of(text).cased) if each[0] != GONE):
            for end in (start + length for length in lengths if start + length <= len(text)):
                is_whole = not (text[end : end + 1].isascii() and text[end : end + 1].isalnum())
                if is_whole and (kind := kinds.get(self._fingerprint(text[start:end].lower()))):
                    yield Secret(start, end, kind)


def redact_conversation(earlier: Sequence[Turn], new: Sequence[Turn], marks: Marks, redactor: Redactor) -> list[str]:
    """The texts of both. The earlier ones were redacted when they came, and seldom change."""
    turns = list(earlier)
    for turn in new:
        known = list(marks.marks)
        if kind := _owned_up_to(turn.text):
            for at in [
                at for at, each in enumerate(turns[-NEIGHBOURS:], max(len(turns) - NEIGHBOURS, 0)) if each.by_user
            ][-1:]:
                turns[at] = Turn(redactor.answer(turns[at].text, Question(kind, direct=True), marks.add), by_user=True)
        turns.append(Turn(redactor.answer(turn.text, _question_before(turns, turn), marks.add), turn.by_user))
        for at in (
            range(max(len(turns) - 1 - NEIGHBOURS * (marks.marks != known), 0), len(turns)) if marks.marks else ()
        ):
            turns[at] = turns[at]._replace(text=replace_secrets(turns[at].text, list(marks.find(turns[at].text))))
    return [turn.text for turn in turns]


def _question_before(turns: Sequence[Turn], turn: Turn) -> Question | None:
    """ "I'll send you my password" is still open after "OK, go ahead"."""
    corrected = (found[1] for each in turns[-2:] if each.by_user for found in _MARKER.finditer(each.text[-_SHORT:]))
    if turn.by_user and _CORRECTS.match(turn.text.lower()) and (kind := next(corrected, None)):
        return Question(cast(Kind, kind), direct=True)
    question = question_in(turns[-1].text) if turns else None
    if not (question and question.direct) and turn.by_user and len(turns) > 1 and not turns[-1].by_user:
        announced = question_in(turns[-2].text) if len(turns[-1].text) <= _SHORT else None
        return announced if announced and announced.direct else question
    return question


def _owned_up_to(text: str) -> Kind | None:
    """As in "oops, that was my password"."""
    shadow = shadow_of(text[:_SHORT])
    for label in find_labels(shadow):
        if _POINTS_BACK.search(shadow.lower, 0, label.start) and not _GOES_ON.match(shadow.lower, label.end):
            return label.kind
    return None
