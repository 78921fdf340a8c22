"""SearchProducts. shop_svc answers it, once any request in it to remember or forget has been obeyed."""

from gateway.handlers import commands
from gateway.request_context import Visit
from svc_kit.memory.shopping import as_message
from tiermem.internal.v1.shop_pb2 import ShopRequest
from tiermem.v1.shop_service_pb2 import SearchProductsRequest, SearchProductsResponse


async def search_products(visit: Visit, request: SearchProductsRequest) -> SearchProductsResponse:
    recorder, message = as_message(visit, request)
    (reading,), forgotten = await commands.read([message]), None
    if reading.forgets:
        forgotten = await commands.forget(recorder, message, reading)
        request.query = " ".join(reading.texts)
    elif reading.remembers:
        await recorder.record([message])
        await commands.remember(recorder)
    if obeyed := bool(reading.forgets or reading.remembers):
        visit = await visit.reopened()
    answer = await visit.services.shop.Shop(ShopRequest(opened=visit.opened, search=request, recorded=obeyed))
    visit.services.usage.note(visit.owner_id, answer.used)
    if forgotten is not None:
        answer.reply.forgotten.CopyFrom(forgotten)
    return answer.reply
