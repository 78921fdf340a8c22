"""The pieces of Python source that types and methods share."""

import keyword
import subprocess
import sys
import textwrap
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from google.protobuf.descriptor import FieldDescriptor

from scripts.contract import Comments, limits_in_words
from tiermem._fields import ANY_JSON, INTEGER_RANGES, OBJECT, TIME, is_alternative, is_map, item_of, may_be_null
from tiermem.v1.memory_pb2 import Message

_WIDTH = 108  # 120, less the deepest indent
_SCALARS = {FieldDescriptor.TYPE_STRING: "str", FieldDescriptor.TYPE_BOOL: "bool", FieldDescriptor.TYPE_DOUBLE: "float"}
_GIVEN = {TIME: "datetime", OBJECT: "dict[str, Any]", ANY_JSON: "Any"}
_TAKEN = {
    TIME: "datetime | str",
    OBJECT: "Mapping[str, Any]",
    ANY_JSON: "Any",
    Message.DESCRIPTOR: "Message | MessageDict | Mapping[str, Any] | SdkMessage",
}


def module_of(proto: str) -> str:
    return f"{PurePosixPath(proto).stem}_pb2"


def name_of(field: FieldDescriptor) -> str:
    if keyword.iskeyword(field.name):
        raise TypeError(f"{field.full_name} is a keyword of Python. Rename it.")
    return field.name


def given_type(field: FieldDescriptor) -> str:
    """In a reply."""
    item = item_of(field)
    one = _GIVEN.get(item.message_type, item.message_type.name) if item.message_type else _scalar(item)
    if field.is_repeated:
        return f"dict[str, {one}]" if is_map(field) else f"list[{one}]"
    return f"{one} | None" if one != "Any" and (may_be_null(field) or is_alternative(field)) else one


def taken_type(field: FieldDescriptor) -> str:
    """In a request."""
    item = item_of(field)
    message = item.message_type
    one = _TAKEN.get(message, f"{message.name} | {message.name}Dict") if message else _scalar(item)
    if field.is_repeated:
        return f"Mapping[str, {one}]" if is_map(field) else f"Sequence[{one}]"
    return one


def _scalar(field: FieldDescriptor) -> str:
    if field.enum_type:
        return field.enum_type.name
    return "int" if field.cpp_type in INTEGER_RANGES else _SCALARS[field.type]


def explain(field: FieldDescriptor, comments: Comments) -> str:
    limits = ", ".join(limits_in_words(field))
    return f"{comments[field]} {limits and limits[0].upper() + limits[1:] + '.'}".strip()


def docstring(summary: str, arguments: Iterable[tuple[str, str]] = ()) -> list[str]:
    lines = textwrap.wrap(summary, _WIDTH)
    listed = [
        line
        for name, text in arguments
        if text
        for line in textwrap.wrap(f"{name}: {text}", _WIDTH, initial_indent=" " * 4, subsequent_indent=" " * 8)
    ]
    text = (
        "\n".join([*lines, "", "Args:", *listed] if listed else lines).replace("\\", "\\\\").replace('"""', r"\"\"\"")
    )
    end = "\n" if "\n" in text or text.endswith('"') else ""
    return f'"""{text}{end}"""'.split("\n") if text else []


def block(head: str, body: Iterable[str]) -> list[str]:
    return [head, *(f"    {line}" for line in list(body) or ["pass"]), ""]


def finish(lines: Iterable[str], path: Path) -> bytes:
    """Formatted, and with no imports but those in use."""
    source = "\n".join(["# Made from the protos by `make generate`. Do not edit.", *lines]).encode()
    for job in (["check", "--fix-only"], ["format"]):
        ruff = [sys.executable, "-m", "ruff", *job, "--quiet", "--stdin-filename", str(path)]
        source = subprocess.run(
            ruff, input=source, stdout=subprocess.PIPE, cwd=Path(__file__).parents[2], check=True
        ).stdout
    return source
