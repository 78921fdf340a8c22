"""Fits memories and recent turns into a budget.

Room goes to standing facts; then to the newest turn and the user's other recent messages; then to strong hits, the
start of the profile, weak hits and the rest of the profile, for which long messages leave two fifths of it; and last to
older replies.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, tzinfo
from heapq import merge
from itertools import accumulate, chain, takewhile, zip_longest
from typing import NamedTuple

from gateway.prompt.budget import Budget
from gateway.prompt.lines import Formatter
from gateway.prompt.outdated import EndedValues
from gateway.prompt.profile import Entry, Profile
from gateway.prompt.recent import RecentTurns
from gateway.prompt.selection import Needed, select
from gateway.prompt.templates import Templates
from gateway.prompt.tokens import count_tokens
from language.text import fold
from tiermem.internal.v1.fact_pb2 import ProfileFact, UserProfile
from tiermem.internal.v1.session_pb2 import RecentMessage
from tiermem.internal.v1.vector_pb2 import Match
from tiermem.v1.memory_pb2 import KIND_EPISODE, ROLE_USER

_MEMORY_SHARE = 0.4  # of the budget
_STRONG_SCORE = 0.5
_STRONG_SHARE = 0.6  # of the room for memory. A hit past that is weak, or a few long ones would shut out the profile
_FIRST_FACTS = 3
_LONG_VALUE = 20  # tokens. A longer one may be passed over, and leave its room to those behind it
# Of the budget, for the profile to take before the weak hits. A question about the past is seldom answered by it.
_PROFILE_SHARE, _PROFILE_SHARE_LOOKING_BACK = 0.2, 0.06
_MOST_OF_OTHERS = 4  # facts about other people that go before the hits. A name brings all that is known of them
_MEMORIES, _TURNS = "{memories}", "{turns}"
_BETWEEN_BLOCKS = "\n\n"


@dataclass(frozen=True)
class ContextInput:
    """All that a context may be made of."""

    message: str
    wanted: Needed
    profile: UserProfile = field(default_factory=UserProfile)
    found: Sequence[Match] = ()
    """Strongest first."""
    people: Sequence[str] = ()
    """The identities of those whom the message names."""
    looks_back: bool = False
    """The message asks about the user's past."""
    session_id: str = ""
    turns: Sequence[Sequence[RecentMessage]] = ()
    """Oldest first."""
    shared: Sequence["SharedMemory"] = ()


@dataclass(frozen=True)
class SharedMemory:
    """Another user's, which is only read. Its hits are scored on one scale with the asker's, and name that user."""

    user: str
    wanted: Needed
    profile: UserProfile
    found: Sequence[Match]
    people: Sequence[str] = ()


class Remembered(NamedTuple):
    match: Match
    line: str
    tokens: int
    is_own: bool
    """Another user's message may have the same session and id as one of the recent turns."""


@dataclass
class Packed:
    formatter: Formatter
    profile: Profile
    turns: RecentTurns
    others: list[Remembered] = field(default_factory=list)
    """Events, people and relationships."""
    episodes: list[Remembered] = field(default_factory=list)
    background: set[int] = field(default_factory=set)
    """The `seq` of each of the user's own facts that is there as part of the profile, and not for the message."""
    left_out_standing: bool = False

    @property
    def matches(self) -> list[Match]:
        return [*self.profile.matches, *(each.match for each in (*self.others, *self.episodes))]

    @property
    def episode_lines(self) -> str:
        return "".join(each.line for each in self.episodes)

    def text(self, episode_lines: str | None = None) -> str:
        lines = [*self.profile.lines(), *(each.line for each in self.others), episode_lines or self.episode_lines]
        memories, templates = "".join(lines), self.formatter.templates
        blocks = [
            (templates.memories, _MEMORIES, memories and self.formatter.today_line() + memories),
            (templates.session, _TURNS, self.turns.text),
        ]
        return _BETWEEN_BLOCKS.join(template.replace(place, lines) for template, place, lines in blocks if lines)


def pack(material: ContextInput, max_tokens: int, templates: Templates, zone: tzinfo, now: datetime) -> Packed:
    known = material.profile
    formatter = Formatter(templates, zone, now, EndedValues(known.ended, known.facts))
    turns = RecentTurns(material.session_id, material.turns, formatter, max_tokens)
    packed = Packed(formatter, Profile(formatter, known.ended), turns)
    frame = _frame(templates.memories, _MEMORIES) + count_tokens(formatter.today_line())
    budget = Budget(max_tokens, {"memories": frame, "turns": _frame(templates.session, _TURNS)})

    own = _claims(material.message, material, formatter, max_tokens)
    packed.background = {entry.match.seq for entry in own.profile}
    each_memory = [own]
    for memory in material.shared:
        wording = replace(
            formatter, ended=EndedValues(memory.profile.ended, memory.profile.facts), shared_by=memory.user
        )
        each_memory.append(_claims(material.message, memory, wording, max_tokens))
    standing, facts, profile, hits, surplus, standing_cut = _joined(each_memory)

    all_fitted = _add_facts(packed, standing, budget)
    packed.left_out_standing = not all_fitted or standing_cut
    turns.add_newest_and_users(budget, _reserve(packed, [*facts, *profile], hits, budget, max_tokens))
    if said := turns.said_in_full():
        hits = [each for each in hits if (each.match.hit.name, fold(each.match.hit.text)) not in said]
    weak = _add_strong(packed, facts, hits, budget)
    share = _PROFILE_SHARE_LOOKING_BACK if material.looks_back else _PROFILE_SHARE
    rest = _add_some(packed, profile, budget, share * max_tokens)
    _add_hits(packed, weak, budget)
    _add_facts(packed, rest, budget)
    _add_facts(packed, surplus, budget)
    packed.episodes.sort(key=lambda each: (each.match.hit.created_at.ToMicroseconds(), each.match.seq))

    turns.add_older_replies(budget)
    return packed


