"""Fits a session's recent turns into a budget. The bulk of old replies gives way first, then of long messages.

A turn is never left out because a fact says the same, as a past message is: the next message may point at it.
"""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

from gateway.prompt.budget import Budget
from gateway.prompt.lines import Formatter
from gateway.prompt.tokens import ELLIPSIS, count_tokens, shorten, truncate_middle
from language.text import fold
from tiermem.internal.v1.session_pb2 import RecentMessage
from tiermem.v1.memory_pb2 import ROLE_USER, Hit

_FEWEST_TOKENS = 30
"""A message that is cut to less says too little. The user's words keep this much, whatever memory would like."""
_NEWEST_WEIGHT = 4  # the next message is most often about the newest turn
_START_TOKENS = 60  # of an older reply, about the size of a summary
_ONE_PASSAGE = 480  # characters


@dataclass
class _Line:
    message: RecentMessage
    opening: str
    """The speaker, and the mark of any value in it that has ended."""
    words: str
    """All of them, or as many as the whole budget could hold."""
    tokens: int
    """Of the whole line."""
    weight: int
    """How much of the room it gets beside other long messages. 0 for an older reply, which gets what is left."""
    shown: str = ""
    is_quoted: bool = False
    """A passage of it is among the memories."""

    @property
    def whole(self) -> str:
        return f"{self.opening}{self.words}\n"

    @property
    def is_whole(self) -> bool:
        return self.shown == self.whole


class RecentTurns:
    def __init__(
        self, session_id: str, turns: Sequence[Sequence[RecentMessage]], formatter: Formatter, max_tokens: int
    ) -> None:
        """`turns` are oldest first."""
        self._session_id, self._formatter, self._max_tokens = session_id, formatter, max_tokens
        # An app may have stored the message before it asks for its context, so the newest reply can be a turn back.
        answered = max((at for at, turn in enumerate(turns) if turn[-1].role != ROLE_USER), default=len(turns) - 1)
        self._turns = [[self._line(message, at >= answered) for message in turn] for at, turn in enumerate(turns)]
        self._by_id = {line.message.id: line for line in self._lines}

    @property
    def _lines(self) -> list[_Line]:
        return [line for turn in self._turns for line in turn]

    @property
    def text(self) -> str:
        return "".join(line.shown for line in self._lines)

    def holds(self, hit: Hit) -> bool:
        return self._line_of(hit) is not None

    def said_in_full(self) -> set[tuple[str, str]]:
        """Each speaker's name, with their words."""
        return {(line.message.name, fold(line.words)) for line in self._lines if line.is_whole}

    def add_newest_and_users(self, budget: Budget, reserve: int) -> None:
        """The newest turn and the user's other messages. Long ones are shortened, so as to leave the reserve."""
        room, costs = budget.room("turns"), [self._cost(turn, _FEWEST_TOKENS, weighted=False) for turn in self._turns]
        while len(costs) > 1 and sum(costs) > room:
            del costs[0], self._turns[0]
        lines = self._lines
        self._by_id = {line.message.id: line for line in lines}
        sizes = range(1, self._max_tokens + 1)
        if sum(costs) > room:  # part of the newest turn is worth more than none
            size = bisect_right(sizes, room, key=lambda size: self._cost(lines, size, weighted=False))
            limits = [size] * len(lines)
        else:
            size = bisect_right(sizes, room - reserve, key=lambda size: self._cost(lines, size, weighted=True))
            limits = [max(size * line.weight, _FEWEST_TOKENS) for line in lines]
        for line, limit in zip(lines, limits, strict=True):
            if line.tokens <= limit and line.weight:
                self._show(line, line.whole, budget)
            elif not line.weight:
                self._show(line, self._stub(line), budget)
            elif words := truncate_middle(line.words, limit - count_tokens(line.opening) - count_tokens("\n")):
                self._show(line, f"{line.opening}{words}\n", budget)

    def take(self, hit: Hit, budget: Budget) -> bool:
        """Shows a search's hit in its place in the conversation, if that is where it belongs. Says whether it does."""
        if (line := self._line_of(hit)) is None:
            return False
        if line.is_whole or (len(line.message.content) <= _ONE_PASSAGE and self._show(line, line.whole, budget)):
            return True
        return fold(hit.text) in fold(line.shown)

    def note_quoted(self, hit: Hit) -> None:
        if line := self._line_of(hit):
            line.is_quoted = True

    def add_older_replies(self, budget: Budget) -> None:
        """Each as its summary or its start, newest first. With room to spare, those without a summary are whole."""
        older = [line for line in reversed(self._lines) if not line.weight and not line.is_whole]
        for line in older:
            if summary := line.message.summary:
                self._show(
                    line, self._worded(line.message, f"{self._formatter.templates.summarised} {summary}"), budget
                )
            else:
                self._show(line, self._worded(line.message, shorten(line.message.content, _START_TOKENS)), budget)
        for line in older:
            if not line.message.summary and not line.is_quoted:
                self._show(line, line.whole, budget)

    def _line(self, message: RecentMessage, is_newest: bool) -> _Line:
        words = truncate_middle(message.content, self._max_tokens)
        opening, words = self._opening(message, words), self._formatter.indented(words)
        weight = _NEWEST_WEIGHT if is_newest else int(message.role == ROLE_USER)
        return _Line(message, opening, words, count_tokens(f"{opening}{words}\n"), weight)

    def _opening(self, message: RecentMessage, words: str) -> str:
        mark = self._formatter.outdated_mark(words, message.created_at, by_user=message.role == ROLE_USER)
        return f"{self._formatter.speaker(message.role, message.name)}: {mark}{' ' * bool(mark)}"

    def _worded(self, message: RecentMessage, words: str) -> str:
        return f"{self._opening(message, words)}{self._formatter.indented(words)}\n"

    def _stub(self, line: _Line) -> str:
        """So that the question before it does not look unanswered."""
        return f"{self._formatter.speaker(line.message.role, line.message.name)}: {ELLIPSIS}\n"

    def _cost(self, lines: Sequence[_Line], size: int, *, weighted: bool) -> int:
        return sum(
            min(line.tokens, max(size * line.weight, _FEWEST_TOKENS) if weighted else size)
            if line.weight
            else count_tokens(self._stub(line))
            for line in lines
        )

    def _line_of(self, hit: Hit) -> _Line | None:
        return self._by_id.get(hit.message_id) if hit.session_id == self._session_id else None

    def _show(self, line: _Line, text: str, budget: Budget) -> bool:
        if fits := budget.spend("turns", count_tokens(text) - count_tokens(line.shown)):
            line.shown = text
        return fits
