"""The routes that the `google.api.http` options declare, and which of them a request's path names."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from google.api import annotations_pb2
from google.protobuf.descriptor import Descriptor, FieldDescriptor, MethodDescriptor, ServiceDescriptor

from tiermem._fields import TIME, is_map
from tiermem.v1 import (
    admin_service_pb2,
    memory_service_pb2,
    options_pb2,
    people_service_pb2,
    review_service_pb2,
    shop_service_pb2,
    user_service_pb2,
)

SERVICES: list[ServiceDescriptor] = [
    memory_service_pb2.DESCRIPTOR.services_by_name["MemoryService"],
    people_service_pb2.DESCRIPTOR.services_by_name["PeopleService"],
    user_service_pb2.DESCRIPTOR.services_by_name["UserService"],
    review_service_pb2.DESCRIPTOR.services_by_name["ReviewService"],
    admin_service_pb2.DESCRIPTOR.services_by_name["AdminService"],
    shop_service_pb2.DESCRIPTOR.services_by_name["ShopService"],
]


@dataclass(frozen=True)
class Route:
    method: MethodDescriptor
    verb: str
    template: str
    literals: dict[int, bytes]
    """The fixed segments of the path, by position."""
    path_fields: dict[int, str]
    """The other segments."""
    has_body: bool
    query_fields: dict[str, FieldDescriptor]
    reply_field: str
    """The field of the reply that is sent in its place, if any."""
    reply_type: Descriptor
    """What is sent."""
    stream_format: options_pb2.StreamFormat.ValueType


def routes_of(services: Iterable[ServiceDescriptor]) -> list[Route]:
    return [_route(method) for service in services for method in service.methods]


def _route(method: MethodDescriptor) -> Route:
    options: Any = method.GetOptions()
    rule, stream_format = options.Extensions[annotations_pb2.http], options.Extensions[options_pb2.stream_format]
    verb = rule.WhichOneof("pattern")
    if verb in (None, "custom") or rule.body not in ("", "*") or rule.additional_bindings:
        raise TypeError(f'{method.name} needs one google.api.http route, with `body: "*"` or no body.')
    if bool(stream_format) != method.server_streaming:
        raise TypeError(f"{method.name} needs a stream_format if it streams, and none if it does not.")
    template = getattr(rule, verb)
    segments = dict(enumerate(template.split("/")))
    path_fields = {place: segment[1:-1] for place, segment in segments.items() if segment.startswith("{")}
    others = {field.name: field for field in method.input_type.fields}
    for name in path_fields.values():
        if name not in others or others.pop(name).type != FieldDescriptor.TYPE_STRING:
            raise TypeError(f"{{{name}}} in the route of {method.name} is not a text field of its request.")
    reply_type: Descriptor | None = method.output_type
    if rule.response_body:
        unwrapped = method.output_type.fields_by_name[rule.response_body]
        reply_type = None if unwrapped.is_repeated else unwrapped.message_type
    if reply_type is None:
        raise TypeError(f"The response_body of {method.name} must be one message, since every reply is an object.")
    return Route(
        method=method,
        verb=verb.upper(),
        template=template,
        literals={place: segment.encode() for place, segment in segments.items() if place not in path_fields},
        path_fields=path_fields,
        has_body=bool(rule.body),
        query_fields={} if rule.body else {name: field for name, field in others.items() if _fits_a_query(field)},
        reply_field=rule.response_body,
        reply_type=reply_type,
        stream_format=stream_format,
    )


def _fits_a_query(field: FieldDescriptor) -> bool:
    return not is_map(field) and field.message_type in (None, TIME)


class Router:
    def __init__(self, routes: Iterable[Route]) -> None:
        self._by_length: dict[int, list[Route]] = {}
        for route in sorted(routes, key=lambda route: -len(route.literals)):
            self._by_length.setdefault(len(route.literals) + len(route.path_fields), []).append(route)

    def at(self, segments: list[bytes]) -> dict[str, Route]:
        """The routes of a path, by verb. It is split before it is unescaped, since an id may hold a slash."""
        found: dict[str, Route] = {}
        if segments[-1]:
            for route in self._by_length.get(len(segments), ()):
                if all(segments[place] == literal for place, literal in route.literals.items()):
                    found.setdefault(route.verb, route)
        return found
