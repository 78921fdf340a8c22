"""Forgets, in one transaction. The log keeps that something was forgotten, and not what."""

from collections.abc import Collection
from dataclasses import replace

from fact_svc.facts.derivation import Statement
from fact_svc.facts.queries import as_protos
from fact_svc.facts.slots import rederive
from fact_svc.facts.stored_fact import StoredFact, without_owner
from fact_svc.forget.provenance import ForgetPlan, trace
from fact_svc.people.events import find_event
from fact_svc.people.profiles import find_profile
from fact_svc.people.relationships import Link, find_relationship
from fact_svc.people.removal import remove_name, remove_profile, remove_relationships
from fact_svc.store import idempotency
from fact_svc.store.writer import Writer
from language.asides import is_aside
from language.commands.finding import find_command
from language.values.keys import mentions
from svc_kit.memory.vocabulary import ME
from svc_kit.postgres.connections import Connection
from tiermem.errors import InvalidArgument
from tiermem.internal.v1.fact_pb2 import Removed, RemoveRequest
from tiermem.v1.memory_pb2 import Fact, Forgotten, MessageRef
from tiermem.v1.people_service_pb2 import DeleteEventRequest, DeleteProfileRequest, DeleteRelationshipRequest

_LISTED = 1000


async def remove(writer: Writer, request: RemoveRequest) -> Removed:
    if writer.owner["guest"]:
        return Removed()
    db, command = writer.db, request.command
    request_id = f"{len(command.session_id)}:{command.session_id}{command.message_id}" if command.message_id else ""
    method, request_id = ("Command", request_id) if request_id else ("Remove", request.request_id)
    if (earlier := await idempotency.earlier_reply(db, method, request_id)) is not None:
        return Removed(forgotten=Forgotten.FromString(earlier), found=True, repeat=True)
    if command.message_id and await db.rows("get_messages", session_id=command.session_id, ids=[command.message_id]):
        return Removed(found=True, repeat=True)

    facts = [StoredFact.of(row) for row in await db.rows("facts_by_id", ids=list(request.fact_ids))]
    messages = await _named_messages(db, request)
    if request.previous_message:
        messages += await _previous_message(db, command.session_id)
        facts += map(StoredFact.of, await db.rows("facts_stated_in", seqs=messages))
    restating = messages if request.fact_ids else []
    deleted = [] if request.fact_ids else messages
    plan = await trace(db, ForgetPlan({fact.seq: fact for fact in facts}, set(restating)), deleted)
    asked_in_a_message = ("message", "the user") if command.message_id else ("api", "the caller")
    writer.set_reason(
        *asked_in_a_message, "had it forgotten", "It, or the message that it rested on, was to be forgotten."
    )
    forgotten = await _erase(writer, plan, deleted)
    if request.session_id:
        await db.run("delete_session", session_id=request.session_id)
    if command.message_id:
        await db.run("add_command_tombstone", **_place(command), session_seq=writer.next(), seq=writer.next())
    if facts or messages or not (request.fact_ids or request.messages or request.session_id):  # else it is NOT_FOUND
        await idempotency.keep_reply(db, method, request_id, writer.now, _ids_alone(forgotten).SerializeToString())
    return Removed(forgotten=forgotten, found=bool(facts or messages))


async def remove_named(
    writer: Writer, request: DeleteProfileRequest | DeleteRelationshipRequest | DeleteEventRequest
) -> Forgotten:
    db, method = writer.db, request.DESCRIPTOR.name
    if (earlier := await idempotency.earlier_reply(db, method, request.request_id)) is not None:
        return Forgotten.FromString(earlier)
    if isinstance(request, DeleteProfileRequest):
        plan = await _person(db, request.identity)
    elif isinstance(request, DeleteRelationshipRequest):
        plan = ForgetPlan(relationships={(await find_relationship(db, Link.named_by(request)))["seq"]})
    else:
        plan = ForgetPlan(events={(await find_event(db, request.id))["seq"]: request.id})
    writer.set_reason("api", "the caller", "had it forgotten", "It, or a person that it was about, was deleted.")
    forgotten = await _erase(writer, await trace(db, plan), ())
    await idempotency.keep_reply(db, method, request.request_id, writer.now, _ids_alone(forgotten).SerializeToString())
    return forgotten


async def _person(db: Connection, identity: str) -> ForgetPlan:
    if identity.strip() == ME:
        raise InvalidArgument.of("identity", "is `me`. To remove the user, erase them.")
    profile = await find_profile(db, identity)
    db = db.bind(identity=profile["identity"])
    return ForgetPlan(
        facts={row["seq"]: StoredFact.of(row) for row in await db.rows("facts_about")},
        messages={*await db.column("messages_about"), *await db.column("messages_behind", seqs=[profile["seq"]])},
        events={row["seq"]: row["id"] for row in await db.rows("events_with") if row["extracted"]},
        relationships={row["seq"] for row in await db.rows("relationships_of")},
        profile=profile,
    )


def _place(ref: MessageRef) -> dict[str, str]:
    return {"session_id": ref.session_id, "message_id": ref.message_id}


