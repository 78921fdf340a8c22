"""Imports the change log and the snapshots.

An import logs its own changes like any write, but provisionally: the history that the file has for a thing takes their
place. An entry is kept only if forgetting can find its values, and its actor is always the key that imports.
"""

import re
from collections.abc import Collection, Mapping
from typing import Any

from google.protobuf.json_format import MessageToDict

from fact_svc.facts.slots import log_differences
from fact_svc.people.profiles import checked_identity
from fact_svc.store import wire
from fact_svc.transfer.importing.batch import Batch, NotNew, require
from svc_kit.clock import time_field
from svc_kit.memory.policy import requires_approval
from tiermem.errors import InvalidArgument
from tiermem.v1.export_pb2 import ExportedChange, ExportedSnapshot
from tiermem.v1.memory_pb2 import Change, ChangeEntry

_ENDINGS = ("forget", "merge")
_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_RELATIONSHIP_FIELDS: dict[str, Any] = {"relation_type": str, "strength": int | float, "note": str}


async def import_changes(batch: Batch, changes: Mapping[int, ExportedChange]) -> None:
    writer, entries = batch.writer, [change.entry for change in changes.values()]
    await batch.look_up(
        each
        for change in changes.values()
        for each in (change.id, change.cause_id, change.profile_id, change.entry.entity_id, change.entry.replaced_id)
    )
    profiles = await writer.db.rows("profiles_named", identities=[entry.entity_id for entry in entries])
    identities, rows = {row["identity"] for row in profiles}, []
    for index, change in changes.items():
        with batch.taking(index):
            batch.claim(change.id)
            row = _row(batch, change)
            row["is_held"] = _is_held(batch, row, change.profile_id)
            if not _belongs(batch, row, identities):
                raise NotNew
            if row["is_held"] and row["entity_type"] == "relationship":
                _check_relationship(row["field_name"], row["new_value"])
            rows.append(row)
    await writer.save_log()
    await writer.db.run_each("import_change", rows)
    await log_differences(writer, {row["entity_id"] for row in rows if row["entity_type"] == "fact"})


def _row(batch: Batch, change: ExportedChange) -> dict[str, Any]:
    writer, entry = batch.writer, change.entry
    require(entity_type=wire.entity_name(entry.entity_type), entity_id=entry.entity_id, field_name=entry.field_name)
    changed_at, cause = time_field(entry, "changed_at") or writer.now, batch.held.get(change.cause_id)
    return {
        "seq": writer.next(),
        "id": change.id,
        "entity_type": wire.entity_name(entry.entity_type),
        "entity_id": _checked_id(entry.entity_id, "entity_id"),
        "field_name": entry.field_name,
        "old_value": MessageToDict(entry.old_value),
        "new_value": MessageToDict(entry.new_value),
        "replaced_id": _checked_id(entry.replaced_id, "replaced_id"),
        "changed_at": changed_at,
        "actor": writer.actor,
        "original_actor": entry.original_actor or entry.actor,
        "cause_seq": cause["seq"] if cause else None,
        "write_seq": -round(changed_at.timestamp() * 1e6),  # the entries of one write share their time
        "circumstances": _circumstances(entry),
    }


def _checked_id(text: str, field: str) -> str:
    """The digits of a UUID can pass for a card's number."""
    return text if _is_uuid(text) else checked_identity(text, field)


def _circumstances(entry: ChangeEntry) -> dict[str, Any]:
    """Without what is read from the message, and so is forgotten with it."""
    shown = MessageToDict(entry, preserving_proto_field_name=True)
    told = {name: shown[name] for name in Change.DESCRIPTOR.fields_by_name if name in shown}
    if entry.message_id:
        told.pop("trigger_dialogue", None)
        if entry.trigger_method == "extraction":
            told = {name: told[name] for name in told.keys() - {"time_desc", "scene_context"}} | {"who": "the user"}
    return told


def _is_held(batch: Batch, row: Mapping[str, Any], profile_id: str) -> bool:
    """The very thing that the entry is about is here, and not only one that it was merged into."""
    is_profile = row["entity_type"] == "profile"
    held = batch.held.get(profile_id if is_profile else row["entity_id"])
    logged_id = (is_profile and row["replaced_id"]) or row["entity_id"]
    if held is None or (held["kind"], held["logged_id"]) != (row["entity_type"], logged_id):
        return False
    if held["updated_at"] and row["changed_at"] > held["updated_at"]:
        raise NotNew  # the state that is here stayed, so this did not happen to it
    return True


def _belongs(batch: Batch, row: Mapping[str, Any], identities: Collection[str]) -> bool:
    is_profile, is_ending = row["entity_type"] == "profile", row["field_name"] in _ENDINGS
    holds_replaced = not is_profile and row["replaced_id"] and row["old_value"] is not None
    if holds_replaced and row["replaced_id"] not in batch.held:
        return False
    if row["is_held"]:
        return is_profile or not is_ending  # a profile may have been made anew
    if is_profile and row["entity_id"] in identities:
        return False
    names_heir = row["field_name"] == "merge" and _is_uuid(row["new_value"])
    has_values = (row["old_value"] is not None and not holds_replaced) or (
        row["new_value"] is not None and not names_heir
    )
    return not has_values and (is_ending or not row["circumstances"])


def _check_relationship(field_name: str, new_value: Any) -> None:
    """Its history is replayed from these."""
    state = new_value if field_name == "create" and isinstance(new_value, dict) else {field_name: new_value}
    for name, kind in _RELATIONSHIP_FIELDS.items():
        if field_name in ("create", name) and not isinstance(state.get(name), kind):
            raise InvalidArgument.of("new_value", f"lacks a relationship's {name}.")


async def import_snapshots(batch: Batch, snapshots: Mapping[int, ExportedSnapshot]) -> None:
    for index, snapshot in snapshots.items():
        with batch.taking(index):
            created_at = time_field(snapshot, "created_at")
            db = batch.writer.db.bind(created_at=created_at)
            (state,) = await db.rows("snapshot_state")
            if state["is_known"]:
                raise NotNew
            if requires_approval(batch.writer.policy):
                raise InvalidArgument("It lists active facts, and in this tenant imported ones are candidates.")
            if state["has_later"] or snapshot.version != state["latest"] + 1:
                raise InvalidArgument("The user has other snapshots, and those are numbered as they were made.")
            await db.run("import_snapshot", seq=snapshot.version, ids=list(snapshot.fact_ids))


def _is_uuid(value: object) -> bool:
    return isinstance(value, str) and _UUID.fullmatch(value) is not None
