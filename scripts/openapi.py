"""The OpenAPI 3.1 document. A reply holds every field and a request need not, so a type has a schema for each."""

import json
from importlib import metadata
from typing import Any

from google.protobuf.descriptor import Descriptor, FieldDescriptor

from gateway.fronts.rest.encoding import ERROR_INFO_TYPE
from gateway.fronts.rest.exchange import MAX_TIMEOUT_SECONDS, TIMEOUT_HEADER
from gateway.fronts.rest.routes import SERVICES, Route, routes_of
from gateway.fronts.rest.streams import FRAMINGS
from scripts.contract import Comments, limits_in_words, permission_of, sent_fields
from tiermem import _status
from tiermem._fields import (
    ANY_JSON,
    INTEGER_RANGES,
    OBJECT,
    TIME,
    enum_words,
    is_alternative,
    is_map,
    item_of,
    limits_of,
    may_be_null,
)
from tiermem._messages import BOOKKEEPING, NOT_TEXT, ROLES
from tiermem.v1.errors_pb2 import ErrorReason
from tiermem.v1.memory_pb2 import Message, Role

Json = dict[str, Any]

_TEXT = {"type": "string"}
_WELL_KNOWN: dict[Descriptor, Json] = {
    TIME: {"type": "string", "format": "date-time"},
    OBJECT: {"type": "object", "additionalProperties": True},
    ANY_JSON: {},
}
_SCALARS: dict[int, Json] = {
    FieldDescriptor.TYPE_STRING: _TEXT,
    FieldDescriptor.TYPE_BOOL: {"type": "boolean"},
    FieldDescriptor.TYPE_DOUBLE: {"type": "number", "format": "double"},
}
_FAILURE = {"default": {"$ref": "#/components/responses/Error"}}


def render(comments: Comments) -> str:
    schemas = _Schemas(comments)
    paths: Json = {}
    for route in routes_of(SERVICES):
        paths.setdefault(route.template, {})[route.verb.lower()] = _operation(route, comments, schemas)
    status = _object({"status": _TEXT})
    paths["/healthz"] = _open_page("GetHealth", "Answers as long as the process does.", status)
    paths["/readyz"] = _open_page("GetReadiness", "Answers 200 once every tier can serve, and 503 otherwise.", status)
    paths["/openapi.json"] = _open_page("GetOpenApi", "Gives this document.", {"type": "object"})
    package = metadata.metadata("tiermem")
    timeout = {
        "name": TIMEOUT_HEADER,
        "in": "header",
        "description": "A deadline for the call, and for every call made on its behalf.",
        "schema": {"type": "number", "exclusiveMinimum": 0, "maximum": MAX_TIMEOUT_SECONDS},
    }
    document = {
        "openapi": "3.1.0",
        "info": {"title": "Tiermem", "version": "v1", "summary": package["Summary"]},
        "tags": [{"name": service.name, "description": comments[service]} for service in SERVICES],
        "security": [{"key": []}],
        "paths": paths,
        "components": {
            "securitySchemes": {"key": {"type": "http", "scheme": "bearer"}},
            "parameters": {"Timeout": timeout},
            "responses": {"Error": _content(_reference("Error"), description="The message names the cause and cure.")},
            "schemas": dict(sorted({**schemas.named, "Error": _error_schema()}.items())),
        },
    }
    return json.dumps(document, ensure_ascii=False, indent=2) + "\n"


def _widen_for_sdks(schema: Json) -> None:
    """As tiermem/_messages.py reads a message."""
    fields, parts = schema["properties"], {"type": "array", "items": {"type": "object"}}
    text = {key: value for key, value in fields["content"].items() if key != "description"}
    fields["content"] = {"description": fields["content"]["description"], "anyOf": [text, parts, {"type": "null"}]}
    fields["role"] = {"type": "string", "enum": [*enum_words(Role.DESCRIPTOR).values(), *ROLES]}
    fields |= {name: {"description": "Taken, as OpenAI's clients send it."} for name in (*NOT_TEXT, *BOOKKEEPING)}


