"""Carries out a plan, in one transaction. The log keeps that something was forgotten, and not what."""

from dataclasses import replace

from fact_svc.facts.queries import as_protos
from fact_svc.facts.slots import rederive
from fact_svc.facts.statement import Statement
from fact_svc.facts.stored_fact import StoredFact, without_owner
from fact_svc.facts.wording import reword_facts_about
from fact_svc.forget import listing
from fact_svc.forget.clues import TASTES
from fact_svc.forget.plan import ForgetPlan, everything
from fact_svc.forget.side_fields import scrub_side_fields
from fact_svc.people.profiles import change_profile, find_profile
from fact_svc.people.removal import remove_name, remove_profile, remove_relationships
from fact_svc.store import idempotency
from fact_svc.store.writer import Writer
from svc_kit.memory.vocabulary import ME
from svc_kit.postgres.connections import Connection
from tiermem.internal.v1.fact_pb2 import Removed
from tiermem.v1.memory_pb2 import Fact, Forgotten, MessageRef

_LISTED = 1000


async def erase(writer: Writer, plan: ForgetPlan) -> Forgotten:
    db, left = writer.db, plan.cuts.left
    facts = sorted(plan.facts.values(), key=lambda fact: fact.seq)
    places = {
        row["seq"]: MessageRef(session_id=row["session_id"], message_id=row["message_id"])
        for row in await db.rows("kept_message_places", seqs=list(left))
    }
    forgotten = Forgotten(
        facts=await as_protos(db, facts[:_LISTED], writer.now),
        messages=list(places.values())[:_LISTED],
        shortened=[place for seq, place in places.items() if left[seq]][:_LISTED],
        message_count=len(places),
        event_count=len(plan.events),
        relationship_count=len(plan.relationships),
    )
    forgotten.MergeFrom(await listing.in_words(db, plan, list(places)))
    await _cut_messages(writer, plan, places)
    changed = await _erase_statements(writer, plan)
    await writer.delete_rows("fact", list(plan.facts))
    await writer.delete_rows("event", list(plan.events))
    await db.run("delete_sources", seqs=list(plan.sources))
    await db.run("drop_sources_of", seqs=list(plan.events))
    await writer.save_log()
    ids = [*(fact.id for fact in facts), *plan.events.values()]
    await db.run("blank_reasons_beside", ids=ids)
    await db.run("blank_changes", ids=ids)
    await rederive(writer, changed)
    await remove_relationships(writer, plan.relationships)
    for identity in plan.names:
        await remove_name(writer, identity)
        await reword_facts_about(writer, identity)
    for profile in plan.profiles:
        await remove_profile(writer, await find_profile(db, profile["identity"]))
    for profile in (unused := await db.rows("unused_profiles")):
        await remove_profile(writer, profile)
    forgotten.people.extend(map(listing.person, [*plan.profiles, *unused][: listing.MOST_WORDED]))
    await scrub_side_fields(writer, plan)
    for fact in facts:
        writer.log("fact", fact.id, "forget")
    for event_id in plan.events.values():
        writer.log("event", event_id, "forget")
    return forgotten


async def erase_everything(writer: Writer, scope: str) -> Forgotten:
    db = writer.db
    forgotten = await erase(writer, await everything(db, scope))
    await db.run("delete_visible_statements", scope=scope)
    if await db.row("profiles_named", identities=[ME]):
        await change_profile(writer, ME, {"name": "", "bio": "", "avatar_hash": "", "preferences": {}, "aliases": []})
        await writer.save_log()
        await db.run("blank_profile_changes", identity=ME, shown=ME)
    return forgotten


async def _cut_messages(writer: Writer, plan: ForgetPlan, places: dict[int, MessageRef]) -> None:
    db, left = writer.db, plan.cuts.left
    await db.run_each("blank_message", [{"seq": seq, "version": writer.next()} for seq in places if not left[seq]])
    await db.run_each(
        "edit_message", [{"seq": seq, "content": left[seq], "version": writer.next()} for seq in places if left[seq]]
    )
    if plan.barred:
        predicates = {fact.predicate for fact in plan.facts.values()}
        await db.run(
            "bar_predicates", seqs=plan.barred, predicates=[*predicates, *(TASTES if predicates & TASTES else ())]
        )
    await db.run("settle_sessions", session_ids=list({place.session_id for place in places.values()}))
    if places:
        writer.enqueue("purge")


async def _erase_statements(writer: Writer, plan: ForgetPlan) -> list[Statement]:
    """Gives those that went, or lost their meaning."""
    db, deleted = writer.db, plan.cuts.deleted
    rows = await db.rows("statements_near", fact_seqs=list(plan.facts), message_seqs=[*plan.cuts.left, *deleted])
    ended: dict[int, list[StoredFact]] = {}
    for fact in map(StoredFact.of, await db.rows("facts_ended_by", seqs=[row["seq"] for row in rows])):
        has_yet_to_end = fact.valid_to and fact.valid_to > writer.now  # then it simply goes on
        if fact.ended_by and fact.seq not in plan.facts and not has_yet_to_end:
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
        elif plan.is_named_in(statement.excerpt):  # another fact's clause, which spilled over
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
        valid_from=statement.valid_from and ended.valid_to,
        arrival=statement.arrival,
        stored_at=statement.stored_at,
    )
    return replace(blank, kind="replace" if ended.status == "superseded" else "retract")


async def leave_tombstone(writer: Writer, place: MessageRef) -> None:
    """In place of a message that must not be stored, so that neither a retry of it nor its reply is."""
    if not await writer.db.rows("get_messages", session_id=place.session_id, ids=[place.message_id]):
        seqs = {"session_seq": writer.next(), "seq": writer.next()}
        await writer.db.run("add_command_tombstone", session_id=place.session_id, message_id=place.message_id, **seqs)


async def keep_receipt(writer: Writer, method: str, request_id: str, forgotten: Forgotten) -> None:
    """With the ids of the facts alone."""
    kept = Forgotten()
    kept.CopyFrom(forgotten)
    for fact in (*kept.facts, *kept.ambiguous):
        fact.CopyFrom(Fact(id=fact.id))
    del kept.passages[:], kept.events[:], kept.relationships[:], kept.people[:]
    await idempotency.keep_reply(writer.db, method, request_id, writer.now, kept.SerializeToString())


async def earlier_receipt(db: Connection, method: str, request_id: str) -> Removed | None:
    earlier = await idempotency.earlier_reply(db, method, request_id)
    return None if earlier is None else Removed(forgotten=Forgotten.FromString(earlier), found=True, repeat=True)
