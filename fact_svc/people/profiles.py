"""Writes and reads profiles."""

from collections.abc import Mapping
from typing import Any

from fact_svc.people.rendering import render_people, render_profile
from fact_svc.store import idempotency, wire
from fact_svc.store.writer import Writer
from language.redaction import Redactor
from svc_kit.memory.vocabulary import ME
from svc_kit.postgres.connections import Connection, Row
from svc_kit.postgres.matching import patterns_of
from svc_kit.postgres.paging import Page
from tiermem.errors import InvalidArgument, NotFound
from tiermem.v1 import people_service_pb2 as api
from tiermem.v1.memory_pb2 import Profile

_AS_AN_ID = Redactor(keeps_random=True)
_LOGGED_FIELDS = ("name", "bio", "avatar_hash", "preferences", "aliases")


def checked_identity(identity: str, field: str) -> str:
    """Redacting it would make one person of all who are known by a phone number."""
    if _AS_AN_ID(identity) != identity:
        raise InvalidArgument.of(field, "holds a phone, card or ID number, or a secret. Use an id that does not.")
    return identity.strip()


async def find_profile(db: Connection, identity: str, field: str = "identity") -> Row:
    for row in await db.rows("profiles_named", identities=[identity.strip()]):
        return row
    raise NotFound("This user has no profile with that identity.", field=field)


async def ensure_profiles(writer: Writer, causes: Mapping[str, int | None]) -> None:
    """Each identity not seen before gets an empty profile. `causes` has the statement or source that names it."""
    if causes:
        known = {row["identity"] for row in await writer.db.rows("profiles_named", identities=list(causes))}
        for identity in sorted(causes.keys() - known):
            await change_profile(writer, identity, {}, causes[identity])


async def change_profile(writer: Writer, identity: str, fields: Mapping[str, Any], cause: int | None = None) -> None:
    old = await writer.db.row("profiles_named", identities=[identity])
    row = dict(old or (await writer.db.rows("add_profile", identity=identity, seq=writer.next()))[0])
    new = row | dict(fields)
    writer.log_fields("profile", identity, old, {name: new[name] for name in _LOGGED_FIELDS}, cause)
    if new != row:
        await writer.db.run("save_profile", **new)
        is_renamed = (new["name"], new["aliases"]) != (row["name"], row["aliases"])
        await (render_people if is_renamed else render_profile)(writer, identity)


async def put_profile(writer: Writer, request: api.PutProfileRequest) -> Profile:
    writer.need_long_term()
    identity = checked_identity(request.identity, "identity")
    if await idempotency.earlier_reply(writer.db, "PutProfile", request.request_id) is None:
        fields: dict[str, Any] = {"stated": True}
        if request.HasField("name"):
            fields["name"] = writer.redact(request.name)
        if request.HasField("bio"):
            fields["bio"] = writer.redact(request.bio)
        if request.HasField("avatar_hash"):
            fields["avatar_hash"] = request.avatar_hash
        if request.HasField("preferences"):
            fields["preferences"] = wire.redacted_object(request.preferences, writer.redact)
        writer.set_circumstances(request.change)
        await change_profile(writer, identity, fields)
        if "name" in fields:  # it no longer rests on a message
            await writer.db.run("drop_sources_of", seqs=[(await find_profile(writer.db, identity))["seq"]])
        await idempotency.keep_reply(writer.db, "PutProfile", request.request_id, writer.now)
    return wire.profile(await find_profile(writer.db, identity))


async def get_profile(db: Connection, identity: str) -> Profile:
    if identity == ME and not await db.row("profiles_named", identities=[ME]):
        return Profile(identity=ME)
    return wire.profile(await find_profile(db, identity))


async def list_profiles(db: Connection, request: api.ListProfilesRequest) -> api.ListProfilesResponse:
    page = Page.asked(request, 0)
    rows = await db.rows("list_profiles", patterns=patterns_of(request.query), after=page.after, limit=page.limit)
    profiles = [wire.profile(row) for row in rows]
    count, token = page.cut(rows, profiles, lambda row: int(row["seq"]))
    return api.ListProfilesResponse(profiles=profiles[:count], next_page_token=token)
