"""The public calls that the pages make. A page can make no other."""

from collections.abc import AsyncGenerator
from dataclasses import dataclass

from google.protobuf.descriptor import MethodDescriptor
from google.protobuf.message import Message

from gateway.fronts.rest import Backend
from tiermem.errors import PermissionDenied

_BY_PAGE = {
    "My memory": """
        ListFacts CreateFact UpdateFact DeleteFact ListCandidates DecideCandidate GetConsent SetConsent Export EraseUser
        DeleteSession DeleteMessage DeleteEvent DeleteProfile""",
    "Review": "ListReviewQueue CountReviewQueue ReviewCandidate",
    "Tenants, Policy, Keys": """
        ListTenants CreateTenant GetTenant UpdateTenant GetDefaultPolicy ListKeys CreateKey RevokeKey""",
    "Inspect": """
        ListUsers CreateUserLink ListProfiles ListRelationships ListEvents ListChanges ListSnapshots ListSessions
        ListMessages ListParkedJobs RetryParkedJobs ListAudit""",
    "Playground": "ExplainTurn AddMessages Flush GetFact SearchProducts",
}
_ALLOWED = {name for names in _BY_PAGE.values() for name in names.split()}


@dataclass(frozen=True)
class PageCalls:
    backend: Backend

    async def call(self, method: MethodDescriptor, request: Message, credential: str) -> Message:
        return await self.backend.call(_allowed(method), request, credential)

    def stream(self, method: MethodDescriptor, request: Message, credential: str) -> AsyncGenerator[Message, None]:
        return self.backend.stream(_allowed(method), request, credential)

    async def is_ready(self) -> bool:
        return await self.backend.is_ready()


def _allowed(method: MethodDescriptor) -> MethodDescriptor:
    if method.name not in _ALLOWED:
        raise PermissionDenied(f"The console does not call {method.name}. Use /api/v1 with a key.")
    return method
