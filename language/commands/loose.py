"""Requests to forget that are put too loosely for the grammar, and so count only if they name something remembered.

That is a strict test: a fact must account for every word of a target.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from language.asides import is_aside, regrets
from language.commands.command import Certainty, Command
from language.commands.message import BLANK, Message
from language.en.commands import loose as en
from language.text import size_of
from language.topics import EVERY, read
from language.zh.commands import loose as zh

SHORT = 300
"""In Latin characters. A longer message is some other work."""


def _either(name: str) -> re.Pattern[str]:
    return re.compile(f"{getattr(en, name)}|{getattr(zh, name)}")


_PLAIN, _EDITS, _BARE, _POLITE = map(_either, ("PLAIN", "EDITS", "BARE", "POLITE"))
_CLAUSE_END, _CHANGES_SUBJECT, _NO_REQUEST = map(_either, ("CLAUSE_END", "CHANGES_SUBJECT", "NO_REQUEST"))
_MOVES_ON, _REQUEST_WORDS, _OF_THE_USER = map(_either, ("MOVES_ON", "REQUEST_WORDS", "OF_THE_USER"))
_OF_A_MATTER = _either("OF_A_MATTER")


def loose_request(text: str) -> Command | None:
    if size_of(text) > SHORT:
        return None
    message = Message(text)
    shift = _CHANGES_SUBJECT.search(message.plain)
    words = message.plain[: shift.start() if shift else None]
    if message.own_end < len(words) or BLANK in words or _NO_REQUEST.search(words):
        return None
    clauses = [each.strip() for each in _CLAUSE_END.split(words) if each.strip()]
    asking = next((at for at, each in enumerate(clauses) if _certainty(each)), None)
    if asking is None:
        return None
    certainty = "plain" if _PLAIN.search(words) or regrets(words) else _certainty(clauses[asking])
    if certainty != "plain" and any(map(_MOVES_ON.search, clauses[:asking] + clauses[asking + 1 :])):
        return None
    if certainty == "bare":
        certainty = _firmness(clauses[asking], is_alone=len(clauses) == 1)
    command = Command("forget", "", 0, shift.end() if shift else len(text), takes_all=bool(EVERY.search(words)))
    # What "it" means stands in a clause before, or else in the user's previous message.
    if targets := [*_targets([clauses[asking], *reversed(clauses[:asking]), *clauses[asking + 1 : asking + 2]])]:
        return replace(command, target=targets[0], other_targets=tuple(targets[1:]), certainty=certainty)
    if command.takes_all and _OF_THE_USER.search(words):
        return replace(command, sweeping=True)
    return command if regrets(words) and any(map(_is_an_order, clauses)) else None


def targets_in(text: str) -> tuple[str, ...]:
    """Each clause that has something to go by, without the words of the request."""
    plain = Message(text[:SHORT]).plain
    return tuple(_targets([each.strip() for each in _CLAUSE_END.split(plain)]))


def _firmness(clause: str, *, is_alone: bool) -> Certainty:
    """Of a bare "forget". "Forget my address" is meant, and "forget the budget" may not be."""
    reading = read(_REQUEST_WORDS.sub(" ", clause))
    if _POLITE.search(clause) or (
        is_alone and _OF_A_MATTER.search(clause) and (len(reading.words) > 1 or not clause.isascii())
    ):
        return "plain"
    return "editing" if is_alone and (reading.first_person or not (reading.words or " the " in clause)) else "bare"


def _is_an_order(clause: str) -> bool:
    return bool(_EDITS.search(clause) or _BARE.search(clause))


def _certainty(clause: str) -> Certainty | None:
    return (
        "plain"
        if _PLAIN.search(clause)
        else "editing"
        if _EDITS.search(clause)
        else "bare"
        if _BARE.search(clause)
        else None
    )


def _targets(clauses: list[str]) -> Iterator[str]:
    for clause in clauses:
        target = " ".join(_REQUEST_WORDS.sub(" ", clause).split())
        reading = read(target)
        if (reading.words or reading.cues or reading.relations) and not is_aside(clause):
            yield target
