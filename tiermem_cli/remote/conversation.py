"""`tiermem chat`: a line in, and the reply as it comes, with what memory did."""

import importlib
import sys
import uuid
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from tiermem import ChatResponse, Client, StreamChatResponse, TiermemError
from tiermem_cli.output import turn_report
from tiermem_cli.output.tables import note, write_json
from tiermem_cli.output.terminal import console, escaped

_MOST_SHOWN = 10
_WORTH_GOING_ON = ("MODEL_FAILED", "SERVICE_UNAVAILABLE", "DEADLINE_PASSED", "RATE_LIMITED")

Send = Callable[[str, str, str], Iterable[StreamChatResponse]]
"""Takes the user, the session and the message."""


def converse(client: Client, user: str, session: str | None, as_json: bool, send: Send) -> None:
    session_id, by_hand = session or f"chat-{uuid.uuid4().hex[:12]}", sys.stdin.isatty()
    client.get_consent(user)  # a wrong key or address shows now, and not after the first message is typed
    if by_hand:
        note(f"Chatting as {user}, in session {session_id}. Ctrl-D ends it.")
    for line in filter(str.strip, _typed() if by_hand and sys.stdout.isatty() else sys.stdin):
        try:
            (_print_json if as_json else _print)(send(user, session_id, line.strip()))
        except TiermemError as error:
            if not (by_hand and error.reason_name in _WORTH_GOING_ON):
                raise
            note(f"tiermem: {error}")
    if not session:
        client.end_session(user, session_id)  # so that its facts are learned now


def _typed() -> Iterator[str]:
    with suppress(ImportError):
        importlib.import_module("readline")  # gives `input` editing and history
    with suppress(EOFError):
        while True:
            yield input("> ")
    sys.stdout.write("\n")


def _print_json(events: Iterable[StreamChatResponse]) -> None:
    for event in events:
        if event.done:
            write_json(event.done)
            sys.stdout.flush()


def _print(events: Iterable[StreamChatResponse]) -> None:
    done, begun = ChatResponse(), False
    try:
        for event in events:
            done, begun = event.done or done, True
            sys.stdout.write(escaped((event.delta or "").replace("\r", "")))
            sys.stdout.flush()
    finally:
        sys.stdout.write("\n" if begun else "")
    rows = [
        *turn_report.recalled(done.context, _MOST_SHOWN),
        *turn_report.learned(done.remembered),
        *turn_report.forgot(done.forgotten),
        *turn_report.left_out(done.degraded),
    ]
    console().print(turn_report.layout(rows))