class _Claims(NamedTuple):
    """What would like room, each list best first."""

    standing: list[Entry]
    facts: list[Entry]
    profile: list[Entry]
    hits: list[Remembered]
    surplus: list[Entry]
    standing_cut: bool
    """There are more standing facts than these."""


def _claims(message: str, memory: ContextInput | SharedMemory, formatter: Formatter, max_tokens: int) -> _Claims:
    selection = select(message, memory.profile, memory.found, memory.people, memory.wanted)
    entry = Profile(formatter, memory.profile.ended).entry
    facts = [entry(each, dated=memory.wanted.past) for each in selection.facts]
    surplus = [each for each in facts if each.match.hit.about.identity][_MOST_OF_OTHERS:]
    return _Claims(
        standing=[*map(entry, selection.standing)],
        facts=[each for each in facts if each not in surplus],
        profile=[*map(entry, _that_may_fit(selection.profile, max_tokens))],
        hits=[_remembered(match, formatter) for match in selection.hits],
        surplus=surplus,
        standing_cut=memory.profile.standing_cut and memory.wanted.constraints,
    )


def _joined(memories: Sequence[_Claims]) -> _Claims:
    """The asker's own standing facts come first. The profiles take turns, so that a large one shuts out no other."""
    standing, facts, profiles, hits, surplus, cuts = zip(*memories, strict=True)
    return _Claims(
        standing=list(chain(*standing)),
        facts=list(merge(*facts, key=lambda entry: -entry.match.hit.score)),
        profile=[entry for turn in zip_longest(*profiles) for entry in turn if entry],
        hits=list(merge(*hits, key=lambda each: -each.match.hit.score)),
        surplus=list(chain(*surplus)),
        standing_cut=any(cuts),
    )


def _that_may_fit(facts: Sequence[ProfileFact], max_tokens: int) -> Sequence[ProfileFact]:
    """To word a fact takes time, and a large profile has several times as many as there is room for."""
    sizes = accumulate(min(count_tokens(each.match.hit.value) + 1, _LONG_VALUE) for each in facts)
    return [each for each, _ in zip(facts, takewhile(lambda size: size <= max_tokens, sizes), strict=False)]


def _frame(template: str, place: str) -> int:
    return sum(map(count_tokens, [*template.split(place), _BETWEEN_BLOCKS]))


def _reserve(
    packed: Packed, facts: Sequence[Entry], hits: Sequence[Remembered], budget: Budget, max_tokens: int
) -> int:
    """The memories' share, or less if they need less."""
    share, needed = int(_MEMORY_SHARE * max_tokens), 0
    lines = (each.tokens for each in hits if not (each.is_own and packed.turns.holds(each.match.hit)))
    for tokens in chain(map(packed.profile.cost, facts), lines):
        if (needed := needed + tokens) >= share:
            break
    return needed and min(needed, share) + budget.frame("memories")


def _remembered(match: Match, formatter: Formatter) -> Remembered:
    hit = match.hit
    mark = formatter.outdated_mark(hit.text, hit.created_at, by_user=hit.role == ROLE_USER)
    line = formatter.hit_line(hit, mark)
    if mark and not hit.outdated:
        match = Match.FromString(match.SerializeToString())
        match.hit.outdated = True
    return Remembered(match, line, count_tokens(line), is_own=not formatter.shared_by)


def _add_strong(packed: Packed, facts: Sequence[Entry], hits: Sequence[Remembered], budget: Budget) -> list[Remembered]:
    """Gives the weak hits."""
    keep_free = (1 - _STRONG_SHARE) * budget.room("memories")
    # Many facts may match a little, as all likes do a request for advice. They must not shut out the best message.
    _add_facts(packed, facts[:_FIRST_FACTS], budget)
    weak = _add_hits(packed, hits[:1], budget)
    _add_facts(packed, facts[_FIRST_FACTS:], budget)
    for each in hits[1:]:
        has_room = budget.room("memories") - each.tokens >= keep_free
        weak += _add_hits(packed, [each], budget) if has_room and each.match.hit.score >= _STRONG_SCORE else [each]
    return weak


def _add_facts(packed: Packed, entries: Sequence[Entry], budget: Budget) -> bool:
    """Says whether they all fitted."""
    fitted = True
    for entry in entries:
        if budget.spend("memories", packed.profile.cost(entry)):
            packed.profile.add(entry)
        else:
            fitted = False
    return fitted


def _add_some(packed: Packed, entries: Sequence[Entry], budget: Budget, most_tokens: float) -> Sequence[Entry]:
    """Gives those that it did not come to."""
    stop_at = budget.room("memories") - most_tokens
    for count, entry in enumerate(entries):
        if budget.room("memories") - packed.profile.cost(entry) < stop_at:
            return entries[count:]
        _add_facts(packed, [entry], budget)
    return []


def _add_hits(packed: Packed, hits: Sequence[Remembered], budget: Budget) -> list[Remembered]:
    """Gives those that did not fit."""
    left = []
    for each in hits:
        hit = each.match.hit
        if each.is_own and packed.turns.take(hit, budget):
            continue
        if budget.spend("memories", each.tokens):
            (packed.episodes if hit.kind == KIND_EPISODE else packed.others).append(each)
            if each.is_own:
                packed.turns.note_quoted(hit)
        else:
            left.append(each)
    return left
