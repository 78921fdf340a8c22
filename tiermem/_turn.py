"""One turn around a call to any model: recall and store the message before it, and store the reply after it."""

import inspect
import logging
import uuid
from collections.abc import Callable, Generator, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, Self

from tiermem._types import AddMessagesResponse, Context, Fact, Forgotten
from tiermem.errors import AlreadyExists, TiermemError

__all__ = ["Turn"]

TURN_SECONDS = 10.0
"""For each call. A user is waiting, so it is far less than other calls get."""

_Steps = Generator[Callable[[], Any], Any, None]
"""Yields each call to make, and gets its reply or its error. So one text serves both clients."""

_log = logging.getLogger("tiermem")
_REPLY_IDS = uuid.UUID("0c5b7f6e-3d1a-4c52-8f0b-92e4a7d61b38")

# Left to itself, a model says that it has forgotten whatever it is asked to.
_AWAY = "Your memory is unavailable in this turn. Don't say that you have remembered or forgotten anything."
_ERASED = "What the user asked you to forget has been erased. Tell them so, without repeating it."
_NO_MATCH = "The user asked you to forget something. No memory matched, so nothing was erased. Ask what they mean."
_AMBIGUOUS = "The user asked you to forget one thing. Several fit, so none of them was erased. Ask which they mean."
_AWAITING = (
    "The user asked you to forget everything about them. Nothing has been erased yet. Tell them that it can't be "
    "undone, and that it will be erased only if their next message is a clear yes."
)


class Turn:
    """Made by a client's `turn`. In its block, give the model `prompt`, and set `reply`."""

    def __init__(
        self,
        client: Any,
        message_id: str,
        message: str,
        shared: Mapping[str, object],
        recall: Mapping[str, object],
        *,
        raise_errors: bool,
        on_answered: Callable[[], None],
    ) -> None:
        """`shared` holds the arguments of every call, and `recall` those that only `build_context` takes."""
        self.reply: str | None = None
        """Set it to the model's answer, which is stored when the block ends without an exception."""
        self.message_id = message_id
        """That of the user's message."""
        self.context = Context()
        """What was recalled. It is empty after an outage."""
        self.forgotten: Forgotten | None = None
        """What went, if the message asked to forget."""
        self.remembered: list[Fact] = []
        """What was kept, if the message asked to remember."""
        self.errors: list[TiermemError] = []
        """The failures that the turn went on in spite of. Each is also logged."""
        self._message, self._is_stored = message, False
        self._build_context = partial(client.build_context, message=message, **shared, **recall)
        self._add_messages = partial(client.add_messages, **shared)
        self._is_async = inspect.iscoroutinefunction(client.add_messages)
        self._raise_errors, self._on_answered = raise_errors, on_answered

    @property
    def prompt(self) -> str:
        """For the system prompt: the context, and a line on what came of a request to forget, or on an outage."""
        note = _note_on(self.forgotten) if self._is_stored else _AWAY
        return "\n\n".join(filter(None, [self.context.text, note]))

    def __enter__(self) -> Self:
        if self._is_async:
            raise TypeError("This turn is an AsyncClient's. Use `async with`.")
        _run(self._begin())
        return self

    def __exit__(self, _kind: object, failure: BaseException | None, _traceback: object) -> None:
        _run(self._end(failure))

    async def __aenter__(self) -> Self:
        if not self._is_async:
            raise TypeError("This turn is a Client's. Use `with`, or an AsyncClient.")
        await _run_async(self._begin())
        return self

    async def __aexit__(self, _kind: object, failure: BaseException | None, _traceback: object) -> None:
        await _run_async(self._end(failure))

    def _begin(self) -> _Steps:
        """Recall comes first, or the message would find itself and take the room of a memory."""
        self.reply, self.errors = None, []
        if not (yield from self._recall()):
            return  # the user has waited once already, so the message is stored with the reply
        try:
            yield from self._store_message()
        except TiermemError as error:
            self._go_on_if_outage(error, "may not have stored the message")
        if self.forgotten is not None or not self._is_stored:  # a call that failed may have erased something too
            yield from self._recall()

    def _end(self, failure: BaseException | None) -> _Steps:
        if failure and not isinstance(failure, Exception):
            return  # a task that is cancelled must not wait for more calls
        try:
            if not self._is_stored:
                yield from self._store_message()
            if not failure:
                yield from self._store_reply()
        except TiermemError as error:  # whatever it is, the app has an answer or an exception of its own by now
            self._go_on(error, "may not have stored the turn")
        if not failure:
            self._on_answered()

    def _recall(self) -> Generator[Callable[[], Any], Any, bool]:
        self.context = Context()
        try:
            self.context = yield self._build_context
        except TiermemError as error:
            self._go_on_if_outage(error, "recalled nothing")
            return False
        if self.context.degraded:
            _log.warning("Tiermem's context is incomplete: %s", ", ".join(self.context.degraded))
        return True

    def _store_message(self) -> _Steps:
        added: AddMessagesResponse = yield self._adding(self.message_id, "user", self._message)
        self.forgotten, self.remembered, self._is_stored = added.forgotten, added.remembered, True

    def _store_reply(self) -> _Steps:
        if self.reply is None:
            _log.warning("Tiermem stored no reply, since the block did not set turn.reply.")
        # The reply to a request to forget may well repeat what went.
        elif self.reply and (self.forgotten is None or self.forgotten.awaits_confirmation):
            with suppress(AlreadyExists):  # an earlier try got this far, and its reply stands
                yield self._adding(str(uuid.uuid5(_REPLY_IDS, self.message_id)), "assistant", self.reply)

    def _adding(self, message_id: str, role: str, content: str) -> Callable[[], Any]:
        return partial(self._add_messages, messages=[{"id": message_id, "role": role, "content": content}])

    def _go_on_if_outage(self, error: TiermemError, outcome: str) -> None:
        """A wrong key or argument would not pass by itself, and the app would run without memory for good."""
        if error.http_status < 500 and error.http_status != 429:
            raise error
        self._go_on(error, outcome)

    def _go_on(self, error: TiermemError, outcome: str) -> None:
        if self._raise_errors:
            raise error
        self.errors.append(error)
        _log.warning("Tiermem %s: %s", outcome, error.message)


def _note_on(forgotten: Forgotten | None) -> str:
    if forgotten is None:
        return ""
    erased = forgotten.facts or forgotten.message_count or forgotten.event_count or forgotten.relationship_count
    notes = {_ERASED: erased, _AMBIGUOUS: forgotten.ambiguous, _AWAITING: forgotten.awaits_confirmation}
    return "\n".join(note for note, applies in notes.items() if applies) or _NO_MATCH


def _run(steps: _Steps) -> None:
    with suppress(StopIteration):
        call = next(steps)
        while True:
            try:
                reply = call()
            except TiermemError as error:
                call = steps.throw(error)
            else:
                call = steps.send(reply)


async def _run_async(steps: _Steps) -> None:
    with suppress(StopIteration):
        call = next(steps)
        while True:
            try:
                reply = await call()
            except TiermemError as error:
                call = steps.throw(error)
            else:
                call = steps.send(reply)
