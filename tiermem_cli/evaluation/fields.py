"""Reads the fields of a JSON object. A fault is told by its place in the line."""

from datetime import datetime
from typing import Any

from tiermem_cli.files.times import read_time

MOST_TEXT_BYTES, MOST_NAME_BYTES = 102_400, 256  # the gateway's limits, checked here where the line is known


class Fault(Exception):
    """What is wrong with one line."""


class Fields:
    """A field's name may be in any letter case. `ignored` gathers the names that were not expected."""

    def __init__(self, values: dict[str, Any], ignored: set[str], place: str = "") -> None:
        self._values = {name.strip().lower(): value for name, value in values.items()}
        self._ignored, self._place = ignored, place

    def expect(self, *names: str) -> None:
        self._ignored.update(repr(name[:40]) for name in self._values.keys() - names)

    def fault(self, name: str, complaint: str) -> Fault:
        return Fault(f"{self._place}{name} {complaint}")

    def get(self, name: str) -> Any:
        """None if it is missing, null or blank."""
        value = self._values.get(name)
        return None if is_blank(value) else value

    def text(self, name: str, default: str | None = None, most: int = MOST_NAME_BYTES) -> str:
        if (value := self.get(name)) is not None:
            return self.as_text(name, value, most)
        if default is None:
            raise self.fault(name, "is missing or empty.")
        return default

    def as_text(self, name: str, value: Any, most: int = MOST_NAME_BYTES) -> str:
        if isinstance(value, float) and value.is_integer():  # as a data frame writes whole numbers
            value = int(value)
        if type(value) not in (str, int):
            raise self.fault(name, "should be text.")
        try:
            size = len(str(value).encode())
        except UnicodeEncodeError:
            raise self.fault(name, "holds half of a character (a lone surrogate). Remove it.") from None
        if size > most:
            raise self.fault(name, f"is {size:,} bytes; the limit is {most:,}.")
        return str(value)

    def time(self, name: str) -> datetime | None:
        try:
            return None if (written := self.get(name)) is None else read_time(written)
        except ValueError as error:
            raise self.fault(name, str(error)) from None

    def items(self, name: str, *, required: bool = True) -> list[tuple[str, Any]]:
        """A list's items, each after its own name, such as `turns[2]`."""
        if (items := self.get(name)) is None and not required:
            return []
        if not isinstance(items, list):
            raise self.fault(name, "is missing." if items is None else "should be a list.")
        return [(f"{name}[{position}]", item) for position, item in enumerate(items)]

    def objects(self, name: str, *, required: bool = True) -> list["Fields"]:
        objects = []
        for place, item in self.items(name, required=required):
            if not isinstance(item, dict):
                raise self.fault(place, "is not an object.")
            objects.append(Fields(item, self._ignored, f"{self._place}{place}."))
        return objects


def is_blank(value: Any) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())
