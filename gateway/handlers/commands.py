"""Requests to remember and forget that are made in a message. They take effect before the call returns."""

import asyncio
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gateway.request_context import RequestContext
from language.asides import is_aside
from language.commands.command import Command
from language.commands.finding import find_command
from language.plurals import singular
from language.text import fold
from language.values.keys import mentions
from svc_kit.memory.recording import Recorder, message_id
from tiermem.errors import InvalidArgument, Unavailable
from tiermem.internal.v1.extractor_pb2 import ExtractNowRequest, ForgetTargetRequest
from tiermem.internal.v1.fact_pb2 import ListPinnedRequest, RemoveRequest
from tiermem.v1.memory_pb2 import ROLE_USER, Fact, Forgotten, Message, MessageRef

COMMAND_SECONDS = 120.0
"""Waiting messages are extracted first, which takes a model some time."""
MOST_REQUESTS = 20
_INLINE_CHARACTERS = 10_000  # reading more than this would hold up other calls


@dataclass(frozen=True)
class ParsedMessage:
    """A message, cut at its requests to forget. There is one more text than there are requests."""

    texts: Sequence[str]
    forgets: Sequence[Command]
    remembers: bool


async def read(messages: Sequence[Message]) -> list[ParsedMessage]:
    """Only the user's messages can ask for anything."""
    texts = [message.content if message.role == ROLE_USER else "" for message in messages]
    all_parsed = map(_read, texts)
    return await asyncio.to_thread(list, all_parsed) if sum(map(len, texts)) > _INLINE_CHARACTERS else list(all_parsed)


def _read(text: str) -> ParsedMessage:
    texts, forgets, remembers = [""], [], False
    for before, command, words in _commands(text):
        texts[-1] += before
        if command and command.action == "forget":
            forgets.append(command)
            texts.append("")
        elif command:
            texts[-1] += words
            remembers = True
    return ParsedMessage(texts, forgets, remembers)


def _commands(text: str) -> Iterator[tuple[str, Command | None, str]]:
    for _ in range(MOST_REQUESTS + 1):
        command = find_command(text)
        if command is None:
            yield text, None, ""
            return
        yield text[: command.start], command, text[command.start : command.end]
        text = text[command.end :]
    raise InvalidArgument(f"A message asks to remember or forget more than {MOST_REQUESTS} times. Split it.")


async def forget(ctx: RequestContext, recorder: Recorder, message: Message, parsed: ParsedMessage) -> Forgotten:
    """The request leaves a tombstone. What else the message says is stored, unless it repeats what is forgotten."""
    total, erased = Forgotten(), list[str]()

    def place(part: str) -> MessageRef:
        return MessageRef(
            session_id=recorder.session_id, message_id=message_id(message.id, part) if part else message.id
        )

    async def leave_tombstone(ref: MessageRef) -> None:
        await ctx.services.facts.Remove(RemoveRequest(caller=ctx.caller, command=ref))

    async def keep(text: str, ref: MessageRef) -> None:
        if any(words in fold(text) or mentions(text, singular(words)) for words in erased):
            await leave_tombstone(ref)  # so that a retry, which is not told what went, does not store it
        elif not is_aside(text):
            part = Message()
            part.CopyFrom(message)
            part.id, part.content = ref.message_id, text.strip()
            await recorder.record([part])

    for number, (before, command) in enumerate(zip(parsed.texts, parsed.forgets, strict=False)):
        ref = place(f"request {number}" if number else "")
        if not command.target and not command.sweeping and not is_aside(before):
            await leave_tombstone(ref)  # it means the words before it, which are simply not stored
            total.message_count += 1
            continue
        await keep(before, place(f"text {number}"))
        if command.sweeping:
            await leave_tombstone(ref)
            continue
        request = ForgetTargetRequest(caller=ctx.caller, target=command.target, scope=recorder.scope, command=ref)
        forgotten = await ctx.services.extractor.ForgetTarget(request, timeout=COMMAND_SECONDS)
        erased += filter(None, map(fold, [command.target, *(fact.value for fact in forgotten.facts)]))
        add_up(total, forgotten)
    if not is_aside(parsed.texts[-1]):
        await keep(parsed.texts[-1], place("last text"))
        await leave_tombstone(place("end"))  # the reply follows this, and so is not stored either
    return total


def add_up(total: Forgotten, more: Forgotten) -> None:
    total.facts.extend(more.facts)
    total.messages.extend(more.messages)
    total.message_count += more.message_count
    total.event_count += more.event_count
    total.relationship_count += more.relationship_count


async def remember(ctx: RequestContext, recorder: Recorder) -> list[Fact]:
    """The request is a stored message, and extraction obeys it."""
    if not recorder.is_long_term:
        return []
    report = await ctx.services.extractor.ExtractNow(ExtractNowRequest(owner_id=ctx.owner_id), timeout=COMMAND_SECONDS)
    if report.pending:
        raise Unavailable(
            "The messages are stored, but what they ask to remember is not extracted yet. It will be; "
            "to wait for it, call flush."
        )
    since = ListPinnedRequest(caller=ctx.caller, after_version=ctx.opened.version)
    return list((await ctx.services.facts.ListPinned(since)).facts)
