"""The one way in, for every front: a permit, limits, the credential and its permission, the rate, the handler."""

import asyncio
import uuid
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing
from dataclasses import dataclass, field
from typing import Any, cast

import grpc
from google.protobuf.descriptor import MethodDescriptor
from google.protobuf.message import Message

from gateway import degradation, limits
from gateway.handlers.registry import handler_of
from gateway.overload.admission import Admission, Permit
from gateway.overload.rate_limit import RateLimiter
from gateway.request_context import RequestContext
from gateway.services import Services
from svc_kit.rpc.channels import is_serving
from tiermem.errors import Unauthenticated
from tiermem.internal.v1.fact_pb2 import OpenRequest
from tiermem.v1 import options_pb2

_INLINE_BYTES = 200_000  # checking more than this could hold up other calls
_WAIT_AT_ONCE = ("Flush", "Export", "Reindex")
_WAIT_FOR_MODEL = ("Chat", "StreamChat")
"""These keep a short permit until the model is called."""


@dataclass(frozen=True)
class Dispatcher:
    services: Services
    channels: Sequence[grpc.aio.Channel]
    rates: RateLimiter
    admission: Admission
    stopping: asyncio.Event = field(default_factory=asyncio.Event)

    async def call(self, method: MethodDescriptor, request: Message, credential: str) -> Message:
        with self._enter(method, request, credential) as permit:
            ctx = await self.open(method, request, credential)
            if self._waits_at_once(method):
                permit.move_to_long_pool()
            reply: Message = await handler_of(method).run(ctx, request)
        degradation.count_reply(reply)
        return reply

    async def stream(self, method: MethodDescriptor, request: Message, credential: str) -> AsyncGenerator[Message]:
        with self._enter(method, request, credential) as permit:
            ctx = await self.open(method, request, credential)
            if self._waits_at_once(method):
                permit.move_to_long_pool()
            async with aclosing(handler_of(method).run(ctx, request)) as replies:
                async for reply in replies:
                    permit.move_to_long_pool()  # the reader sets the pace from here
                    degradation.count_reply(reply)
                    yield reply

    async def is_ready(self) -> bool:
        return not self.stopping.is_set() and all(await asyncio.gather(*map(is_serving, self.channels)))

    async def admit(self, method: MethodDescriptor, request: Message, credential: str) -> RequestContext:
        """For a front that only needs to know who calls."""
        with self._enter(method, request, credential):
            return await self.open(method, request, credential)

    async def open(self, method: MethodDescriptor, request: Message, credential: str) -> RequestContext:
        """The caller holds a permit."""
        if not credential:
            raise Unauthenticated("The key is missing. Send `Authorization: Bearer KEY`.")
        if request.ByteSize() > _INLINE_BYTES:
            await asyncio.to_thread(limits.check, request)
        else:
            limits.check(request)
        extensions: Any = method.GetOptions().Extensions
        handler = handler_of(method)
        opening = OpenRequest(
            credential=credential,
            user=getattr(request, "user", ""),
            create=handler.creates_user,
            permission=extensions[options_pb2.permission],
            for_prompt=handler.builds_prompt,
            scope=getattr(request, "scope", handler.scope),
            session_id=getattr(request, "session_id", ""),
            # In a request for a token it is a grant, and nothing is read.
            also_read=getattr(request, "also_read", ()) if method.name != "CreateToken" else (),
        )
        try:
            ctx = await RequestContext.open(self.services, opening)
        except Unauthenticated:
            self.admission.note_invalid(credential)
            raise
        self.admission.note_valid(credential, ctx.opened)
        if method.name != "SignOut":  # or whoever stole a session could keep it by using up its calls
            self.rates.admit(ctx.opened.rate_key, ctx.policy.requests_per_minute)
        if opening.user != ctx.opened.user:
            cast(Any, request).user = ctx.opened.user  # it said `me`
        if not handler.makes_its_own_ids and getattr(request, "request_id", None) == "":
            cast(Any, request).request_id = str(uuid.uuid4())  # a call to a service that is cut off is sent again
        return ctx

    def _enter(self, method: MethodDescriptor, request: Message, credential: str) -> Permit:
        user, session_id = getattr(request, "user", ""), getattr(request, "session_id", "")
        will_wait = method.name in _WAIT_FOR_MODEL or self._waits_at_once(method)
        return self.admission.enter(credential, user, session_id, will_wait=will_wait)

    def _waits_at_once(self, method: MethodDescriptor) -> bool:
        if method.name == "SearchProducts":  # shop_svc may call the model, out of our sight
            return self.services.model is not None and self.services.settings.shop_understanding != "rules"
        return method.name in _WAIT_AT_ONCE
