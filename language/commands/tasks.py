"""Tells "remember that…" as a part of the task in hand from a request to keep something for good."""

from collections.abc import Sequence

from language.asides import is_aside
from language.commands.command import Command
from language.en import commands as english
from language.phrases import in_any
from language.text import fold
from language.topics import speaks_of_user
from language.voice import Voice
from language.zh import commands as chinese

_FICTION, _TASK, _FOR_GOOD, _OF_THE_TASK = map(in_any(english, chinese), ("FICTION", "TASK", "FOR_GOOD", "OF_THE_TASK"))
_BRIEF = 300  # characters beside a request, past which the message is a brief for some work
_READ = 2000


def is_for_the_task(command: Command, text: str, earlier: Sequence[str]) -> bool:
    """`earlier` has the user's last messages before this one."""
    request, rest = (
        fold(text[command.start : command.end]),
        fold(text[: command.start][-_READ:] + text[command.end :][:_READ]),
    )
    target, voice = fold(command.target), Voice()
    for each in earlier:
        voice.borrowed(each[:_READ], "")
    if any(start <= command.start < end for start, end in voice.borrowed(text[: command.start] + ".", "")):
        return True
    if _FOR_GOOD.search(request) and len(rest) <= _BRIEF:
        return False
    is_a_stage_direction = text[command.start : command.end].lstrip().startswith(("(", "（")) and not is_aside(rest)
    if len(rest) > _BRIEF or is_a_stage_direction:
        return True
    is_of_the_task = bool(_OF_THE_TASK.search(target))
    if (speaks_of_user(target, by_user=True) or target.startswith(("my ", "我"))) and not is_of_the_task:
        return False
    is_in_fiction = any(_FICTION.search(each) for each in (rest, target, *(fold(each[:_READ]) for each in earlier)))
    return is_in_fiction or bool(_TASK.search(rest)) or (is_of_the_task and bool(earlier or not is_aside(rest)))
