"""What a passage is like, whatever is asked: whether it asks, tells of its speaker, names a time or a name."""

import re
from datetime import date
from typing import NamedTuple

from language import dates
from language.text import is_other_language

_FIRST_PERSON = frozenset(("i", "i'm", "i've", "i'd", "i'll", "im", "ive", "me", "my", "we", "we're", "we've", "our"))
_LOOSE_TIME = frozenset(("ago", "recently", "lately", "just", "since", "earlier"))
_LOOSE_TIME_ZH = re.compile("最近|刚|以前|之前|以来")
_POINTS_BACK = re.compile(
    r"(?:it|its|that|he|she|they|his|her|their|and|but|because|then)\b|"
    "[他她它]|然后|但是|不过|因为"
)
_TASTE = re.compile(
    r"\bi(?:'m|'ve|'d)? (?:[\w']+ ){0,3}?(?:like|love|enjoy|prefer|dislike|hate|avoid|refuse|stand|only|never"
    r"|cannot|can't|won't|need|follow|allerg|intoleran|vegan|vegetarian|afraid|fan\b|interest|aversion)|\bmy favou?rite"
    "|我.{0,8}(?:喜欢|爱|讨厌|过敏|不吃|不能|不喝|受不了|怕|偏好|吃素|只)"
)
# "Always wanted to go" and "never mind" give no order.
_INSTRUCTION = re.compile(
    r"(?:^|[.!?,]\s+)(?:(?:please|pls|and|also) )?(?:always|never|don'?t ever) "
    r"(?!(?:mind|again|been|had|thought|heard|seen|knew|got|felt|a|an|the|good|great|nice|so|too|on|in|\w{2,}(?:ed|ing|s))\b)"
    r"|\bfrom now on\b|\bgoing forward\b|\b(?:when|whenever|if|every time) (?:i ask|you (?:answer|reply|give|write))\b"
    "|(?:以后|今后|从现在[起开]|每次|每当).{0,16}(?:请|你|回答|回复|问|记得|不要|都要|别)"
)
_NUMBER = re.compile(
    r"\d|\b(?:two|three|four|five|six|seven|eight|nine|ten|twelve|twenty|hundred|dozen|half)\b|[两二三四五六七八九十百千万半]"
)
_CAPITALISED = re.compile(r"[a-z,] [\"“]?([A-Z][a-z]+)")
# "Thanks, Ada!" and "Hey Ada" name only the listener.
_ADDRESS = re.compile(r"(?:,|\b(?:[Hh]ey|[Hh]i|[Hh]ello|[Tt]hanks|[Tt]hank you)) [A-Z][a-z]+(?=[.!?,]| -|$)")


class Traits(NamedTuple):
    asks: bool
    first_person: bool
    points_back: bool
    """It opens with a word that needs the message before it."""
    states_a_taste: bool
    """A liking, a dislike or a need of the speaker's."""
    instructs: bool
    """It says how things are to be done from now on."""
    other_language: bool
    """No fact is learned from it, and the traits that rest on English or Chinese words are false."""
    has_name: bool
    has_number: bool
    has_time: bool
    first_day: int
    last_day: int
    """The ordinals of the days that it points to, or 0."""


def traits_of(text: str, normalised: str, tokens: list[str], said_on: date) -> Traits:
    span = min(dates.read(normalised, said_on)[0], key=lambda span: span.last - span.first, default=None)
    if span and span.any_year and (said_on - span.first).days > 183:
        span = span.in_year(span.first.year + 1)  # the nearer one: people speak of plans too
    chinese = not text.isascii()
    return Traits(
        asks="?" in normalised,
        first_person=not _FIRST_PERSON.isdisjoint(tokens) or "我" in text,
        points_back=bool(_POINTS_BACK.match(normalised)),
        states_a_taste=bool(_TASTE.search(normalised)),
        instructs=bool(_INSTRUCTION.search(normalised)),
        other_language=is_other_language(normalised),
        has_name=has_name(text),
        has_number=bool(_NUMBER.search(normalised)),
        has_time=bool(span or not _LOOSE_TIME.isdisjoint(tokens) or (chinese and _LOOSE_TIME_ZH.search(text))),
        first_day=span.first.toordinal() if span else 0,
        last_day=span.last.toordinal() if span else 0,
    )


def has_name(text: str) -> bool:
    return "《" in text or bool(_CAPITALISED.search(text) and _CAPITALISED.search(_ADDRESS.sub("", text)))
