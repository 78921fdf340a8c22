"""What forgetting does to each of a user's messages. It is a pure function of them and the clues."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from fact_svc.forget.sentences import Clue, Text, without
from language.asides import is_aside
from language.stems import search_form
from language.topics import ASKS_OF_SELF

_ACKNOWLEDGEMENT, _QUESTION = 300, 200  # characters


@dataclass(frozen=True)
class Said:
    seq: int
    content: str
    by_user: bool = True
    reply_to: int | None = None
    used_seqs: Sequence[int] = ()
    """The memories that were in a reply's prompt."""
    is_visible: bool = True
    """The request can see its scope."""
    was_edited: bool = False


@dataclass
class Cuts:
    """Give it the messages in their order, since a reply follows what it answered."""

    clues: list[Clue] = field(default_factory=list)
    visible_clues: list[Clue] = field(default_factory=list)
    """For the scopes that the request can see."""
    reply_clues: list[Clue] = field(default_factory=list)
    """For the assistant's messages."""
    excerpts: dict[int, list[str]] = field(default_factory=dict)
    """By message, the words that the forgotten things rest on."""
    spared: Mapping[int, Sequence[str]] = field(default_factory=dict)
    """By message, the words that say the same of something that stays."""
    deleted: set[int] = field(default_factory=set)
    """Messages and other memories that go whole, and take whole the replies that answered or used them."""
    going: set[int] = field(default_factory=set)
    """The other memories that go."""
    is_only_of_tastes: bool = False
    left: dict[int, str] = field(default_factory=dict)
    """The result: what is left of each message that changes."""
    _asking_of_self: set[int] = field(default_factory=set, init=False)

    def take(self, messages: Iterable[Said]) -> None:
        for message in messages:
            if message.by_user and _asks_of_self(message.content):
                self._asking_of_self.add(message.seq)
            if (left := self._left_of(message)) != message.content:
                self.left[message.seq] = left

    def _left_of(self, message: Said) -> str:
        links = {message.reply_to or 0, *message.used_seqs}
        if message.seq in self.deleted or links & self.deleted:
            self.deleted.add(message.seq)
            return ""
        answers_nothing_else = message.reply_to in self.left and is_aside(self.left[message.reply_to])
        # The recipe that a lover of coffee asked for is still a recipe.
        if answers_nothing_else and (not self.is_only_of_tastes or len(message.content) <= _ACKNOWLEDGEMENT):
            return ""
        recites = message.reply_to in self._asking_of_self
        is_linked = bool(links & self.going or links & self.left.keys())
        text = Text(message.content, message.by_user, is_linked or recites, recites)
        clues = [*self.clues, *self.visible_clues * message.is_visible, *self.reply_clues * (not message.by_user)]
        left = without(text, clues, self.excerpts.get(message.seq, ()), self.spared.get(message.seq, ()))
        # Its words were quoted loosely, so there is no telling which sentence says it.
        is_unplaced = message.seq in self.excerpts and left == message.content and not message.was_edited
        return "" if is_unplaced else left


def _asks_of_self(text: str) -> bool:
    return len(text) <= _QUESTION and ASKS_OF_SELF.search(search_form(text)) is not None
