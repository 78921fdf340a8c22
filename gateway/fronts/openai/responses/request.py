"""A request for a response."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

from gateway.fronts.openai.conversation import Conversation, Entry, conversation_of
from gateway.fronts.openai.messages import (
    as_name,
    has_system_prompt,
    joined,
    read_message,
    read_result,
    with_instructions,
)
from gateway.fronts.openai.responses.ids import history_id, verify_references
from gateway.fronts.openai.responses.reader import ResponseReader
from gateway.fronts.openai.signed_ids import IdSigner
from tiermem.errors import InvalidArgument

_SETTINGS = ("additional_tools", "compaction_trigger")
"""Items that are nobody's part in the conversation."""


class ResponseRequest:
    path: ClassVar[str] = "responses"
    signs_ids: ClassVar[bool] = True

    def __init__(self, body: dict[str, Any]) -> None:
        if body.get("background"):
            complaint = "is not served, since Tiermem would never see the reply. Leave it out, and stream a long one."
            raise InvalidArgument.of("background", complaint)
        self.body = body
        self._replaced: dict[str, Any] = {}

    def read_conversation(self) -> Conversation:
        """It asks for no summary line, which would stay in the provider's copy of the reply."""
        if not isinstance(self.body.get("instructions"), str | None):
            raise InvalidArgument.of("instructions", "is not text. Send a string, and put messages in `input`.")
        items = self.body.get("input")
        if isinstance(items, str):
            items = [{"role": "user", "content": items}]
        if not isinstance(items, list | None):
            raise InvalidArgument.of("input", "is malformed. Send text, or a list of items.")
        return conversation_of(list(_entries(items or ())), "input", free_text=False, history_id=history_id(self.body))

    def verify_ids(self, signer: IdSigner) -> None:
        verify_references(self.body, signer)

    def add_memory(self, text: str) -> None:
        """The provider hands `input` on to later responses, and `instructions` to none."""
        body, items = self.body, self.body.get("input")
        is_kept = body.get("store") is not False or body.get("conversation")
        if not is_kept and isinstance(items, list) and has_system_prompt(items):
            body["input"] = with_instructions(items, text, "input_text")
        else:
            self._replaced = {"instructions": body.get("instructions")}
            body["instructions"] = joined(body.get("instructions"), text)

    def reader(self, signer: IdSigner, *, hides_summary: bool) -> ResponseReader:
        return ResponseReader(signer, self._replaced)


def _entries(items: Sequence[Any]) -> Iterator[Entry]:
    """OpenAI adds types of item often. Each tool's result so far ends in `_output`, and the rest are the model's."""
    names: dict[str, str] = {}
    for place, item in enumerate(items):
        match item:
            case {"type": str(kind)} if kind.endswith("_output") or kind == "mcp_approval_response":
                yield read_result(_output(item), item.get("name"), item.get("call_id"), names)
            case {"type": str(kind)} if kind in _SETTINGS:
                yield Entry("other")
            case {"type": str(kind)} if kind != "message":
                if isinstance(call_id := item.get("call_id"), str):
                    names[call_id] = as_name(item.get("name"))
                yield Entry("assistant")
            case {"id": str()} if "role" not in item:  # a reference need not give its type
                yield Entry("assistant")
            case _:
                yield read_message(item, f"input[{place}]")


def _output(item: dict[str, Any]) -> Any:
    match item:
        case {"type": "shell_call_output", "output": list(runs)}:
            streams = (run.get(name) for run in runs if isinstance(run, dict) for name in ("stdout", "stderr"))
            return [{"type": "text", "text": text} for text in streams]
        case {"type": "program_output"}:
            return item.get("result")
    return item.get("output")
