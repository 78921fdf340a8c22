"""Fits memories and recent turns into a budget.

Room goes first to standing facts, then to the newest turns, then to the strongest memories.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import tzinfo
from typing import NamedTuple

from gateway.prompt.lines import indented, memory_line, speaker
from gateway.prompt.templates import Templates
from gateway.prompt.tokens import count_tokens, shorten
from svc_kit.language import fold
from svc_kit.turns import as_turns
from tiermem.internal.v1.session_pb2 import RecentMessage
from tiermem.internal.v1.vector_pb2 import Match
from tiermem.v1.memory_pb2 import KIND_EPISODE, ROLE_ASSISTANT

_FACTS_SHARE = 0.25  # of the budget, when episodes match too
_MUCH_UNUSED = 0.25
_MEMORIES, _TURNS = "{memories}", "{turns}"
_BETWEEN_BLOCKS = "\n\n"


class Remembered(NamedTuple):
    match: Match
    line: str


@dataclass
class Packed:
    templates: Templates
    facts: list[Remembered] = field(default_factory=list)
    """And all else that is no episode."""
    episodes: list[Remembered] = field(default_factory=list)
    turn_lines: list[str] = field(default_factory=list)

    @property
    def matches(self) -> list[Match]:
        return [each.match for each in (*self.facts, *self.episodes)]

    @property
    def episode_lines(self) -> str:
        return "".join(each.line for each in self.episodes)

    def text(self, episode_lines: str | None = None) -> str:
        memories = "".join(each.line for each in self.facts) + (episode_lines or self.episode_lines)
        blocks = [
            (self.templates.memories, _MEMORIES, memories),
            (self.templates.session, _TURNS, "".join(self.turn_lines)),
        ]
        return _BETWEEN_BLOCKS.join(template.replace(place, lines) for template, place, lines in blocks if lines)


@dataclass(frozen=True)
class Material:
    standing: Sequence[Match] = ()
    session_id: str = ""
    recent: Sequence[RecentMessage] = ()
    """Oldest first."""
    found: Sequence[Match] = ()
    """Strongest first."""


class _Budget:
    def __init__(self, tokens: int, templates: Templates) -> None:
        self._left = tokens
        self._unpaid_frames = {
            place: sum(map(count_tokens, [*template.split(place), _BETWEEN_BLOCKS]))
            for place, template in ((_MEMORIES, templates.memories), (_TURNS, templates.session))
        }

    def room(self, place: str) -> int:
        return self._left - self._unpaid_frames.get(place, 0)

    def spend(self, place: str, tokens: int) -> bool:
        if tokens > self.room(place):
            return False
        self._left -= tokens + self._unpaid_frames.pop(place, 0)
        return True


def pack(material: Material, max_tokens: int, most_turns: int, templates: Templates, zone: tzinfo) -> Packed:
    packed, budget = Packed(templates), _Budget(max_tokens, templates)
    for match in material.standing:
        line = memory_line(match.hit, templates, zone)
        if budget.spend(_MEMORIES, count_tokens(line)):
            packed.facts.append(Remembered(match, line))
    turns = as_turns(material.recent)[-most_turns:]
    shown = _add_turns(packed, turns, budget)
    # Memories give way before any turn does, unless one very long turn has left much of the budget unused.
    has_spare_room = packed.turn_lines and budget.room(_MEMORIES) >= _MUCH_UNUSED * max_tokens
    if len(packed.turn_lines) < sum(map(len, turns)) and not has_spare_room:
        return packed

    found = list(_unseen(material, packed, shown))
    has_episodes = any(match.hit.kind == KIND_EPISODE for match in found)
    room_for_facts = max_tokens * (_FACTS_SHARE if has_episodes else 1)
    room_for_facts -= sum(count_tokens(each.line) for each in packed.facts)
    for match in found:
        line = memory_line(match.hit, templates, zone)
        tokens = count_tokens(line)
        if match.hit.kind == KIND_EPISODE:
            if budget.spend(_MEMORIES, tokens):
                packed.episodes.append(Remembered(match, line))
        elif tokens <= room_for_facts and budget.spend(_MEMORIES, tokens):
            packed.facts.append(Remembered(match, line))
            room_for_facts -= tokens
    packed.episodes.sort(key=lambda each: (each.match.hit.created_at.ToMicroseconds(), each.match.seq))
    return packed


def _add_turns(packed: Packed, turns: Sequence[Sequence[RecentMessage]], budget: _Budget) -> list[RecentMessage]:
    """Gives the messages whose own words are shown in full."""
    replies = [message for turn in turns for message in turn if message.role == ROLE_ASSISTANT]
    newest_reply, shown = replies[-1].id if replies else None, []
    for turn in reversed(turns):
        whole = [message for message in turn if not message.summary or message.id == newest_reply]
        lines = [_turn_line(message, message in whole, packed.templates) for message in turn]
        if not budget.spend(_TURNS, sum(map(count_tokens, lines))):
            if not packed.turn_lines:  # part of the newest turn is worth more than none
                packed.turn_lines = _squeezed(lines, budget)
            break
        packed.turn_lines[:0] = lines
        shown += whole
    return shown


def _turn_line(message: RecentMessage, whole: bool, templates: Templates) -> str:
    words = message.content if whole else f"{templates.summarised} {message.summary}"
    return f"{speaker(message.role, message.name, templates)}: {indented(words, templates)}\n"


def _squeezed(lines: Sequence[str], budget: _Budget) -> list[str]:
    """The short lines stay whole, and the long ones share what is left."""
    squeezed = {}
    for done, position in enumerate(sorted(range(len(lines)), key=lambda n: len(lines[n]))):
        share = budget.room(_TURNS) // (len(lines) - done)
        line = shorten(lines[position].removesuffix("\n"), share - 1) + "\n"
        if ":" in line and budget.spend(_TURNS, count_tokens(line)):
            squeezed[position] = line
    return [squeezed[position] for position in sorted(squeezed)]


def _unseen(material: Material, packed: Packed, shown: Sequence[RecentMessage]) -> Iterable[Match]:
    places = {(material.session_id, message.id) for message in shown}
    said = {(message.name, fold(message.content)) for message in shown}
    said |= {("", fold(each.match.hit.text)) for each in packed.facts}
    for match in material.found:
        words = (match.hit.name, fold(match.hit.text))
        if words not in said and (match.hit.session_id, match.hit.message_id) not in places:
            said.add(words)
            yield match
