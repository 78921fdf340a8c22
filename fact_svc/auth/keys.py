"""Makes, lists and revokes a tenant's keys, and makes users' tokens."""

import secrets
from datetime import datetime

from fact_svc.auth.credentials import Token, TokenSigner, hashed, new_secret, new_token_id
from fact_svc.auth.sessions import expiry, terms_for_user
from fact_svc.store import audit, idempotency
from fact_svc.tenants.tenants import may_manage
from svc_kit.clock import to_timestamp
from svc_kit.postgres.connections import Connection, Row
from svc_kit.postgres.paging import Page
from tiermem.errors import InvalidArgument, NotFound
from tiermem.internal.v1.fact_pb2 import Caller
from tiermem.v1 import admin_service_pb2 as api
from tiermem.v1.user_service_pb2 import CreateTokenRequest, CreateTokenResponse

_TOKEN_SECONDS = 900


async def create_key(db: Connection, actor: str, request: api.CreateKeyRequest, now: datetime) -> api.Key:
    await db.run("lock_tenant")
    if earlier := await idempotency.earlier_reply(db, "CreateKey", request.request_id):
        return await _shown(db, earlier.decode())
    key_id, secret = secrets.token_hex(8), new_secret()
    role = api.KeyRole.Name(request.role).removeprefix("KEY_ROLE_").lower()
    await db.run("add_key", id=key_id, role=role, name=request.name, secret_hash=hashed(secret))
    await audit.record(db, actor, "key.created", target=key_id, role=role)
    await idempotency.keep_reply(db, "CreateKey", request.request_id, now, key_id.encode())
    key = await _shown(db, key_id)
    key.secret = secret
    return key


async def list_keys(db: Connection, request: api.ListKeysRequest) -> api.ListKeysResponse:
    page = Page.asked(request, 0)
    rows = await db.rows("list_keys", after=page.after, limit=page.limit)
    keys = [_key(row) for row in rows]
    count, token = page.cut(rows, keys, lambda row: int(row["position"]))
    return api.ListKeysResponse(keys=keys[:count], next_page_token=token)


async def revoke_key(db: Connection, caller: Caller, key_id: str) -> api.Key:
    row = await db.row("get_key", id=key_id)
    if row is None or not may_manage(caller, row["tenant"]):
        raise NotFound("This tenant has no key with that id.", field="id")
    if await db.value("revoke_key", id=key_id):
        await audit.record(db.bind(tenant=row["tenant"]), caller.actor, "key.revoked", target=key_id, role=row["role"])
    return await _shown(db, key_id)


def create_token(
    signer: TokenSigner, caller: Caller, request: CreateTokenRequest, policy: api.Policy, now: datetime
) -> CreateTokenResponse:
    longest = policy.token_max_seconds
    if request.ttl_seconds > longest:
        cure = "Ask for less, or raise the policy's token_max_seconds."
        raise InvalidArgument.of("ttl_seconds", f"is over this tenant's limit of {longest:,}. {cure}")
    terms = terms_for_user(caller)
    expires_at = expiry(terms, now, request.ttl_seconds or min(_TOKEN_SECONDS, longest))
    token = Token(
        new_token_id(), caller.key_id, caller.owner_id, expires_at.timestamp(), terms, also_read=request.also_read
    )
    return CreateTokenResponse(token=signer.sign(token), expires_at=to_timestamp(expires_at))


async def _shown(db: Connection, key_id: str) -> api.Key:
    return _key((await db.rows("get_key", id=key_id))[0])


def _key(row: Row) -> api.Key:
    return api.Key(
        id=row["id"],
        tenant=row["tenant"],
        role=api.KeyRole.Value(f"KEY_ROLE_{row['role'].upper()}"),
        name=row["name"],
        created_at=to_timestamp(row["created_at"]),
        revoked_at=to_timestamp(row["revoked_at"]),
    )
