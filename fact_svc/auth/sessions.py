"""Sessions: what one hands on to the tokens that it makes, how it moves to another tenant, and how it ends."""

from datetime import UTC, datetime, timedelta

from fact_svc.auth.credentials import THE_KEY, Token, TokenSigner
from fact_svc.store import audit
from svc_kit.postgres.connections import Connection
from tiermem.internal.v1.fact_pb2 import Caller, TokenTerms
from tiermem.v1.admin_service_pb2 import SwitchTenantResponse

_KEPT_FOR = timedelta(days=2)  # no token lasts over a day


def terms_for_user(maker: Caller, *, on_behalf: bool = False) -> TokenTerms:
    """A session is a person, so what it makes for a user acts as that person, and does not outlive the session."""
    return TokenTerms(
        tenant=maker.terms.tenant,
        on_behalf=on_behalf or bool(maker.token_id),
        parent_id=maker.token_id,
        ends_by=maker.terms.ends_by,
    )


def expiry(terms: TokenTerms, now: datetime, seconds: int) -> datetime:
    wanted = now + timedelta(seconds=seconds)
    return min(wanted, datetime.fromtimestamp(terms.ends_by, UTC)) if terms.ends_by else wanted


async def switch_tenant(db: Connection, signer: TokenSigner, caller: Caller, tenant: str) -> SwitchTenantResponse:
    """`db` is bound to that tenant, whose audit list shows the visit."""
    await audit.record(db, caller.actor, "key.signed_in", target=caller.key_id)
    terms = TokenTerms(tenant=tenant, all_tenants=True, for_browser=True, ends_by=caller.terms.ends_by)
    return SwitchTenantResponse(token=signer.sign(Token(caller.token_id, caller.key_id, THE_KEY, terms.ends_by, terms)))


async def sign_out(db: Connection, caller: Caller, keep_links: bool, now: datetime) -> None:
    await db.run("add_sign_out", token_id=caller.token_id, keep_links=keep_links, keep_from=now - _KEPT_FOR)
    if not caller.owner_id:
        await audit.record(db, caller.actor, "key.signed_out", target=caller.key_id)
