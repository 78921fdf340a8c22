"""Holds a public request to the `(limits)` beside its fields. An error names the field, and never quotes its value."""

import json
import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from importlib import resources
from typing import Any

from google.protobuf.descriptor import Descriptor, FieldDescriptor
from google.protobuf.message import Message
from google.protobuf.struct_pb2 import Struct, Value
from google.protobuf.timestamp_pb2 import Timestamp

from language.dates import UTC_OFFSET
from language.redaction.shadow import MARKER
from tiermem._fields import (
    ANY_JSON,
    OBJECT,
    TIME,
    check_count,
    check_depth,
    enum_words,
    first_depth,
    is_map,
    item_of,
    limits_of,
)
from tiermem.errors import InvalidArgument
from tiermem.v1.options_pb2 import Limits

MAX_REQUEST_BYTES = 4 * 1024 * 1024
FIRST_YEAR, LAST_YEAR = 1900, 9000

_FIRST_SECOND, _LAST_SECOND = -2_208_988_800, 221_876_927_999  # of those years, in UTC
_MOST_GROWTH, _PROSE_BYTES = 8, 1024
_SHORT_AND_REDACTED = ("name", "aliases", "topic", "relation_type", "event_type")
_DOCUMENT_BYTES = 100 * 1024  # a text that may be this long is better split than shortened
_HOLDS_NUL = "holds a NUL character, which can't be stored. Remove it."
_NOT_FINITE = "holds NaN or an infinity. Send a finite number."
_quote = json.JSONEncoder(ensure_ascii=False).encode

_Check = Callable[[Any, str], None]
"""Takes a value and its path, and raises `InvalidArgument`."""


@dataclass(frozen=True)
class _Plan:
    required: list[tuple[FieldDescriptor, str]]
    """Each with what to say when it is missing."""
    checks: dict[FieldDescriptor, _Check]


def check(request: Message) -> None:
    _check_message(request, "")


def size_in_words(size: int, limit: int) -> str:
    """In the unit that suits the limit, and rounded up so that a size past the limit never reads as the limit."""
    return f"{size:,} bytes" if limit % 1024 else f"{math.ceil(size / 1024):,} KB"


def _check_message(message: Message, path: str) -> None:
    plan, prefix = _plan(message.DESCRIPTOR), f"{path}." if path else ""
    present = dict(message.ListFields())
    for field, complaint in plan.required:
        if present.get(field, "") == "":
            raise InvalidArgument.of(prefix + field.name, complaint)
    for field, value in present.items():
        plan.checks[field](value, prefix + field.name)


@cache
def _plan(message: Descriptor) -> _Plan:
    required = [(field, _missing(field)) for field in message.fields if limits_of(field).required]
    return _Plan(required, {field: _field_check(field) for field in message.fields})


def _missing(field: FieldDescriptor) -> str:
    if field.is_repeated:
        return "is missing or empty. Send at least one item."
    if field.enum_type:
        return f"is missing. Send one of: {', '.join(enum_words(field.enum_type).values())}."
    if field.type == FieldDescriptor.TYPE_STRING:
        return "is missing or empty. Send some text."
    return "is missing. Send it."


def _field_check(field: FieldDescriptor) -> _Check:
    limits = limits_of(field)
    check_item, most = _item_check(item_of(field), limits), limits.max_items

    def check_list(items: Any, path: str) -> None:
        check_count(len(items), most, path)
        for index, item in enumerate(items):
            check_item(item, f"{path}[{index}]")

    def check_map(items: Any, path: str) -> None:
        check_count(len(items), most, path)
        for key in items:
            if "\0" in key:
                raise InvalidArgument.of(path, _HOLDS_NUL)
            check_item(items[key], path)

    return check_map if is_map(field) else check_list if field.is_repeated else check_item


def _item_check(field: FieldDescriptor, limits: Limits) -> _Check:
    if field.message_type is TIME:
        return _check_time
    if field.message_type in (OBJECT, ANY_JSON):
        return _json_check(limits.max_bytes, first_depth(field))
    if field.message_type:
        return _check_message
    if field.enum_type:
        return _enum_check(enum_words(field.enum_type))
    if field.type == FieldDescriptor.TYPE_STRING:
        return _text_check(limits, is_redacted=limits.max_bytes >= _PROSE_BYTES or field.name in _SHORT_AND_REDACTED)
    return _number_check(limits)


