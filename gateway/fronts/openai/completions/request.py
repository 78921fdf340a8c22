"""A request for a chat completion."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, ClassVar

from gateway.fronts.openai.completions.reader import CompletionReader
from gateway.fronts.openai.conversation import Conversation, Entry, conversation_of
from gateway.fronts.openai.messages import as_name, read_message, read_result, with_instructions
from gateway.fronts.openai.signed_ids import IdSigner
from tiermem.errors import InvalidArgument

# A summary line would break the reply's form, be spoken, or show in its log probabilities. The last five are
# llama.cpp's and vLLM's ways to ask for a format.
_NO_FREE_TEXT = (
    *("tools", "functions", "response_format", "logprobs", "audio", "prediction"),
    *("grammar", "json_schema", "structured_outputs", "guided_json", "guided_choice"),
)


class CompletionRequest:
    path: ClassVar[str] = "chat/completions"
    signs_ids: ClassVar[bool] = False

    def __init__(self, body: dict[str, Any]) -> None:
        self.body = body

    def read_conversation(self) -> Conversation:
        messages = self.body.get("messages")
        if not isinstance(messages, list) or not messages:
            raise InvalidArgument.of("messages", "is missing or empty. Send a list of messages.")
        has_format = any(self.body.get(field) and self.body[field] != {"type": "text"} for field in _NO_FREE_TEXT)
        return conversation_of(list(_entries(messages)), "messages", free_text=not has_format)

    def verify_ids(self, signer: IdSigner) -> None:
        """It names nothing that the provider keeps."""

    def add_memory(self, text: str) -> None:
        self.body["messages"] = with_instructions(self.body["messages"], text, "text")

    def reader(self, signer: IdSigner, *, hides_summary: bool) -> CompletionReader:
        return CompletionReader(hides_summary)


def _entries(messages: Sequence[Any]) -> Iterator[Entry]:
    names: dict[str, str] = {}
    for place, message in enumerate(messages):
        entry = read_message(message, f"messages[{place}]")
        if message["role"] in ("tool", "function"):
            entry = read_result(message.get("content"), message.get("name"), message.get("tool_call_id"), names)
        with suppress(AttributeError, KeyError, TypeError):  # it is for the provider to refuse a malformed call
            for call in message.get("tool_calls") or ():
                names[call["id"]] = as_name(call[call.get("type", "function")]["name"])
        yield entry
