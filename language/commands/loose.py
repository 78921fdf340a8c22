"""Requests to forget that are put too loosely for the grammar, and so count only if they name something remembered.

That is a strict test: a fact must account for every word of a target.
"""

from collections.abc import Iterable
from dataclasses import replace

from language.asides import is_aside, regrets
from language.commands.command import Command, Reach
from language.commands.message import BLANK, Message
from language.en.commands import loose as en
from language.phrases import in_any
from language.sentences import sentences_in
from language.text import size_of
from language.topics import EVERY, read
from language.zh.commands import loose as zh

_SHORT = 300  # in Latin characters. A longer message is some other work.
_PERSONAL = {
    "name",
    "age",
    "birthday",
    "city",
    "hometown",
    "employer",
    "occupation",
    "education",
    "health",
    "allergy",
    "pet",
}

_either = in_any(en, zh)
_PLAIN, _EDITS, _BARE, _OF_A_MATTER = map(_either, ("PLAIN", "EDITS", "BARE", "OF_A_MATTER"))
_CLAUSE_END, _CHANGES_SUBJECT, _NO_REQUEST = map(_either, ("CLAUSE_END", "CHANGES_SUBJECT", "NO_REQUEST"))
_MOVES_ON, _REQUEST_WORDS, _OF_THE_USER = map(_either, ("MOVES_ON", "REQUEST_WORDS", "OF_THE_USER"))


def loose_request(text: str) -> Command | None:
    if size_of(text) > _SHORT:
        return None
    message = Message(text)
    shift = _CHANGES_SUBJECT.search(message.plain)
    words = message.plain[: shift.start() if shift else None]
    clauses = _clauses(words)
    at = next((at for at, each in enumerate(clauses) if _PLAIN.search(each) or _is_an_order(each)), None)
    if at is None or message.own_end < len(words) or BLANK in words or _NO_REQUEST.search(words):
        return None
    command = Command("forget", "", 0, shift.end() if shift else len(text), takes_all=bool(EVERY.search(words)))
    is_plain = bool(_PLAIN.search(words)) or regrets(words)
    # What "it" means stands in a clause before, or else in the user's previous message.
    targets = _targets([clauses[at], *reversed(clauses[:at]), *clauses[at + 1 : at + 2]] if is_plain else [clauses[at]])
    if not targets and command.takes_all and _OF_THE_USER.search(words):
        return replace(command, sweeping=True)
    if not targets:
        return command if regrets(words) and any(map(_is_an_order, clauses)) else None
    moves_on = any(_MOVES_ON.search(each) for number, each in enumerate(clauses) if number != at)
    reach = "words" if is_plain else None if moves_on else _reach(clauses[at], targets[0])
    return reach and replace(command, target=targets[0], other_targets=tuple(targets[1:]), reach=reach)


def _reach(clause: str, target: str) -> Reach | None:
    """ "Remove the walnuts" is about a recipe, and "forget the walnuts" may be too. Neither may take an allergy."""
    reading = read(target)
    names_a_detail = not reading.words and " the " not in clause and all(cue.means <= _PERSONAL for cue in reading.cues)
    if not _BARE.search(clause):
        return "facts" if (names_a_detail and reading.cues) or _OF_A_MATTER.search(clause) else None
    if _OF_A_MATTER.search(clause):
        return "words"
    return "facts" if reading.first_person or names_a_detail else "names"


def targets_in(text: str) -> list[str]:
    """Each clause that has something to go by, without the words of a request."""
    return _targets(_clauses(Message(text[:_SHORT]).plain))


def last_said(text: str) -> list[str]:
    """The same for the last sentence, as a whole: what "forget that" may mean."""
    plain = Message(text[-_SHORT:]).plain
    return _targets(plain[start:end] for start, end in list(sentences_in(plain))[-1:])


def _clauses(plain: str) -> list[str]:
    return [each.strip() for each in _CLAUSE_END.split(plain) if each.strip()]


def _is_an_order(clause: str) -> bool:
    return bool(_EDITS.search(clause) or _BARE.search(clause))


def _targets(clauses: Iterable[str]) -> list[str]:
    targets = (" ".join(_REQUEST_WORDS.sub(" ", clause).split()) for clause in clauses if not is_aside(clause))
    return [each for each in targets if (reading := read(each)).words or reading.cues or reading.relations]
