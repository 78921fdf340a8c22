"""Carries out a request to forget that is made in words."""

import asyncio
from collections.abc import Sequence
from datetime import UTC, timedelta

from fact_svc.facts.queries import as_protos
from fact_svc.facts.stored_fact import StoredFact
from fact_svc.forget.aim import Aim, KnownFact, Memory, aim, may_be_loosely_meant
from fact_svc.forget.cuts import Cuts, Said
from fact_svc.forget.erasing import earlier_receipt, erase, erase_everything, keep_receipt, leave_tombstone
from fact_svc.forget.plan import ForgetPlan, add_person, trace
from fact_svc.forget.sentences import Text, without
from fact_svc.forget.unmatched import Request
from fact_svc.people.identities import roster
from fact_svc.people.profiles import find_profile
from fact_svc.store.writer import Writer
from language.asides import is_aside
from language.commands.finding import find_command, requests_in
from language.topics import read
from svc_kit.postgres.connections import Connection
from tiermem.internal.v1.fact_pb2 import ForgetRequest, Removed
from tiermem.internal.v1.session_pb2 import RecentMessage
from tiermem.v1.memory_pb2 import ROLE_USER, Forgotten, MessageRef

_TIME_TO_CONFIRM = timedelta(hours=1)
_MOST_UNDECIDED = 20
_IN_HAND = 4  # recent messages


async def forget(writer: Writer, request: ForgetRequest) -> Removed:
    db, command, is_guest = writer.db, request.command, writer.owner["guest"]
    request_id = f"{len(command.session_id)}:{command.session_id}{command.message_id}" if command.message_id else ""
    method, request_id = ("Command", request_id) if request_id else ("Remove", request.request_id)
    if earlier := await _repeat(db, request, method, request_id):
        return earlier
    unstored = await _unstored(db, request)
    if request.confirms and not await _was_asked_to_forget_everything(writer, request, unstored):
        return Removed()
    asker = ("message", "the user") if command.message_id else ("api", "the caller")
    writer.set_reason(*asker, "had it forgotten", "It, or the message that it rested on, was to be forgotten.")

    plan, removed = ForgetPlan(scope=request.scope if request.HasField("scope") else None), Removed(found=True)
    turns = _as_said(request.recent, unstored)
    if request.confirms:
        removed.forgotten.CopyFrom(await _forget_everything(writer, request))
        plan.cuts.left = {each.seq: "" for each in turns}
    else:
        if request.targets:
            found = await _aim(writer, request, plan)
        else:
            found = await _aim_at_previous(db, request, plan, turns)
        await trace(db, plan)
        plan.cuts.take(turns)
        if request.reach != "sure" and not (found.facts or found.people or found.is_undecided or plan.cuts.left):
            return Removed()
        removed.forgotten.CopyFrom(await erase(writer, plan))
        undecided = await db.rows("facts_by_seq", seqs=[each.seq for each in found.undecided[:_MOST_UNDECIDED]])
        removed.forgotten.ambiguous.extend(await as_protos(db, [*map(StoredFact.of, undecided)], writer.now))
        removed.later_texts.extend(_without_what_went(request.later_texts, plan.cuts))
    removed.unstored_ids.extend(request.recent[-1 - each.seq].id for each in turns if each.seq in plan.cuts.left)
    removed.forgotten.messages.extend(
        MessageRef(session_id=command.session_id, message_id=each) for each in removed.unstored_ids
    )
    removed.forgotten.message_count += len(removed.unstored_ids)
    if not is_guest:
        if command.message_id:
            await leave_tombstone(writer, command)
        await keep_receipt(writer, method, request_id, removed.forgotten)
    return removed


async def _repeat(db: Connection, request: ForgetRequest, method: str, request_id: str) -> Removed | None:
    removed, command = await earlier_receipt(db, method, request_id), request.command
    if removed is None and command.message_id:
        for row in await db.rows("get_messages", session_id=command.session_id, ids=[command.message_id]):
            removed = Removed(found=row["forgotten_at"] is not None or request.reach == "sure", repeat=True)
    if removed and request.targets:  # what went is no longer known, but the request's own words are
        removed.later_texts.extend(_without_what_went(request.later_texts, Cuts([Request(read(request.targets[0]))])))
    return removed


def _without_what_went(texts: Sequence[str], cuts: Cuts) -> list[str]:
    """After "Forget my address", a new one may well follow."""
    clues = [each for each in (*cuts.clues, *cuts.visible_clues) if not isinstance(each, Request) or each.has_words]
    return [without(Text(text), clues) for text in texts]


async def _unstored(db: Connection, request: ForgetRequest) -> set[str]:
    """The ids of the recent turns that only the session holds."""
    ids = [each.id for each in request.recent]
    rows = await db.rows("get_messages", session_id=request.command.session_id, ids=ids) if ids else []
    return set(ids) - {row["message_id"] for row in rows}


