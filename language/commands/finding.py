"""Asks each language for the requests in a message."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from language.asides import is_aside
from language.commands.command import Command
from language.commands.loose import loose_request, targets_in
from language.commands.message import Message
from language.en import commands as english
from language.phrases import in_any
from language.text import fold
from language.topics import EVERY
from language.zh import commands as chinese

MOST_REQUESTS = 20
"""In one message."""
_SHORT = 300  # characters


_either = in_any(english, chinese)
_OF_THE_USER, _OF_THE_CHAT, _CLEAR_YES = map(_either, ("OF_THE_USER", "OF_THE_CHAT", "CLEAR_YES"))
_MAY_BE_A_REQUEST = _either("MAY_BE_A_REQUEST")


def commands_in(text: str) -> list[Command]:
    """In their order, and at most one more than `MOST_REQUESTS`."""
    found = (_as_meant(each, text) for each in islice(_commands(text), MOST_REQUESTS + 1))
    return [each for each in found if each]


def requests_in(text: str) -> list[Command]:
    """The same, or else a loose request to forget."""
    return commands_in(text) or list(filter(None, [loose_request(text)]))


def find_command(text: str) -> Command | None:
    return next(iter(commands_in(text)), None)


def _commands(text: str) -> Iterator[Command]:
    done = 0
    while True:
        rest = text[done:]
        lower, languages = rest.lower(), (english,) if rest.isascii() else (english, chinese)
        finders = [language.find for language in languages if any(map(lower.__contains__, language.CUES))]
        message = Message(rest) if finders else None
        found = [each for find in finders if message and (each := find(message))]
        if not found:
            return
        first = min(found, key=lambda command: command.start)
        yield replace(first, start=done + first.start, end=done + first.end)
        done += first.end


def _as_meant(command: Command, text: str) -> Command | None:
    """ "Forget all that, and write a haiku" sets the conversation aside, and asks for nothing to be erased."""
    words = fold(text[command.start : command.end])
    if command.action == "remember":
        return command
    if not command.sweeping:
        return replace(command, takes_all=bool(EVERY.search(words)), other_targets=tuple(targets_in(command.target)))
    if _OF_THE_USER.search(words):
        return command
    if not is_aside(text[command.end :]) or len(text) > _SHORT:
        return None
    return replace(command, target="everything", sweeping=False) if _OF_THE_CHAT.search(words) else command


def is_clear_yes(text: str) -> bool:
    return len(text) <= _SHORT and bool(_CLEAR_YES.fullmatch(re.sub(r"[^\w'?]+", " ", fold(text)).strip() + " "))


def may_ask_to_forget(text: str) -> bool:
    """It is far looser than a request, and erases nothing."""
    return len(text) <= _SHORT and bool(
        _MAY_BE_A_REQUEST.search(fold(text)) or ((loose := loose_request(text)) and loose.reach == "words")
    )
