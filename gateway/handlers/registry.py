"""What answers each public call, and what must be opened for it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

from google.protobuf.descriptor import MethodDescriptor
from google.protobuf.message import Message

from gateway.handlers import (
    add_messages,
    build_context,
    chat,
    default_policy,
    erase_user,
    explain_turn,
    flush,
    forgetting,
    search,
    search_products,
)
from gateway.request_context import RequestContext
from svc_kit.memory.vocabulary import SHOPPING
from tiermem.internal.v1 import fact_pb2, shop_pb2
from tiermem.internal.v1.extractor_pb2 import RebuildGraphRequest
from tiermem.v1.admin_service_pb2 import GetIdentityRequest, GetIdentityResponse, ReindexRequest, ReindexResponse
from tiermem.v1.memory_service_pb2 import BuildContextRequest, BuildContextResponse, ExportRequest
from tiermem.v1.user_service_pb2 import GetConsentRequest, GetConsentResponse

_EXPORT_SECONDS = _REBUILD_SECONDS = 3600.0


@dataclass(frozen=True)
class Handler:
    run: Callable[[RequestContext, Any], Any]
    """To await, or for a stream, to iterate."""
    creates_user: bool = False
    builds_prompt: bool = False
    makes_its_own_ids: bool = False
    scope: str = ""
    """For a call whose request names none."""


async def _build_context(ctx: RequestContext, request: BuildContextRequest) -> BuildContextResponse:
    return BuildContextResponse(context=(await build_context.recall(ctx, request)).context)


async def _reindex(ctx: RequestContext, request: ReindexRequest) -> ReindexResponse:
    reply = await ctx.services.vectors.Reindex(request)
    if ctx.opened.graph:
        await ctx.services.extractor.RebuildGraph(RebuildGraphRequest(), timeout=_REBUILD_SECONDS)
    return reply


async def _get_consent(ctx: RequestContext, _request: GetConsentRequest) -> GetConsentResponse:
    return GetConsentResponse(consent=ctx.opened.consent)


async def _get_identity(ctx: RequestContext, _request: GetIdentityRequest) -> GetIdentityResponse:
    return GetIdentityResponse(identity=ctx.opened.identity)


def _export(ctx: RequestContext, request: ExportRequest) -> Any:
    return ctx.services.facts.Export(fact_pb2.Call(caller=ctx.caller, export=request), timeout=_EXPORT_SECONDS)


def _pass_on(stub: str, method: str, envelope: Any, field: str, ctx: RequestContext, request: Message) -> Any:
    return getattr(getattr(ctx.services, stub), method)(envelope(caller=ctx.caller, **{field: request}))


_OWN = {
    "AddMessages": Handler(add_messages.add_messages, creates_user=True, makes_its_own_ids=True),
    "BuildContext": Handler(_build_context, builds_prompt=True),
    "ExplainTurn": Handler(explain_turn.explain_turn, builds_prompt=True),
    "Search": Handler(search.search),
    "Chat": Handler(chat.chat, creates_user=True, builds_prompt=True, makes_its_own_ids=True),
    "StreamChat": Handler(chat.stream_chat, creates_user=True, builds_prompt=True, makes_its_own_ids=True),
    "Flush": Handler(flush.flush),
    "Forget": Handler(forgetting.forget),
    "DeleteFact": Handler(forgetting.delete_fact),
    "DeleteProfile": Handler(forgetting.delete_profile),
    "DeleteSession": Handler(forgetting.delete_session),
    "DeleteMessage": Handler(forgetting.delete_message),
    "EndSession": Handler(forgetting.end_session),
    "Export": Handler(_export),
    "GetConsent": Handler(_get_consent),
    "GetIdentity": Handler(_get_identity),
    "GetDefaultPolicy": Handler(default_policy.get_default_policy),
    "EraseUser": Handler(erase_user.erase_user),
    "Reindex": Handler(_reindex),
    "SearchProducts": Handler(search_products.search_products, creates_user=True, builds_prompt=True, scope=SHOPPING),
}
_PASSED_ON_TO_A_NEW_USER = {
    "CreateFact",
    "CreateToken",
    "CreateUserLink",
    "SetConsent",
    "PutProfile",
    "PutRelationship",
    "CreateEvent",
    "ImportRecords",
}
_STUBS: dict[str, tuple[Any, Any]] = {
    "facts": (fact_pb2.DESCRIPTOR.services_by_name["FactService"], fact_pb2.Call),
    "people": (fact_pb2.DESCRIPTOR.services_by_name["PeopleStoreService"], fact_pb2.Call),
    "governance": (fact_pb2.DESCRIPTOR.services_by_name["GovernanceService"], fact_pb2.Call),
    "shop": (shop_pb2.DESCRIPTOR.services_by_name["ShopperService"], shop_pb2.CatalogCall),
}


@cache
def handler_of(method: MethodDescriptor) -> Handler:
    """A call with none of its own is passed on as it is, to the service that has a method of its name."""
    if own := _OWN.get(method.name):
        return own
    stub, envelope = next((name, kind) for name, (each, kind) in _STUBS.items() if method.name in each.methods_by_name)
    field = next(each.name for each in envelope.DESCRIPTOR.fields if each.message_type is method.input_type)
    run = partial(_pass_on, stub, method.name, envelope, field)
    return Handler(run, creates_user=method.name in _PASSED_ON_TO_A_NEW_USER)
