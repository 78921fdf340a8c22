"""A user's consent, and their erasure."""

from datetime import datetime, timedelta

from fact_svc.store import audit, idempotency
from fact_svc.store.writer import Writer
from fact_svc.tenants.reconciliation import follow_consent, has_long_term
from svc_kit.clock import to_timestamp
from svc_kit.memory.vocabulary import GUEST
from svc_kit.postgres.connections import Connection
from tiermem.errors import FailedPrecondition
from tiermem.internal.v1.fact_pb2 import Caller, Erased
from tiermem.v1.memory_pb2 import Consent
from tiermem.v1.user_service_pb2 import ErasedCounts, EraseUserRequest, EraseUserResponse, SetConsentRequest

_SECOND_PASS_AFTER = timedelta(seconds=2)  # the gateway clears the other stores first, and counts what they held


def refuse_guest(user: str, cure: str = "Name a signed-in user.") -> None:
    if user == GUEST:
        raise FailedPrecondition(f"`guest` is everyone who is not signed in. {cure}", field="user")


async def set_consent(writer: Writer, request: SetConsentRequest) -> Consent:
    refuse_guest(request.user)
    db, consent = writer.db, writer.owner["consent"]
    if await idempotency.earlier_reply(db, "SetConsent", request.request_id) is None:
        if consent != request.long_term:
            consent = request.long_term
            await change_consent(writer, request.user, consent)
        await idempotency.keep_reply(db, "SetConsent", request.request_id, writer.now)
    return Consent(long_term=has_long_term(False, consent, writer.policy), chosen=True)


async def change_consent(writer: Writer, user: str, consent: bool) -> None:
    await writer.db.run("set_consent", consent=consent)
    await follow_consent(writer, consent)
    await audit.record(writer.db, writer.actor, "consent.given" if consent else "consent.refused", user=user)


async def erase(db: Connection, caller: Caller, request: EraseUserRequest, now: datetime, *, graph: bool) -> Erased:
    """In one transaction. Its jobs then clear the other stores, however long those are away."""
    refuse_guest(request.user, "Delete a guest's session instead.")
    user_hash = await db.value("user_hash", user_id=request.user)
    db = db.bind(user_hash=user_hash, kinds=["index", "purge", *["graph"] * graph])
    await db.run("lock_user_hash")  # there may be no owner left to lock
    tenants_own, request_id = db.bind(owner_id=0), request.request_id and f"{user_hash.hex()} {request.request_id}"
    if earlier := await idempotency.earlier_reply(tenants_own, "EraseUser", request_id):
        receipt = EraseUserResponse.FromString(earlier)
    else:
        count = await _retire_owner(db, now)
        receipt_id = await audit.record(db, caller.actor, "user.erased", user=request.user, memories=count)
        counts = ErasedCounts(postgres=count)
        receipt = EraseUserResponse(receipt_id=receipt_id, erased_at=to_timestamp(now), counts=counts)
        await idempotency.keep_reply(tenants_own, "EraseUser", request_id, now, receipt.SerializeToString())
    return Erased(receipt=receipt, owner_ids=await db.column("unfinished_erasures"))


async def _retire_owner(db: Connection, now: datetime) -> int:
    owner = await db.row("lock_owner")
    if owner is None:
        return 0
    count: int = await db.value("count_memories")
    await db.run("keep_refusal" if owner["consent"] is False else "drop_refusal")
    await db.run("delete_owner")
    await db.run("retire_owner", due=now + _SECOND_PASS_AFTER)
    return count
