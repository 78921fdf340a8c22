"""Who is calling, whether they may, and what holds for the user that they name."""

import secrets
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass

from fact_svc.auth.credentials import Token, TokenSigner, hashed
from fact_svc.auth.roles import check_permission, may, role_of, within_tenant
from fact_svc.facts.user_profile import MOST_ENDED, MOST_FACTS, profile_of
from fact_svc.store.actors import actor_role
from fact_svc.store.database import Database
from fact_svc.store.writer import read_policy
from fact_svc.tenants.reconciliation import has_long_term, is_reconciled, reconcile
from svc_kit.clock import Clock
from svc_kit.memory.policy import activation_of
from svc_kit.memory.vocabulary import GUEST, ME
from svc_kit.postgres.connections import Connection, Row
from tiermem.errors import InvalidArgument, NotFound, PermissionDenied, Unauthenticated
from tiermem.internal.v1.fact_pb2 import Caller, Opened, OpenRequest, TokenTerms
from tiermem.v1.admin_service_pb2 import Identity, KeyRole
from tiermem.v1.memory_pb2 import ACTOR_ROLE_USER, Consent
from tiermem.v1.options_pb2 import PERMISSION_CLUSTER_ADMIN, PERMISSION_IDENTITY_READ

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
                    opened.shared.extend(await self._open_shared(request, token, other))
                return opened
            await reconcile(self.database, row["owner_id"], self.clock)

    async def _open_shared(self, request: OpenRequest, token: Token | None, user: str) -> list[Opened]:
        """Nothing for a user who is unknown in the key's tenant, or has no long-term memory."""
        asked = OpenRequest(
            credential=request.credential, user=user, for_prompt=request.for_prompt, scope=request.scope
        )
        while True:
            async with self._connection() as db:
                row = await _read(db, asked, token, user)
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


async def _read(db: Connection, request: OpenRequest, token: Token | None, user: str) -> Row | None:
    """A sign-out is looked up in this same query, so it holds on every replica at once and costs no round trip."""
    terms = token.terms if token else TokenTerms()
    return await db.row(
        "open_for_prompt" if request.for_prompt else "open",
        secret_hash=None if token else hashed(request.credential),
        key_id=token.key_id if token else None,
        token_id=token.id if token else "",
        parent_id=terms.parent_id,
        switched_to=terms.tenant or None,
        user_id=user,
        scope=request.scope,
        session_id=request.session_id,
        most_facts=MOST_FACTS + 1,
        most_ended=MOST_ENDED,
    )


async def _identify(db: Connection, request: OpenRequest, token: Token | None) -> tuple[str, Row]:
    owner_id = token.owner_id if token and token.is_for_user else None
    user = request.user if owner_id is None else await db.value("user_of_owner", owner_id=owner_id)
    row = await _read(db, request, token, user)
    if token and (row is None or owner_id not in (None, row["owner_id"])):
        causes = "its session was signed out, its key revoked, or its user erased"
        raise Unauthenticated(f"The {_name_of(token)} no longer works: {causes}.")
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


def _caller(token: Token | None, row: Row) -> Caller:
    caller = Caller(
        tenant=row["tenant"],
        owner_id=row["owner_id"],
        actor=f"key:{row['key_id']}",
        role=actor_role(row["role"]),
        key_id=row["key_id"],
        cluster_admin=may(role_of(row["role"], token), PERMISSION_CLUSTER_ADMIN),
        hidden=not row["long_term"],
    )
    if token:
        caller.token_id = token.id
        caller.terms.CopyFrom(token.terms)
        if acting_id := token.terms.parent_id if token.terms.on_behalf else token.id:
            caller.actor = f"token:{acting_id} {caller.actor}"
        if token.is_for_user and not token.terms.on_behalf:
            caller.role = ACTOR_ROLE_USER
    return caller


def _identity(caller: Caller, user: str, row: Row) -> Identity:
    identity = Identity(tenant=caller.tenant, activation=read_policy(row["policy"]).activation)
    if user:
        identity.user, identity.on_behalf = user, caller.terms.on_behalf
    else:
        identity.role = KeyRole.Value(f"KEY_ROLE_{within_tenant(row['role']).upper()}")
        identity.key_id, identity.key_name, identity.all_tenants = caller.key_id, row["key_name"], caller.cluster_admin
    return identity


def _opened(request: OpenRequest, token: Token | None, user: str, row: Row, consent: bool | None) -> Opened:
    policy, key = read_policy(row["policy"]), f"key:{row['key_id']}"
    opened = Opened(
        caller=_caller(token, row),
        policy=policy,
        version=row["version"],
        long_term=row["long_term"],
        user=user if request.user else "",
        consent=Consent(long_term=has_long_term(user == GUEST, consent, policy), chosen=consent is not None),
        rate_key=f"{key} {token.owner_id}" if token else key,  # one user must not use up the app's calls
    )
    if request.permission == PERMISSION_IDENTITY_READ:
        opened.identity.CopyFrom(_identity(opened.caller, user, row))
    if request.for_prompt:
        opened.forgotten_message_ids.extend(row["forgotten"])
        if opened.long_term and policy.recall_long_term:
            opened.profile.CopyFrom(profile_of(row["facts"], row["ended"]))
            for fact in (*opened.profile.facts, *opened.profile.ended):
                fact.match.hit.user = user
    return opened
