"""What keeps other sites and injected markup away from a signed-in browser: the cookie, the CSRF check, the CSP."""

import hmac
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.requests import cookie_parser

from tiermem.errors import PermissionDenied, Unauthenticated

PROOF_HEADER = "X-Console-Proof"
HEADERS = {
    # With no Trusted Types policy allowed, the browser refuses every way of turning a string into markup.
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'; trusted-types 'none'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-store",
}


def check_sender(headers: Headers) -> None:
    """No form can send our header, and another site's script only after a preflight, which we never allow."""
    if site := headers.get("sec-fetch-site"):
        is_ours = site == "same-origin"
    else:  # browsers leave that out over plain HTTP, except on loopback
        is_ours = "origin" not in headers or headers["origin"].partition("://")[2] == headers.get("host")
    if not is_ours or PROOF_HEADER not in headers:
        raise PermissionDenied("This request did not come from the console's own page. Use /api/v1 with a key.")


def credential_of_call(headers: Headers) -> str:
    """The proof also stops a tab that shows one user from acting on another, who has since signed in beside it."""
    check_sender(headers)
    if not (token := token_in(headers)):
        raise Unauthenticated("You are not signed in.")
    if not hmac.compare_digest(headers[PROOF_HEADER].encode(), proof_of(token).encode()):
        raise Unauthenticated("This page belongs to an earlier sign-in. Load it again.")
    return token


def proof_of(token: str) -> str:
    """The page may know it: the token can't be worked out from it."""
    return hmac.digest(token.encode(), b"console", "sha256").hex()


def token_in(headers: Headers) -> str:
    return cookie_parser(headers.get("cookie", "")).get(_cookie_name(headers), "")


def cookie(headers: Headers, token: str) -> dict[str, str]:
    """The header that keeps a token until the browser closes, or that drops it if it is empty."""
    parts = [f"{_cookie_name(headers)}={token}", "Path=/console", "HttpOnly", "SameSite=Strict"]
    if headers.get("origin", "").startswith("https:") or headers.get("x-forwarded-proto") == "https":
        parts.append("Secure")
    if not token:
        parts.append("Max-Age=0")
    return {"set-cookie": "; ".join(parts)}


def _cookie_name(headers: Headers) -> str:
    """A host's ports share their cookies, and several Tiermems may run on one."""
    try:
        port = urlsplit(f"//{headers.get('host', '')}").port
    except ValueError:
        port = None
    return f"tiermem_{port}" if port else "tiermem"
