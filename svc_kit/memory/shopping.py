"""A shopper's request as a message like any other, in the scope `shopping`."""

from language.text import Language, language_of
from svc_kit.memory.recording import Recorder, message_id
from svc_kit.memory.request_context import MemoryContext
from svc_kit.memory.vocabulary import SHOPPING
from tiermem.v1.memory_pb2 import ROLE_USER, Message
from tiermem.v1.shop_service_pb2 import SearchProductsRequest


def as_message(ctx: MemoryContext, request: SearchProductsRequest) -> tuple[Recorder, Message]:
    """Requests with no session are filed together, and have no recent turns, since all guests would share those."""
    recorder = Recorder(ctx, request.session_id or SHOPPING, SHOPPING, "", keeps_recent=bool(request.session_id))
    return recorder, Message(id=message_id(request.request_id, "query"), role=ROLE_USER, content=request.query)


def language_of_reply(request: SearchProductsRequest) -> Language:
    if request.language:
        return "zh" if request.language.lower().startswith("zh") else "en"
    return language_of(request.query)
