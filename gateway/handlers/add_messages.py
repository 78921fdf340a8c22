"""AddMessages."""

from dataclasses import replace

from gateway.handlers import commands
from gateway.request_context import RequestContext
from svc_kit.memory.recording import TOOL_RESULT_CHARACTERS, Recorder, message_id
from svc_kit.memory.vocabulary import GUEST
from tiermem.errors import InvalidArgument
from tiermem.v1.memory_pb2 import ROLE_ASSISTANT, ROLE_SYSTEM, ROLE_TOOL, ROLE_USER, Message
from tiermem.v1.memory_service_pb2 import AddMessagesRequest, AddMessagesResponse


async def add_messages(ctx: RequestContext, request: AddMessagesRequest) -> AddMessagesResponse:
    for position, message in enumerate(request.messages):
        if message.role == ROLE_USER and not (message.content.strip() or message.left_out):
            raise InvalidArgument.of(f"messages[{position}].content", "is empty. Send some text.")
        message.id = message.id or message_id(request.request_id, position)
    learn = request.learn or not request.HasField("learn")
    recorder = Recorder(ctx, request.session_id, request.scope, request.time_zone, learn)
    response = AddMessagesResponse(message_ids=[message.id for message in request.messages])
    response.session_only = _why_session_only(recorder)
    kept = []
    for position, message in enumerate(request.messages):
        whole = _why_not_stored(message, recorder)
        is_cut = not whole and message.role == ROLE_TOOL and len(message.content) > TOOL_RESULT_CHARACTERS
        for what in filter(None, [whole, "tool_result_end" * is_cut, *message.left_out]):
            response.not_stored.add(position=position, what=what)
        if not whole:
            kept.append(message)
    all_parsed = await commands.read(kept)

    waiting: list[Message] = []
    answers_forget, may_await_a_yes = False, True
    for message, parsed in zip(kept, all_parsed, strict=True):
        forgotten, asking = None, replace(parsed, agrees=parsed.agrees and may_await_a_yes)
        if asking.may_forget:
            await recorder.record(waiting)
            waiting, forgotten = [], await commands.forget(ctx, recorder, message, asking)
        if forgotten is not None:
            commands.add_up(response.forgotten, forgotten)
        elif recorder.is_long_term or not (answers_forget and message.role == ROLE_ASSISTANT):
            waiting.append(message)  # fact_svc tells the reply to a request to forget, where it is asked
        answers_forget = forgotten is not None and not forgotten.awaits_confirmation
        may_await_a_yes = parsed.sweeps if message.role == ROLE_USER else may_await_a_yes
    await recorder.record(waiting)
    if any(parsed.remembers for parsed in all_parsed):
        response.remembered.extend(await commands.remember(ctx, recorder))
    response.degraded.extend(recorder.degraded)
    return response


def _why_session_only(recorder: Recorder) -> str:
    if not recorder.ctx.opened.long_term:
        return "guest" if recorder.ctx.opened.user == GUEST else "consent"
    return "" if recorder.is_long_term else "policy" if recorder.learn else "request"


def _why_not_stored(message: Message, recorder: Recorder) -> str:
    if message.role == ROLE_SYSTEM:
        return "system"
    if message.role == ROLE_TOOL and not recorder.keeps_tool_results:
        return "tool_result"
    return "" if message.content.strip() else "empty"
