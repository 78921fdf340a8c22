"""What each kind of credential may do. Each RPC names the permission that it needs, beside its route in the protos."""

from fact_svc.auth.credentials import Token
from tiermem.errors import PermissionDenied
from tiermem.v1.options_pb2 import Permission

_ONE_USER = {
    Permission.PERMISSION_IDENTITY_READ,
    Permission.PERMISSION_MEMORY_READ,
    Permission.PERMISSION_MEMORY_WRITE,
    Permission.PERMISSION_FACT_WRITE,
    Permission.PERMISSION_MEMORY_FORGET,
    Permission.PERMISSION_MEMORY_CANDIDATE_CONFIRM,
    Permission.PERMISSION_CONSENT_WRITE,
}
_APP = {
    *_ONE_USER,
    Permission.PERMISSION_USER_LIST,
    Permission.PERMISSION_TOKEN_CREATE,
    Permission.PERMISSION_PEOPLE_WRITE,
    Permission.PERMISSION_MEMORY_IMPORT,
}
_REVIEWER = {Permission.PERMISSION_IDENTITY_READ, Permission.PERMISSION_MEMORY_CANDIDATE_REVIEW}
_ADMIN = {*_APP, *_REVIEWER, Permission.PERMISSION_TENANT_ADMIN}
_ADMIN_KEY = {*_ADMIN, Permission.PERMISSION_KEY_CREATE, Permission.PERMISSION_LINK_CREATE}
_BROWSER = {*_ADMIN, Permission.PERMISSION_SIGN_OUT}
_ALLOWED = {
    "link": {Permission.PERMISSION_LINK_REDEEM},
    "token": {*_ONE_USER, Permission.PERMISSION_SIGN_OUT},
    "app": _APP,
    "reviewer": {*_REVIEWER, Permission.PERMISSION_LINK_CREATE},
    "admin": _ADMIN_KEY,
    "bootstrap": {*_ADMIN_KEY, Permission.PERMISSION_CLUSTER_ADMIN},
    # The token of a key's link makes no further link for the key, or it need never expire.
    "signed-in reviewer": {*_REVIEWER, Permission.PERMISSION_SIGN_OUT},
    "signed-in admin": {*_BROWSER, Permission.PERMISSION_KEY_CREATE},
    # Nor does a browser's make a key, which would outlive a stolen cookie.
    "admin's browser": _BROWSER,
    "bootstrap's browser": {*_BROWSER, Permission.PERMISSION_CLUSTER_ADMIN, Permission.PERMISSION_TENANT_SWITCH},
}
_HOLDERS = {
    "link": "A link's code",
    "token": "A user's token",
    "signed-in reviewer": "A signed-in reviewer",
    "signed-in admin": "A signed-in admin",
    "admin's browser": "A browser's session",
    "bootstrap's browser": "A browser's session",
}


def role_of(key_role: str, token: Token | None) -> str:
    if token is None:
        return key_role
    if token.is_link:
        return "link"
    if token.is_for_user:
        return "token"
    if token.terms.all_tenants:
        return "bootstrap's browser"
    role = within_tenant(key_role)
    return "admin's browser" if role == "admin" and token.terms.for_browser else f"signed-in {role}"


def within_tenant(key_role: str) -> str:
    return "admin" if key_role == "bootstrap" else key_role


def may(role: str, permission: Permission.ValueType) -> bool:
    return permission in _ALLOWED[role]


def check_permission(role: str, permission: Permission.ValueType) -> None:
    if not may(role, permission):
        holder = _HOLDERS.get(role, f"A key with the role {role}")
        needed = Permission.Name(permission).removeprefix("PERMISSION_").lower().replace("_", ":")
        raise PermissionDenied(f"{holder} may not make this call, which needs {needed}.")
