"""What memory needs to know of a chat completion's request, and how its words get into one."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from gateway.handlers.build_context import History
from gateway.limits import MAX_REQUEST_BYTES
from svc_kit.llm.client import text_of
from tiermem.errors import InvalidArgument

MESSAGE_BYTES = 100 * 1024
_ALWAYS_FITS = MESSAGE_BYTES // 4  # characters
_LONGEST_NAME = 64
_SYSTEM_ROLES = ("system", "developer")
# A summary line would break the reply's form, be spoken, or show in its log probabilities. The last five are
# llama.cpp's and vLLM's ways to ask for a format.
_NO_FREE_TEXT = (
    *("tools", "functions", "response_format", "logprobs", "audio", "prediction"),
    *("grammar", "json_schema", "structured_outputs", "guided_json", "guided_choice"),
)


class UserText(NamedTuple):
    name: str
    text: str


@dataclass(frozen=True)
class Conversation:
    turn: Sequence[UserText]
    """The user's last run of messages."""
    after_tools: bool
    """Tools have answered since, so an earlier request brought this turn."""
    keeps_own_history: bool
    """It has replies from before this turn. Those of the turn's own tool loop are no history."""
    history: History
    wants_free_text: bool

    @property
    def query(self) -> str:
        """The end of the turn, where the question stands after any document."""
        return self.turn[-1].text[-_ALWAYS_FITS:] if self.turn else self.history.turn_before


def read_conversation(body: Mapping[str, Any]) -> Conversation:
    messages = body.get("messages")
    if not isinstance(messages, list) or not messages:
        raise InvalidArgument.of("messages", "is missing or empty. Send a list of messages.")
    words = [_words(message, f"messages[{place}]") for place, message in enumerate(messages)]
    roles = [message["role"] for message in messages]
    users = [place for place, role in enumerate(roles) if role == "user"]
    end = users[-1] + 1 if users else 0
    start = 1 + max((place for place in range(end) if roles[place] in ("assistant", "tool", "function")), default=-1)
    turn = [UserText(_name(messages[at]), words[at]) for at in users if at >= start and words[at]]
    if sum(len(said.text.encode()) for said in turn) > MAX_REQUEST_BYTES:
        complaint = f"has a new turn of over {MAX_REQUEST_BYTES // 2**20} MB of text. Send less, or `X-Memory: off`."
        raise InvalidArgument.of("messages", complaint)
    earlier = [words[at] for at in users if at < start and words[at]]
    after_tools = any(role in ("tool", "function") for role in roles[end:])
    has_format = any(body.get(field) and body[field] != {"type": "text"} for field in _NO_FREE_TEXT)
    return Conversation(
        turn=turn,
        after_tools=after_tools,
        keeps_own_history="assistant" in roles[:end],
        history=History(frozenset(words), earlier[-1][-_ALWAYS_FITS:] if earlier else "", after_tools),
        wants_free_text=not has_format and "assistant" not in roles[end:],
    )


def _words(message: Any, path: str) -> str:
    if not isinstance(message, dict) or not isinstance(message.get("role"), str):
        raise InvalidArgument.of(path, "is not a message. Send an object with a `role` and its `content`.")
    if message["role"] not in ("user", "assistant", *_SYSTEM_ROLES):
        return ""
    content = message.get("content")
    try:
        parts = [[part] for part in content] if isinstance(content, list) else [content]
        return "\n".join(filter(None, map(text_of, parts))).strip()
    except (AttributeError, KeyError, TypeError):
        raise InvalidArgument.of(f"{path}.content", "is malformed. Send text, or a list of content parts.") from None


def _name(message: Mapping[str, Any]) -> str:
    name = message.get("name")
    return text_of(name)[:_LONGEST_NAME] if isinstance(name, str) else ""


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


def with_instructions(messages: Sequence[dict[str, Any]], instructions: str) -> list[dict[str, Any]]:
    """After the app's own prompt, which a provider has cached, and in its message: some models allow only one."""
    if not instructions:
        return list(messages)
    leading = next((at for at, each in enumerate(messages) if each["role"] not in _SYSTEM_ROLES), len(messages))
    if not leading:
        return [{"role": "system", "content": instructions}, *messages]
    own = messages[leading - 1].get("content")
    content: Any = f"{own}\n\n{instructions}" if own else instructions
    if isinstance(own, list):
        content = [*own, {"type": "text", "text": f"\n\n{instructions}"}]
    return [*messages[: leading - 1], messages[leading - 1] | {"content": content}, *messages[leading:]]