async def _named_messages(db: Connection, request: RemoveRequest) -> list[int]:
    seqs = await db.column("session_message_seqs", session_id=request.session_id) if request.session_id else []
    for ref in request.messages:
        seqs += await db.column("message_seq", **_place(ref))
    return seqs


async def _previous_message(db: Connection, session_id: str) -> list[int]:
    """After "remember this", it is what was to be remembered as well."""
    rows = await db.rows("last_user_messages", session_id=session_id)
    if not rows or rows[0]["forgotten_at"]:
        return []
    command = find_command(rows[0]["content"])
    points_back = command and not command.target and is_aside(rows[0]["content"][: command.start])
    return [row["seq"] for row in rows[: 2 if points_back else 1]]


async def _erase(writer: Writer, plan: ForgetPlan, deleted_messages: Collection[int]) -> Forgotten:
    db = writer.db
    facts = sorted(plan.facts.values(), key=lambda fact: fact.seq)
    places = await db.rows("kept_message_places", seqs=list(plan.messages))
    forgotten = Forgotten(
        facts=await as_protos(db, facts[:_LISTED], writer.now),
        messages=[MessageRef(session_id=row["session_id"], message_id=row["message_id"]) for row in places[:_LISTED]],
        message_count=len(places),
        event_count=len(plan.events),
        relationship_count=len(plan.relationships),
    )
    await db.run_each("blank_message", [{"seq": row["seq"], "version": writer.next()} for row in places])
    await db.run("settle_sessions", session_ids=list({row["session_id"] for row in places}))
    changed = await _erase_statements(writer, plan, deleted_messages)
    await writer.delete_rows("fact", list(plan.facts))
    await writer.delete_rows("event", list(plan.events))
    await db.run("delete_sources", seqs=list(plan.sources))
    await db.run("drop_sources_of", seqs=list(plan.events))
    await writer.save_log()
    await db.run("blank_changes", ids=[*(fact.id for fact in facts), *plan.events.values()])
    await rederive(writer, changed)
    await remove_relationships(writer, plan.relationships)
    for identity in plan.names:
        await remove_name(writer, identity)
    if plan.profile:
        await remove_profile(writer, await find_profile(db, plan.profile["identity"]))
    for profile in await db.rows("unused_profiles"):
        await remove_profile(writer, profile)
    for fact in facts:
        writer.log("fact", fact.id, "forget")
    for event_id in plan.events.values():
        writer.log("event", event_id, "forget")
    if places:
        writer.enqueue("purge")
    return forgotten


async def _erase_statements(writer: Writer, plan: ForgetPlan, deleted_messages: Collection[int]) -> list[Statement]:
    """Gives those that went, or lost their meaning."""
    db, keys, deleted = writer.db, plan.keys, set(deleted_messages)
    rows = await db.rows("statements_near", fact_seqs=list(plan.facts), message_seqs=list(plan.messages))
    ended: dict[int, list[StoredFact]] = {}
    for fact in map(StoredFact.of, await db.rows("facts_ended_by", seqs=[row["seq"] for row in rows])):
        if fact.ended_by and fact.seq not in plan.facts:
            ended.setdefault(fact.ended_by, []).append(fact)

    claims = {
        (predicate, fact.value_key)
        for fact in plan.facts.values()
        for predicate in (fact.predicate, writer.vocabulary[fact.predicate].opposite)
    }
    gone, rewritten = [], []
    for statement in (Statement(**without_owner(row)) for row in rows):
        named = {(statement.predicate, statement.value_key), (statement.predicate, statement.successor_key)}
        names_a_doomed_value = statement.kind != "assert" and named & claims
        if statement.fact_seq in plan.facts or statement.message_seq in deleted or names_a_doomed_value:
            gone.append(statement)
            rewritten += [_silent_end(writer, statement, fact) for fact in ended.get(statement.seq, ())]
        elif mentions(statement.excerpt, *keys):  # another fact's clause, which spilled over
            await db.run("set_excerpt", seq=statement.seq, excerpt=statement.value)
    await db.run("delete_statements", seqs=[statement.seq for statement in gone])
    await db.run_each("add_statement", map(vars, rewritten))
    return [*gone, *rewritten]


def _silent_end(writer: Writer, statement: Statement, ended: StoredFact) -> Statement:
    """What a forgotten statement ended stays ended: it was out of date then, and is no truer now."""
    blank = Statement(
        seq=writer.next(),
        **statement.slot._asdict(),
        value=ended.value,
        value_key=ended.value_key,
        said_at=statement.said_at,
        arrival=statement.arrival,
        stored_at=statement.stored_at,
    )
    return replace(blank, kind="replace" if ended.status == "superseded" else "retract")


def _ids_alone(forgotten: Forgotten) -> Forgotten:
    return Forgotten(
        facts=[Fact(id=fact.id) for fact in forgotten.facts],
        messages=forgotten.messages,
        message_count=forgotten.message_count,
        event_count=forgotten.event_count,
        relationship_count=forgotten.relationship_count,
    )
