"""Writes and reads relationships. A relationship's history is a view of the change log."""

import uuid
from collections.abc import Mapping
from itertools import groupby
from typing import Any, NamedTuple

from fact_svc.people.profiles import checked_identity, ensure_profiles
from fact_svc.people.rendering import render_relationship
from fact_svc.store import idempotency, wire
from fact_svc.store.writer import Writer
from svc_kit.clock import to_timestamp
from svc_kit.postgres.connections import Connection, Row
from svc_kit.postgres.paging import Page
from tiermem.errors import InvalidArgument, NotFound
from tiermem.v1 import people_service_pb2 as api
from tiermem.v1.memory_pb2 import Relationship

_DEFAULTS = {"strength": 0.5, "note": "", "stated": False}
_LOGGED_FIELDS = ("from_identity", "to_identity", "scope", "relation_type", "strength", "note")


class Link(NamedTuple):
    from_identity: str
    to_identity: str
    scope: str

    @classmethod
    def named_by(
        cls,
        request: api.PutRelationshipRequest
        | api.ListRelationshipHistoryRequest
        | api.DeleteRelationshipRequest
        | Relationship,
    ) -> "Link":
        start = checked_identity(request.from_identity, "from_identity")
        end = checked_identity(request.to_identity, "to_identity")
        if start == end:
            raise InvalidArgument.of(
                "to_identity", "is the same as from_identity. No one has a relationship with oneself."
            )
        return cls(start, end, request.scope)


async def find_relationship(db: Connection, link: Link) -> Row:
    if row := await db.row("get_relationship", **link._asdict()):
        return row
    raise NotFound("There is no relationship from the one to the other, in that scope.", field="to_identity")


async def change_relationship(
    writer: Writer, old: Row | None, fields: Mapping[str, Any], cause: int | None = None
) -> int:
    """Gives its `seq`."""
    if old is None:
        await ensure_profiles(writer, dict.fromkeys((fields["from_identity"], fields["to_identity"]), cause))
    new: dict[str, Any] = dict(old or _DEFAULTS | {"seq": writer.next(), "id": str(uuid.uuid4())}) | dict(fields)
    logged = writer.log_fields("relationship", new["id"], old, {name: new[name] for name in _LOGGED_FIELDS}, cause)
    if logged or (old and old["stated"] != new["stated"]):
        await writer.db.run("save_relationship", **new)
        await render_relationship(writer, new["seq"])
    return int(new["seq"])


async def put_relationship(writer: Writer, request: api.PutRelationshipRequest) -> Relationship:
    writer.need_long_term()
    link = Link.named_by(request)
    if await idempotency.earlier_reply(writer.db, "PutRelationship", request.request_id) is None:
        fields: dict[str, Any] = {
            **link._asdict(),
            "relation_type": writer.redact(request.relation_type.strip()),
            "stated": True,
        }
        if request.HasField("strength"):
            fields["strength"] = request.strength
        if request.HasField("note"):
            fields["note"] = writer.redact(request.note)
        writer.set_circumstances(request.change)
        await change_relationship(writer, await writer.db.row("get_relationship", **link._asdict()), fields)
        await idempotency.keep_reply(writer.db, "PutRelationship", request.request_id, writer.now)
    return wire.relationship(await find_relationship(writer.db, link))


async def list_relationships(db: Connection, request: api.ListRelationshipsRequest) -> api.ListRelationshipsResponse:
    page = Page.asked(request, 0)
    rows = await db.rows("list_relationships", identity=request.identity, after=page.after, limit=page.limit)
    relationships = [wire.relationship(row) for row in rows]
    count, token = page.cut(rows, relationships, lambda row: int(row["seq"]))
    return api.ListRelationshipsResponse(relationships=relationships[:count], next_page_token=token)


async def list_history(
    db: Connection, request: api.ListRelationshipHistoryRequest
) -> api.ListRelationshipHistoryResponse:
    page, row = Page.asked(request, 0), await db.row("get_relationship", **Link.named_by(request)._asdict())
    entries = await db.rows("changes_of", entity_type="relationship", entity_id=row["id"]) if row else []
    state: dict[str, Any] = {}
    ends, history = list[Row](), list[api.RelationshipVersion]()
    for _, of_one_write in groupby(entries, key=lambda entry: entry["write_seq"]):
        for entry in of_one_write:
            state |= (
                entry["new_value"] if entry["field_name"] == "create" else {entry["field_name"]: entry["new_value"]}
            )
        if entry["seq"] > page.after and len(ends) < page.limit:
            ends.append(entry)
            shown = {name: state[name] for name in ("relation_type", "strength", "note")}
            reason, changed_at = entry["circumstances"].get("reason"), to_timestamp(entry["changed_at"])
            history.append(api.RelationshipVersion(**shown, reason=reason, changed_at=changed_at))
    count, token = page.cut(ends, history, lambda entry: int(entry["seq"]))
    return api.ListRelationshipHistoryResponse(history=history[:count], next_page_token=token)
