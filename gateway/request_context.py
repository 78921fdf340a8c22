"""One public call, with all the services at hand."""

from dataclasses import dataclass, replace

from gateway.services import Services
from svc_kit.memory.request_context import MemoryContext
from tiermem.internal.v1.fact_pb2 import OpenRequest


@dataclass(frozen=True)
class RequestContext(MemoryContext):
    services: Services
    open_request: OpenRequest

    @classmethod
    async def open(cls, services: Services, request: OpenRequest) -> "RequestContext":
        return cls(services, await services.facts.Open(request), request)

    @property
    def shared(self) -> list["RequestContext"]:
        """One for each memory of `also_read`, to search it by its own consent."""
        return [replace(self, opened=each) for each in self.opened.shared]

    async def reopened(self) -> "RequestContext":
        """After this call has itself changed what holds."""
        return await self.open(self.services, self.open_request)
