"""Requests to remember and forget that are made in a message. They take effect before the call returns."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from gateway.handlers.forgetting import COMMAND_SECONDS, after_extraction
from gateway.request_context import RequestContext
from language.asides import is_aside
from language.commands.command import Command
from language.commands.finding import MOST_REQUESTS, is_clear_yes, requests_in
from language.commands.loose import last_said, targets_in
from svc_kit.memory.recording import SESSION_SECONDS, Recorder, message_id
from tiermem.errors import AlreadyExists, InvalidArgument, TiermemError, Unavailable
from tiermem.internal.v1.extractor_pb2 import ExtractNowRequest
from tiermem.internal.v1.fact_pb2 import ForgetRequest, ListPinnedRequest, Removed, RemoveRequest
from tiermem.internal.v1.session_pb2 import DropRequest, ReadRequest
from tiermem.v1.memory_pb2 import ROLE_USER, Fact, Forgotten, Message, MessageRef

_INLINE_CHARACTERS = 10_000  # reading more than this would hold up other calls


@dataclass(frozen=True)
class ParsedMessage:
    """A message, cut at its requests to forget. There is one more text than there are requests."""

    texts: Sequence[str]
    forgets: Sequence[Command]
    remembers: bool = False
    sweeps: bool = False
    """It asks to forget everything."""
    agrees: bool = False

    @property
    def surely_forgets(self) -> bool:
        return any(each.reach == "sure" for each in self.forgets)

    @property
    def may_forget(self) -> bool:
        return bool(self.forgets or self.sweeps or self.agrees)


async def read(messages: Sequence[Message]) -> list[ParsedMessage]:
    """Only the user's messages can ask for anything."""
    texts = [message.content if message.role == ROLE_USER else "" for message in messages]
    all_parsed = map(_read, texts)
    return await asyncio.to_thread(list, all_parsed) if sum(map(len, texts)) > _INLINE_CHARACTERS else list(all_parsed)


def _read(text: str) -> ParsedMessage:
    if len(found := requests_in(text)) > MOST_REQUESTS:
        raise InvalidArgument(f"A message asks to remember or forget more than {MOST_REQUESTS} times. Split it.")
    forgets = [each for each in found if each.action == "forget" and not each.sweeping]
    edges = [0, *(edge for each in forgets for edge in (each.start, each.end)), len(text)]
    return ParsedMessage(
        [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)],
        forgets,
        remembers=any(each.action == "remember" for each in found),
        sweeps=any(each.sweeping for each in found),
        agrees=is_clear_yes(text),
    )


async def forget(
    ctx: RequestContext, recorder: Recorder, message: Message, parsed: ParsedMessage, *, dry_run: bool = False
) -> Forgotten | None:
    """None if the message turns out to ask for nothing, and is still to be stored."""
    if not parsed.may_forget:
        return None
    place = MessageRef(session_id=recorder.session_id, message_id=message.id)
    if (
        parsed.agrees
        and (
            removed := await _ask(ctx, recorder, message, ForgetRequest(command=place, confirms=True, dry_run=dry_run))
        ).found
    ):
        return removed.forgotten
    if parsed.forgets:
        return await _forget_each(ctx, recorder, message, parsed, dry_run)
    if parsed.sweeps:
        await recorder.record([] if dry_run else [message])  # by which a yes to it is known
        return Forgotten(awaits_confirmation=True)
    return None


async def _forget_each(
    ctx: RequestContext, recorder: Recorder, message: Message, parsed: ParsedMessage, dry_run: bool
) -> Forgotten | None:
    """A request leaves a tombstone. What else the message says is stored, unless it gives away what is forgotten."""
    total, texts = Forgotten(), list(parsed.texts)

    def place(part: str) -> MessageRef:
        return MessageRef(
            session_id=recorder.session_id, message_id=message_id(message.id, part) if part else message.id
        )

    async def leave_tombstone(ref: MessageRef) -> None:
        await ctx.services.facts.Remove(RemoveRequest(caller=ctx.caller, tombstone=ref, dry_run=dry_run))

    async def keep(number: int, ref: MessageRef) -> None:
        if not is_aside(texts[number]):
            part = Message()
            part.CopyFrom(message)
            part.id, part.content = ref.message_id, texts[number].strip()
            with suppress(AlreadyExists):  # a retry, which is not told what went, would store more of it
                await recorder.record([] if dry_run else [part])
        elif not is_aside(parsed.texts[number]):
            await leave_tombstone(ref)

    for number, command in enumerate(parsed.forgets):
        ref = place(f"request {number}" if number else "")
        later, targets = texts[number + 1 :], [*filter(None, [command.target]), *command.other_targets]
        if not targets_in(command.target) and not is_aside(before := parsed.texts[number]):
            # "That" or "him" means the words before it, which are not stored, and what is remembered of them already.
            targets, total.message_count = last_said(before) or ["that"], total.message_count + 1
        else:
            await keep(number, place(f"text {number}"))
        request = ForgetRequest(
            targets=targets,
            takes_all=command.takes_all,
            reach=command.reach,
            command=ref,
            later_texts=later,
            dry_run=dry_run,
        )
        if not (removed := await _ask(ctx, recorder, message, request)).found and command.reach != "sure":
            return None
        texts[number + 1 :] = removed.later_texts or later
        add_up(total, removed.forgotten)
    if not is_aside(parsed.texts[-1]):
        await keep(-1, place("last text"))
        await leave_tombstone(place("end"))  # the reply follows this, and so is not stored either
    return total


async def _ask(ctx: RequestContext, recorder: Recorder, message: Message, request: ForgetRequest) -> Removed:
    if not ctx.owner_id:
        return Removed()
    key, sessions = ctx.session_key(recorder.session_id), ctx.services.sessions
    request.scope, request.speaker = recorder.scope, message.name
    try:
        recent = await sessions.Read(ReadRequest(key=key), timeout=SESSION_SECONDS)
        request.recent.extend(turn for turn in recent.messages if turn.scope in ("", recorder.scope))
    except TiermemError:
        if not (request.targets or request.confirms):
            raise  # the message that is meant may be one that only the session holds, and the one before must stay
    removed = await after_extraction(ctx, ctx.services.facts.Forget, request, waits=not request.confirms)
    if removed.unstored_ids and not request.dry_run:
        await sessions.Drop(DropRequest(key=key, message_ids=removed.unstored_ids))
    return removed


def add_up(total: Forgotten, more: Forgotten) -> None:
    counts = {
        name: getattr(total, name) + getattr(more, name)
        for name in ("message_count", "event_count", "relationship_count")
    }
    total.MergeFrom(more)
    for name, count in counts.items():
        setattr(total, name, count)


async def remember(ctx: RequestContext, recorder: Recorder) -> list[Fact]:
    """The request is a stored message, and extraction obeys it."""
    if not recorder.is_long_term:
        return []
    request = ExtractNowRequest(owner_id=ctx.owner_id, session_id=recorder.session_id)
    report = await ctx.services.extractor.ExtractNow(request, timeout=COMMAND_SECONDS)
    if report.pending:
        raise Unavailable(
            "The messages are stored, but what they ask to remember is not extracted yet. It will be; "
            "to wait for it, call flush."
        )
    since = ListPinnedRequest(caller=ctx.caller, after_version=ctx.opened.version)
    return list((await ctx.services.facts.ListPinned(since)).facts)
