"""The client's types: a Literal for each enum, a dataclass for each message, and a TypedDict if it can be sent."""

from collections import Counter
from collections.abc import Sequence
from operator import attrgetter

from google.protobuf.descriptor import Descriptor, EnumDescriptor, FieldDescriptor

from scripts.client.source import block, docstring, explain, given_type, name_of, taken_type
from scripts.contract import Comments, types_within
from tiermem._fields import OBJECT, enum_words, is_alternative, is_map, item_of, limits_of, may_be_null

_HEAD = '''"""What the clients take and give."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, Literal, Required, TypedDict

from tiermem._messages import SdkMessage
'''
_by_name = attrgetter("name")


def render(results: Sequence[Descriptor], sent: Sequence[FieldDescriptor], comments: Comments) -> list[str]:
    taken = types_within(sent)
    messages = {*results, *types_within(field for result in results for field in result.fields), *taken}
    fields = [*sent, *(field for message in messages for field in message.fields)]
    enums = {enum for field in fields if (enum := item_of(field).enum_type)}
    names = [*map(_by_name, enums), *map(_by_name, messages), *(f"{message.name}Dict" for message in taken)]
    if twice := [name for name, uses in Counter(names).items() if uses > 1]:
        raise TypeError(f"Two public types are named {twice[0]}. Rename one.")
    lines = [_HEAD, f"__all__ = {sorted(names)}", ""]
    for enum in sorted(enums, key=_by_name):
        lines += _literal(enum, comments)
    for message in sorted(messages, key=_by_name):
        lines += _dataclass(message, comments)
        if message in taken:
            lines += _typed_dict(message, comments)
    return lines


def _literal(enum: EnumDescriptor, comments: Comments) -> list[str]:
    return [f"{enum.name} = Literal{list(enum_words(enum).values())}", *docstring(comments[enum]), ""]


def _dataclass(message: Descriptor, comments: Comments) -> list[str]:
    body = docstring(comments[message])
    for field in message.fields:
        body += [f"{name_of(field)}: {given_type(field)} = {_default(field)}", *docstring(comments[field])]
    return ["@dataclasses.dataclass(frozen=True, kw_only=True)", *block(f"class {message.name}:", body)]


def _default(field: FieldDescriptor) -> str:
    if field.containing_oneof and is_alternative(field):
        return f"dataclasses.field(default=None, metadata={{'oneof': {field.containing_oneof.name!r}}})"
    if field.is_repeated or field.message_type is OBJECT:
        return f"dataclasses.field(default_factory={'list' if field.is_repeated and not is_map(field) else 'dict'})"
    return repr(None if may_be_null(field) else field.default_value)


def _typed_dict(message: Descriptor, comments: Comments) -> list[str]:
    body = docstring(f"`{message.name}` as a dict.")
    for field in message.fields:
        kind = f"Required[{taken_type(field)}]" if limits_of(field).required else f"{taken_type(field)} | None"
        body += [f"{name_of(field)}: {kind}", *docstring(explain(field, comments))]
    return block(f"class {message.name}Dict(TypedDict, total=False):", body)
