"""Takes away relationships, names and profiles, and their values in the change log."""

from collections.abc import Collection

from fact_svc.people.events import replace_participant
from fact_svc.people.profiles import change_profile
from fact_svc.people.rendering import relabel_facts
from fact_svc.store.writer import Writer
from svc_kit.postgres.connections import Row


async def remove_relationships(writer: Writer, seqs: Collection[int], *, heir: str = "") -> None:
    if not seqs:
        return
    rows = await writer.db.rows("relationships_by_seq", seqs=list(seqs))
    await writer.delete_rows("relationship", [row["seq"] for row in rows])
    await writer.add_tombstones("relationship", [row["text_seq"] for row in rows])
    await writer.db.run("drop_sources_of", seqs=list(seqs))
    await writer.save_log()
    await writer.db.run("blank_changes", ids=[row["id"] for row in rows])
    for row in rows:
        writer.log("relationship", row["id"], "merge" if heir else "forget", None, heir or None)
        await relabel_facts(writer, row["to_identity"])


async def remove_name(writer: Writer, identity: str) -> None:
    await change_profile(writer, identity, {"name": ""})
    await writer.save_log()
    await writer.db.run("blank_name_changes", identity=identity)


async def remove_profile(writer: Writer, profile: Row) -> None:
    """Its facts and relationships have gone already."""
    db = writer.db.bind(identity=profile["identity"])
    await replace_participant(writer, profile["identity"])
    await db.run("delete_statements_about")
    await db.run("drop_sources_of", seqs=[profile["seq"]])
    await writer.delete_rows("profile", [profile["seq"]])
    await writer.add_tombstones("profile", [profile["text_seq"]])
    shown = f"forgotten {profile['seq']}"
    await writer.save_log()
    await db.run("blank_profile_changes", shown=shown)
    await db.run("unlist_participant", identities=[profile["identity"], *profile["aliases"]])
    writer.log("profile", shown, "forget")
