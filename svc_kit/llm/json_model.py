"""Asking a chat model for one JSON object, in the strictest way that its server allows."""

import json
import re
from collections.abc import Mapping, Sequence
from http import HTTPStatus
from typing import Any

from svc_kit.llm.client import ChatMessage, CutOff, ModelClient, ModelFailed

_REFUSALS = (400, 415, 422, 501)
_FENCED = re.compile(r"```(?:json)?(.*)```", re.DOTALL | re.IGNORECASE)


class JsonModel:
    """Tries `json_schema`, then `json_object`, then plain text, and keeps to the first that the server takes.

    Only the first of these binds the model, so the instructions must describe the shape and the caller must check it.
    """

    def __init__(self, client: ModelClient) -> None:
        self._client = client
        self._refused = 0  # how many of the formats, from the strictest

    async def ask(self, instructions: str, data: object, schema: Mapping[str, Any]) -> dict[str, Any]:
        """`data` goes in a message of its own, as JSON, so that no text in it can end its fence or pose as a field."""
        messages: Sequence[ChatMessage] = [
            {"role": "system", "content": instructions},
            {"role": "user", "content": json.dumps(data, ensure_ascii=False)},
        ]
        strict = {"type": "json_schema", "json_schema": {"name": "answer", "strict": True, "schema": schema}}
        formats: list[dict[str, Any]] = [{"response_format": strict}, {"response_format": {"type": "json_object"}}, {}]
        attempt = self._refused
        while True:
            try:
                completion = await self._client.complete(messages, **formats[attempt])
                break
            except ModelFailed as failure:
                attempt += 1
                if failure.status not in _REFUSALS or attempt == len(formats):
                    raise
        # Only now: a request that fails in every format, as one that is too long does, says nothing about formats.
        self._refused = attempt
        if completion.filtered:
            raise ModelFailed("withheld its answer, by its content filter", HTTPStatus.UNAVAILABLE_FOR_LEGAL_REASONS)
        if completion.cut_off:
            raise CutOff("was cut off before the end of its JSON. Raise its limit on output tokens")
        return read_object(completion.text)


def strict_object(**properties: Mapping[str, Any]) -> dict[str, Any]:
    """The schema of an object with just these fields, all required, as OpenAI's strict mode demands."""
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def read_object(text: str) -> dict[str, Any]:
    """The one whole object in a reply, which may follow the model's reasoning or stand in a code fence.

    Nothing is repaired or picked out of prose: a part of a broken object, or a draft, would pass for the answer.
    """
    text = text.strip()
    if not text.startswith(("{", "```")):
        # Some chat templates put the opening tag in the prompt, so it is the closing one that counts.
        _, closed, answer = text.partition("</think>")
        text = answer.strip() if closed else "" if text.startswith("<think>") else text
    if not text:
        raise ModelFailed("sent no answer. Try again, or use another model")
    if not text.startswith("{") and (fenced := _FENCED.match(text, max(0, text.find("```")))):
        text = fenced[1]
    try:
        found = json.loads(text, strict=False)  # models leave line breaks in strings unescaped
    except (ValueError, RecursionError):
        found = None
    if not isinstance(found, dict):
        raise ModelFailed("sent something other than one whole JSON object. Try again, or use another model")
    return found
