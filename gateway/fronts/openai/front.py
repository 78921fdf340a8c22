"""The ASGI app under /v1: chat completions and responses, and the routes that their clients need beside them."""

import asyncio
import json
from dataclasses import dataclass, replace
from functools import partial
from urllib.parse import quote

from starlette.requests import ClientDisconnect
from starlette.types import Receive, Scope, Send

from gateway import degradation
from gateway.dispatch import Dispatcher
from gateway.fronts.openai import errors
from gateway.fronts.openai.completions.request import CompletionRequest
from gateway.fronts.openai.conversation import Conversation
from gateway.fronts.openai.formats import ModelRequest
from gateway.fronts.openai.headers import BY_FIELD, USER, MemoryOptions, read_options
from gateway.fronts.openai.idempotency import RequestFingerprint, keyed_origin
from gateway.fronts.openai.relay import relay, relay_unread
from gateway.fronts.openai.responses.ids import sign_ids
from gateway.fronts.openai.responses.request import ResponseRequest
from gateway.fronts.openai.signed_ids import IdSigner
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
class OpenAiFront:
    dispatcher: Dispatcher
    upstream: Upstream | None
    trust: Trust

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        exchange = Exchange(scope, receive, send, errors.from_error)
        deadline.begin(None)
        try:
            match scope["method"], scope["path"].rstrip("/").split("/")[2:]:
                case "POST", ["chat", "completions"]:
                    raw = await self._body(CompletionRequest.path, exchange)
                    await while_client_listens(self._answer(CompletionRequest, raw, exchange, send), receive)
                case "POST", ["responses"]:
                    raw = await self._body(ResponseRequest.path, exchange)
                    await while_client_listens(self._answer(ResponseRequest, raw, exchange, send), receive)
                case "POST", ["conversations"]:
                    raw = await self._body("conversations", exchange)
                    await self._forward("conversations", raw or b"{}", exchange, signs_ids=True)
                case "POST", ["embeddings"]:
                    raw = await self._body("embeddings", exchange)
                    await while_client_listens(self._forward("embeddings", raw, exchange), receive)
                case "GET", ["models", *name] if not {".", ".."} & set(name):
                    calls.name("models")
                    await self._forward("/".join(["models", *map(quote, name)]), None, exchange)
                case _, ["responses" | "conversations", _, *_]:
                    raise NotFound(
                        "Tiermem creates responses and conversations, and serves no other call on them: the "
                        "provider's copies hold users' memories. Keep what you need from each reply."
                    )
                case _:
                    raise NotFound(
                        "Of OpenAI's routes, Tiermem serves GET /v1/models, and POST /v1/chat/completions, "
                        "/v1/responses, /v1/conversations and /v1/embeddings. Send any other to your provider."
                    )
        except ClientDisconnect:
            pass
        except Exception as error:
            await exchange.refuse(as_public(error, "openai"))

    async def _body(self, route: str, exchange: Exchange) -> bytes:
        calls.name(route)
        if exchange.is_large:  # decoding it would cost far more than the refusal
            self.dispatcher.admission.check(exchange.credential(), exchange.header(USER))
        if exchange.may_be_oversized:  # a stranger must not make us hold so much
            with self._enter(exchange, _NO_MEMORY):
                await self._open(exchange, _NO_MEMORY)
        return await exchange.body(MAX_BODY_BYTES)

    async def _answer(self, kind: type[ModelRequest], raw: bytes, exchange: Exchange, send: Send) -> None:
        exchange.credential()
        read = partial(_read, kind, raw, exchange)
        request, options, conversation = await asyncio.to_thread(read) if len(raw) > LARGE_BODY_BYTES else read()
        with self._enter(exchange, options) as permit:
            ctx = await self._open(exchange, options if conversation else _without_memory(options.user, kind.signs_ids))
            model, signer, turn = self._model(), self._signer(ctx), None
            request.verify_ids(signer)
            if conversation:
                origin = (
                    keyed_origin(options.request_id, conversation)
                    if options.request_id
                    else RequestFingerprint.of(self.trust.secret, raw, options.scope, ctx.services.clock())
                )
                turn = Turn(ctx, options, conversation, origin)
                if memory := await turn.begin():
                    request.add_memory(memory)
            reader = request.reader(signer, hides_summary=bool(turn and turn.wants_summary))
            permit.move_to_long_pool()
            try:
                async with model.ask(kind.path, request.body) as answer:
                    await relay(answer, reader, turn, exchange, send)
            finally:
                if turn:
                    degradation.count(turn.degraded)

    async def _forward(self, path: str, body: bytes | None, exchange: Exchange, *, signs_ids: bool = False) -> None:
        user = exchange.header(USER)
        with self._enter(exchange, replace(_NO_MEMORY, user=user)) as permit:
            ctx = await self._open(exchange, _without_memory(user, signs_ids))
            permit.move_to_long_pool()
            async with self._model().forward(path, body) as answer:
                await relay_unread(answer, exchange, partial(_signed, self._signer(ctx)) if signs_ids else bytes)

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
            also_read=options.also_read,
        )
        method, credential = _METHODS["Chat" if options.mode == "on" else "BuildContext"], exchange.credential()
        try:
            return await self.dispatcher.open(method, request, credential)
        except InvalidArgument as error:
            header = BY_FIELD[error.field.partition("[")[0]]
            raise InvalidArgument.of(header, error.message.removeprefix(f"{error.field} ")) from None
        except NotFound:
            if options.user:
                raise
        request.user = ME  # the credential is a token, which is never a guest's
        return await self.dispatcher.open(method, request, credential)

    def _signer(self, ctx: RequestContext) -> IdSigner:
        """The provider's key comes first, since ids must outlast a restart, and `tiermem up`'s own secret does not."""
        return IdSigner(self._model().key or self.trust.secret, ctx.caller.tenant, ctx.opened.user)

    def _model(self) -> Upstream:
        if self.upstream is None:
            raise ModelUnset
        return self.upstream


def _read(
    kind: type[ModelRequest], raw: bytes, exchange: Exchange
) -> tuple[ModelRequest, MemoryOptions, Conversation | None]:
    request = kind(parse_object(raw))
    options = read_options(exchange.header, request.body)
    return request, options, None if options.mode == "off" else request.read_conversation()


def _without_memory(user: str, signs_ids: bool) -> MemoryOptions:
    return replace(_NO_MEMORY, user=user) if signs_ids else _NO_MEMORY


def _signed(signer: IdSigner, body: bytes) -> bytes:
    document = json.loads(body)
    sign_ids(document, signer)
    return json.dumps(document).encode()
