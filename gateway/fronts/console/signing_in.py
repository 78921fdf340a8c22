"""Trades what a person brings for the token that their cookie will hold, and ends it. No key is kept in a browser."""

from contextlib import suppress
from typing import Any

from google.protobuf.message import Message

from gateway.dispatch import Dispatcher
from tiermem.errors import PermissionDenied, Unauthenticated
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
        asked = api.CreateKeyLinkRequest(all_tenants=True)
        code = (await _call(dispatcher, "CreateKeyLink", asked, credential)).link.code
    token: str = (await _call(dispatcher, "RedeemLink", api.RedeemLinkRequest(for_browser=True), code)).token
    return token


async def identify(dispatcher: Dispatcher, credential: str) -> api.Identity:
    identity: api.Identity = (await _call(dispatcher, "GetIdentity", api.GetIdentityRequest(), credential)).identity
    return identity


async def check_own_key(dispatcher: Dispatcher, token: str, key: str) -> None:
    """A wrong key is refused, and not taken for the end of the session."""
    signed_in = await identify(dispatcher, token)
    with suppress(Unauthenticated):
        if signed_in.key_id and (await identify(dispatcher, key)).key_id == signed_in.key_id:
            return
    raise PermissionDenied("That is not the key that this session signed in with. Send that one.")


async def switch_tenant(dispatcher: Dispatcher, token: str, tenant: str) -> str:
    switched: str = (await _call(dispatcher, "SwitchTenant", api.SwitchTenantRequest(tenant=tenant), token)).token
    return switched


async def sign_out(dispatcher: Dispatcher, token: str, *, keep_links: bool = False) -> None:
    with suppress(Unauthenticated, PermissionDenied):  # it has ended already, or is no token
        await _call(dispatcher, "SignOut", api.SignOutRequest(keep_links=keep_links), token)


async def _call(dispatcher: Dispatcher, method: str, request: Message, credential: str) -> Any:
    return await dispatcher.call(_METHODS[method], request, credential)
