"""One call, once it is known who makes it and what holds for the user."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from svc_kit.clock import Clock
from tiermem.internal.v1.fact_pb2 import Caller, Opened
from tiermem.internal.v1.session_pb2 import SessionKey
from tiermem.v1.admin_service_pb2 import Policy

if TYPE_CHECKING:
    from tiermem.internal.v1.fact_pb2_grpc import FactServiceAsyncStub, PeopleStoreServiceAsyncStub
    from tiermem.internal.v1.session_pb2_grpc import SessionServiceAsyncStub
    from tiermem.internal.v1.vector_pb2_grpc import VectorServiceAsyncStub


@dataclass(frozen=True)
class MemoryServices:
    clock: Clock
    facts: "FactServiceAsyncStub"
    people: "PeopleStoreServiceAsyncStub"
    sessions: "SessionServiceAsyncStub"
    vectors: "VectorServiceAsyncStub"


@dataclass(frozen=True)
class MemoryContext:
    services: MemoryServices
    opened: Opened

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
