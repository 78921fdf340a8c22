"""Messages and errors as JSON. Every field is written, as null if it is unset, but for a `oneof`'s other members."""

from typing import Any

from google.protobuf.message import Message
from google.protobuf.timestamp_pb2 import Timestamp

from tiermem import _status
from tiermem._json import to_json
from tiermem._reading import Reader
from tiermem.errors import TiermemError

ERROR_INFO_TYPE = "type.googleapis.com/google.rpc.ErrorInfo"
RETRY_INFO_TYPE = "type.googleapis.com/google.rpc.RetryInfo"

_reader = Reader(Timestamp.ToJsonString, lambda _: dict)


def to_bytes(data: Any) -> bytes:
    return to_json(data).encode()


def from_message(message: Message) -> dict[str, Any]:
    data: dict[str, Any] = _reader.read(message)
    return data


def from_reply(reply: Message, only_field: str) -> dict[str, Any]:
    return from_message(getattr(reply, only_field) if only_field else reply)


def from_error(error: TiermemError) -> dict[str, Any]:
    info = _status.error_info(error)
    details = [
        {"@type": ERROR_INFO_TYPE, "reason": info.reason, "domain": info.domain, "metadata": dict(info.metadata)}
    ]
    if error.retry_after:
        details.append({"@type": RETRY_INFO_TYPE, "retry_delay": _status.retry_info(error).retry_delay.ToJsonString()})
    return {
        "error": {"code": error.http_status, "status": error.code.name, "message": error.message, "details": details}
    }
