"""A request's body as a JSON object. What is not one is refused with the place and the cure."""

import json
from typing import Any, NoReturn

from tiermem._filling import kind_of
from tiermem.errors import InvalidArgument
from tiermem.v1.errors_pb2 import ErrorReason


def bad_body(complaint: str) -> InvalidArgument:
    return InvalidArgument(f"The body {complaint}", reason=ErrorReason.ERROR_REASON_BAD_BODY)


def parse_object(body: bytes) -> dict[str, Any]:
    try:
        text = body.decode("utf-8-sig")
        data = _decoder.decode(text) if text.strip() else {}
    except UnicodeDecodeError as error:
        raise bad_body(f"is not UTF-8, at byte {error.start}. Send JSON in UTF-8, uncompressed.") from None
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise bad_body(f"is not valid JSON: {error.msg.removesuffix(' at')} at {where}. Correct it.") from None
    except RecursionError:
        raise bad_body("is JSON that is nested too deep. Flatten it.") from None
    except ValueError:  # Python's limit on the digits of an integer
        raise bad_body("holds a JSON number with too many digits. Send it as text.") from None
    if not isinstance(data, dict):
        raise bad_body(f"is {kind_of(data)}. Send a JSON object.")
    return data


def _refuse_constant(name: str) -> NoReturn:
    raise bad_body(f"is not valid JSON, which has no {name}. Send a finite number.")


_decoder = json.JSONDecoder(parse_constant=_refuse_constant)
