"""Errors in OpenAI's shape."""

import json
from contextlib import suppress
from typing import Any

from tiermem.errors import TiermemError
from tiermem.v1.errors_pb2 import ErrorReason

_TYPES = {401: "authentication_error", 403: "permission_error", 404: "not_found_error", 429: "rate_limit_error"}
_LONGEST_MESSAGE = 2000


def from_error(error: TiermemError) -> dict[str, Any]:
    code = ErrorReason.Name(error.reason).removeprefix("ERROR_REASON_").lower()
    return _shaped(error.http_status, error.message, error.field or None, code)


def from_upstream(status: int, body: str) -> dict[str, Any]:
    """As it came if it has the shape. A proxy's page has not, nor has the error of every compatible server."""
    with suppress(ValueError, RecursionError):
        data = json.loads(body)
        match data:
            case {"error": {"message": str()}}:
                return dict(data)
            case [{"error": {"message": str()}} as first, *_]:
                return dict(first)
            case {"error": str(message)} | {"message": str(message)} | {"detail": str(message)}:
                return _shaped(status, message, None, None)
    return _shaped(status, f"The model answered with status {status}. {body[:_LONGEST_MESSAGE]}".strip(), None, None)


def _shaped(status: int, message: str, param: str | None, code: str | None) -> dict[str, Any]:
    kind = _TYPES.get(status, "server_error" if status >= 500 else "invalid_request_error")
    return {"error": {"message": message, "type": kind, "param": param, "code": code}}
