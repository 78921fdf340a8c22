"""Messages and errors as JSON. Every field is written, as null if it is unset, but for a `oneof`'s other members."""

import json
from collections.abc import Callable
from functools import cache
from operator import attrgetter
from typing import Any

from google.protobuf.descriptor import Descriptor, FieldDescriptor
from google.protobuf.message import Message
from google.protobuf.struct_pb2 import Struct, Value
from google.protobuf.timestamp_pb2 import Timestamp

from gateway.limits import ANY_JSON, OBJECT, TIME, enum_words, is_map, item_of
from gateway.rest.json_types import MAX_EXACT_INTEGER, is_alternative, may_be_null
from tiermem import _status
from tiermem.errors import TiermemError

ERROR_INFO_TYPE = "type.googleapis.com/google.rpc.ErrorInfo"
RETRY_INFO_TYPE = "type.googleapis.com/google.rpc.RetryInfo"

_encoder = json.JSONEncoder(ensure_ascii=False, allow_nan=False, check_circular=False, separators=(",", ":"))


def to_bytes(data: Any) -> bytes:
    text = _encoder.encode(data)
    if not text.isascii():  # JSON allows these three as they are, but many readers end a line at them
        text = text.replace("\u2028", "\\u2028").replace("\u2029", "\\u2029").replace("\x85", "\\u0085")
    return text.encode()


def from_message(message: Message) -> dict[str, Any]:
    return {
        name: read(message)
        for name, read, alternative in _plan(message.DESCRIPTOR)
        if not alternative or message.HasField(name)
    }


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


@cache
def _plan(message: Descriptor) -> list[tuple[str, Callable[[Message], Any], bool]]:
    return [(field.name, _reader(field), is_alternative(field)) for field in message.fields]


def _reader(field: FieldDescriptor) -> Callable[[Message], Any]:
    name, get, convert = field.name, attrgetter(field.name), _converter(field)
    if field.has_presence and may_be_null(field):
        return lambda message: convert(get(message)) if message.HasField(name) else None
    return get if convert is _as_it_is else lambda message: convert(get(message))


def _converter(field: FieldDescriptor) -> Callable[[Any], Any]:
    convert = _item_converter(item_of(field))
    if is_map(field):
        return lambda items: {key: convert(items[key]) for key in sorted(items)}
    if field.is_repeated:
        return lambda items: [convert(item) for item in items]
    return convert


def _item_converter(field: FieldDescriptor) -> Callable[[Any], Any]:
    if field.message_type:
        well_known: dict[Descriptor, Callable[[Any], Any]] = {
            TIME: Timestamp.ToJsonString,
            OBJECT: _from_struct,
            ANY_JSON: _from_value,
        }
        return well_known.get(field.message_type, from_message)
    return enum_words(field.enum_type).get if field.enum_type else _as_it_is


def _as_it_is(value: Any) -> Any:
    return value


def _from_struct(struct: Struct) -> dict[str, Any]:
    """With its keys sorted, since a `Struct` keeps no order."""
    fields = struct.fields
    return {key: _from_value(fields[key]) for key in sorted(fields)}


def _from_value(value: Value) -> Any:
    match value.WhichOneof("kind"):
        case "string_value":
            return value.string_value
        case "number_value":
            number = value.number_value
            return int(number) if number.is_integer() and abs(number) <= MAX_EXACT_INTEGER else number
        case "bool_value":
            return value.bool_value
        case "struct_value":
            return _from_struct(value.struct_value)
        case "list_value":
            return [_from_value(item) for item in value.list_value.values]
    return None
