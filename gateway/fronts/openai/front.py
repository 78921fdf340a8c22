"""The ASGI app under /v1: chat completions, and the list of models."""

import asyncio
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from starlette.requests import ClientDisconnect
from starlette.types import Receive, Scope, Send

from gateway import degradation
from gateway.dispatch import Dispatcher
from gateway.fronts.openai import errors
from gateway.fronts.openai.conversation import Conversation, read_conversation, with_instructions
from gateway.fronts.openai.headers import BY_FIELD, USER, MemoryOptions, read_options
from gateway.fronts.openai.idempotency import RequestFingerprint, keyed_origin
from gateway.fronts.openai.relay import relay
from gateway.fronts.openai.turn import DEFAULT_SESSION, Turn
from gateway.fronts.openai.upstream import Upstream
from gateway.fronts.rest.decoding import parse_object
from gateway.fronts.rest.exchange import LARGE_BODY_BYTES, Exchange
from gateway.fronts.rest.streams import while_client_listens
from gateway.overload.admission import Permit
from gateway.request_context import RequestContext
from svc_kit.llm.client import ModelUnset
from svc_kit.memory.vocabulary import GUEST, ME
from svc_kit.rpc import calls, deadline
from svc_kit.rpc.server import as_public
from svc_kit.rpc.trust import Trust
from tiermem.errors import InvalidArgument, NotFound
from tiermem.v1 import memory_service_pb2

MAX_BODY_BYTES = 32 * 2**20
"""Images and files come in the body."""
_METHODS = memory_service_pb2.DESCRIPTOR.services_by_name["MemoryService"].methods_by_name
_NO_MEMORY = MemoryOptions("off", "", "", "", "", None, "")


@dataclass(frozen=True)
class CompletionsFront:
    dispatcher: Dispatcher
    upstream: Upstream | None
    trust: Trust

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        exchange = Exchange(scope, receive, send, errors.from_error)
        deadline.begin(None)
        try:
            match scope["method"], scope["path"].rstrip("/").split("/")[2:]:
                case "POST", ["chat", "completions"]:
                    calls.name("chat/completions")
                    if exchange.is_large:  # decoding it would cost far more than the refusal
                        self.dispatcher.admission.check(exchange.credential(), exchange.header(USER))
                    if exchange.may_be_oversized:  # a stranger must not make us hold so much
                        with self._enter(exchange, _NO_MEMORY):
                            await self._open(exchange, _NO_MEMORY)
                    raw = await exchange.body(MAX_BODY_BYTES)
                    await while_client_listens(self._complete(exchange, raw, send), receive)
                case "GET", ["models", *name] if not {".", ".."} & set(name):
                    calls.name("models")
                    await self._pass_on("/".join(["models", *map(quote, name)]), exchange, send)
                case _:
                    raise NotFound(
                        "Of OpenAI's routes, Tiermem serves POST /v1/chat/completions and GET /v1/models. "
                        "Send any other to your provider."
                    )
        except ClientDisconnect:
            pass
        except Exception as error:
            await exchange.refuse(as_public(error, "chat/completions"))

    async def _complete(self, exchange: Exchange, raw: bytes, send: Send) -> None:
        exchange.credential()
        large = len(raw) > LARGE_BODY_BYTES
        body, options, conversation = await asyncio.to_thread(_read, exchange, raw) if large else _read(exchange, raw)
        if not conversation:
            return await self._pass_on("chat/completions", exchange, send, body, options)
        with self._enter(exchange, options) as permit:
            ctx, model = await self._open(exchange, options), self._model()
            origin = (
                keyed_origin(options.request_id, [said.text for said in conversation.turn], len(body["messages"]))
                if options.request_id
                else RequestFingerprint.of(self.trust.secret, raw, options.scope, ctx.services.clock())
            )
            turn = Turn(ctx, options, conversation, origin)
            body["messages"] = with_instructions(body["messages"], await turn.begin())
            permit.move_to_long_pool()
            try:
                async with model.ask("chat/completions", body) as answer:
                    await relay(answer, turn, exchange, send)
            finally:
                degradation.count(turn.degraded)
        return None

    async def _pass_on(
        self,
        path: str,
        exchange: Exchange,
        send: Send,
        body: dict[str, Any] | None = None,
        who: MemoryOptions = _NO_MEMORY,
    ) -> None:
        with self._enter(exchange, who) as permit:
            await self._open(exchange, _NO_MEMORY)
            permit.move_to_long_pool()
            async with self._model().ask(path, body) as answer:
                await relay(answer, None, exchange, send)

    def _enter(self, exchange: Exchange, options: MemoryOptions) -> Permit:
        user = options.user or GUEST
        return self.dispatcher.admission.enter(exchange.credential(), user, options.session_id, will_wait=True)

    async def _open(self, exchange: Exchange, options: MemoryOptions) -> RequestContext:
        """As a chat, or as a context if nothing is to be stored."""
        request = memory_service_pb2.ChatRequest(
            user=options.user or GUEST,
            session_id=options.session_id or DEFAULT_SESSION,
            message="-",
            scope=options.scope,
            time_zone=options.time_zone,
            max_tokens=options.max_tokens,
            request_id=options.request_id,
        )
        method, credential = _METHODS["Chat" if options.mode == "on" else "BuildContext"], exchange.credential()
        try:
            return await self.dispatcher.open(method, request, credential)
        except InvalidArgument as error:
            raise InvalidArgument.of(BY_FIELD[error.field], error.message.removeprefix(f"{error.field} ")) from None
        except NotFound:
            if options.user:
                raise
        request.user = ME  # the credential is a token, which is never a guest's
        return await self.dispatcher.open(method, request, credential)

    def _model(self) -> Upstream:
        if self.upstream is None:
            raise ModelUnset
        return self.upstream


def _read(exchange: Exchange, raw: bytes) -> tuple[dict[str, Any], MemoryOptions, Conversation | None]:
    body = parse_object(raw)
    options = read_options(exchange.header, body)
    return body, options, None if options.mode == "off" else read_conversation(body)