def _as_said(recent: Sequence[RecentMessage], unstored: set[str]) -> list[Said]:
    """They count down from -1, so that no stored message has the same `seq`."""
    turns, asked = [], None
    for position, turn in enumerate(recent):
        by_user, seq = turn.role == ROLE_USER, -1 - position
        asked = seq if by_user else asked
        turns += [Said(seq, turn.content, by_user, None if by_user else asked)] * (turn.id in unstored)
    return turns


def _last_unstored(request: ForgetRequest, turns: Sequence[Said]) -> Said | None:
    """The user's last message, if only the session holds it."""
    last = max((at for at, each in enumerate(request.recent) if each.role == ROLE_USER), default=None)
    return next((each for each in turns if last is not None and each.seq == -1 - last), None)


async def _aim(writer: Writer, request: ForgetRequest, plan: ForgetPlan) -> Aim:
    db = writer.db
    rows = {row["seq"]: row for row in await db.rows("facts_with_their_words")}
    visible = {seq: row for seq, row in rows.items() if plan.scope is None or row["scope"] in ("", plan.scope)}
    facts = [
        KnownFact(
            seq,
            row["subject"],
            row["predicate"],
            row["value"],
            row["is_current"],
            row["excerpts"],
            frozenset(row["speakers"]),
        )
        for seq, row in visible.items()
    ]
    memory = Memory(facts, await roster(db), writer.vocabulary)
    found = await asyncio.to_thread(_meant, request, [*map(writer.redact, request.targets)], memory)
    if found.is_undecided:
        return found
    seqs = [each.seq for each in found.facts]
    for person in found.people:
        if all(seq in visible for seq, row in rows.items() if row["subject"] == person.identity):
            await add_person(db, plan, await find_profile(db, person.identity), spares_stated=True)
        else:  # another scope knows them too
            seqs += (each.seq for each in facts if each.subject == person.identity)
    plan.add_facts(await db.rows("facts_by_seq", seqs=seqs))
    plan.cuts.visible_clues += map(Request, found.unmatched)
    return found


def _meant(request: ForgetRequest, targets: Sequence[str], memory: Memory) -> Aim:
    aims = [aim(each, memory, request.speaker, takes_all=request.takes_all) for each in dict.fromkeys(targets)]
    found = next((each for each in aims if each.facts or each.people or each.is_undecided), None)
    if request.reach in ("sure", "words"):  # a target's clauses, taken apart, may say less than was meant
        return found or aims[0]
    recent = [each.content for each in request.recent[-_IN_HAND:]]
    return found if found and may_be_loosely_meant(found, recent, names_only=request.reach == "names") else Aim()


async def _aim_at_previous(db: Connection, request: ForgetRequest, plan: ForgetPlan, turns: Sequence[Said]) -> Aim:
    """After "remember this", it is what was to be remembered as well."""
    if last := _last_unstored(request, turns):
        plan.cuts.deleted.add(last.seq)
        return Aim()
    rows = await db.rows("last_user_messages", session_id=request.command.session_id, speaker=request.speaker)
    if rows and not rows[0]["forgotten_at"]:
        command = find_command(rows[0]["content"])
        points_back = command and not command.target and is_aside(rows[0]["content"][: command.start])
        plan.cuts.deleted.update(row["seq"] for row in rows[: 2 if points_back else 1])
        plan.add_facts(await db.rows("facts_stated_in", seqs=list(plan.cuts.deleted)))
    return Aim()


async def _was_asked_to_forget_everything(writer: Writer, request: ForgetRequest, unstored: set[str]) -> bool:
    """In the same speaker's last message, a short while ago."""
    if last := _last_unstored(request, _as_said(request.recent, unstored)):
        turn = request.recent[-1 - last.seq]
        content, name, at = turn.content, turn.name, turn.created_at.ToDatetime(UTC)
    elif rows := await writer.db.rows(
        "last_user_messages", session_id=request.command.session_id, speaker=request.speaker
    ):
        content, name, at = rows[0]["content"], rows[0]["name"], rows[0]["stored_at"]
    else:
        return False
    is_recent = writer.now - at <= _TIME_TO_CONFIRM
    return is_recent and name == request.speaker and any(command.sweeping for command in requests_in(content))


async def _forget_everything(writer: Writer, request: ForgetRequest) -> Forgotten:
    """Where several people share one memory, it is all that this one said, and all that is known of them."""
    db = writer.db.bind(scope=request.scope, speaker=request.speaker)
    if not (request.speaker and await db.value("has_other_speakers")):
        return await erase_everything(writer, request.scope)
    plan = ForgetPlan(scope=request.scope)
    plan.cuts.deleted = set(await db.column("messages_of_speaker"))
    for row in await db.rows("profiles_named", identities=[request.speaker]):
        await add_person(db, plan, row, spares_stated=True)
    return await erase(writer, await trace(db, plan))
