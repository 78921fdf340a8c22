"""What is left of a message without the sentences that give something away."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

from language import topics
from language.sentences import sentences_in
from language.stems import search_form

_LIST_ITEM = re.compile(r"\s*(?:[-*•]|\d+[.)])\s*")


@dataclass(frozen=True)
class Text:
    """A message, or one sentence of it."""

    words: str
    by_user: bool = True
    is_linked: bool = False
    """It is a reply that answered the fact, or was written with it in the prompt."""
    recites: bool = False
    """It is a reply to a question such as "What do I like?", so that a bare value in it is the user's."""

    @cached_property
    def plain(self) -> str:
        return search_form(self.words)


class Clue(Protocol):
    @property
    def needles(self) -> Sequence[str]:
        """A text that has none of these in its search form is not looked at."""

    def found_in(self, sentence: Text, message: Text) -> bool: ...


def gives_away(text: Text, clues: Sequence[Clue]) -> bool:
    return without(text, clues) != text.words


def without(message: Text, clues: Sequence[Clue], excerpts: Iterable[str] = (), spared: Iterable[str] = ()) -> str:
    """The message, less the sentences that give something away or hold one of the `excerpts`.

    A sentence that holds a `spared` excerpt says the same of someone else, and stays.
    """
    text, stretches = message.words, _stretches(message.words, excerpts)
    clues = [clue for clue in clues if any(needle in message.plain for needle in clue.needles)]
    if not (clues or stretches):
        return text
    kept, done, went, safe = list[str](), 0, False, _stretches(text, spared)
    for start, end in sentences_in(text):
        sentence = Text(text[start:end], message.by_user)
        goes_on = went and "\n" not in text[done:start] and topics.POINTS_BACK.match(sentence.plain)
        went = any(left < end and start < right for left, right in stretches) or (
            not any(left < end and start < right for left, right in safe)
            and bool(goes_on or any(clue.found_in(sentence, message) for clue in clues))
        )
        if went and kept and _LIST_ITEM.fullmatch(kept[-1]):
            kept.pop()
        kept += [] if went else [text[done:end]]
        done = end
    left = "".join(kept)
    return text if left == text[:done] else left.strip() if any(map(str.isalnum, left)) else ""


def _stretches(text: str, excerpts: Iterable[str]) -> list[tuple[int, int]]:
    found = (re.search(re.escape(each.strip()), text, re.IGNORECASE) for each in excerpts if each.strip())
    return [each.span() for each in found if each]
