"""SearchProducts. shop_svc answers it, once any request in it to remember or forget has been obeyed."""

from gateway.handlers import commands
from gateway.request_context import RequestContext
from svc_kit.memory.shopping import as_message
from tiermem.internal.v1.shop_pb2 import ShopRequest
from tiermem.v1.shop_service_pb2 import SearchProductsRequest, SearchProductsResponse


async def search_products(ctx: RequestContext, request: SearchProductsRequest) -> SearchProductsResponse:
    recorder, message = as_message(ctx, request)
    (parsed,) = await commands.read([message])
    if (forgotten := await commands.forget(ctx, recorder, message, parsed)) is not None:
        request.query = " ".join(parsed.texts) if parsed.forgets else ""
    elif parsed.remembers:
        await recorder.record([message])
        await commands.remember(ctx, recorder)
    if obeyed := (forgotten is not None or parsed.remembers):
        ctx = await ctx.reopened()
    answer = await ctx.services.shop.Shop(ShopRequest(opened=ctx.opened, search=request, recorded=obeyed))
    ctx.services.usage.note(ctx.owner_id, answer.used)
    if forgotten is not None:
        answer.reply.forgotten.CopyFrom(forgotten)
    return answer.reply