def _text_check(limits: Limits, *, is_redacted: bool) -> _Check:
    most, not_blank, required = limits.max_bytes, limits.not_blank, limits.required
    zones = _time_zones() if limits.time_zone else None
    pattern, pattern_help = re.compile(limits.pattern) if limits.pattern else None, limits.pattern_help

    def check_text(text: str, path: str) -> None:
        if most and len(text) * 4 > most:
            _check_size(len(text.encode()), most, path, partial(str, text if is_redacted else ""))
        if "\0" in text:
            raise InvalidArgument.of(path, _HOLDS_NUL)
        if (not_blank and not text.strip()) or (required and not text):
            raise InvalidArgument.of(path, "is blank. Send some text.")
        if zones and text and text not in zones and not UTC_OFFSET.fullmatch(text):
            raise InvalidArgument.of(path, "is not an IANA time zone. Send one such as Europe/Lisbon or UTC.")
        if pattern and text and not pattern.fullmatch(text):
            raise InvalidArgument.of(path, f"is malformed. Send {pattern_help}.")

    return check_text


def _check_size(size: int, most: int, path: str, text: Callable[[], str] = str) -> None:
    """A marker is longer than most secrets, so it is not counted. Or what was stored could not be imported again."""
    if size > most and (size > _MOST_GROWTH * most or size - sum(map(len, MARKER.findall(text()))) > most):
        cure = "Split it." if most >= _DOCUMENT_BYTES else "Shorten it."
        sizes = f"is {size_in_words(size, most)}; the limit is {size_in_words(most, most)}."
        raise InvalidArgument.of(path, f"{sizes} {cure}")


@cache
def _time_zones() -> frozenset[str]:
    """The package's list and not the system's, so that every replica takes the same names."""
    return frozenset(resources.files("tzdata").joinpath("zones").read_text(encoding="ascii").split())


def _number_check(limits: Limits) -> _Check:
    least = limits.min if limits.HasField("min") else -math.inf
    most = limits.max if limits.HasField("max") else math.inf
    bounds = [f"{word} {bound:,.15g}" for word, bound in (("from", least), ("up to", most)) if math.isfinite(bound)]

    def check_number(number: float, path: str) -> None:
        if not math.isfinite(number):
            raise InvalidArgument.of(path, _NOT_FINITE)
        if not least <= number <= most:
            raise InvalidArgument.of(path, f"is out of range. Send a number {' '.join(bounds)}.")

    return check_number


def _enum_check(words: dict[int, str]) -> _Check:
    def check_enum(number: int, path: str) -> None:
        if number not in words:
            raise InvalidArgument.of(path, f"is not a known value. Send one of: {', '.join(words.values())}.")

    return check_enum


def _check_time(time: Timestamp, path: str) -> None:
    if not (_FIRST_SECOND <= time.seconds <= _LAST_SECOND and 0 <= time.nanos < 1_000_000_000):
        raise InvalidArgument.of(path, f"is out of range. Send a time in the years {FIRST_YEAR} to {LAST_YEAR}.")


def _json_check(most: int, depth: int) -> _Check:
    def check_json(data: Struct | Value, path: str) -> None:
        size = _measure_object(data, depth, path) if isinstance(data, Struct) else _measure_value(data, depth, path)
        if most:
            _check_size(size, most, path, partial(str, data))

    return check_json


def _measure_object(struct: Struct, depth: int, path: str) -> int:
    """Its size as compact JSON. On the way, it refuses what can't be stored."""
    check_depth(depth, path)
    fields = struct.fields
    sizes = (_measure_text(key, path) + len(":,") + _measure_value(fields[key], depth + 1, path) for key in fields)
    return max(len("{}"), 1 + sum(sizes))


def _measure_value(value: Value, depth: int, path: str) -> int:
    match value.WhichOneof("kind"):
        case "string_value":
            return _measure_text(value.string_value, path)
        case "number_value":
            if not math.isfinite(value.number_value):
                raise InvalidArgument.of(path, _NOT_FINITE)
            return len(repr(value.number_value).removesuffix(".0"))
        case "bool_value":
            return len(str(value.bool_value))
        case "struct_value":
            return _measure_object(value.struct_value, depth, path)
        case "list_value":
            check_depth(depth, path)
            sizes = (_measure_value(item, depth + 1, path) + len(",") for item in value.list_value.values)
            return max(len("[]"), 1 + sum(sizes))
    return len("null")


def _measure_text(text: str, path: str) -> int:
    if "\0" in text:
        raise InvalidArgument.of(path, _HOLDS_NUL)
    return len(_quote(text).encode())
