"""Follows a chat completion on its way to the client, whole or in chunks."""

import json
from typing import Any

from gateway.fronts.openai.completions.choices import Choices
from gateway.fronts.openai.formats import DONE, BrokeOff, Progress, event


class CompletionReader:
    def __init__(self, hides_summary: bool) -> None:
        self.progress = Progress()
        self._hides = hides_summary
        self._choices = Choices(hides_summary)

    def take_whole(self, body: bytes) -> bytes:
        completion = json.loads(body)
        if completion.get("error"):  # some routers have sent 200 before their provider fails
            self.progress.failed = True
            return body
        self._choices.take_whole(completion)
        self.progress.usage, self.progress.reply = completion.get("usage"), self._choices.first
        return json.dumps(completion).encode() if self._hides else body

    def take_event(self, name: str, data: str) -> bytes:
        if data == DONE:
            return self._last_events()
        chunk = json.loads(data)
        if chunk.get("error"):
            self.progress.failed = self.progress.is_over = True
            return event(data)
        self.progress.usage = chunk.get("usage")
        self._choices.take_chunk(chunk)
        if self._choices.first_has_ended:  # many clients hang up at the first `finish_reason`
            self.progress.reply = self.progress.reply or self._choices.first
        return event(json.dumps(chunk) if self._hides else data)

    def take_end(self) -> bytes:
        if not self._choices.first_has_ended:
            raise BrokeOff
        return self._last_events()

    def take_error(self, error: dict[str, Any]) -> bytes:
        return event(json.dumps(error))

    def _last_events(self) -> bytes:
        rest = self._choices.last_chunk()
        self.progress.reply, self.progress.is_over = self._choices.first, True
        return (event(json.dumps(rest)) if rest else b"") + event(DONE)
