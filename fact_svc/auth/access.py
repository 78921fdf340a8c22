"""Who is calling, whether they may, and what holds for the user that they name."""

import secrets
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass

from fact_svc.auth.credentials import Token, TokenSigner, hashed
from fact_svc.auth.roles import check_permission, role_of, within_tenant
from fact_svc.facts.user_profile import MOST_ENDED, MOST_FACTS, profile_of
from fact_svc.store.database import Database
from fact_svc.store.writer import read_policy
from fact_svc.tenants.reconciliation import has_long_term, is_reconciled, reconcile
from svc_kit.clock import Clock
from svc_kit.memory.policy import activation_of
from svc_kit.memory.vocabulary import GUEST, ME
from svc_kit.postgres.connections import Connection, Row
from tiermem.errors import InvalidArgument, NotFound, PermissionDenied, Unauthenticated
from tiermem.internal.v1.fact_pb2 import Caller, Opened, OpenRequest
from tiermem.v1.admin_service_pb2 import KEY_ROLE_UNSPECIFIED, Identity, KeyRole
from tiermem.v1.memory_pb2 import Consent
from tiermem.v1.options_pb2 import PERMISSION_IDENTITY_READ

_CENTURY = 100 * 365 * 86400.0  # seconds; a far longer time is out of PostgreSQL's range


@dataclass(frozen=True)
class Authenticator:
    database: Database
    clock: Clock
    tokens: TokenSigner
    session_seconds: float
    """The longest that a session keeps its recent turns, unless the tenant says longer."""

    async def open(self, request: OpenRequest) -> Opened:
        token = self.tokens.read(request.credential)
        if token and token.expires_at <= self.clock().timestamp():
            raise Unauthenticated(f"The {_name_of(token)} has expired. Ask the app for a new one.")
        while True:  # one query as a rule, and once more after the user was made or brought in line with the policy
            async with self._connection() as db:
                user, row = await _identify(db, request, token)
                consent = row["consent"]
                if user and row["owner_id"] is None:
                    consent = await _consent_of_new_user(
                        db.bind(tenant=row["tenant"], user_id=user), user, row, request.create
                    )
                    if request.create:
                        continue
            if row["owner_id"] is None or is_reconciled(row):
                opened = _opened(request, token, user, row, consent)
                opened.graph = self.database.keeps_graph
                for other in _others(request, token, user):
                    opened.shared.extend(await self._open_shared(request, row["key_id"], other))
                return opened
            await reconcile(self.database, row["owner_id"], self.clock)

    async def _open_shared(self, request: OpenRequest, key_id: str, user: str) -> list[Opened]:
        """Nothing for a user who is unknown in the key's tenant, or has no long-term memory."""
        asked = OpenRequest(user=user, for_prompt=request.for_prompt, scope=request.scope)
        while True:
            async with self._connection() as db:
                row = await _read(db, asked, user, key_id=key_id)
            if row is None or row["owner_id"] is None:
                return []
            if is_reconciled(row):
                opened = _opened(asked, None, user, row, row["consent"])
                opened.caller.CopyFrom(Caller(tenant=row["tenant"], owner_id=row["owner_id"]))
                return [opened] if opened.long_term else []
            await reconcile(self.database, row["owner_id"], self.clock)

    def _connection(self) -> AbstractAsyncContextManager[Connection]:
        return self.database.connection(now=self.clock(), session_seconds=min(self.session_seconds, _CENTURY))


def _others(request: OpenRequest, token: Token | None, user: str) -> list[str]:
    others = [each for each in dict.fromkeys(request.also_read) if each not in (user, ME)]
    if token and token.is_for_user and not set(others) <= set(token.also_read):
        cure = "Ask the app for one that is made with that user in `also_read`."
        raise PermissionDenied(f"The token was not made to read a user whom also_read names. {cure}", field="also_read")
    return others


async def _read(
    db: Connection, request: OpenRequest, user: str, *, key_id: str | None, secret_hash: bytes | None = None
) -> Row | None:
    return await db.row(
        "open_for_prompt" if request.for_prompt else "open",
        secret_hash=secret_hash,
        key_id=key_id,
        user_id=user,
        scope=request.scope,
        session_id=request.session_id,
        most_facts=MOST_FACTS + 1,
        most_ended=MOST_ENDED,
    )


async def _identify(db: Connection, request: OpenRequest, token: Token | None) -> tuple[str, Row]:
    owner_id = token.owner_id if token and token.is_for_user else None
    user = request.user if owner_id is None else await db.value("user_of_owner", owner_id=owner_id)
    secret_hash = None if token else hashed(request.credential)
    row = await _read(db, request, user, key_id=token.key_id if token else None, secret_hash=secret_hash)
    if token and (row is None or owner_id not in (None, row["owner_id"])):
        raise Unauthenticated(f"The {_name_of(token)} no longer works: its key was revoked, or its user erased.")
    if row is None:
        raise Unauthenticated("The key is not known, or was revoked. Send `Authorization: Bearer KEY` with a live one.")
    check_permission(role_of(row["role"], token), request.permission)
    if owner_id is not None and request.user not in ("", ME, user):
        raise NotFound("A token reaches its own user alone. Name the user `me`.", field="user")
    if user == ME:
        raise InvalidArgument.of("user", "is `me`, which a key does not stand for. Name the user.")
    return user, row


def _name_of(token: Token) -> str:
    return "link" if token.is_link else "token"


async def _consent_of_new_user(db: Connection, user: str, row: Row, create: bool) -> bool | None:
    """Gives the consent of a user who is not stored: one who was erased may have refused it."""
    consent = False if await db.value("has_refused", user_hash=await db.value("user_hash")) else None
    if create:
        policy, guest = read_policy(row["policy"]), user == GUEST
        await db.run(
            "add_user",
            owner_id=1 + secrets.randbelow(2**63 - 1),
            guest=guest,
            consent=consent,
            long_term=has_long_term(guest, consent, policy),
            activation=activation_of(policy),
        )
    return consent


def _opened(request: OpenRequest, token: Token | None, user: str, row: Row, consent: bool | None) -> Opened:
    policy, key = read_policy(row["policy"]), f"key:{row['key_id']}"
    caller = Caller(
        tenant=row["tenant"],
        owner_id=row["owner_id"],
        actor=f"token:{token.id} {key}" if token else key,
        key_id=row["key_id"],
        cluster_admin=row["role"] == "bootstrap" and not token,
        hidden=not row["long_term"],
        link_id=token.id if token and token.is_link else "",
    )
    opened = Opened(
        caller=caller,
        policy=policy,
        version=row["version"],
        long_term=row["long_term"],
        user=user if request.user else "",
        consent=Consent(long_term=has_long_term(user == GUEST, consent, policy), chosen=consent is not None),
        rate_key=f"{key} {token.owner_id}" if token else key,  # one user must not use up the app's calls
    )
    if request.permission == PERMISSION_IDENTITY_READ:
        role = KEY_ROLE_UNSPECIFIED if user else KeyRole.Value(f"KEY_ROLE_{within_tenant(row['role']).upper()}")
        opened.identity.CopyFrom(Identity(tenant=row["tenant"], user=user, role=role, activation=policy.activation))
    if request.for_prompt:
        opened.forgotten_message_ids.extend(row["forgotten"])
        if opened.long_term and policy.recall_long_term:
            opened.profile.CopyFrom(profile_of(row["facts"], row["ended"]))
            for fact in (*opened.profile.facts, *opened.profile.ended):
                fact.match.hit.user = user
    return opened
