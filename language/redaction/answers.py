"""Secrets with no label of their own, given in answer to the message before."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from language.redaction import numbers, words
from language.redaction.labelled import find_labels, is_ordinary
from language.redaction.shadow import GONE, Kind, Secret, Shadow, shadow_of
from language.redaction.values import Pointer, value_at
from language.text import HAN

_QUESTION_REACH = 300  # A message asks in its last characters,
_ANSWER_REACH = 200  # and the next answers in its first.
_LABEL_REACH = 50

_ASKS_BEFORE = re.compile(
    words.any_of(
        words.phrases("""
            what's, what is, what was, what are, whats, enter, type, provide, tell me, give me, send, share, confirm
            paste, read, need your, need the, have your, have the, get your, choose, pick, create, set a
            here's, here is, give you, tell you, and your, and the, what new, input, know your, reply with
            输入, 提供, 告诉, 发, 填, 说, 报, 设置, 确认, 给, 留, 请问, 需要
        """)
    )
)
_SENTENCE_BREAK = re.compile(r"[.?!。？！\n]")
_ONLY_A_DETERMINER = re.compile(r" ?(?:your |new )?")
_ASKS_AFTER = re.compile(
    r"(?: number|号码?)?(?: is|,? please|是)? ?[:?？]? ?\Z|[^。，]{0,6}(?:多少|什么|是啥|几|呢|发|告诉|是:?\Z)"
)
_ASKS_ABOUT = re.compile(
    r"\b(?:when|why|how|where|last (?:4|four)|never|don't|do not)\b|后[四4]位|不要|请勿|什么时候|为什么"
)
_LEAD_IN = re.compile(
    r"(?:(?:sure|ok|okay|yes|yeah|oh|um|well|here|you go)\b"
    r"|(?:it's|its|it is|it was|that's|try|use|i think|should be|mine is)\b"
    r"|[\s,.:!，。]|好的?|嗯|应该|就?是)*+"
)
_TRAILING = re.compile(r"[\s.!。！\"'`]*\Z")
_TOKEN_START = re.compile(r"(?<![!-~])[!-~]|(?<=[:(])[a-z0-9]")
_OTHER_SUBJECT = re.compile(
    r"(?:user(?:name)?|email|order|error|room|zip|ticket|since|in|account|用户名|账号|订单号?)"
    r"(?: number| code)?(?: is|是|:)? ?\Z"
)
_NOT_PROSE = re.compile(r"[0-9@#$%^&*_]")
_HAS_HAN = re.compile(f"[{HAN}]")


class Question(NamedTuple):
    about: numbers.Label
    direct: bool
    """It asks for the thing itself, and does not merely mention it."""


def question_in(asked: str) -> Question | None:
    shadow = shadow_of(asked[-_QUESTION_REACH:].rstrip())
    text = shadow.lower
    mentions: list[tuple[numbers.Label, int, bool]] = [
        (label.kind, label.end, _asks_for(text, label.start, label.end))
        for label in find_labels(shadow)
        if not label.loose or text[label.start : label.end] in ("code", "token")
        if not (label.loose and is_ordinary(text, label))
    ]
    if number := numbers.last_label(text):
        about, end = number
        if _asks_for(text, end - 1, end) or _ASKS_AFTER.match(text, end):
            mentions.append((about, end, True))
    if not mentions:
        return None
    # "What is the PIN for your card?" asks for the PIN.
    about, _, direct = max(mentions, key=lambda each: (each[2], each[0] in ("password", "code", "key", "id"), each[1]))
    return Question(about, direct)


def might_answer(shadow: Shadow) -> bool:
    """False for most of chat, whose message before then need not be read."""
    opening = shadow.lower[:_ANSWER_REACH]
    return opening.count(" ") < 6 or _NOT_PROSE.search(opening) is not None


def find_answer(shadow: Shadow, question: Question) -> Iterator[Secret]:
    kind = question.about
    text = shadow.lower
    if kind == "ordinary" or kind == "phone" or kind == "card":
        return  # `numbers` finds these
    if GONE in text[:_LABEL_REACH]:
        return  # it has been answered
    lead_in = _LEAD_IN.match(text, 0, _ANSWER_REACH)
    start = lead_in.end() if lead_in else 0
    if whole := _whole_answer(shadow, start, kind, question.direct):
        yield whole
    elif question.direct:
        for token in _TOKEN_START.finditer(text, 0, _ANSWER_REACH):
            at = token.start()
            span = value_at(shadow, at, kind, Pointer.ADJACENT if at == start else Pointer.FAINT)
            if span and not _OTHER_SUBJECT.search(text, max(0, at - 24), at):
                yield Secret(*span, kind)


def _whole_answer(shadow: Shadow, start: int, kind: Kind, direct: bool) -> Secret | None:
    text = shadow.lower
    span = value_at(shadow, start, kind, Pointer.STATED if direct else Pointer.FAINT)
    if not span or not _TRAILING.match(text, span[1]):
        return None
    value = text[slice(*span)]
    parts = value.split(" ")
    if _HAS_HAN.match(value) or parts[0] in words.REPLIES or (len(parts) in (2, 3) and parts[-1].isalpha()):
        return None
    return Secret(*span, kind)


def _asks_for(text: str, start: int, end: int) -> bool:
    before = _SENTENCE_BREAK.split(text[max(0, start - _LABEL_REACH) : start])[-1]
    if _ASKS_ABOUT.search(before + text[start : end + 8]) or GONE in text[end : end + 8]:
        return False
    if _ASKS_BEFORE.search(before) or before.endswith(("what ", "which ")):
        return True
    # "Password?" asks for it, and "Did you reset your password?" does not.
    is_alone = _ONLY_A_DETERMINER.fullmatch(before) or not text.isascii() or text.endswith((":", " is"))
    return bool(is_alone and _ASKS_AFTER.match(text, end))
