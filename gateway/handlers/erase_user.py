"""EraseUser. Once PostgreSQL has let a user go nothing reads the rest, and jobs clear what this call can't."""

import asyncio
from collections.abc import Awaitable, Iterator
from typing import Any

from gateway.request_context import RequestContext
from svc_kit.rpc import deadline
from tiermem.errors import TiermemError
from tiermem.internal.v1.extractor_pb2 import EraseGraphRequest
from tiermem.internal.v1.fact_pb2 import Call
from tiermem.internal.v1.session_pb2 import EraseSessionsRequest
from tiermem.internal.v1.vector_pb2 import EraseVectorsRequest
from tiermem.v1.user_service_pb2 import EraseUserRequest, EraseUserResponse

_STORE_SECONDS = 20.0
_SHARE_OF_DEADLINE = 0.8  # the rest is for the receipt to get back


async def erase_user(ctx: RequestContext, request: EraseUserRequest) -> EraseUserResponse:
    services = ctx.services
    erased = await services.governance.EraseUser(Call(caller=ctx.caller, erase_user=request))
    receipt, pending = erased.receipt, set[str]()

    async def erase(store: str, call: Awaitable[Any]) -> None:
        try:
            reply = await call
        except TiermemError:
            pending.add(store)
        else:
            setattr(receipt.counts, store, getattr(receipt.counts, store) + reply.count)
            pending.update([store] if getattr(reply, "pending", False) else [])

    def erasures(owner_id: int) -> Iterator[Awaitable[None]]:
        yield erase("redis", services.sessions.EraseSessions(EraseSessionsRequest(owner_id=owner_id)))
        yield erase("milvus", services.vectors.EraseVectors(EraseVectorsRequest(owner_id=owner_id)))
        if ctx.opened.graph:
            yield erase("neo4j", services.extractor.EraseGraph(EraseGraphRequest(owner_id=owner_id)))

    with deadline.within(_SHARE_OF_DEADLINE * deadline.remaining(_STORE_SECONDS)):
        await asyncio.gather(*(erasure for owner_id in erased.owner_ids for erasure in erasures(owner_id)))
    receipt.pending.extend(sorted(pending))
    return receipt
