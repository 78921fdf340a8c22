"""Makes two profiles one."""

from fact_svc.facts.slots import rederive
from fact_svc.facts.statement import Statement
from fact_svc.facts.stored_fact import without_owner
from fact_svc.people.events import replace_participant
from fact_svc.people.profiles import change_profile, find_profile
from fact_svc.people.relationships import change_relationship
from fact_svc.people.removal import remove_relationships
from fact_svc.people.rendering import relabel_facts
from fact_svc.store import idempotency, wire
from fact_svc.store.writer import Writer
from svc_kit.memory.vocabulary import ME
from svc_kit.postgres.connections import Row
from tiermem.errors import InvalidArgument
from tiermem.v1.memory_pb2 import Profile
from tiermem.v1.people_service_pb2 import MergeProfileRequest


async def merge_profile(writer: Writer, request: MergeProfileRequest) -> Profile:
    writer.need_long_term()
    source, target = request.identity.strip(), request.into.strip()
    if source == ME:
        raise InvalidArgument.of("identity", "is `me`, which must stay. Merge the other profile into it.")
    if source == target:
        raise InvalidArgument.of("into", "is the same as identity. Name another profile.")
    if await idempotency.earlier_reply(writer.db, "MergeProfile", request.request_id) is None:
        writer.set_circumstances(request.change)
        await merge(writer, source, target)
        await idempotency.keep_reply(writer.db, "MergeProfile", request.request_id, writer.now)
    return wire.profile(await find_profile(writer.db, target, "into"))


async def merge(writer: Writer, source: str, target: str) -> None:
    """Where the two disagree, the fact that was said later holds, and otherwise what `target` has."""
    db = writer.db.bind(source=source, target=target)
    going = await find_profile(db, source)
    if target == ME:
        await change_profile(writer, ME, {})
    staying = await find_profile(db, target, "into")
    await change_profile(writer, target, _combined(going, staying))
    if not staying["name"]:
        await db.run("move_sources", old_seq=going["seq"], new_seq=staying["seq"])
    await _move_relationships(writer, source, target)
    await replace_participant(writer, source, target)

    await db.run("drop_twin_statements")
    await db.run("move_statements")
    for fact in await db.rows("move_facts"):
        writer.log("fact", fact["id"], "subject", source, target)
        await db.run("touch_fact", seq=fact["seq"], version=writer.next())
    rows = await db.rows("statements_about", identity=target)
    await rederive(writer, [Statement(**without_owner(row)) for row in rows])
    await relabel_facts(writer, target)

    await db.run("drop_sources_of", seqs=[going["seq"]])
    await writer.delete_rows("profile", [going["seq"]])
    await writer.add_tombstones("profile", [going["text_seq"]])
    for old_seq in filter(None, (going["seq"], going["text_seq"])):
        await db.run("follow_item", old_seq=old_seq, new_seq=staying["seq"])
    writer.log("profile", source, "merge", None, target)
    await writer.save_log()
    await db.run("hand_over_profile_changes")


def filled_in(profile: Row, other: Row) -> dict[str, object]:
    fields = {name: profile[name] or other[name] for name in ("name", "bio", "avatar_hash", "stated")}
    return fields | {"preferences": other["preferences"] | profile["preferences"]}


def _combined(going: Row, staying: Row) -> dict[str, object]:
    fields = filled_in(staying, going)
    aliases = dict.fromkeys([*staying["aliases"], going["identity"], going["name"], *going["aliases"]])
    return fields | {"aliases": [alias for alias in aliases if alias not in ("", staying["identity"], fields["name"])]}


async def _move_relationships(writer: Writer, source: str, target: str) -> None:
    for row in await writer.db.rows("relationships_of", identity=source):
        ends = {end: target if row[end] == source else row[end] for end in ("from_identity", "to_identity")}
        if len(set(ends.values())) == 1:
            await remove_relationships(writer, [row["seq"]])
        elif twin := await writer.db.row("get_relationship", **ends, scope=row["scope"]):
            await writer.db.run("move_sources", old_seq=row["seq"], new_seq=twin["seq"])
            await change_relationship(
                writer, twin, {"note": twin["note"] or row["note"], "stated": twin["stated"] or row["stated"]}
            )
            await remove_relationships(writer, [row["seq"]], heir=twin["id"])
        else:
            await change_relationship(writer, row, ends)
