"""A tenant's policy, and its users."""

import json
from datetime import datetime

from google.protobuf import json_format

from fact_svc import repeats
from fact_svc.access import GUEST
from fact_svc.database import Connection, Database
from fact_svc.paging import Page
from fact_svc.writing import read_policy
from svc_kit.clock import to_timestamp
from tiermem.errors import InvalidArgument, NotFound
from tiermem.v1.admin_service_pb2 import Policy, Tenant, UpdateTenantRequest
from tiermem.v1.memory_pb2 import User
from tiermem.v1.memory_service_pb2 import ListUsersRequest, ListUsersResponse

_SWEPT_FIELDS = {"half_life_days", "fade_floor", "episode_retention_days"}


async def get_tenant(db: Connection, own: str, asked: str) -> Tenant:
    row = await db.row("get_tenant") if asked == own else None
    if row is None:
        raise NotFound("This key has no such tenant.")
    return Tenant(id=own, policy=read_policy(row["policy"]), created_at=to_timestamp(row["created_at"]))


async def update_tenant(database: Database, own: str, request: UpdateTenantRequest, now: datetime) -> Tenant:
    _check_templates(request.policy)
    chosen = json_format.MessageToDict(request.policy, preserving_proto_field_name=True)
    async with database.transaction(owner_id=0, tenant=own, now=now) as db:
        await get_tenant(db, own, request.id)
        await db.run("lock_tenant")
        if await repeats.earlier_reply(db, "UpdateTenant", request.request_id) is None:
            await db.run("update_policy", chosen=json.dumps(chosen))
            if chosen.keys() & _SWEPT_FIELDS:
                await db.run("sweep_tenant")
            await repeats.keep_reply(db, "UpdateTenant", request.request_id, now)
        return await get_tenant(db, own, request.id)


def _check_templates(policy: Policy) -> None:
    for language, templates in (("en", policy.templates_en), ("zh", policy.templates_zh)):
        for name, place in (("memories", "{memories}"), ("session", "{turns}")):
            template = getattr(templates, name)
            if template and template.count(place) != 1:
                raise InvalidArgument.of(f"policy.templates_{language}.{name}", f"must hold {place} exactly once.")


async def list_users(db: Connection, request: ListUsersRequest) -> ListUsersResponse:
    page = Page.asked(request, "")
    rows = await db.rows("list_users", after=page.after, limit=page.limit, guest=GUEST)
    users = [User(id=row["user_id"], created_at=to_timestamp(row["created_at"])) for row in rows]
    count, token = page.cut(rows, users, lambda row: str(row["user_id"]))
    return ListUsersResponse(users=users[:count], next_page_token=token)
