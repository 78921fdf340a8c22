"""Who is calling, whether they may, and what holds for the user that they name."""

import hashlib
import secrets
from collections.abc import Sequence
from datetime import datetime

from fact_svc import wire
from fact_svc.database import Database
from fact_svc.stored_fact import StoredFact
from fact_svc.writing import read_policy
from svc_kit.vocabulary import ME
from tiermem.errors import InvalidArgument, PermissionDenied, Unauthenticated
from tiermem.internal.v1.fact_pb2 import Caller, Opened, OpenRequest, StandingFact
from tiermem.internal.v1.vector_pb2 import Match
from tiermem.v1.options_pb2 import Permission

GUEST = "guest"
_INSTRUCTION = "reply_style"

_APP = {
    Permission.PERMISSION_MEMORY_READ,
    Permission.PERMISSION_MEMORY_WRITE,
    Permission.PERMISSION_FACT_WRITE,
    Permission.PERMISSION_MEMORY_FORGET,
    Permission.PERMISSION_USER_LIST,
}
_ALLOWED = {
    "app": _APP,
    "admin": {*_APP, Permission.PERMISSION_TENANT_ADMIN},
    "bootstrap": {*_APP, Permission.PERMISSION_TENANT_ADMIN, Permission.PERMISSION_CLUSTER_ADMIN},
}


def _hashed(secret: str) -> bytes:
    """Keys are long and random, so a slow hash would add nothing."""
    return hashlib.sha256(secret.encode()).digest()


async def install_bootstrap_key(database: Database, secret: str, now: datetime) -> None:
    """It takes the place of the one before."""
    async with database.transaction(now=now) as db:
        await db.run("add_default_tenant")
        await db.run("set_bootstrap_key", secret_hash=_hashed(secret))


async def open_call(database: Database, request: OpenRequest, now: datetime, session_start: datetime) -> Opened:
    """`session_start` is the earliest that a session which still has recent turns can have begun."""
    async with database.connection(
        now=now,
        secret_hash=_hashed(request.credential),
        user_id=request.user,
        scope=request.scope,
        session_id=request.session_id,
        forgotten_from=session_start,
    ) as db:
        query = "open_for_prompt" if request.for_prompt else "open"
        row = await db.row(query)
        if row is None:
            raise Unauthenticated("The key is not known. Send `Authorization: Bearer KEY` with a key of this server.")
        if request.permission not in _ALLOWED.get(row["role"], ()):
            raise PermissionDenied(f"A key with the role {row['role']} may not make this call.")
        if request.user == ME:
            raise InvalidArgument.of("user", "is `me`, which a key does not stand for. Name the user.")
        if request.create and row["owner_id"] is None:
            owner_id = 1 + secrets.randbelow(2**63 - 1)
            await db.run("add_user", tenant=row["tenant"], owner_id=owner_id, long_term=request.user != GUEST)
            row = await db.row(query) or row
    opened = Opened(
        caller=Caller(tenant=row["tenant"], owner_id=row["owner_id"], actor=f"key:{row['key_id']}"),
        policy=read_policy(row["policy"]),
        version=row["version"],
        long_term=row["long_term"],
    )
    if request.for_prompt:
        opened.forgotten_message_ids.extend(row["forgotten"])
        if opened.long_term:
            opened.standing.extend(_standing([StoredFact.of(fact) for fact in row["standing"]]))
    return opened


def _standing(facts: Sequence[StoredFact]) -> list[StandingFact]:
    hidden = {(fact.subject, fact.predicate) for fact in facts if fact.single and fact.scope}
    standing = []
    for fact in facts:
        if fact.scope or (fact.subject, fact.predicate) not in hidden:
            hit, instruction = wire.fact_hit(fact), fact.predicate == _INSTRUCTION
            hit.score, hit.reason = 1.0, "a standing instruction" if instruction else "a standing constraint"
            standing.append(StandingFact(match=Match(seq=fact.seq, hit=hit), instruction=instruction))
    return standing
