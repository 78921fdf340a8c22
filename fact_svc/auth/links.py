"""Links that sign in to the console. Making one stores nothing; spending one is recorded, so that it works once."""

from datetime import datetime, timedelta

from fact_svc.auth.credentials import THE_KEY, TokenSigner
from fact_svc.store import audit
from svc_kit.clock import to_timestamp
from svc_kit.postgres.connections import Connection
from tiermem.errors import Unauthenticated
from tiermem.internal.v1.fact_pb2 import Caller
from tiermem.v1.admin_service_pb2 import Policy, RedeemLinkResponse
from tiermem.v1.memory_pb2 import SignInLink

_LINK_SECONDS = 300
_USER_SECONDS = 3600
_KEY_SECONDS = 8 * 3600
_SPENT_FOR = timedelta(days=1)  # far longer than any link lasts


def create_link(signer: TokenSigner, key_id: str, owner_id: int, ttl_seconds: int, now: datetime) -> SignInLink:
    expires_at = now.replace(microsecond=0) + timedelta(seconds=ttl_seconds or _LINK_SECONDS)
    code = signer.sign_link(key_id, owner_id, expires_at)
    return SignInLink(path=f"/console/#code={code}", code=code, expires_at=to_timestamp(expires_at))


async def redeem_link(
    db: Connection, signer: TokenSigner, caller: Caller, policy: Policy, now: datetime
) -> RedeemLinkResponse:
    if not await db.value("spend_link", link_id=caller.link_id, keep_from=now - _SPENT_FOR):
        raise Unauthenticated("The link has been used. Ask for a new one.")
    if caller.owner_id:
        owner_id, seconds = caller.owner_id, min(_USER_SECONDS, policy.token_max_seconds)
    else:
        owner_id, seconds = THE_KEY, _KEY_SECONDS
        await audit.record(db, caller.actor, "key.signed_in", target=caller.key_id)
    expires_at = now + timedelta(seconds=seconds)
    token = signer.sign(caller.key_id, owner_id, expires_at, caller.link_id)  # one actor, from the sign-in on
    return RedeemLinkResponse(token=token, expires_at=to_timestamp(expires_at))
