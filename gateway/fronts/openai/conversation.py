"""What memory needs to know of a request, whatever its format."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from gateway.handlers.build_context import History
from gateway.limits import MAX_REQUEST_BYTES
from tiermem.errors import InvalidArgument

MESSAGE_BYTES = 100 * 1024
MOST_RESULTS = 100
"""Of one request's tool results, so many of the last are kept."""
_ALWAYS_FITS = MESSAGE_BYTES // 4  # characters


class Entry(NamedTuple):
    """A message, or any other item of a request."""

    role: Literal["user", "assistant", "tool", "other"]
    """All that the model made is the assistant's, such as a call or its reasoning."""
    text: str = ""
    name: str = ""
    call_id: str = ""


@dataclass(frozen=True)
class Conversation:
    turn: Sequence[Entry]
    """The user's last run of messages."""
    results: Sequence[Entry]
    """What tools have answered since the model last spoke."""
    after_tools: bool
    """Tools have answered since the turn began, so an earlier request brought it."""
    keeps_own_history: bool
    """It has or names replies from before this turn. Those of the turn's own tool loop are no history."""
    history: History
    history_id: str
    """The response or conversation that it continues, whose history the provider keeps."""
    wants_free_text: bool
    length: int

    @property
    def query(self) -> str:
        """The end of the turn, where the question stands after any document."""
        return self.turn[-1].text[-_ALWAYS_FITS:] if self.turn else self.history.turn_before

    @property
    def lacks_its_turn(self) -> bool:
        """It brings only tools' results, and the provider has the message that they serve."""
        return bool(self.history_id) and self.after_tools and not self.turn

    @property
    def results_query(self) -> str:
        return self.results[-1].text[:_ALWAYS_FITS] if self.results else ""


def conversation_of(entries: Sequence[Entry], path: str, *, free_text: bool, history_id: str = "") -> Conversation:
    roles = [entry.role for entry in entries]
    end = _after_last(roles, "user")
    start = _after_last(roles[:end], "assistant", "tool")
    turn, earlier = _having_text(entries[start:end], "user"), _having_text(entries[:start], "user")
    if sum(len(said.text.encode()) for said in turn) > MAX_REQUEST_BYTES:
        complaint = f"has a new turn of over {MAX_REQUEST_BYTES // 2**20} MB of text. Send less, or `X-Memory: off`."
        raise InvalidArgument.of(path, complaint)
    after_tools = "tool" in roles[end:]
    texts = frozenset(entry.text for entry in entries)
    return Conversation(
        turn=turn,
        results=_having_text(entries[_after_last(roles, "assistant") :], "tool")[-MOST_RESULTS:],
        after_tools=after_tools,
        keeps_own_history=bool(history_id) or "assistant" in roles[:end],
        history=History(texts, earlier[-1].text[-_ALWAYS_FITS:] if earlier else "", after_tools),
        history_id=history_id,
        wants_free_text=free_text and "assistant" not in roles[end:],
        length=len(entries),
    )


def _after_last(roles: Sequence[str], *wanted: str) -> int:
    return 1 + max((place for place, role in enumerate(roles) if role in wanted), default=-1)


def _having_text(entries: Sequence[Entry], role: str) -> list[Entry]:
    return [entry for entry in entries if entry.role == role and entry.text]


def in_pieces(text: str) -> Iterator[str]:
    """Each fits in a stored message. A cut comes at a line's end if it can, so that a secret stays whole to redact."""
    at = 0
    while at < len(text):
        piece = text[at : at + MESSAGE_BYTES].encode()[:MESSAGE_BYTES].decode(errors="ignore")
        if at + len(piece) < len(text):
            cuts = (piece.rfind(gap, len(piece) // 2) + 1 for gap in ("\n\n", "\n", "。", ". ", " "))
            piece = piece[: next(filter(None, cuts), None)]
        at += len(piece)
        if piece.strip():
            yield piece
