"""SearchProducts. A request to remember or forget is obeyed and answered here, and shop_svc answers the rest."""

from gateway.handlers import commands
from gateway.handlers.shop_forgetting import asks_to_clear_history, sounds_like_forgetting, what_went
from gateway.request_context import RequestContext
from language.asides import is_aside
from svc_kit.memory.shopping import as_message, language_of_reply
from tiermem.internal.v1.shop_pb2 import ShopRequest
from tiermem.v1.shop_service_pb2 import Iteration, SearchProductsRequest, SearchProductsResponse, Understanding


async def search_products(ctx: RequestContext, request: SearchProductsRequest) -> SearchProductsResponse:
    (recorder, message), language = as_message(ctx, request), language_of_reply(request)
    (parsed,) = await commands.read([message])
    forgotten = await commands.forget(ctx, recorder, message, parsed)
    if forgotten is None and not parsed.forgets and not asks_to_clear_history(request.query):
        if parsed.remembers:
            await recorder.record([message])
            await commands.remember(ctx, recorder)
        reply = await _shop(ctx, request, recorded=parsed.remembers)
        if not reply.products and sounds_like_forgetting(request.query):
            reply.message = what_went(None, language)
        return reply
    request.query, request.language = " ".join(parsed.texts) if parsed.forgets else "", language
    if is_aside(request.query):
        reply = SearchProductsResponse(understanding=Understanding(by="rules"), iterations=[Iteration(best=True)])
    else:
        reply = await _shop(ctx, request, recorded=forgotten is not None)
    reply.message = (" " if language == "en" else "").join([what_went(forgotten, language), reply.message]).strip()
    if forgotten is not None:
        reply.forgotten.CopyFrom(forgotten)
    return reply


async def _shop(ctx: RequestContext, request: SearchProductsRequest, recorded: bool) -> SearchProductsResponse:
    if recorded:
        ctx = await ctx.reopened()
    answer = await ctx.services.shop.Shop(ShopRequest(opened=ctx.opened, search=request, recorded=recorded))
    ctx.services.usage.note(ctx.owner_id, answer.used)
    return answer.reply
