"""Time as something that is passed in, and its form on the wire."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import overload

from google.protobuf.message import Message
from google.protobuf.timestamp_pb2 import Timestamp

Clock = Callable[[], datetime]


def system_clock() -> datetime:
    return datetime.now(UTC)


@overload
def to_timestamp(time: datetime) -> Timestamp: ...
@overload
def to_timestamp(time: datetime | None) -> Timestamp | None: ...
def to_timestamp(time: datetime | None) -> Timestamp | None:
    if time is None:
        return None
    timestamp = Timestamp()
    timestamp.FromDatetime(time)
    return timestamp


def time_field(message: Message, name: str) -> datetime | None:
    """A timestamp field's value, or None if it is unset."""
    return getattr(message, name).ToDatetime(UTC) if message.HasField(name) else None
