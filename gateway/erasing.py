"""EraseUser. Once PostgreSQL has let a user go nothing reads the rest, and jobs clear what this call can't."""

import asyncio

from gateway.visit import Visit
from svc_kit import deadline
from tiermem.errors import TiermemError
from tiermem.internal.v1.fact_pb2 import Call
from tiermem.internal.v1.session_pb2 import EraseSessionsRequest
from tiermem.internal.v1.vector_pb2 import EraseVectorsRequest
from tiermem.v1.user_service_pb2 import EraseUserRequest, EraseUserResponse

_STORE_SECONDS = 20.0
_SHARE_OF_DEADLINE = 0.8  # the rest is for the receipt to get back


async def erase_user(visit: Visit, request: EraseUserRequest) -> EraseUserResponse:
    services = visit.services
    erased = await services.governance.EraseUser(Call(caller=visit.caller, erase_user=request))
    receipt, pending = erased.receipt, set[str]()

    async def from_redis(owner_id: int) -> None:
        try:
            reply = await services.sessions.EraseSessions(EraseSessionsRequest(owner_id=owner_id))
            receipt.counts.redis += reply.count
        except TiermemError:
            pending.add("redis")

    async def from_milvus(owner_id: int) -> None:
        try:
            reply = await services.vectors.EraseVectors(EraseVectorsRequest(owner_id=owner_id))
            receipt.counts.milvus += reply.count
            pending.update(["milvus"] if reply.pending else [])
        except TiermemError:
            pending.add("milvus")

    with deadline.within(_SHARE_OF_DEADLINE * deadline.remaining(_STORE_SECONDS)):
        await asyncio.gather(*(erase(owner_id) for owner_id in erased.owner_ids for erase in (from_redis, from_milvus)))
    receipt.pending.extend(sorted(pending))
    return receipt
