"""One public call, with all the services at hand."""

from dataclasses import dataclass
from functools import partial

from gateway.overload.permits import Holder
from gateway.services import Services
from svc_kit.memory.request_context import MemoryContext
from svc_kit.rpc import deadline
from tiermem.internal.v1.fact_pb2 import OpenRequest
from tiermem.internal.v1.vector_pb2 import FindRequest, FindResponse


@dataclass(frozen=True)
class RequestContext(MemoryContext):
    services: Services
    asked: OpenRequest

    @classmethod
    async def open(cls, services: Services, request: OpenRequest) -> "RequestContext":
        return cls(services, await services.facts.Open(request), request)

    async def reopened(self) -> "RequestContext":
        """After this call has itself changed what holds."""
        return await self.open(self.services, self.asked)

    async def ask_vectors(self, request: FindRequest, timeout: float) -> FindResponse:
        """The timeout runs from the end of any wait, which leaves the caller at least half of their own time."""
        request.may_refuse, request.timeout_ms = True, int(1000 * deadline.remaining(timeout))
        patience = deadline.remaining(2 * self.services.settings.recall_wait_ms / 1000) / 2
        ask = partial(super().ask_vectors, request, timeout)
        holder = Holder(self.caller.tenant, self.owner_id)
        return await self.services.search_queue.run(holder, ask, patience, _searched_nothing)


def _searched_nothing(reply: FindResponse) -> bool:
    return {"meaning", "keywords"} <= set(reply.degraded)
