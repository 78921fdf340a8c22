"""Lists are read by position, so that a write between two pages neither repeats a row nor hides one."""

import base64
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Protocol

from svc_kit.postgres.connections import Row
from tiermem.errors import InvalidArgument

DEFAULT_PAGE_SIZE = 100
PAGE_BYTES = 3 * 1024 * 1024
"""A page ends early at about this size, to stay under a gRPC client's default limit of 4 MiB."""
LAST_SEQ = 2**63 - 1


class ListRequest(Protocol):
    @property
    def page_size(self) -> int: ...
    @property
    def page_token(self) -> str: ...


class Sized(Protocol):
    def ByteSize(self) -> int: ...


@dataclass(frozen=True)
class Page:
    size: int
    after: Any

    @classmethod
    def asked(cls, request: ListRequest, start: int | str) -> "Page":
        """`start` is the position before the first row."""
        return cls(request.page_size or DEFAULT_PAGE_SIZE, _position(request.page_token, start))

    @property
    def limit(self) -> int:
        """One more than fits, to tell whether there is a next page."""
        return self.size + 1

    @staticmethod
    def position(time: datetime, row_id: str) -> str:
        """For a list in the order of a time."""
        return f"{time.isoformat()} {row_id}"

    def time_and_id(self, start: datetime) -> tuple[datetime, str]:
        time, _, row_id = self.after.partition(" ")
        try:
            return datetime.fromisoformat(time).astimezone(UTC) if self.after else start, row_id
        except (ValueError, OverflowError):
            raise _bad_token() from None

    def cut(self, rows: Sequence[Row], items: Sequence[Sized], position: Callable[[Row], int | str]) -> tuple[int, str]:
        """How many of the items to send, and the token of the page after them."""
        count = total = 0
        for item in items[: self.size]:
            total += item.ByteSize()
            if count and total > PAGE_BYTES:
                break
            count += 1
        if count == len(rows):
            return count, ""
        token = json.dumps(position(rows[count - 1]), ensure_ascii=False)
        return count, base64.urlsafe_b64encode(token.encode()).decode().rstrip("=")


def _position(token: str, start: int | str) -> Any:
    if not token:
        return start
    try:
        position = json.loads(base64.urlsafe_b64decode(token + "=="))
        if type(position) is type(start) and (
            b"\0" not in position.encode() if isinstance(position, str) else 0 <= position <= LAST_SEQ
        ):
            return position
    except (ValueError, RecursionError):
        pass
    raise _bad_token()


def _bad_token() -> InvalidArgument:
    return InvalidArgument.of("page_token", "is not one that this list gave. Send its next_page_token, or none.")
