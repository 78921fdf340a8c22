"""Tenants, their policy, and their users."""

from datetime import datetime
from typing import Any

from google.protobuf import json_format

from fact_svc.store import audit, idempotency
from fact_svc.store.writer import read_policy
from svc_kit.clock import to_timestamp
from svc_kit.memory.vocabulary import GUEST
from svc_kit.postgres.connections import Connection, Row
from svc_kit.postgres.matching import patterns_of
from svc_kit.postgres.paging import Page
from tiermem.errors import AlreadyExists, InvalidArgument, NotFound
from tiermem.internal.v1.fact_pb2 import Caller
from tiermem.v1 import admin_service_pb2 as api
from tiermem.v1.admin_service_pb2 import Policy, Tenant
from tiermem.v1.memory_pb2 import User
from tiermem.v1.memory_service_pb2 import ListUsersRequest, ListUsersResponse

_SWEPT_FIELDS = {"half_life_days", "fade_floor", "episode_retention_days", "activation", "default_consent"}


def may_manage(caller: Caller, tenant: str) -> bool:
    return caller.cluster_admin or tenant == caller.tenant


async def bind_tenant(db: Connection, caller: Caller, asked: str) -> Connection:
    """The connection, for the tenant that is asked for. One out of the caller's reach seems not to exist."""
    db = db.bind(tenant=(tenant := asked or caller.tenant))
    if not may_manage(caller, tenant) or not await db.row("get_tenant"):
        raise NotFound("This key has no such tenant.")
    return db


async def get_tenant(db: Connection) -> Tenant:
    return _tenant((await db.rows("get_tenant"))[0])


async def list_tenants(db: Connection, request: api.ListTenantsRequest) -> api.ListTenantsResponse:
    page = Page.asked(request, "")
    rows = await db.rows("list_tenants", after=page.after, limit=page.limit)
    tenants = [_tenant(row) for row in rows]
    count, token = page.cut(rows, tenants, lambda row: str(row["id"]))
    return api.ListTenantsResponse(tenants=tenants[:count], next_page_token=token)


async def create_tenant(db: Connection, actor: str, request: api.CreateTenantRequest, now: datetime) -> Tenant:
    db, chosen = db.bind(tenant=request.id), _chosen(request.policy)
    if await db.value("add_tenant", chosen=chosen):
        await audit.record(db, actor, "tenant.created", target=request.id, **chosen)
        await idempotency.keep_reply(db, "CreateTenant", request.request_id, now)
    elif await idempotency.earlier_reply(db, "CreateTenant", request.request_id) is None:
        raise AlreadyExists("A tenant has this id already. Choose another, or change that one.", field="id")
    return await get_tenant(db)


async def update_tenant(db: Connection, actor: str, request: api.UpdateTenantRequest, now: datetime) -> Tenant:
    chosen = _chosen(request.policy)
    await db.run("lock_tenant")
    if await idempotency.earlier_reply(db, "UpdateTenant", request.request_id) is None:
        await db.run("update_policy", chosen=chosen)
        if chosen.keys() & _SWEPT_FIELDS:
            await db.run("sweep_tenant")
        await audit.record(db, actor, "policy.changed", target=request.id, **chosen)
        await idempotency.keep_reply(db, "UpdateTenant", request.request_id, now)
    return await get_tenant(db)


def _tenant(row: Row) -> Tenant:
    return Tenant(id=row["id"], policy=read_policy(row["policy"]), created_at=to_timestamp(row["created_at"]))


def _chosen(policy: Policy) -> dict[str, Any]:
    _check_templates(policy)
    return json_format.MessageToDict(policy, preserving_proto_field_name=True)


def _check_templates(policy: Policy) -> None:
    for language, templates in (("en", policy.templates_en), ("zh", policy.templates_zh)):
        for name, place in (("memories", "{memories}"), ("session", "{turns}")):
            template = getattr(templates, name)
            if template and template.count(place) != 1:
                raise InvalidArgument.of(f"policy.templates_{language}.{name}", f"must hold {place} exactly once.")


async def list_users(db: Connection, request: ListUsersRequest) -> ListUsersResponse:
    page = Page.asked(request, "")
    rows = await db.rows(
        "list_users",
        prefix=request.prefix,
        patterns=patterns_of(request.query),
        after=page.after,
        limit=page.limit,
        guest=GUEST,
    )
    users = [User(id=row["user_id"], created_at=to_timestamp(row["created_at"])) for row in rows]
    count, token = page.cut(rows, users, lambda row: str(row["user_id"]))
    return ListUsersResponse(users=users[:count], next_page_token=token)