class _Schemas:
    def __init__(self, comments: Comments) -> None:
        self._comments = comments
        self.named: Json = {}

    def body(self, route: Route) -> Json:
        name = route.method.name + "Request"
        self.named[name] = self._message(route.method.input_type, sent_fields(route), sent=True)
        return _reference(name)

    def message(self, message: Descriptor, *, sent: bool) -> Json:
        name = message.name + ("Input" if sent else "")
        if name not in self.named:
            self.named[name] = {}  # so that a type may hold itself
            self.named[name] = self._message(message, list(message.fields), sent=sent)
            if sent and message is Message.DESCRIPTOR:
                _widen_for_sdks(self.named[name])
        return _reference(name)

    def parameter(self, field: FieldDescriptor, place: str) -> Json:
        required = place == "path" or limits_of(field).required
        schema = self._field(field, sent=True)
        return _filled(name=field.name, required=required, description=self._about(field, True), schema=schema) | {
            "in": place
        }

    def _message(self, message: Descriptor, fields: list[FieldDescriptor], *, sent: bool) -> Json:
        properties, required = {}, []
        for field in fields:
            schema, demanded = self._field(field, sent=sent), sent and limits_of(field).required
            if schema and may_be_null(field) and not demanded:
                plain = "type" in schema
                schema = schema | {"type": [schema["type"], "null"]} if plain else {"anyOf": [schema, {"type": "null"}]}
            properties[field.name] = schema | _filled(description=self._about(field, sent))
            if demanded or not (sent or is_alternative(field)):
                required.append(field.name)
        schema = _filled(type="object", description=self._comments[message], properties=properties, required=required)
        return schema | {"additionalProperties": False} if sent else schema

    def _about(self, field: FieldDescriptor, sent: bool) -> str:
        limits = "; ".join(limits_in_words(field)) if sent else ""
        return f"{self._comments[field]} {f'Limits: {limits}.' if limits else ''}".strip()

    def _field(self, field: FieldDescriptor, *, sent: bool) -> Json:
        limits, item = limits_of(field), self._item(item_of(field), sent=sent)
        if sent:
            item = item | _constraints(field)
        least, most = (int(limits.required), limits.max_items) if sent else (0, 0)
        if is_map(field):
            return {"type": "object", "additionalProperties": item} | _filled(minProperties=least, maxProperties=most)
        if field.is_repeated:
            return {"type": "array", "items": item} | _filled(minItems=least, maxItems=most)
        return item

    def _item(self, field: FieldDescriptor, *, sent: bool) -> Json:
        if message := field.message_type:
            return _WELL_KNOWN[message] if message in _WELL_KNOWN else self.message(message, sent=sent)
        if enum := field.enum_type:
            words = enum_words(enum)
            notes = {word: self._comments.of_value(enum, enum.values_by_number[n].name) for n, word in words.items()}
            lines = [self._comments[enum], *(f"- `{word}`: {note}" for word, note in notes.items() if note)]
            self.named[enum.name] = _filled(type="string", description="\n".join(lines).strip(), enum=list(notes))
            return _reference(enum.name)
        if allowed := INTEGER_RANGES.get(field.cpp_type):
            return {"type": "integer", "format": "int32" if allowed.stop == 2**31 else "int64"}
        return _SCALARS[field.type]


def _constraints(field: FieldDescriptor) -> Json:
    limits, found = limits_of(field), _filled(**{"x-max-bytes": limits_of(field).max_bytes})
    if item_of(field).type == FieldDescriptor.TYPE_STRING:
        pattern = f"^(?:{limits.pattern})?$" if limits.pattern else r"\S" if limits.not_blank else ""
        # maxLength counts characters, so for most scripts it is looser than the limit.
        found |= _filled(minLength=int(limits.required), maxLength=limits.max_bytes, pattern=pattern)
    for keyword, bound, is_set in (
        ("minimum", limits.min, limits.HasField("min")),
        ("maximum", limits.max, limits.HasField("max")),
    ):
        if is_set:
            found[keyword] = int(bound) if bound.is_integer() else bound
    return found


def _operation(route: Route, comments: Comments, schemas: _Schemas) -> Json:
    fields = route.method.input_type.fields_by_name
    parameters = [
        *(schemas.parameter(fields[name], "path") for name in route.path_fields.values()),
        *(schemas.parameter(field, "query") for field in route.query_fields.values()),
        {"$ref": "#/components/parameters/Timeout"},
    ]
    reply = schemas.message(route.reply_type, sent=False)
    if route.stream_format:
        about = "A stream, each item of which has this schema. If the call fails midway, the last item is an Error."
        success = _content(reply, FRAMINGS[route.stream_format].media_type, description=about)
    else:
        success = _content(reply, description="Done.")
    needs_body = any(limits_of(field).required for field in sent_fields(route))
    return _filled(
        operationId=route.method.name,
        tags=[route.method.containing_service.name],
        description=comments[route.method],
        parameters=parameters,
        requestBody=route.has_body and _content(schemas.body(route), required=needs_body),
        responses={"200": success, **_FAILURE},
    ) | {"x-permission": permission_of(route)}


def _open_page(name: str, description: str, schema: Json) -> Json:
    responses = {"200": _content(schema, description="Done."), **_FAILURE}
    return {"get": {"operationId": name, "description": description, "security": [], "responses": responses}}


def _error_schema() -> Json:
    reasons = [word.upper() for word in enum_words(ErrorReason.DESCRIPTOR).values()]
    info = {
        "@type": {"const": ERROR_INFO_TYPE},
        "reason": {"type": "string", "enum": reasons},
        "domain": {"const": _status.DOMAIN},
        "metadata": {"type": "object", "properties": {"field": _TEXT}},
    }
    details = {"type": "array", "items": _object(info)}
    return _object(
        {"error": _object({"code": {"type": "integer"}, "status": _TEXT, "message": _TEXT, "details": details})}
    )


def _object(properties: Json) -> Json:
    return {"type": "object", "properties": properties, "required": list(properties)}


def _content(schema: Json, media_type: str = "application/json", **more: Any) -> Json:
    return {**more, "content": {media_type: {"schema": schema}}}


def _reference(name: str) -> Json:
    return {"$ref": f"#/components/schemas/{name}"}


def _filled(**entries: Any) -> Json:
    return {name: value for name, value in entries.items() if value}
