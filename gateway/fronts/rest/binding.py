"""Makes an RPC's request out of the path, the query and the body of an HTTP request."""

import re
from typing import Any
from urllib.parse import unquote_to_bytes

from google.protobuf import message_factory
from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import Message

from gateway.fronts.rest import decoding
from gateway.fronts.rest.routes import Route
from tiermem._fields import INTEGER_RANGES, TIME
from tiermem._filling import fill, unknown_name
from tiermem.errors import InvalidArgument

_INTEGER = re.compile(r"-?[0-9]{1,30}")
_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?([eE][+-]?[0-9]+)?")
_UNESCAPED_PLUS = re.compile(r" (?=\d\d:\d\d$)")


def bind(route: Route, segments: list[bytes], query: bytes, body: bytes) -> Message:
    data = decoding.parse_object(body)
    if data and not route.has_body:  # were it ignored, a `dry_run` in the body of a DELETE would delete
        raise decoding.bad_body(f"is not read by {route.verb} {route.template}. Send query parameters in its place.")
    data |= _parameters(route, query)
    for place, name in route.path_fields.items():
        value = _unescape(segments[place], name)
        if data.get(name) not in (None, value):
            raise InvalidArgument.of(name, "in the body differs from that in the path. Leave it out of the body.")
        data[name] = value
    request = message_factory.GetMessageClass(route.method.input_type)()
    fill(request, data)
    return request


def _parameters(route: Route, query: bytes) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for pair in filter(None, query.replace(b"+", b" ").split(b"&")):
        raw_name, _, raw_value = pair.partition(b"=")
        name = unquote_to_bytes(raw_name).decode(errors="replace")
        if name not in route.query_fields:
            raise _misplaced(route, name)
        field = route.query_fields[name]
        value = _as_json(field, _unescape(raw_value, name))
        if field.is_repeated:
            found.setdefault(name, []).append(value)
        elif name in found:
            raise InvalidArgument.of(name, "is in the query twice. Send it once.")
        else:
            found[name] = value
    return found


def _misplaced(route: Route, name: str) -> InvalidArgument:
    if name in route.path_fields.values():
        return InvalidArgument.of(name, "is given by the path. Leave it out of the query.")
    if route.has_body and name in route.method.input_type.fields_by_name:
        return InvalidArgument.of(name, "is not a query parameter here. Send it in the JSON body.")
    return unknown_name("", name, "query parameter", route.query_fields)


def _unescape(raw: bytes, name: str) -> str:
    try:
        return unquote_to_bytes(raw).decode()
    except UnicodeDecodeError:
        raise InvalidArgument.of(name, "is not UTF-8 once unescaped. Percent-encode its UTF-8 bytes.") from None


def _as_json(field: FieldDescriptor, text: str) -> Any:
    """What a body would hold in its place. Text that does not fit stays text, and is refused as that would be."""
    if field.type == FieldDescriptor.TYPE_BOOL:
        return {"true": True, "false": False}.get(text.lower(), text)
    if field.cpp_type in INTEGER_RANGES or field.type == FieldDescriptor.TYPE_DOUBLE:
        return int(text) if _INTEGER.fullmatch(text) else float(text) if _NUMBER.fullmatch(text) else text
    if field.message_type is TIME:
        return _UNESCAPED_PLUS.sub("+", text)  # the + of an offset, typed as it is, arrives as a space
    return text
