"""Facts as a compact profile: a line for each of the user's predicates, and one for each other person."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from gateway.prompt.headings import ASKED_TO_REMEMBER, heading, sort_order
from gateway.prompt.lines import Formatter, flatten
from gateway.prompt.tokens import count_tokens
from language import dates
from svc_kit.memory.vocabulary import NOTE
from tiermem.internal.v1.fact_pb2 import ProfileFact
from tiermem.internal.v1.vector_pb2 import Match

_AGES = ("age",)
_MAY_NAME_A_DAY = (NOTE, "goal", "constraint", "health")


@dataclass(frozen=True)
class Entry:
    match: Match
    opening: str
    """Of the line that it shares with others."""
    text: str
    place: tuple[str, bool, int, str, int, bool, int]
    """It does not depend on the message, so that the profile reads the same from turn to turn."""


class Profile:
    def __init__(self, formatter: Formatter, ended: Iterable[ProfileFact]) -> None:
        self._formatter = formatter
        self._changes = {(*_slot(each), each.valid_to.ToMicroseconds()) for each in ended}
        self._openings: set[str] = set()
        self._entries: list[Entry] = []

    @property
    def matches(self) -> list[Match]:
        """In the order in which they were given room."""
        return [entry.match for entry in self._entries]

    def entry(self, fact: ProfileFact, *, dated: bool = False) -> Entry:
        hit, templates = fact.match.hit, self._formatter.templates
        predicate = ASKED_TO_REMEMBER if hit.predicate == NOTE and fact.pinned else hit.predicate
        title, text = flatten(heading(predicate, templates.language)), self._value(fact, dated)
        if is_others := bool(hit.about.identity):
            opening = templates.about.format(self._formatter.person(hit.about))
            text = templates.under_heading.format(title, text)
        else:
            opening = templates.under_heading.format(title[:1].upper() + title[1:], "")
        line_place = 0 if is_others else sort_order(predicate)
        return Entry(
            fact.match,
            self._formatter.origin + opening,
            text,
            (
                self._formatter.shared_by,
                is_others,
                line_place,
                opening,
                sort_order(predicate),
                hit.outdated,
                fact.match.seq,
            ),
        )

    def cost(self, entry: Entry) -> int:
        """Of adding it now."""
        if entry.opening in self._openings:
            return count_tokens(self._formatter.templates.between_values + entry.text)
        return count_tokens(f"{entry.opening}{entry.text}") + count_tokens("\n")

    def add(self, entry: Entry) -> None:
        self._openings.add(entry.opening)
        self._entries.append(entry)

    def lines(self) -> Iterator[str]:
        in_order = sorted(self._entries, key=lambda entry: entry.place)
        for opening, entries in groupby(in_order, key=lambda entry: entry.opening):
            yield opening + self._formatter.templates.between_values.join(entry.text for entry in entries) + "\n"

    def _value(self, fact: ProfileFact, dated: bool) -> str:
        """A date costs as much as two facts, so only a value that would mislead without one has it."""
        hit, formatter, templates = fact.match.hit, self._formatter, self._formatter.templates
        text, began = flatten(hit.value), formatter.day(hit.created_at)
        if hit.outdated:
            return templates.former.format(text, began, formatter.day(fact.valid_to))
        if (*_slot(fact), hit.created_at.ToMicroseconds()) in self._changes:
            text = templates.since.format(text, began)
        elif (
            dated or hit.predicate in _AGES or (hit.predicate in _MAY_NAME_A_DAY and dates.read(text.lower(), began)[0])
        ):
            text = templates.said_on.format(text, began)
        if fact.HasField("valid_to"):
            text = templates.until.format(text, formatter.day(fact.valid_to))
        if hit.predicate == NOTE and (mark := formatter.outdated_mark(hit.value, hit.created_at, by_user=True)):
            text = f"{text} {mark}"
        return text


def _slot(fact: ProfileFact) -> tuple[str, str]:
    return fact.match.hit.about.identity, fact.match.hit.predicate
