"""A chat turn: recall, call the model once, and store the message with its reply, or neither."""

from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from dataclasses import dataclass

from gateway.handlers import commands
from gateway.handlers.build_context import Recalled, recall
from gateway.handlers.system_prompt import chat_prompt, instructions
from gateway.overload.admission import move_to_long_pool
from gateway.prompt.summary_line import Split, SummaryFilter, split_summary
from gateway.prompt.templates import Templates, templates_for
from gateway.request_context import RequestContext
from svc_kit.llm.client import ChatMessage, ModelClient, ModelFailed, ModelUnset
from svc_kit.memory.recording import SESSION_SECONDS, Recorder, message_id
from tiermem.errors import AlreadyExists, TiermemError
from tiermem.internal.v1.fact_pb2 import GetMessagesRequest
from tiermem.internal.v1.session_pb2 import ReadRequest
from tiermem.v1.memory_pb2 import ROLE_ASSISTANT, ROLE_USER, Forgotten, Message
from tiermem.v1.memory_service_pb2 import ChatRequest, ChatResponse, StreamChatResponse


@dataclass(frozen=True)
class _Turn:
    ctx: RequestContext
    request: ChatRequest
    recorder: Recorder
    question: Message
    reply_id: str
    parsed: commands.ParsedMessage
    forgotten: Forgotten | None
    recalled: Recalled
    templates: Templates
    wants_summary: bool

    def prompt(self, *, remind: bool = False) -> list[ChatMessage]:
        added = instructions(self.ctx, self.request.message, self.recalled, self.forgotten, self.wants_summary)
        return chat_prompt([self.request.system, added, self.templates.summary_reminder * remind], self.request.message)


async def chat(ctx: RequestContext, request: ChatRequest) -> ChatResponse:
    model, turn = _model_of(ctx), await _begin(ctx, request)
    if isinstance(turn, ChatResponse):
        return turn
    move_to_long_pool()
    completion = await model.complete(turn.prompt(), model=request.model)
    answer = split_summary(completion.text) if turn.wants_summary else Split(completion.text, "")
    # A reply that was cut off would be again, and the reply to a request to forget is never shown later.
    worth_retrying = turn.wants_summary and not completion.cut_off and turn.forgotten is None
    with suppress(ModelFailed):  # the user still gets the answer in hand
        for _ in range(ctx.policy.summary_retries if worth_retrying else 0):
            if answer.summary:
                break
            again = split_summary((await model.complete(turn.prompt(remind=True), model=request.model)).text)
            answer = again if again.summary or not answer.reply else answer
    return await _finish(turn, answer)


async def stream_chat(ctx: RequestContext, request: ChatRequest) -> AsyncGenerator[StreamChatResponse]:
    model, turn = _model_of(ctx), await _begin(ctx, request)
    if isinstance(turn, ChatResponse):
        yield StreamChatResponse(delta=turn.reply)
        yield StreamChatResponse(done=turn)
        return
    move_to_long_pool()
    summary_filter, pieces = SummaryFilter(), []
    async with aclosing(model.stream(turn.prompt(), model=request.model)) as stream:
        async for piece in stream:
            pieces.append(piece)
            if visible := summary_filter.feed(piece) if turn.wants_summary else piece:
                yield StreamChatResponse(delta=visible)
    rest, answer = summary_filter.finish() if turn.wants_summary else ("", Split("".join(pieces), ""))
    if rest:
        yield StreamChatResponse(delta=rest)
    yield StreamChatResponse(done=await _finish(turn, answer))


def _model_of(ctx: RequestContext) -> ModelClient:
    if ctx.services.model is None:
        raise ModelUnset
    return ctx.services.model


async def _begin(ctx: RequestContext, request: ChatRequest) -> _Turn | ChatResponse:
    """For a repeat of a turn that was stored, its reply."""
    recorder = Recorder(ctx, request.session_id, request.scope, request.time_zone)
    question = Message(id=message_id(request.request_id, "question"), role=ROLE_USER, content=request.message)
    reply_id = message_id(request.request_id, "reply")
    if request.request_id and (earlier := await _earlier_reply(recorder, reply_id)):
        await recorder.record([question])  # refuses another message under the same request id
        return ChatResponse(reply=earlier, message_ids=[question.id, reply_id])
    (parsed,) = await commands.read([question])
    if (forgotten := await commands.forget(ctx, recorder, question, parsed)) is not None:
        ctx = await ctx.reopened()
    templates, wants_summary = templates_for(request.message, ctx.policy), ctx.policy.summary_rule
    recalled = await recall(ctx, request)
    return _Turn(ctx, request, recorder, question, reply_id, parsed, forgotten, recalled, templates, wants_summary)


async def _earlier_reply(recorder: Recorder, reply_id: str) -> str:
    """As it was given while the session has it, and redacted after that."""
    ctx = recorder.ctx
    stored = await ctx.services.facts.GetMessages(
        GetMessagesRequest(caller=ctx.caller, session_id=recorder.session_id, message_ids=[reply_id])
    )
    if stored.forgotten_ids or (recorder.is_long_term and not stored.messages):  # PostgreSQL is written first
        return ""
    replies = [message.content for message in stored.messages]
    with suppress(TiermemError):
        request = ReadRequest(key=ctx.session_key(recorder.session_id))
        recent = await ctx.services.sessions.Read(request, timeout=SESSION_SECONDS)
        replies += (message.content for message in recent.messages if message.id == reply_id)
    return replies[-1] if replies else ""


async def _finish(turn: _Turn, answer: Split) -> ChatResponse:
    if not answer.reply.strip():
        raise ModelFailed("gave an empty reply. Try again")
    recorder, reply = turn.recorder, Message(id=turn.reply_id, role=ROLE_ASSISTANT, content=answer.reply)
    if turn.forgotten is None:
        try:
            await recorder.record_turn([turn.question, reply], turn.recalled.used_by(answer.reply), answer.summary)
        except AlreadyExists:  # a retry ran beside its first try, and the other reply was stored first
            await recorder.record([turn.question])  # refuses another message under the same request id
            if not (earlier := await _earlier_reply(recorder, reply.id)):
                raise
            return ChatResponse(reply=earlier, message_ids=[turn.question.id, reply.id])
    elif recorder.is_long_term or turn.forgotten.awaits_confirmation:
        await recorder.record([reply])  # where it follows a tombstone, it leaves one too
    response = ChatResponse(
        reply=answer.reply,
        message_ids=[turn.question.id, reply.id],
        context=turn.recalled.context,
        forgotten=turn.forgotten,
    )
    if turn.parsed.remembers:
        try:
            response.remembered.extend(await commands.remember(turn.ctx, recorder))
        except TiermemError:  # the turn is stored, and its job goes on
            recorder.degraded.add("remember")
    response.degraded.extend(dict.fromkeys([*turn.recalled.context.degraded, *sorted(recorder.degraded)]))
    return response
