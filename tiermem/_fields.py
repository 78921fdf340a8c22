"""What reading a message, filling one and describing one must agree on."""

from functools import cache
from typing import Any

from google.protobuf.descriptor import EnumDescriptor, FieldDescriptor
from google.protobuf.struct_pb2 import Struct, Value
from google.protobuf.timestamp_pb2 import Timestamp

from tiermem.errors import InvalidArgument
from tiermem.v1 import options_pb2
from tiermem.v1.options_pb2 import Limits

TIME, OBJECT, ANY_JSON = Timestamp.DESCRIPTOR, Struct.DESCRIPTOR, Value.DESCRIPTOR

MAX_JSON_DEPTH = 16
MAX_EXACT_INTEGER = 2**53
"""A `Struct` keeps its numbers as doubles."""

INTEGER_RANGES = {
    FieldDescriptor.CPPTYPE_INT32: range(-(2**31), 2**31),
    FieldDescriptor.CPPTYPE_INT64: range(-(2**63), 2**63),
    FieldDescriptor.CPPTYPE_UINT32: range(2**32),
    FieldDescriptor.CPPTYPE_UINT64: range(2**64),
}


def is_alternative(field: FieldDescriptor) -> bool:
    """Whether it is one of several in a `oneof`. An `optional` field is alone in one."""
    return field.containing_oneof is not None and len(field.containing_oneof.fields) > 1


def may_be_null(field: FieldDescriptor) -> bool:
    """In a reply."""
    if field.is_repeated or field.message_type is OBJECT or is_alternative(field):
        return False
    return field.has_presence or field.enum_type is not None


def limits_of(field: FieldDescriptor) -> Limits:
    options: Any = field.GetOptions()
    limits: Limits = options.Extensions[options_pb2.limits]
    return limits


def is_map(field: FieldDescriptor) -> bool:
    return field.message_type is not None and field.message_type.GetOptions().map_entry


def item_of(field: FieldDescriptor) -> FieldDescriptor:
    """The field that has the type of one value: for a map that of its entries, and otherwise the field itself."""
    return field.message_type.fields_by_name["value"] if field.message_type and is_map(field) else field


@cache
def enum_words(enum: EnumDescriptor) -> dict[int, str]:
    """`ROLE_USER` is `user`. The unspecified value has no word."""
    prefix = enum.values_by_number[0].name.removesuffix("UNSPECIFIED")
    return {value.number: value.name.removeprefix(prefix).lower() for value in enum.values if value.number}


def check_count(count: int, most: int, path: str) -> None:
    if most and count > most:
        raise InvalidArgument.of(path, f"has {count:,} items; the limit is {most:,}. Send fewer at a time.")


def first_depth(field: FieldDescriptor) -> int:
    """A value in the change log may be a whole object, with its metadata one level down."""
    return 0 if field.message_type is ANY_JSON else 1


def check_depth(depth: int, path: str) -> None:
    if depth > MAX_JSON_DEPTH:
        raise InvalidArgument.of(path, f"is nested more than {MAX_JSON_DEPTH} deep. Flatten it.")
