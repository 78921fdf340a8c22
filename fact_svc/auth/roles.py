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
_ALLOWED = {
    "link": {Permission.PERMISSION_LINK_REDEEM},
    "token": _ONE_USER,
    "app": _APP,
    "reviewer": {*_REVIEWER, Permission.PERMISSION_LINK_CREATE},
    "admin": {*_ADMIN, Permission.PERMISSION_LINK_CREATE},
    "bootstrap": {*_ADMIN, Permission.PERMISSION_LINK_CREATE, Permission.PERMISSION_CLUSTER_ADMIN},
    # The token of a key's link makes no further link for the key, or it need never expire.
    "signed-in reviewer": _REVIEWER,
    "signed-in admin": _ADMIN,
}
_HOLDERS = {
    "link": "A link's code",
    "token": "A user's token",
    "signed-in reviewer": "A signed-in reviewer",
    "signed-in admin": "A signed-in admin",
}


def role_of(key_role: str, token: Token | None) -> str:
    if token is None:
        return key_role
    if token.is_link:
        return "link"
    if token.is_for_user:
        return "token"
    return f"signed-in {within_tenant(key_role)}"


def within_tenant(key_role: str) -> str:
    return "admin" if key_role == "bootstrap" else key_role


def check_permission(role: str, permission: Permission.ValueType) -> None:
    if permission not in _ALLOWED[role]:
        holder = _HOLDERS.get(role, f"A key with the role {role}")
        needed = Permission.Name(permission).removeprefix("PERMISSION_").lower().replace("_", ":")
        raise PermissionDenied(f"{holder} may not make this call, which needs {needed}.")
