"""Plain values to messages. What does not fit is refused by its path, and nothing is coerced. Null means unset."""

import difflib
import json
import math
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import is_dataclass
from datetime import UTC, datetime, timedelta
from functools import cache, partial
from typing import Any

from google.protobuf.descriptor import Descriptor, FieldDescriptor
from google.protobuf.message import Message
from google.protobuf.struct_pb2 import NULL_VALUE, Struct, Value
from google.protobuf.timestamp_pb2 import Timestamp

from tiermem._fields import (
    ANY_JSON,
    INTEGER_RANGES,
    MAX_EXACT_INTEGER,
    OBJECT,
    TIME,
    check_count,
    check_depth,
    enum_words,
    first_depth,
    is_alternative,
    is_map,
    item_of,
    limits_of,
)
from tiermem._messages import own_fields
from tiermem.errors import InvalidArgument
from tiermem.v1 import memory_pb2

_RFC_3339 = re.compile(
    r"(\d{4}-\d\d-\d\d)[Tt ]((?:[01]\d|2[0-3]):\d\d):(\d\d)(?:\.(\d+))?(?:[Zz]|([+-]\d\d:[0-5]\d))", re.ASCII
)
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_SURROGATE = re.compile("[\ud800-\udfff]")
_LONGEST_NAME_SHOWN = 64
_KINDS = {dict: "an object", list: "a list", str: "text", bool: "a boolean", int: "a number", float: "a number"}

_Fill = Callable[[Any, Any, str], None]
"""Takes a message, a value and its path, and puts the value in the message."""


def fill(message: Message, data: Any, path: str = "") -> None:
    if not isinstance(data, Mapping):
        if not is_dataclass(data):
            raise _wrong_type(path, data, "an object")
        data = vars(data)
    plan, prefix = _plan(message.DESCRIPTOR), f"{path}." if path else ""
    message.SetInParent()
    for name, value in data.items():
        if name not in plan:
            raise unknown_name(prefix, name, "field", plan)
        if value is not None:
            plan[name](message, value, prefix + name)


def unknown_name(prefix: str, name: str, noun: str, known: Collection[str]) -> InvalidArgument:
    shown = str(name)[:_LONGEST_NAME_SHOWN]
    if not shown.isidentifier():
        shown = json.dumps(shown)
    if close := difflib.get_close_matches(shown.lower(), known, n=1, cutoff=0.8):
        cure = f"Did you mean {close[0]}?"
    else:
        cure = f"Remove it, or use one of: {', '.join(known)}." if known else "Remove it."
    return InvalidArgument.of(prefix + shown, f"is not a known {noun}. {cure}")


def kind_of(value: Any) -> str:
    return "null" if value is None else _KINDS.get(type(value), f"of the type {type(value).__name__}")


def _wrong_type(path: str, value: Any, wanted: str) -> InvalidArgument:
    return InvalidArgument.of(path, f"is {kind_of(value)}. Send {wanted}.")


@cache
def _plan(message: Descriptor) -> dict[str, _Fill]:
    return {field.name: _filler(field) for field in message.fields}


def _filler(field: FieldDescriptor) -> _Fill:
    name, most, item = field.name, limits_of(field).max_items, item_of(field)
    fill_item = _WELL_KNOWN.get(item.message_type, fill) if item.message_type else None
    if item.message_type is ANY_JSON:
        fill_item = partial(_fill_value, depth=first_depth(item))
    convert = _text if fill_item else _scalar_converter(item)
    oneof = field.containing_oneof.name if field.containing_oneof and is_alternative(field) else None

    def fill_one(message: Message, value: Any, path: str) -> None:
        if oneof and (other := message.WhichOneof(oneof)):
            raise InvalidArgument.of(path, f"can't be sent with {other}. Send one of them.")
        if fill_item:
            fill_item(getattr(message, name), value, path)
        else:
            setattr(message, name, convert(value, path))

    def fill_list(message: Message, values: Any, path: str) -> None:
        if not isinstance(values, Sequence) or isinstance(values, str | bytes):
            raise _wrong_type(path, values, "a list")
        check_count(len(values), most, path)  # now, before a million empty items are built
        items = getattr(message, name)
        for index, value in enumerate(values):
            if fill_item:
                fill_item(items.add(), value, f"{path}[{index}]")
            else:
                items.append(convert(value, f"{path}[{index}]"))

    def fill_map(message: Message, values: Any, path: str) -> None:
        if not isinstance(values, Mapping):
            raise _wrong_type(path, values, "an object")
        items = getattr(message, name)
        for key, value in values.items():
            if fill_item:
                fill_item(items[_text(key, path)], value, path)
            else:
                items[_text(key, path)] = convert(value, path)

    return fill_map if is_map(field) else fill_list if field.is_repeated else fill_one


