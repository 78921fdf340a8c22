"""The clients' methods: one for each RPC, whose required fields come by position and the rest by name."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from google.api import annotations_pb2
from google.protobuf.descriptor import Descriptor, FieldDescriptor, MethodDescriptor

from scripts.client.source import block, docstring, explain, module_of, name_of, taken_type
from scripts.contract import Comments, own_type
from tiermem._fields import limits_of

_HEAD = '''"""The clients."""

from collections.abc import AsyncGenerator, AsyncIterator, Generator, Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any

from tiermem._calling import AsyncCaller, Caller
from tiermem._messages import SdkMessage
from tiermem._rpc import Rpc
'''
_RETURNS = {"call": "{}", "pages": "Iterator[{}]", "stream": "Generator[{}, None, None]"}
_ASYNC_RETURNS = {"call": "{}", "pages": "AsyncIterator[{}]", "stream": "AsyncGenerator[{}, None]"}
_REQUEST_ID = "Default: a new one, which this call's retries share."


@dataclass(frozen=True)
class Call:
    method: MethodDescriptor
    shape: Literal["call", "pages", "stream"]
    part: str
    """The field of the reply that the caller gets in its place, if any."""
    result: Descriptor
    sent: list[FieldDescriptor]

    @classmethod
    def of(cls, method: MethodDescriptor) -> "Call":
        if method.client_streaming:
            raise TypeError(f"{method.name} takes a stream, which REST can't send. Take batches instead.")
        sent, reply = list(method.input_type.fields), method.output_type
        if "next_page_token" in reply.fields_by_name and len(reply.fields) == 2:  # with more, items alone would lose it
            items = next(field for field in reply.fields if field.name != "next_page_token")
            if item := own_type(items):
                return cls(method, "pages", items.name, item, [each for each in sent if each.name != "page_token"])
        options: Any = method.GetOptions()
        part = options.Extensions[annotations_pb2.http].response_body
        result = (part and reply.fields_by_name[part].message_type) or reply
        return cls(method, "stream" if method.server_streaming else "call", part, result, sent)

    @property
    def name(self) -> str:
        return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", self.method.name).lower()


def render(calls: Sequence[Call], comments: Comments) -> list[str]:
    modules = sorted({module_of(call.method.containing_service.file.name) for call in calls})
    types = sorted({call.result.name for call in calls} | {name for call in calls for name in _named_types(call)})
    lines = [
        _HEAD,
        f"from tiermem._types import {', '.join(types)}",
        f"from tiermem.v1 import {', '.join(modules)}",
        '__all__ = ["AsyncClient", "Client"]',
        *map(_constant, calls),
    ]
    for head, summary, awaited in (
        ("class Client(Caller):", "Calls a Tiermem, and blocks. Threads may share one.", False),
        ("class AsyncClient(AsyncCaller):", "Calls a Tiermem with asyncio. Tasks may share one.", True),
    ):
        lines += block(
            head, [*docstring(summary), *(line for call in calls for line in _method(call, awaited, comments))]
        )
    return lines


def _named_types(call: Call) -> list[str]:
    enums = [field.enum_type.name for field in call.sent if field.enum_type]
    return enums + [each.name + suffix for field in call.sent if (each := own_type(field)) for suffix in ("", "Dict")]


def _constant(call: Call) -> str:
    service = call.method.containing_service
    names = [service.name, call.method.name, call.part] if call.part else [service.name, call.method.name]
    arguments = ", ".join([f"{module_of(service.file.name)}.DESCRIPTOR", *map(repr, names)])
    return f"_{call.name.upper()} = Rpc[{call.result.name}]({arguments})"


def _method(call: Call, awaited: bool, comments: Comments) -> list[str]:
    required = [field for field in call.sent if limits_of(field).required]
    optional = [field for field in call.sent if field not in required]
    parameters = [
        "self",
        *(f"{name_of(field)}: {taken_type(field)}" for field in required),
        "*",
        *(f"{name_of(field)}: {taken_type(field)} | None = None" for field in optional),
        "timeout: float | None = None",
    ]
    notes = [
        (field.name, f"{comments[field]} {_REQUEST_ID}" if field.name == "request_id" else explain(field, comments))
        for field in (*required, *optional)
    ]
    returns = (_ASYNC_RETURNS if awaited else _RETURNS)[call.shape].format(call.result.name)
    define, wait = ("async def", "await ") if awaited and call.shape == "call" else ("def", "")
    values = ", ".join(f"{field.name!r}: {field.name}" for field in call.sent)
    work = f"return {wait}self._{call.shape}(_{call.name.upper()}, {{{values}}}, timeout)"
    return block(
        f"{define} {call.name}({', '.join(parameters)}) -> {returns}:", [*docstring(comments[call.method], notes), work]
    )
