"""The calls that forget, and the one that ends a session."""

from contextlib import suppress

from gateway.handlers.commands import OBEY_SECONDS
from gateway.request_context import Visit
from svc_kit.memory.recording import SESSION_SECONDS
from svc_kit.memory.turns import with_replies
from tiermem.errors import NotFound, TiermemError
from tiermem.internal.v1.extractor_pb2 import ExtractNowRequest, ObeyRequest
from tiermem.internal.v1.fact_pb2 import Call, RemoveRequest
from tiermem.internal.v1.session_pb2 import DropRequest, ReadRequest, RecentMessage
from tiermem.v1 import memory_service_pb2 as api
from tiermem.v1.memory_pb2 import Forgotten, MessageRef
from tiermem.v1.people_service_pb2 import DeleteProfileRequest, DeleteProfileResponse


async def forget(visit: Visit, request: api.ForgetRequest) -> api.ForgetResponse:
    if not visit.opened.version:
        return api.ForgetResponse(forgotten=Forgotten())
    obey = ObeyRequest(
        caller=visit.caller,
        target=request.query,
        scope=request.scope if request.HasField("scope") else None,
        dry_run=request.dry_run,
        request_id=request.request_id,
    )
    return api.ForgetResponse(forgotten=await visit.services.extractor.Obey(obey, timeout=OBEY_SECONDS))


async def delete_fact(visit: Visit, request: api.DeleteFactRequest) -> api.DeleteFactResponse:
    await _extract_waiting(visit, ExtractNowRequest(owner_id=visit.owner_id, keep_fact_id=request.id))
    removed = await visit.services.facts.Remove(
        RemoveRequest(
            caller=visit.caller, fact_ids=[request.id], dry_run=request.dry_run, request_id=request.request_id
        )
    )
    if not removed.found:
        raise NotFound("This user has no fact with that id. It may have been forgotten.", field="id")
    return api.DeleteFactResponse(forgotten=removed.forgotten)


async def delete_profile(visit: Visit, request: DeleteProfileRequest) -> DeleteProfileResponse:
    await _extract_waiting(visit, ExtractNowRequest(owner_id=visit.owner_id, keep_identity=request.identity))
    return await visit.services.circle.DeleteProfile(Call(caller=visit.caller, delete_profile=request))


async def _extract_waiting(visit: Visit, request: ExtractNowRequest) -> None:
    """A waiting message that repeats what is to go would bring it back."""
    if visit.opened.long_term:
        with suppress(TiermemError):
            await visit.services.extractor.ExtractNow(request, timeout=OBEY_SECONDS)


async def delete_session(visit: Visit, request: api.DeleteSessionRequest) -> api.DeleteSessionResponse:
    """It fails if the recent turns can't be cleared, since some of them may be stored nowhere else."""
    removed = await visit.services.facts.Remove(
        RemoveRequest(caller=visit.caller, session_id=request.session_id, request_id=request.request_id)
    )
    if not removed.found and not await _recent(visit, request.session_id):
        raise NotFound("This user has no session with that id.", field="session_id")
    await visit.services.sessions.Drop(DropRequest(key=visit.session_key(request.session_id), all=True))
    return api.DeleteSessionResponse(forgotten=removed.forgotten)


async def delete_message(visit: Visit, request: api.DeleteMessageRequest) -> api.DeleteMessageResponse:
    place = MessageRef(session_id=request.session_id, message_id=request.message_id)
    removed = await visit.services.facts.Remove(
        RemoveRequest(caller=visit.caller, messages=[place], request_id=request.request_id)
    )
    if removed.found:  # reads hide it already, and a job purges the session
        return api.DeleteMessageResponse(forgotten=removed.forgotten)
    recent = await _recent(visit, request.session_id)
    going = with_replies({request.message_id}, recent)
    ids = [message.id for message in recent if message.id in going]
    if not ids:
        raise NotFound("This session has no message with that id.", field="message_id")
    await visit.services.sessions.Drop(DropRequest(key=visit.session_key(request.session_id), message_ids=ids))
    places = [MessageRef(session_id=request.session_id, message_id=each) for each in ids]
    return api.DeleteMessageResponse(forgotten=Forgotten(messages=places, message_count=len(places)))


async def end_session(visit: Visit, request: api.EndSessionRequest) -> api.EndSessionResponse:
    if visit.owner_id:
        await _recent(visit, request.session_id)  # if the session is away, fail before the request id is used up
        ended = await visit.services.facts.EndSession(Call(caller=visit.caller, end_session=request))
        if not ended.repeat:
            await visit.services.sessions.Drop(DropRequest(key=visit.session_key(request.session_id), all=True))
    return api.EndSessionResponse()


async def _recent(visit: Visit, session_id: str) -> list[RecentMessage]:
    if not visit.owner_id:
        return []
    request = ReadRequest(key=visit.session_key(session_id))
    return list((await visit.services.sessions.Read(request, timeout=5 * SESSION_SECONDS)).messages)