def _scalar_converter(field: FieldDescriptor) -> Callable[[Any, str], Any]:
    if field.enum_type:
        numbers = {word: number for number, word in enum_words(field.enum_type).items()}
        return lambda value, path: _enum(value, path, numbers)
    if allowed := INTEGER_RANGES.get(field.cpp_type):
        return lambda value, path: _integer(value, path, allowed)
    converters: dict[int, Callable[[Any, str], Any]] = {
        FieldDescriptor.TYPE_STRING: _text,
        FieldDescriptor.TYPE_BOOL: _boolean,
        FieldDescriptor.TYPE_DOUBLE: _number,
    }
    return converters[field.type]


def _text(value: Any, path: str) -> str:
    if not isinstance(value, str):
        raise _wrong_type(path, value, "text")
    if not value.isascii() and _SURROGATE.search(value):
        raise InvalidArgument.of(path, "is not valid Unicode: it holds half of a character. Send whole characters.")
    return value


def _boolean(value: Any, path: str) -> bool:
    if not isinstance(value, bool):
        raise _wrong_type(path, value, "true or false")
    return value


def _number(value: Any, path: str) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise _wrong_type(path, value, "a number")
    try:
        return float(value)
    except OverflowError:
        return math.inf  # as a float of that size is read; the limits refuse it


def _integer(value: Any, path: str, allowed: range) -> int:
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise _wrong_type(path, value, "a whole number")
    if not allowed.start <= value < allowed.stop:
        raise InvalidArgument.of(path, "is out of range. Send a number nearer to 0.")
    if value != int(value):
        raise InvalidArgument.of(path, "has a fraction. Send a whole number.")
    return int(value)


def _enum(value: Any, path: str, numbers: dict[str, int]) -> int:
    if not isinstance(value, str) or value not in numbers:
        raise InvalidArgument.of(path, f"is not a known value. Send one of: {', '.join(numbers)}.")
    return numbers[value]


def _fill_time(time: Timestamp, value: Any, path: str) -> None:
    if isinstance(value, datetime):
        if value.utcoffset() is None:
            raise InvalidArgument.of(path, "has no time zone. Give it one, as `datetime.now(UTC)` has.")
        time.seconds, rest = divmod(value - _EPOCH, timedelta(seconds=1))
        time.nanos = rest.microseconds * 1000
        return
    try:
        if not (isinstance(value, str) and (match := _RFC_3339.fullmatch(value))):
            raise ValueError
        day, minute, second, fraction, offset = match.groups("")
        second = "59" if second == "60" else second  # a leap second
        moment = datetime.fromisoformat(f"{day}T{minute}:{second}{offset or 'Z'}")
    except ValueError:
        cure = "Send one such as 2025-03-01T09:30:00Z or 2025-03-01T17:30:00+08:00."
        raise InvalidArgument.of(path, f"is not an RFC 3339 time with an offset. {cure}") from None
    time.seconds, time.nanos = (moment - _EPOCH) // timedelta(seconds=1), int(fraction[:9].ljust(9, "0"))


def _fill_message(message: Message, data: Any, path: str) -> None:
    if hasattr(data, "model_dump"):
        data = data.model_dump()
    elif is_dataclass(data):
        data = vars(data)
    fill(message, own_fields(data) if isinstance(data, Mapping) else data, path)


def _fill_struct(struct: Struct, data: Any, path: str, depth: int = 1) -> None:
    if not isinstance(data, Mapping):
        raise _wrong_type(path, data, "an object")
    check_depth(depth, path)
    struct.SetInParent()
    fields = struct.fields
    for key, item in data.items():
        _fill_value(fields[_text(key, path)], item, path, depth + 1)


def _fill_value(value: Value, data: Any, path: str, depth: int = 1) -> None:
    if isinstance(data, str):
        value.string_value = _text(data, path)
    elif isinstance(data, bool):
        value.bool_value = data
    elif isinstance(data, int) and abs(data) > MAX_EXACT_INTEGER:
        raise InvalidArgument.of(path, "holds an integer beyond 2^53, which would be rounded. Send it as text.")
    elif isinstance(data, int | float):
        value.number_value = data
    elif isinstance(data, Mapping):
        _fill_struct(value.struct_value, data, path, depth)
    elif isinstance(data, list | tuple):
        check_depth(depth, path)
        value.list_value.SetInParent()
        items = value.list_value.values
        for item in data:
            _fill_value(items.add(), item, path, depth + 1)
    elif data is None:
        value.null_value = NULL_VALUE
    else:
        raise InvalidArgument.of(path, f"holds a value {kind_of(data)}, which JSON does not have. Send it as text.")


_WELL_KNOWN: dict[Descriptor, _Fill] = {
    TIME: _fill_time,
    OBJECT: _fill_struct,
    memory_pb2.Message.DESCRIPTOR: _fill_message,
}
