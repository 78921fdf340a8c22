"""The RPCs of SessionService."""

from session_svc.store import SessionStore
from svc_kit.rpc.server import Context
from tiermem.errors import InvalidArgument
from tiermem.internal.v1 import session_pb2 as pb

MOST_MESSAGES = 1000
"""In one Append. Redis serves nobody else while it takes them."""


class SessionServicer:
    def __init__(self, store: SessionStore) -> None:
        self._store = store

    async def Append(self, request: pb.AppendRequest, context: Context) -> pb.AppendResponse:
        if len(request.messages) > MOST_MESSAGES:
            complaint = f"has {len(request.messages):,} items; the limit is {MOST_MESSAGES:,}. Split it."
            raise InvalidArgument.of("messages", complaint)
        for position, message in enumerate(request.messages):
            if not message.id:
                raise InvalidArgument.of(f"messages[{position}].id", "is empty. Give each message an id.")
        await self._store.append(_checked(request.key), request.messages, request.idle_seconds, request.max_seconds)
        return pb.AppendResponse()

    async def Read(self, request: pb.ReadRequest, context: Context) -> pb.ReadResponse:
        return pb.ReadResponse(messages=await self._store.read(_checked(request.key)))

    async def Drop(self, request: pb.DropRequest, context: Context) -> pb.DropResponse:
        key = _checked(request.key)
        if request.all:
            await self._store.clear(key)
        await self._store.drop(key, request.message_ids)
        return pb.DropResponse()

    async def EraseSessions(self, request: pb.EraseSessionsRequest, context: Context) -> pb.EraseSessionsResponse:
        return pb.EraseSessionsResponse(count=await self._store.erase(request.owner_id))


def _checked(key: pb.SessionKey) -> pb.SessionKey:
    if not key.session_id:
        raise InvalidArgument.of("key.session_id", "is empty. Name the session.")
    return key
