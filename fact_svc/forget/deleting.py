"""Deletes what a caller names by its id: facts, a person, messages, a session, a relationship or an event."""

from fact_svc.forget.erasing import earlier_receipt, erase, keep_receipt, leave_tombstone
from fact_svc.forget.plan import ForgetPlan, add_person, trace
from fact_svc.people.events import find_event
from fact_svc.people.profiles import find_profile
from fact_svc.people.relationships import Link, find_relationship
from fact_svc.store.writer import Writer
from svc_kit.memory.vocabulary import ME
from tiermem.errors import InvalidArgument
from tiermem.internal.v1.fact_pb2 import AWAITED_SETTLED_PASS, Awaited, Removed, RemoveRequest
from tiermem.v1.memory_pb2 import Forgotten
from tiermem.v1.people_service_pb2 import DeleteEventRequest, DeleteRelationshipRequest


async def must_extract_first(writer: Writer, awaited: Awaited.ValueType, fact_id: str = "", identity: str = "") -> bool:
    """A sentence that goes may hold other facts, which can be learned only while it is there."""
    if not writer.long_term:
        return False
    if not await writer.db.value("has_unread_messages", settled=awaited == AWAITED_SETTLED_PASS):
        return False
    await writer.db.run("keep_quick_reading", fact_id=fact_id, identity=identity.strip())
    return True


async def remove(writer: Writer, request: RemoveRequest) -> Removed:
    db, plan = writer.db, ForgetPlan()
    if writer.owner["guest"]:
        return Removed()
    if request.HasField("tombstone"):
        await leave_tombstone(writer, request.tombstone)
        return Removed()
    if earlier := await earlier_receipt(db, "Remove", request.request_id):
        return earlier
    plan.add_facts(await db.rows("facts_by_id", ids=list(request.fact_ids)))
    if request.session_id:
        plan.cuts.deleted.update(await db.column("session_message_seqs", session_id=request.session_id))
    for ref in request.messages:
        plan.cuts.deleted.update(await db.column("message_seq", session_id=ref.session_id, message_id=ref.message_id))
    if request.identity.strip() == ME:
        raise InvalidArgument.of("identity", "is `me`. To remove the user, erase them.")
    if request.identity:
        await add_person(db, plan, await find_profile(db, request.identity))
    found = bool(plan.facts or plan.cuts.deleted or plan.profiles)
    writer.set_reason("api", "the caller", "had it forgotten", "It, or what it rested on, was deleted.")
    forgotten = await erase(writer, await trace(db, plan))
    if request.session_id:
        await db.run("delete_session", session_id=request.session_id)
    if found:  # else it is NOT_FOUND
        await keep_receipt(writer, "Remove", request.request_id, forgotten)
    return Removed(forgotten=forgotten, found=found)


async def remove_named(writer: Writer, request: DeleteRelationshipRequest | DeleteEventRequest) -> Forgotten:
    db, method, plan = writer.db, request.DESCRIPTOR.name, ForgetPlan()
    if earlier := await earlier_receipt(db, method, request.request_id):
        return earlier.forgotten
    if isinstance(request, DeleteRelationshipRequest):
        row = await find_relationship(db, Link.named_by(request))
        plan.relationships, plan.cuts.deleted = {row["seq"]}, {row["seq"], row["text_seq"] or row["seq"]}
    else:
        row = await find_event(db, request.id)
        plan.events, plan.cuts.deleted = {row["seq"]: request.id}, {row["seq"]}
    writer.set_reason("api", "the caller", "had it forgotten", "It was deleted.")
    forgotten = await erase(writer, await trace(db, plan))
    await keep_receipt(writer, method, request.request_id, forgotten)
    return forgotten
