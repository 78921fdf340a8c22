"""Follows the choices of a completion as they pass, whole or in chunks: hides summary lines, and keeps the first."""

from collections import defaultdict
from typing import Any

from gateway.fronts.openai.formats import Reply, without_thinking
from gateway.prompt.summary_line import SummaryFilter
from svc_kit.llm.client import text_of


class Choices:
    """Its methods change what they are given."""

    def __init__(self, hide_summaries: bool) -> None:
        self.first_has_ended = False
        self._hides = hide_summaries
        self._filters: defaultdict[int, SummaryFilter] = defaultdict(SummaryFilter)
        self._pieces: list[str] = []
        self._summary = ""
        self._envelope: dict[str, Any] = {}

    @property
    def first(self) -> Reply:
        return Reply(without_thinking("".join(self._pieces)), self._summary)

    def take_whole(self, completion: dict[str, Any]) -> None:
        for place, choice in enumerate(completion["choices"]):
            self._take(place, choice["message"], ends=True)

    def take_chunk(self, chunk: dict[str, Any]) -> None:
        for choice in chunk.get("choices") or ():
            self._envelope, choice["delta"] = chunk, choice.get("delta") or {}
            self._take(choice.get("index") or 0, choice["delta"], ends=bool(choice.get("finish_reason")))

    def last_chunk(self) -> dict[str, Any] | None:
        """What is still held back, if the server ended its stream without saying that each choice had finished."""
        choices: list[dict[str, Any]] = [{"index": index, "delta": {}} for index in self._filters]
        for choice in choices:
            self._take(choice["index"], choice["delta"], ends=True)
        held = [choice | {"finish_reason": None} for choice in choices if choice["delta"]]
        return self._envelope | {"choices": held} if held else None

    def _take(self, index: int, message: dict[str, Any], *, ends: bool) -> None:
        if self._hides:
            self._hide(index, message, ends)
        if index == 0:
            self._pieces.append(text_of(message.get("content")))
            self.first_has_ended |= ends

    def _hide(self, index: int, message: dict[str, Any], ends: bool) -> None:
        summary_filter, content = self._filters[index], message.get("content")
        if isinstance(content, str):
            message["content"] = summary_filter.feed(content)
        for part in content if isinstance(content, list) else ():
            if part.get("type") == "text":
                part["text"] = summary_filter.feed(part["text"])
        if not ends:
            return
        rest, split = self._filters.pop(index).finish()
        if index == 0 and split.summary:
            self._summary = text_of(split.summary)
        if rest and isinstance(content, list):
            content.append({"type": "text", "text": rest})
        elif rest:
            message["content"] = (message.get("content") or "") + rest
