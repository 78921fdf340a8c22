"""ExplainTurn: a chat turn up to the call of the model, with nothing stored."""

from gateway.handlers import commands
from gateway.handlers.build_context import look_up
from gateway.handlers.stopwatch import Stopwatch
from gateway.handlers.system_prompt import chat_prompt, instructions
from gateway.prompt.tokens import count_tokens
from gateway.request_context import RequestContext
from tiermem.v1.memory_pb2 import ROLE_SYSTEM, ROLE_USER, Message
from tiermem.v1.memory_service_pb2 import ExplainTurnRequest, ExplainTurnResponse, PromptMessage, Timing

_MOST_LEFT_OUT = 20
_ROLES = {"system": ROLE_SYSTEM, "user": ROLE_USER}


async def explain_turn(ctx: RequestContext, request: ExplainTurnRequest) -> ExplainTurnResponse:
    (parsed,) = await commands.read([Message(role=ROLE_USER, content=request.message)])
    stopwatch = Stopwatch()
    with stopwatch.timing("open"):  # once more, so that no other call has to pay for timing it
        ctx = await ctx.reopened()
    recalled = await look_up(ctx, request, stopwatch)
    added = instructions(ctx, request.message, recalled, None, ctx.policy.summary_rule)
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
        asks_to_forget=parsed.surely_forgets or parsed.sweeps,
    )
