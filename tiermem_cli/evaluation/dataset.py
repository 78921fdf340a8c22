"""Reads a file with one user on each line, and tells from the lines which shape it has."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from tiermem_cli.errors import CommandError
from tiermem_cli.evaluation.extraction.lives import Life, read_life
from tiermem_cli.evaluation.fields import Fault, Fields
from tiermem_cli.evaluation.json_lines import numbered_lines, parse_object
from tiermem_cli.evaluation.recall.conversations import Conversation, read_conversation

_SHAPES = (
    'Each line is one object: {"user": …, "messages": […], "questions": […]} to measure recall, '
    'or {"user": …, "sessions": […], "has": […], "lacks": […], "questions": […]} to measure extraction.'
)
_ONE_SHAPE = "Messages measure recall and sessions measure extraction, so put each kind in a file of its own."


@dataclass(frozen=True)
class Dataset:
    """One of the two is empty."""

    conversations: list[Conversation] = field(default_factory=list)
    lives: list[Life] = field(default_factory=list)


def read_dataset(path: Path, note: Callable[[str], object] = lambda _: None) -> Dataset:
    """A CommandError names the line and the cause. `note` hears of fields that were ignored."""
    dataset = Dataset()
    line_of_user: dict[str, int] = {}
    first: tuple[int, str] | None = None
    ignored: set[str] = set()
    for number, line in numbered_lines(path):
        try:
            fields = Fields(parse_object(line, _SHAPES), ignored)
            shape = _shape_of(fields)
            first = first or (number, shape)
            if shape != first[1]:
                raise Fault(f"this has {shape}, but line {first[0]} has {first[1]}. {_ONE_SHAPE}")
            user = fields.text("user", f"line {number}")
            if (earlier := line_of_user.setdefault(user, number)) != number:
                raise Fault(f"user {user!r} is on line {earlier} too. Give each user one line.")
            if shape == "sessions":
                dataset.lives.append(read_life(fields, user))
            else:
                dataset.conversations.append(read_conversation(fields, user))
        except Fault as fault:
            raise CommandError(f"{path}, line {number}: {fault}") from None
    if ignored:
        note(f"Ignoring these fields: {', '.join(sorted(ignored)[:20])}.")
    if dataset.lives and not any(life.is_labelled for life in dataset.lives):
        raise CommandError(f"{path} has nothing to measure. Give a line `has`, `lacks` or `questions`.")
    if not dataset.lives and not any(conversation.questions for conversation in dataset.conversations):
        raise CommandError(f"{path} has no questions. {_SHAPES}")
    return dataset


def _shape_of(fields: Fields) -> str:
    """The name of the field that holds what was said."""
    messages, sessions = fields.get("messages"), fields.get("sessions")
    if messages is None and sessions is None:
        raise Fault(f"this has neither messages nor sessions. {_SHAPES}")
    # Beside messages, `sessions` may be an export's own count or list of them.
    has_turns = isinstance(sessions, list) and any(
        isinstance(each, dict) and isinstance(Fields(each, set()).get("turns"), list) for each in sessions
    )
    if messages and has_turns:
        raise Fault(f"this has both messages and sessions. {_ONE_SHAPE}")
    return "sessions" if messages is None or has_turns else "messages"
