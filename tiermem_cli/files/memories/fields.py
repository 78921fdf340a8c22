"""The fields of a record that another program wrote. Null and blank mean unset."""

from datetime import datetime
from typing import Any

from tiermem_cli.files.times import read_time


class InvalidRecord(Exception):
    """Why one record is skipped."""


def as_object(value: Any, name: str = "It") -> dict[str, Any]:
    if not isinstance(value, dict):
        raise InvalidRecord(f"{name} is not a JSON object.")
    return value


def first_set(fields: dict[str, Any], *names: str) -> tuple[str, Any]:
    for name in names:
        value = fields.get(name)
        if value is not None and not (isinstance(value, str) and not value.strip()):
            return name, value
    return names[0], None


def object_in(fields: dict[str, Any], name: str) -> dict[str, Any]:
    value = first_set(fields, name)[1]
    return {} if value is None else as_object(value, name)


def list_in(fields: dict[str, Any], name: str) -> list[Any]:
    value = first_set(fields, name)[1]
    if not isinstance(value, list | None):
        raise InvalidRecord(f"{name} is not a list.")
    return value or []


def text_in(fields: dict[str, Any], *names: str) -> str:
    name, value = first_set(fields, *names)
    if isinstance(value, float) and value.is_integer():  # as a data frame writes whole numbers
        value = int(value)
    if value is not None and type(value) not in (str, int):
        raise InvalidRecord(f"{name} is not text.")
    return "" if value is None else str(value)


def time_in(fields: dict[str, Any], *names: str) -> datetime | None:
    name, value = first_set(fields, *names)
    if value is not None and type(value) not in (str, int, float):
        raise InvalidRecord(f"{name} is not a time.")
    try:
        return None if value is None else read_time(value)
    except ValueError as error:
        raise InvalidRecord(f"{name} {error}") from None
