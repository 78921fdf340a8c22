"""What one clause states: its subject, its adverbs, and the first pattern that fits the rest."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from extractor_svc.rules.chinese import grammar
from extractor_svc.rules.chinese.grammar import Mood
from extractor_svc.rules.chinese.patterns import PATTERNS, Pattern
from extractor_svc.rules.chinese.subjects import Mention, mentions_at
from extractor_svc.rules.chinese.templates import Capture

_MOST_MODIFIERS = 6


@dataclass(frozen=True)
class Opening:
    """One way to read the words before the verb."""

    mention: Mention | None
    mood: Mood
    end: int


@dataclass(frozen=True)
class Statement:
    opening: Opening
    pattern: Pattern
    captures: Sequence[Capture]
    end: int
    """Where the closing particles begin. Like the captures, it counts from the start of the clause."""


def parse(text: str, offset: int, patterns: Sequence[Pattern] = PATTERNS) -> Statement | None:
    possible = [pattern for pattern in patterns if pattern.template.could_match(text)]
    for opening in openings(text, offset):
        for pattern in possible:
            if pattern.subject == "inside" and opening.mention:
                continue
            if found := pattern.template.match(text, opening.end):
                return Statement(opening, pattern, *found)
    return None


def openings(text: str, offset: int) -> list[Opening]:
    """Those that leave most to the pattern come first, as 老家 and 就职 only look as if they began with adverbs."""
    found = []
    for start, mood in _modified(text, 0, Mood.PLAIN):
        mentions = list(mentions_at(text, start, offset))
        for mention in mentions:
            for end, inner in _modified(text, mention.end, mood):
                found.append(Opening(mention, inner, end))
                # 我觉得我…, 我跟你说我妈…: the second subject is the one that counts.
                if end > mention.end and text.startswith("我", end):
                    for second in mentions_at(text, end, offset):
                        found += [Opening(second, last, at) for at, last in _modified(text, second.end, inner)]
        found.append(Opening(None, mood, start))
    return sorted(found, key=lambda opening: opening.mention is None)


def _modified(text: str, start: int, mood: Mood) -> Iterator[tuple[int, Mood]]:
    """The position and mood after none, one, two and more adverbs."""
    seen = {start}
    frontier = [(start, mood)]
    for _ in range(_MOST_MODIFIERS):
        yield from frontier
        following = []
        for position, so_far in frontier:
            for end, added in grammar.modifiers_at(text, position + text.startswith(" ", position)):
                if end not in seen and not _splits_a_word(text, position, end):
                    seen.add(end)
                    # Two negations say little that is certain: 不是不喜欢.
                    twice = Mood.UNCLAIMED if Mood.NEGATED in so_far & added else Mood.PLAIN
                    following.append((end, so_far | added | twice))
        frontier = following


def _splits_a_word(text: str, start: int, end: int) -> bool:
    """The 不 of 不但 negates nothing."""
    return end - start == 1 and text.startswith(("不但", "不仅", "不只", "不光", "不止", "不过", "没事"), start)
