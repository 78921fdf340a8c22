"""What reading JSON, writing it and describing it must agree on."""

from google.protobuf.descriptor import FieldDescriptor

from gateway.limits import OBJECT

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
