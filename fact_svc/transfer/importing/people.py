"""Imports profiles, relationships and events. Where the user has one already, what is here stays."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from google.protobuf.json_format import MessageToDict

from fact_svc.facts.profile_merge import filled_in
from fact_svc.people.events import save_event
from fact_svc.people.profiles import change_profile, checked_identity, find_profile
from fact_svc.people.relationships import Link, change_relationship
from fact_svc.transfer.importing.batch import Batch, NotNew, require
from language.text import fold
from svc_kit.clock import time_field
from tiermem.errors import InvalidArgument
from tiermem.v1.export_pb2 import ExportedEvent, ExportedProfile, ExportedRelationship, ExportedSource
from tiermem.v1.memory_pb2 import Profile, Relationship

_Record = TypeVar("_Record", ExportedProfile, ExportedRelationship, ExportedEvent)


async def import_people(
    batch: Batch,
    profiles: Mapping[int, ExportedProfile],
    relationships: Mapping[int, ExportedRelationship],
    events: Mapping[int, ExportedEvent],
) -> None:
    await _import(batch, profiles, lambda each: each.id, _profile)
    await _import(batch, relationships, lambda each: each.relationship.id, _relationship)
    await _import(batch, events, lambda each: each.event.id, _event)


async def _import(
    batch: Batch,
    records: Mapping[int, _Record],
    id_of: Callable[[_Record], str],
    save: Callable[[Batch, _Record, bool], Awaitable[int | None]],
) -> None:
    """`save` is told whether all that the record rested on is forgotten. It gives the `seq` that takes the sources."""
    await batch.look_up(map(id_of, records.values()))
    await _look_up_sources(batch, [source for record in records.values() for source in record.sources])
    for index, record in records.items():
        with batch.taking(index):
            batch.claim(id_of(record))
            rows = _source_rows(batch, record.sources)
            if seq := await save(batch, record, bool(record.sources) and not rows):
                await batch.writer.db.bind(entity_seq=seq).run_each("import_source", rows)


async def _look_up_sources(batch: Batch, sources: Sequence[ExportedSource]) -> None:
    await batch.look_up(source.id for source in sources)
    await batch.look_up_messages(source.message for source in sources)


def _source_rows(batch: Batch, sources: Sequence[ExportedSource]) -> list[dict[str, Any]]:
    rows = []
    for source in sources:
        with suppress(NotNew):
            message_seq = batch.basis(source.message)
            batch.claim(source.id)
            rows.append(
                {"seq": batch.writer.next(), "id": source.id, "message_seq": message_seq, "excerpt": source.excerpt}
            )
    return rows


def _times(batch: Batch, record: Profile | Relationship) -> dict[str, Any]:
    return {name: time_field(record, name) or batch.writer.now for name in ("created_at", "updated_at")}


async def _profile(batch: Batch, record: ExportedProfile, is_baseless: bool) -> int | None:
    writer, profile = batch.writer, record.profile
    require(identity=profile.identity)
    identity = checked_identity(profile.identity, "identity")
    if is_baseless and not record.stated:
        raise NotNew
    fields = {
        "name": "" if is_baseless else profile.name,
        "bio": profile.bio,
        "avatar_hash": profile.avatar_hash,
        "preferences": MessageToDict(profile.preferences),
        "aliases": list(profile.aliases),
        "stated": record.stated,
    }
    if old := await writer.db.row("profiles_named", identities=[identity]):
        aliases = list(dict.fromkeys([*old["aliases"], *profile.aliases]))
        await change_profile(writer, identity, filled_in(old, fields) | {"aliases": aliases})
        await batch.spend([record.id])
        return None if old["name"] else int(old["seq"])
    await change_profile(writer, identity, fields)
    await writer.db.run("backdate_profile", identity=identity, id=record.id, **_times(batch, profile))
    return int((await find_profile(writer.db, identity))["seq"])


async def _relationship(batch: Batch, record: ExportedRelationship, is_baseless: bool) -> int:
    writer, new = batch.writer, record.relationship
    require(from_identity=new.from_identity, to_identity=new.to_identity, relation_type=new.relation_type)
    link = Link.named_by(new)
    if is_baseless and not record.stated:
        raise NotNew
    if old := await writer.db.row("get_relationship", **link._asdict()):
        await batch.spend([new.id])
        if fold(old["relation_type"]) != fold(new.relation_type):
            raise InvalidArgument("The two have another relationship here, which stays.")
        return await change_relationship(
            writer, old, {"note": old["note"] or new.note, "stated": old["stated"] or record.stated}
        )
    fields = {name: getattr(new, name) for name in ("id", "relation_type", "strength", "note")}
    seq = await change_relationship(writer, None, link._asdict() | fields | {"stated": record.stated})
    await writer.db.run("backdate_relationship", seq=seq, **_times(batch, new))
    return seq


async def _event(batch: Batch, record: ExportedEvent, is_baseless: bool) -> int:
    writer, event = batch.writer, record.event
    require(event_type=event.event_type, description=event.description)
    if is_baseless:
        raise NotNew
    fields = {name: getattr(event, name) for name in ("id", "event_type", "description", "importance", "scene_hash")}
    fields |= {
        "occurred_at": time_field(event, "occurred_at") or writer.now,
        "participant_ids": list(dict.fromkeys(checked_identity(each, "participant") for each in event.participant_ids)),
        "scope": event.scope,
        "metadata": MessageToDict(event.metadata),
        "extracted": record.extracted,
        "session_id": record.session_id or None,
    }
    twin = await writer.db.row("summary_event", **fields)
    if record.extracted and not twin:
        around = await writer.db.rows("events_around", **fields)
        twin = next((row for row in around if fold(row["description"]) == fold(event.description)), None)
    if twin and (record.sources or twin.get("session_id")):
        await batch.spend([event.id])
        return int(twin["seq"])
    return int((await save_event(writer, fields))["seq"])
