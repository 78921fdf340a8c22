"""What both descriptions of the API read from the protos: comments, limits in words, and the types in use."""

from collections.abc import Iterable, Iterator
from typing import Any, Protocol

from google.protobuf.descriptor import Descriptor, FieldDescriptor
from google.protobuf.descriptor_pb2 import FileDescriptorSet

from gateway.fronts.rest.routes import Route
from gateway.limits import size_in_words
from tiermem._fields import ANY_JSON, OBJECT, TIME, item_of, limits_of
from tiermem.v1 import options_pb2


class _Named(Protocol):
    @property
    def full_name(self) -> str: ...


class Comments:
    def __init__(self, image: FileDescriptorSet) -> None:
        self._by_name = dict(pair for file in image.file for pair in _comments(file))

    def __getitem__(self, thing: _Named) -> str:
        """The comment above a service, method, message, field or enum, on one line."""
        return self._by_name.get(thing.full_name, "")

    def of_value(self, enum: _Named, name: str) -> str:
        return self._by_name.get(f"{enum.full_name}.{name}", "")


def _comments(file: Any) -> Iterator[tuple[str, str]]:
    texts = {tuple(location.path): location.leading_comments for location in file.source_code_info.location}

    def within(node: Any, name: str, path: tuple[int, ...]) -> Iterator[tuple[str, str]]:
        yield name, " ".join(texts.get(path, "").split())
        for part, children in node.ListFields():
            if part.name in ("service", "method", "message_type", "nested_type", "field", "enum_type", "value"):
                for index, child in enumerate(children):
                    yield from within(child, f"{name}.{child.name}", (*path, part.number, index))

    return within(file, file.package, ())


def limits_in_words(field: FieldDescriptor) -> list[str]:
    """All but `required`, which each description shows in its own way."""
    limits = limits_of(field)
    bounds = [
        f"{word} {getattr(limits, name):,.15g}"
        for name, word in (("min", "from"), ("max", "up to"))
        if limits.HasField(name)  # type: ignore[arg-type]
    ]
    words = [
        "not blank" if limits.not_blank else "",
        f"up to {limits.max_items:,} items" if limits.max_items else "",
        f"up to {size_in_words(limits.max_bytes, limits.max_bytes)}" if limits.max_bytes else "",
        " ".join(bounds),
        "an IANA time zone" if limits.time_zone else "",
        limits.pattern_help,
    ]
    return [word for word in words if word]


def permission_of(route: Route) -> str:
    options: Any = route.method.GetOptions()
    return (
        options_pb2.Permission.Name(options.Extensions[options_pb2.permission])
        .removeprefix("PERMISSION_")
        .lower()
        .replace("_", ":")
    )


def sent_fields(route: Route) -> list[FieldDescriptor]:
    """Those of the body or the query."""
    if route.has_body:
        return [field for field in route.method.input_type.fields if field.name not in route.path_fields.values()]
    return list(route.query_fields.values())


def own_type(field: FieldDescriptor) -> Descriptor | None:
    message = item_of(field).message_type
    return None if message in (TIME, OBJECT, ANY_JSON) else message


def types_within(fields: Iterable[FieldDescriptor]) -> set[Descriptor]:
    found: set[Descriptor] = set()
    waiting = list(fields)
    while waiting:
        if (message := own_type(waiting.pop())) and message not in found:
            found.add(message)
            waiting += message.fields
    return found
