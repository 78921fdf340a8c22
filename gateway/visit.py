"""One call, once it is known who makes it and what holds for the user."""

from dataclasses import dataclass

from gateway.services import Services
from tiermem.internal.v1.fact_pb2 import Caller, Opened, OpenRequest
from tiermem.internal.v1.session_pb2 import SessionKey
from tiermem.v1.admin_service_pb2 import Policy


@dataclass(frozen=True)
class Visit:
    services: Services
    asked: OpenRequest
    opened: Opened

    @classmethod
    async def open(cls, services: Services, request: OpenRequest) -> "Visit":
        return cls(services, request, await services.facts.Open(request))

    async def reopened(self) -> "Visit":
        """After this call has itself changed what holds."""
        return await self.open(self.services, self.asked)

    @property
    def caller(self) -> Caller:
        return self.opened.caller

    @property
    def owner_id(self) -> int:
        """0 for a user who has never written."""
        return self.opened.caller.owner_id

    @property
    def policy(self) -> Policy:
        return self.opened.policy

    def time_zone(self, asked: str) -> str:
        return asked or self.policy.time_zone or "UTC"

    def session_key(self, session_id: str) -> SessionKey:
        return SessionKey(owner_id=self.owner_id, session_id=session_id)
