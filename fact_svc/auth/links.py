"""Links that sign in to the console. No link is stored; spending one is recorded, so that it works once."""

from datetime import datetime, timedelta

from fact_svc.auth.credentials import THE_KEY, Token, TokenSigner, new_token_id
from fact_svc.auth.sessions import expiry, terms_for_user
from fact_svc.store import audit
from svc_kit.clock import to_timestamp
from svc_kit.postgres.connections import Connection
from tiermem.errors import Unauthenticated
from tiermem.internal.v1.fact_pb2 import Caller, TokenTerms
from tiermem.v1.admin_service_pb2 import CreateKeyLinkRequest, Policy, RedeemLinkRequest, RedeemLinkResponse
from tiermem.v1.memory_pb2 import SignInLink
from tiermem.v1.user_service_pb2 import CreateUserLinkRequest

_LINK_SECONDS = 300
_USER_SECONDS = 3600
_KEY_SECONDS = 8 * 3600
_SPENT_FOR = timedelta(days=1)  # far longer than any link lasts


async def create_user_link(
    db: Connection, signer: TokenSigner, caller: Caller, request: CreateUserLinkRequest, now: datetime
) -> SignInLink:
    terms = terms_for_user(caller, on_behalf=request.on_behalf)
    await audit.record(db, caller.actor, "user.link_created", user=request.user, on_behalf=terms.on_behalf)
    return _link(signer, caller.key_id, caller.owner_id, terms, request.ttl_seconds, now)


def create_key_link(signer: TokenSigner, caller: Caller, request: CreateKeyLinkRequest, now: datetime) -> SignInLink:
    terms = TokenTerms(all_tenants=request.all_tenants and caller.cluster_admin)
    return _link(signer, caller.key_id, THE_KEY, terms, request.ttl_seconds, now)


def _link(
    signer: TokenSigner, key_id: str, owner_id: int, terms: TokenTerms, seconds: int, now: datetime
) -> SignInLink:
    expires_at = expiry(terms, now.replace(microsecond=0), seconds or _LINK_SECONDS)
    code = signer.sign_link(Token(new_token_id(), key_id, owner_id, expires_at.timestamp(), terms))
    return SignInLink(path=f"/console/#code={code}", code=code, expires_at=to_timestamp(expires_at))


async def redeem_link(
    db: Connection, signer: TokenSigner, caller: Caller, request: RedeemLinkRequest, policy: Policy, now: datetime
) -> RedeemLinkResponse:
    if not await db.value("spend_link", link_id=caller.token_id, keep_from=now - _SPENT_FOR):
        raise Unauthenticated("The link has been used. Ask for a new one.")
    if caller.owner_id:
        terms = caller.terms
        expires_at = expiry(terms, now, min(_USER_SECONDS, policy.token_max_seconds))
        await audit.record(db, caller.actor, "user.signed_in", user=await db.value("user_of_owner"))
    else:
        expires_at, all_tenants = now + timedelta(seconds=_KEY_SECONDS), caller.terms.all_tenants
        for_browser = request.for_browser or all_tenants
        terms = TokenTerms(all_tenants=all_tenants, for_browser=for_browser, ends_by=int(expires_at.timestamp()))
        await audit.record(db, caller.actor, "key.signed_in", target=caller.key_id)
    # It keeps the link's id: one actor, from the sign-in on.
    token = Token(caller.token_id, caller.key_id, caller.owner_id or THE_KEY, expires_at.timestamp(), terms)
    return RedeemLinkResponse(token=signer.sign(token), expires_at=to_timestamp(expires_at))
