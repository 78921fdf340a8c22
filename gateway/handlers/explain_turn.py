"""ExplainTurn: a chat turn up to the call of the model, with nothing stored."""

from dataclasses import replace

from gateway.handlers import commands
from gateway.handlers.build_context import look_up
from gateway.handlers.stopwatch import Stopwatch
from gateway.handlers.system_prompt import chat_prompt, instructions
from gateway.prompt.forgotten import opened_without
from gateway.prompt.tokens import count_tokens
from gateway.request_context import RequestContext
from svc_kit.memory.recording import Recorder, message_id
from tiermem.v1.memory_pb2 import ROLE_SYSTEM, ROLE_USER, Message
from tiermem.v1.memory_service_pb2 import ExplainTurnRequest, ExplainTurnResponse, PromptMessage, Timing

_MOST_LEFT_OUT = 20
_ROLES = {"system": ROLE_SYSTEM, "user": ROLE_USER}


async def explain_turn(ctx: RequestContext, request: ExplainTurnRequest) -> ExplainTurnResponse:
    question = Message(id=message_id("", "question"), role=ROLE_USER, content=request.message)
    (parsed,) = await commands.read([question])
    recorder = Recorder(ctx, request.session_id, request.scope, request.time_zone)
    forgotten = await commands.forget(ctx, recorder, question, parsed, dry_run=True)
    stopwatch = Stopwatch()
    with stopwatch.timing("open"):  # once more, so that no other call has to pay for timing it
        ctx = await ctx.reopened()
    if forgotten is not None:
        ctx = replace(ctx, opened=opened_without(ctx.opened, forgotten))
    recalled = await look_up(ctx, request, stopwatch, forgotten=forgotten)
    added = instructions(ctx, request.message, recalled, forgotten, ctx.policy.summary_rule)
    prompt = [(each["role"], str(each["content"])) for each in chat_prompt([request.system, added], request.message)]
    shown = {(hit.user, hit.id) for hit in recalled.context.memories}
    return ExplainTurnResponse(
        context=recalled.context,
        prompt=[PromptMessage(role=_ROLES[role], content=text, tokens=count_tokens(text)) for role, text in prompt],
        timings=[
            Timing(step=lap.step, start_ms=round(lap.start * 1000, 2), duration_ms=round(lap.seconds * 1000, 2))
            for lap in sorted(stopwatch.laps)
        ],
        left_out=[match.hit for match in recalled.found if (match.hit.user, match.hit.id) not in shown][
            :_MOST_LEFT_OUT
        ],
        asks_to_forget=forgotten is not None,
        forgotten=forgotten,
    )
