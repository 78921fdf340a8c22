"""Secrets that a label names: "my password is …", `API_KEY=…`, 验证码…, "… is your login code"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from language.redaction import words
from language.redaction.shadow import GONE, Kind, Secret, Shadow
from language.redaction.values import Pointer, Span, value_at
from language.text import HAN


class Label(NamedTuple):
    start: int
    end: int
    kind: Kind
    loose: bool


_SEPARATORS = str.maketrans("", "", " _-")
_MEANINGS = {
    phrase.translate(_SEPARATORS): (kind, table is words.LOOSE_LABELS)
    for table in (words.LABELS, words.LOOSE_LABELS)
    for kind, phrases in table.items()
    for phrase in phrases
}
_LABEL = re.compile(
    words.any_of(phrase for table in (words.LABELS, words.LOOSE_LABELS) for each in table.values() for phrase in each)
)
_COMPOUND = re.compile(f"[ _-]?{words.any_of(words.COMPOUNDS)}")
_MODEL_NUMBER = re.compile(r"(?:pw|psw|psk)(?:\d|-[a-z]?\d)")
_WORD_BEFORE = re.compile(r"([a-z]+)[ _-]?\Z")
# It speaks of passwords in general, or the label is not what "is" belongs to: "the trouble with my password is …".
_INDEFINITE = re.compile(r"\b(?:an?|any|every|each|no|which|whose|whether|best|worst|common|with|about) (?:[a-z]+ )?\Z")
_AFTER_ACCOUNT = re.compile(r"\b(?:wi-?fi|ssid|network|user(?:name)?|login):? [^\s,]+(?:,| and| /)? \Z")
_ORDINARY_CODE = re.compile(
    r" (?:for|of|on|to) (?:[a-z']+ ){0,3}(?:discount|coupon|promo|product|item|error|area|order)"
)

_GAP = r"[ \t]{0,8}"
_FILLER = (
    r"(?:(?:now|still|just|actually|currently|simply|literally|always|probably|set to|as follows|this)\b,? ?){0,2}"
)
_NUMBER = r"(?:[ _]?(?:number|num|no\.?|#)|字[号號]|号码|號碼|号|號|码)?"
# "for the office wifi", "I use at work", "(Gmail)", 我已经
_WHOSE = r"""(?:
      [ ](?:for|of|to|on|at|from|in|i|we|you|they|he|she|that|which)
      (?:[ ](?!(?:and|but|so|because|my\ \w+name)\b)[\w'.@-]{1,30}){1,5}?
    | [ ]?\([^()\n]{1,30}\)
    | (?:我|也|就|都|还|已经?|现在|目前|一直|应该|好像|可能|其实|刚刚?|被|给|默认){1,4}
)??"""
_IS = r"""(?:
      (?:[ ](?:is|was|are|will[ ]be|should[ ]be|has[ ]been|used[ ]to[ ]be|remains|reads)|'s)\b
      (?:[ ]?[:,-](?=\s)|:|\.\.\.)?
    | [ ](?:is[ ]|was[ ]|has[ ]been[ ])?(?:changed|reset|set|updated)[ ]to\b:?
    | [ ]?(?:是(?!否|不是)|[为為](?!什么|啥|何)|(?:修改|改|换|设置?|设定|重置|更新)(?:成|为|的是)了?|如下)[ ]?[:，]?
)"""
_OPENING = rf"{_GAP}(?:\r?\n){{0,2}}{_GAP}"


def _link(pattern: str) -> re.Pattern[str]:
    return re.compile(_NUMBER.replace("#", r"\#") + pattern, re.VERBOSE)


# What may stand between a label and its value, and how firmly it points.
_LINKS = (
    (Pointer.ASSIGNED, _link(rf"""(?: ["']\]?{_GAP}(?::|=>?){_GAP} | =(?![=>]) )""")),
    (Pointer.STATED, _link(rf"{_WHOSE}{_IS}{_OPENING}{_FILLER.replace(' ', '[ ]')}")),
    (Pointer.STATED, _link(rf"{_WHOSE}\*{{0,2}}{_GAP}(?::=?|=>|=(?!=)|->|→|>)(?:\*\*(?=\s))?{_OPENING}")),
    (Pointer.STATED, _link(rf"""{_GAP}[=!]==?{_GAP}(?=["'])""")),  # without quotes, code compares it with a name
    (Pointer.ADJACENT, _link(rf"(?:[ ](?:to|as|from|of)[ ]|从|(?![=_])[ ]?[-—,，(【\[|?]{{0,2}}{_OPENING})")),
)
_CHANGED = re.compile(r"\b(?:chang|set|reset|updat|switch)[a-z]{0,4} (?:[a-z']+ ){0,3}\Z")
_SPACE = re.compile(" ")
_CHANGED_TO = _link(rf"{_WHOSE}[ ]to[ ]")
# The value comes a clause later: "I changed my password, and now it's …", 密码我改了，新的是…
_LATER = re.compile(
    r"""(?: \b(?:it's|its|it[ ]is|it[ ]was|it[ ]to|one[ ]is|one[ ]was|one's|mine[ ]is)(?:[ ]now)?:?[ ]
          | \b(?:tried|try|typed|entered):?[ ]
          | (?:it|this|that|you|anyone|please|later|safe|me|here|again|down|\)|下|好|住|你|人|了):[ ]?
          | [ ][-—][ ] | 了，
          | (?:[，,]|现在|新的|旧的|原来|之前|以前|就)是:?[ ]? | (?:改|换|设)[成为]了?[ ]? )""",
    re.VERBOSE,
)
_LATER_REACH = 70
_ANOTHER = re.compile(r"""["'`]?(?:,? (?:or|and|to|not|then) |, ?|、|和|或者?|改[成为]|\n| )""")
_USER_THEN_PASSWORD = re.compile(r"[\w.@+-]{2,64}(?: ?/ ?|:| and |, |，| )", re.ASCII)
_VALUE_BEFORE = re.compile(
    rf"""(?<![!-~])(?P<value>[!-~]{{4,64}})
    (?: [ ](?:is|was|as|for)[ ](?:my|your|the|our|his|her)[ ](?:[a-z'-]+[ ]){{0,3}}
      | [ ，]?(?:(?:这个?)?就?是|为|作为|[(])(?![不否])[{HAN}a-z]{{0,12}} )\Z""",
    re.VERBOSE,
)
_BEFORE_REACH = 110
_ENDS_CLAUSE = re.compile(rf"$|[^ a-z{HAN}]| (?:for|to|and|but|so|now|on|at|if)\b|[了啊哦]")


def find_labels(shadow: Shadow) -> Iterator[Label]:
    text = shadow.lower
    cues = words.ENGLISH_CUES if text.isascii() else words.ENGLISH_CUES + words.CHINESE_CUES
    if not any(map(text.__contains__, cues)):
        return
    at = 0
    while found := _LABEL.search(text, at):
        start, at = found.span()
        if _starts_mid_word(shadow, start) and not found[0].startswith("passw"):
            at = start + 1
        elif not _COMPOUND.match(text, at) and not _MODEL_NUMBER.match(text, start):
            yield Label(start, at, *_MEANINGS[found[0].translate(_SEPARATORS)])


def find_labelled(shadow: Shadow) -> Iterator[Secret]:
    done = 0
    for label in find_labels(shadow):
        if label.start < done or (label.loose and is_ordinary(shadow.lower, label)):
            continue
        span = _value_after(shadow, label)
        if not span and not label.loose and (before := _value_before(shadow, label)):
            yield Secret(*before, label.kind)
        while span:
            yield Secret(*span, label.kind)
            done = span[1]
            another = _ANOTHER.match(shadow.lower, done)
            span = _like_the_last(shadow, span, another.end(), label.kind) if another else None
        if not label.loose and label.kind != "id":
            for span in _values_later(shadow, label, max(done, label.end)):
                yield Secret(*span, label.kind)
                done = span[1]


def _starts_mid_word(shadow: Shadow, at: int) -> bool:
    if not at or not ("a" <= shadow.lower[at - 1] <= "z" and shadow.lower[at].isascii()):
        return False
    return not (shadow.cased[at - 1].islower() and shadow.cased[at].isupper())  # dbPass


def is_ordinary(text: str, label: Label) -> bool:
    """A loose label is part of an everyday name, such as "zip code" or "primary key"."""
    before = _WORD_BEFORE.search(text, max(0, label.start - 20), label.start)
    if label.kind != "code":
        return bool(before and before[1] in words.BEFORE_ORDINARY_KEY)
    return bool((before and before[1] not in words.BEFORE_SECRET_CODE) or _ORDINARY_CODE.match(text, label.end))


def _value_after(shadow: Shadow, label: Label) -> Span | None:
    text = shadow.lower
    lead = max(0, label.start - 40), label.start
    links = [*_LINKS]
    if _CHANGED.search(text, *lead):
        links.append((Pointer.STATED if text.startswith(" to ", label.end) else Pointer.ADJACENT, _CHANGED_TO))
    elif label.kind == "password" and not label.loose and _AFTER_ACCOUNT.search(text, *lead):
        links.append((Pointer.STATED, _SPACE))
    in_general = text.endswith("words", 0, label.end) or _INDEFINITE.search(text, *lead)
    for pointer, link in links:
        if not (found := link.match(text, label.end)):
            continue
        if label.loose:
            span = _value_after_loose(shadow, label, found.end(), pointer)
        else:
            is_weaker = in_general and pointer == Pointer.STATED and ":" not in found[0]
            span = value_at(shadow, found.end(), label.kind, Pointer.ADJACENT if is_weaker else pointer)
        if span:
            return span
    return None


def _value_after_loose(shadow: Shadow, label: Label, at: int, pointer: Pointer) -> Span | None:
    text = shadow.lower
    name = text[label.start : label.end]
    if name in ("login", "credentials", "creds"):
        user = _USER_THEN_PASSWORD.match(text, at) if pointer >= Pointer.STATED else None
        return value_at(shadow, user.end(), label.kind, Pointer.FAINT) if user else None
    is_setting = pointer >= Pointer.STATED and name != "key" and label.kind != "code"
    if is_setting and ("=" in text[label.end : at] or text[label.start - 1 : label.start] == "_"):
        return value_at(shadow, at, label.kind, Pointer.ADJACENT if name == "token" else pointer)
    span = value_at(shadow, at, label.kind, Pointer.ADJACENT if is_setting and name == "token" else Pointer.FAINT)
    if span and label.kind == "code" and any(map(str.isalpha, text[slice(*span)])):
        return None  # a voucher, or source code
    return None if span and name == "pass" and text[slice(*span)].isdigit() and pointer < Pointer.STATED else span


def _like_the_last(shadow: Shadow, last: Span, at: int, kind: Kind) -> Span | None:
    """The next of a list, as in "from … to …" or a set of backup codes."""
    span = value_at(shadow, at, kind, Pointer.FAINT)
    if not span or kind == "id" or any(sign in shadow.lower[slice(*span)].rstrip("=") for sign in "=:"):
        return None
    return span if abs((span[1] - span[0]) - (last[1] - last[0])) <= (8 if kind == "password" else 0) else None


def _values_later(shadow: Shadow, label: Label, start: int) -> Iterator[Span]:
    done = 0
    for link in _LATER.finditer(shadow.lower, start, start + _LATER_REACH):
        if link.end() >= done and (span := value_at(shadow, link.end(), label.kind, Pointer.FAINT)):
            done = span[1]
            yield span


def _value_before(shadow: Shadow, label: Label) -> Span | None:
    text = shadow.lower
    if not _ENDS_CLAUSE.match(text, label.end) or GONE in text[label.end : label.end + 4]:
        return None
    found = _VALUE_BEFORE.search(text, max(0, label.start - _BEFORE_REACH), label.start)
    span = value_at(shadow, found.start(), label.kind, Pointer.ADJACENT) if found else None
    return span if span and span[1] <= label.start else None
