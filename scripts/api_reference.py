"""docs/reference/api.md: the words of api_reference.md, with the routes, fields and limits of the protos filled in."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from string import Template

from google.protobuf.descriptor import Descriptor, EnumDescriptor, FieldDescriptor

from gateway import limits
from gateway.fronts.rest import connection, exchange
from gateway.fronts.rest.routes import SERVICES, Route, routes_of
from gateway.fronts.rest.streams import FRAMINGS
from scripts.contract import Comments, limits_in_words, own_type, permission_of, sent_fields, types_within
from scripts.markdown import table
from tiermem._fields import (
    ANY_JSON,
    MAX_JSON_DEPTH,
    OBJECT,
    TIME,
    enum_words,
    is_alternative,
    is_map,
    item_of,
    limits_of,
)
from tiermem.v1.errors_pb2 import ErrorReason
from tiermem.v1.options_pb2 import Permission

_COMMON_FROM = 5  # a field that this many routes take alike is described once
_WELL_KNOWN = {TIME: "time", OBJECT: "object", ANY_JSON: "any JSON"}
_SCALARS = {FieldDescriptor.TYPE_STRING: "text", FieldDescriptor.TYPE_BOOL: "boolean"}
_HEADINGS = ("Field", "Type", "Limits", "Meaning")

_Row = tuple[str, str, str, str]


def render(comments: Comments) -> str:
    routes = routes_of(SERVICES)
    uses = Counter(_row(field, comments) for route in routes for field in sent_fields(route))
    common: dict[str, _Row] = {}
    for row, count in uses.most_common():
        if count >= _COMMON_FROM:
            common.setdefault(row[0], row)
    used = [field for route in routes for field in (*sent_fields(route), *route.reply_type.fields)]
    unwrapped = {route.reply_type for route in routes if route.reply_field}
    objects = sorted(types_within(used) | unwrapped, key=lambda message: message.name)
    used += [field for message in objects for field in message.fields]
    enums = sorted({enum for field in used if (enum := item_of(field).enum_type)}, key=lambda enum: enum.name)
    page = Template(Path(__file__).with_suffix(".md").read_text(encoding="utf-8"))
    return page.substitute(
        index=table(("Route", "RPC", "Permission"), map(_index_row, routes)),
        common_fields=table(_HEADINGS, sorted(common.values())),
        routes="\n\n".join(_services(routes, set(common.values()), comments)),
        objects="\n\n".join(block for message in objects for block in _object(message, comments) if block),
        enums="\n\n".join(block for enum in enums for block in _enum(enum, comments) if block),
        permissions=table(
            ("Permission", "Allows a caller to"),
            [(word.replace("_", ":"), note) for word, note in _values(Permission.DESCRIPTOR, comments)],
        ),
        reasons=table(
            ("Reason", "Meaning"), [(word.upper(), note) for word, note in _values(ErrorReason.DESCRIPTOR, comments)]
        ),
        request_mb=limits.MAX_REQUEST_BYTES // 2**20,
        head_kb=connection.MAX_HEAD_BYTES // 1024,
        body_seconds=exchange.BODY_SECONDS,
        timeout_header=exchange.TIMEOUT_HEADER,
        max_timeout=f"{exchange.MAX_TIMEOUT_SECONDS:,}",
        json_depth=MAX_JSON_DEPTH,
        first_year=limits.FIRST_YEAR,
        last_year=limits.LAST_YEAR,
    )


def _index_row(route: Route) -> tuple[str, str, str]:
    path = route.template.replace("/api/v1/users/{user}/", "U/")
    return f"`{route.verb} {path}`", _link(route.method.name), f"`{permission_of(route)}`"


def _services(routes: list[Route], common: set[_Row], comments: Comments) -> Iterator[str]:
    for service in SERVICES:
        yield f"## {service.name}"
        yield comments[service]
        for route in routes:
            if route.method.containing_service is service:
                yield f"### {route.method.name}"
                yield f"`{route.verb} {route.template}`"
                yield comments[route.method]
                yield from _request(route, common, comments)
                yield from _reply(route, comments)


def _request(route: Route, common: set[_Row], comments: Comments) -> Iterator[str]:
    rows = [_row(field, comments) for field in sent_fields(route)]
    own, shared = [row for row in rows if row not in common], ", ".join(row[0] for row in rows if row in common)
    if own:
        yield table(("Body field" if route.has_body else "Query parameter", *_HEADINGS[1:]), own)
    if shared:
        yield f"[Common fields](#common-fields), in the {'body' if route.has_body else 'query'}: {shared}."


def _reply(route: Route, comments: Comments) -> Iterator[str]:
    message = route.reply_type
    if route.stream_format:
        one_of = " Each item holds one of these fields." if all(map(is_alternative, message.fields)) else ""
        media_type = FRAMINGS[route.stream_format].media_type
        yield f"Reply: a [stream](#streams), as `{media_type}`.{one_of} {comments[message]}".strip()
    if route.reply_field:
        yield f"Reply: {_link(message.name)}. Over gRPC, it is the field `{route.reply_field}`."
    elif message.fields:
        yield _fields(message.fields, comments, "Reply field")
    else:
        yield "Reply: `{}`."


def _object(message: Descriptor, comments: Comments) -> list[str]:
    return [f"### {message.name}", comments[message], _fields(message.fields, comments, "Field")]


def _enum(enum: EnumDescriptor, comments: Comments) -> list[str]:
    lines = [f"- {word}: {note}" if note else f"- {word}" for word, note in _values(enum, comments)]
    return [f"### {enum.name}", comments[enum], "\n".join(lines)]


def _values(enum: EnumDescriptor, comments: Comments) -> list[tuple[str, str]]:
    words = enum_words(enum).items()
    return [(f"`{word}`", comments.of_value(enum, enum.values_by_number[number].name)) for number, word in words]


def _fields(fields: Iterable[FieldDescriptor], comments: Comments, heading: str) -> str:
    return table((heading, *_HEADINGS[1:]), (_row(field, comments) for field in fields))


def _row(field: FieldDescriptor, comments: Comments) -> _Row:
    rules = ["**required**"] * limits_of(field).required + limits_in_words(field)
    return f"`{field.name}`", _type(field), "; ".join(rules), comments[field]


def _type(field: FieldDescriptor) -> str:
    item = item_of(field)
    if named := own_type(field) or item.enum_type:
        word = _link(named.name)
    elif item.message_type:
        word = _WELL_KNOWN[item.message_type]
    else:
        word = _SCALARS.get(item.type, "number" if item.type == FieldDescriptor.TYPE_DOUBLE else "integer")
    return f"object of {word}" if is_map(field) else f"list of {word}" if field.is_repeated else word


def _link(name: str) -> str:
    return f"[{name}](#{name.lower()})"
