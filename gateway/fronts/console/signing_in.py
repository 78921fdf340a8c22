"""Trades what a person brings for the token that their cookie will hold. A key itself is never kept in a browser."""

from typing import Any

from google.protobuf.message import Message

from gateway.dispatch import Dispatcher
from tiermem.errors import PermissionDenied
from tiermem.v1 import admin_service_pb2 as api

_METHODS = api.DESCRIPTOR.services_by_name["AdminService"].methods_by_name


async def token_for(dispatcher: Dispatcher, credential: str) -> str:
    """It may be a link's code, a user's token, or the key of a reviewer or an admin."""
    try:
        identity = await identify(dispatcher, credential)
    except PermissionDenied:  # only a link's code may not ask
        code = credential
    else:
        if identity.user:
            return credential
        code = (await _call(dispatcher, "CreateKeyLink", api.CreateKeyLinkRequest(), credential)).link.code
    token: str = (await _call(dispatcher, "RedeemLink", api.RedeemLinkRequest(), code)).token
    return token


async def identify(dispatcher: Dispatcher, credential: str) -> api.Identity:
    identity: api.Identity = (await _call(dispatcher, "GetIdentity", api.GetIdentityRequest(), credential)).identity
    return identity


async def _call(dispatcher: Dispatcher, method: str, request: Message, credential: str) -> Any:
    return await dispatcher.call(_METHODS[method], request, credential)
