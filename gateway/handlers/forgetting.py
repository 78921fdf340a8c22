"""The calls that forget, and the one that ends a session."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

from gateway.request_context import RequestContext
from language.commands.loose import targets_in
from svc_kit.memory.recording import SESSION_SECONDS
from svc_kit.memory.turns import with_replies
from svc_kit.rpc import deadline
from tiermem.errors import NotFound, TiermemError
from tiermem.internal.v1 import fact_pb2
from tiermem.internal.v1.extractor_pb2 import ExtractNowRequest
from tiermem.internal.v1.fact_pb2 import Call, ForgetRequest, Removed, RemoveRequest
from tiermem.internal.v1.session_pb2 import DropRequest, ReadRequest, RecentMessage
from tiermem.v1 import memory_service_pb2 as api
from tiermem.v1.memory_pb2 import Forgotten, MessageRef
from tiermem.v1.people_service_pb2 import DeleteProfileRequest, DeleteProfileResponse

Request = TypeVar("Request", ForgetRequest, RemoveRequest)

COMMAND_SECONDS = 120.0
"""Waiting messages may be extracted first, which takes a model some time."""
_EXTRACTION_SHARE = 0.7


async def after_extraction(
    ctx: RequestContext, call: Callable[..., Awaitable[Removed]], request: Request, *, waits: bool = True
) -> Removed:
    """Mostly the user's messages have been read already. If they can't be, the request goes ahead all the same."""
    settings = ctx.services.settings
    has_llm = settings.extractor_model
    request.caller.CopyFrom(ctx.caller)
    if waits:
        request.awaited = fact_pb2.AWAITED_SETTLED_PASS if has_llm else fact_pb2.AWAITED_QUICK_PASS
    if not (removed := await call(request, timeout=COMMAND_SECONDS)).must_extract:
        return removed
    with suppress(TiermemError):
        seconds = _EXTRACTION_SHARE * deadline.remaining(COMMAND_SECONDS)
        await ctx.services.extractor.ExtractNow(ExtractNowRequest(owner_id=ctx.owner_id), timeout=seconds)
    request.awaited = fact_pb2.AWAITED_UNSPECIFIED
    return await call(request, timeout=COMMAND_SECONDS)


async def forget(ctx: RequestContext, request: api.ForgetRequest) -> api.ForgetResponse:
    if not ctx.opened.version:
        return api.ForgetResponse(forgotten=Forgotten())
    to_forget = ForgetRequest(
        targets=[request.query, *targets_in(request.query)],
        reach="sure",
        scope=request.scope if request.HasField("scope") else None,
        dry_run=request.dry_run,
        request_id=request.request_id,
    )
    return api.ForgetResponse(forgotten=(await after_extraction(ctx, ctx.services.facts.Forget, to_forget)).forgotten)


async def delete_fact(ctx: RequestContext, request: api.DeleteFactRequest) -> api.DeleteFactResponse:
    removal = RemoveRequest(fact_ids=[request.id], dry_run=request.dry_run, request_id=request.request_id)
    if not (removed := await after_extraction(ctx, ctx.services.facts.Remove, removal)).found:
        raise NotFound("This user has no fact with that id. It may have been forgotten.", field="id")
    return api.DeleteFactResponse(forgotten=removed.forgotten)


async def delete_profile(ctx: RequestContext, request: DeleteProfileRequest) -> DeleteProfileResponse:
    removal = RemoveRequest(identity=request.identity, dry_run=request.dry_run, request_id=request.request_id)
    if not (removed := await after_extraction(ctx, ctx.services.facts.Remove, removal)).found:
        raise NotFound("This user has no profile with that identity.", field="identity")
    return DeleteProfileResponse(forgotten=removed.forgotten)


async def delete_session(ctx: RequestContext, request: api.DeleteSessionRequest) -> api.DeleteSessionResponse:
    """It fails if the recent turns can't be cleared, since some of them may be stored nowhere else."""
    removed = await ctx.services.facts.Remove(
        RemoveRequest(
            caller=ctx.caller, session_id=request.session_id, dry_run=request.dry_run, request_id=request.request_id
        )
    )
    if not removed.found and not await _recent(ctx, request.session_id):
        raise NotFound("This user has no session with that id.", field="session_id")
    if not request.dry_run:
        await ctx.services.sessions.Drop(DropRequest(key=ctx.session_key(request.session_id), all=True))
    return api.DeleteSessionResponse(forgotten=removed.forgotten)


async def delete_message(ctx: RequestContext, request: api.DeleteMessageRequest) -> api.DeleteMessageResponse:
    place = MessageRef(session_id=request.session_id, message_id=request.message_id)
    removed = await ctx.services.facts.Remove(
        RemoveRequest(caller=ctx.caller, messages=[place], dry_run=request.dry_run, request_id=request.request_id)
    )
    if removed.found:  # reads hide it already, and a job purges the session
        return api.DeleteMessageResponse(forgotten=removed.forgotten)
    recent = await _recent(ctx, request.session_id)
    going = with_replies({request.message_id}, recent)
    ids = [message.id for message in recent if message.id in going]
    if not ids:
        raise NotFound("This session has no message with that id.", field="message_id")
    if not request.dry_run:
        await ctx.services.sessions.Drop(DropRequest(key=ctx.session_key(request.session_id), message_ids=ids))
    places = [MessageRef(session_id=request.session_id, message_id=each) for each in ids]
    return api.DeleteMessageResponse(forgotten=Forgotten(messages=places, message_count=len(places)))


async def end_session(ctx: RequestContext, request: api.EndSessionRequest) -> api.EndSessionResponse:
    if ctx.owner_id:
        await _recent(ctx, request.session_id)  # if the session is away, fail before the request id is used up
        ended = await ctx.services.facts.EndSession(Call(caller=ctx.caller, end_session=request))
        if not ended.repeat:
            await ctx.services.sessions.Drop(DropRequest(key=ctx.session_key(request.session_id), all=True))
    return api.EndSessionResponse()


async def _recent(ctx: RequestContext, session_id: str) -> list[RecentMessage]:
    if not ctx.owner_id:
        return []
    request = ReadRequest(key=ctx.session_key(session_id))
    return list((await ctx.services.sessions.Read(request, timeout=5 * SESSION_SECONDS)).messages)
