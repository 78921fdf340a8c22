"""Follows a response on its way to the client, whole or in events. It adds no event and drops none."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from gateway.fronts.openai.formats import DONE, BrokeOff, Progress, Reply, event, without_thinking
from gateway.fronts.openai.messages import as_name
from gateway.fronts.openai.responses.ids import history_id, sign_ids
from gateway.fronts.openai.signed_ids import IdSigner
from svc_kit.llm.client import text_of

_LAST_EVENTS = ("response.completed", "response.incomplete", "response.failed")


class ResponseReader:
    def __init__(self, signer: IdSigner, replaced: Mapping[str, Any]) -> None:
        """`replaced` has the app's own value of each field that memory went into, since a response repeats them."""
        self.progress = Progress()
        self._signer, self._replaced = signer, replaced
        self._items: list[dict[str, Any]] = []
        self._next_number = 0

    def take_whole(self, body: bytes) -> bytes:
        response = json.loads(body)
        self._rewrite(response)
        self._end(response, failed=bool(response.get("error")) or response.get("status") in ("failed", "cancelled"))
        return json.dumps(response).encode()

    def take_event(self, name: str, data: str) -> bytes:
        if data == DONE:  # not of this format, but some servers send it
            return self.take_end()
        fields = json.loads(data)
        kind = fields.get("type")
        number = fields.get("sequence_number")
        self._next_number = 1 + (number if isinstance(number, int) else self._next_number)
        if response := fields.get("response"):
            self._rewrite(response)
        if kind == "error" or fields.get("error"):  # `response.failed` may still follow
            self.progress.failed = True
        elif kind == "response.output_item.done":
            self._items.append(fields["item"])
        elif kind in _LAST_EVENTS:
            output = response.get("output") or self._items  # some servers do not repeat it
            self._end(response | {"output": output}, failed=self.progress.failed or kind == "response.failed")
        return event(json.dumps(fields) if response else data, name)

    def take_end(self) -> bytes:
        if not self.progress.failed:
            raise BrokeOff
        self.progress.is_over = True
        return b""

    def take_error(self, error: dict[str, Any]) -> bytes:
        """The event is documented with its fields at the top, but OpenAI's SDKs raise only if it has an `error`."""
        fields = error["error"] | error | {"type": "error", "sequence_number": self._next_number}
        return event(json.dumps(fields), "error")

    def _end(self, response: dict[str, Any], *, failed: bool) -> None:
        usage = response.get("usage") or {}
        self.progress.usage = {
            "prompt_tokens": usage.get("input_tokens"),
            "completion_tokens": usage.get("output_tokens"),
        }
        self.progress.failed, self.progress.is_over = failed, True
        if not failed:
            next_id = history_id(response) if response.get("conversation") else response.get("id", "")
            self.progress.reply = Reply(_text(response["output"]), history_id=next_id, calls=_calls(response["output"]))

    def _rewrite(self, response: dict[str, Any]) -> None:
        response.update({name: value for name, value in self._replaced.items() if name in response})
        sign_ids(response, self._signer)


def _text(output: Sequence[Mapping[str, Any]]) -> str:
    messages = (item["content"] or () for item in output if item.get("type") == "message")
    texts = ("".join(part["text"] for part in parts if part.get("type") == "output_text") for parts in messages)
    return text_of("\n\n".join(filter(None, map(without_thinking, texts))))


def _calls(output: Sequence[Mapping[str, Any]]) -> dict[str, str]:
    return {
        item.get("call_id") or item["id"]: as_name(item.get("name"))
        for item in output
        if item.get("call_id") or item.get("type") == "mcp_approval_request"
    }
