import json

import pytest

from tiermem._filling import fill
from tiermem.errors import InvalidArgument
from tiermem.v1.admin_service_pb2 import UpdateTenantRequest
from tiermem.v1.memory_pb2 import Message
from tiermem.v1.memory_service_pb2 import AddMessagesRequest, CreateFactRequest, SearchRequest, StreamChatResponse

KINDS = "fact, episode, event, profile, relationship"

HALF = "is not valid Unicode: it holds half of a character. Send whole characters."


def decode(kind, data):
    fill(message := kind(), data)
    return message


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        ({"limit": 5.0, "kinds": ["fact", "event"]}, SearchRequest(limit=5, kinds=["KIND_FACT", "KIND_EVENT"])),
        ({"limit": None, "kinds": None, "filter": None, "as_of": None}, SearchRequest()),
        ({"learn": False}, AddMessagesRequest(learn=False)),
        ({"confidence": 0}, CreateFactRequest(confidence=0.0)),
        ({"policy": {}}, UpdateTenantRequest(policy={})),
        ({"policy": {"vocabulary": {"predicates": []}}}, UpdateTenantRequest(policy={"vocabulary": {}})),
        ({"metadata": {"a": None, "b": 2**53}}, Message(metadata={"a": None, "b": 2**53})),
    ],
)
def test_null_is_unset_and_a_default_that_is_sent_is_set(data, expected):
    assert decode(type(expected), data) == expected


@pytest.mark.parametrize(
    ("text", "utc"),
    [
        ("1970-01-01T00:00:00Z", "1970-01-01T00:00:00Z"),
        ("2025-03-01T07:30:00+08:00", "2025-02-28T23:30:00Z"),
        ("2025-03-01 07:30:00.5-00:30", "2025-03-01T08:00:00.500Z"),
        ("1969-12-31t23:59:59.1234567891z", "1969-12-31T23:59:59.123456789Z"),
        ("2016-12-31T23:59:60Z", "2016-12-31T23:59:59Z"),
    ],
)
def test_time_is_read_with_its_offset(text, utc):
    message = decode(Message, {"created_at": text})
    assert (message.HasField("created_at"), message.created_at.ToJsonString()) == (True, utc)


@pytest.mark.parametrize(
    "time",
    [
        *("soon", "", "2025-03-01", "2025-03-01T07:30:00", "2025-02-30T00:00:00Z", "2025-03-01T24:00:00Z"),
        *("2025-03-01T00:00:00+24:00", "0000-01-01T00:00:00Z", "２０２５-03-01T00:00:00Z", 1_700_000_000, {}),
    ],
)
def test_anything_else_is_no_time(time):
    with pytest.raises(InvalidArgument, match=r"^created_at is not an RFC 3339 time with an offset"):
        decode(Message, {"created_at": time})


@pytest.mark.parametrize(
    ("kind", "data", "message"),
    [
        (AddMessagesRequest, {"sessionId": "s"}, "sessionId is not a known field. Did you mean session_id?"),
        (
            AddMessagesRequest,
            {"messages": [{"shade": 1}]},
            "messages[0].shade is not a known field. "
            "Remove it, or use one of: id, role, name, content, created_at, metadata, left_out, utc_offset.",
        ),
        (AddMessagesRequest, {"messages": {}}, "messages is an object. Send a list."),
        (AddMessagesRequest, {"messages": [{}, None]}, "messages[1] is null. Send an object."),
        (AddMessagesRequest, {"messages": [{"content": 7}]}, "messages[0].content is a number. Send text."),
        (AddMessagesRequest, {"learn": 0}, "learn is a number. Send true or false."),
        (SearchRequest, {"limit": True}, "limit is a boolean. Send a whole number."),
        (SearchRequest, {"limit": "5"}, "limit is text. Send a whole number."),
        (SearchRequest, {"limit": 2**31}, "limit is out of range. Send a number nearer to 0."),
        (SearchRequest, {"kinds": [1]}, f"kinds[0] is not a known value. Send one of: {KINDS}."),
        (SearchRequest, {"kinds": [[]]}, f"kinds[0] is not a known value. Send one of: {KINDS}."),
        (SearchRequest, {"filter": {"metadata": []}}, "filter.metadata is a list. Send an object."),
        (CreateFactRequest, {"confidence": "1"}, "confidence is text. Send a number."),
        (Message, {"role": "unspecified"}, "role is not a known value. Send one of: user, assistant, system, tool."),
        (Message, {"content": "a\ud83db"}, f"content {HALF}"),
        (Message, {"metadata": {"\udc00": 1}}, f"metadata {HALF}"),
        (Message, {"metadata": {"a": ["\udc00"]}}, f"metadata {HALF}"),
        (
            Message,
            {"metadata": {"order": -(2**53) - 1}},
            "metadata holds an integer beyond 2^53, which would be rounded. Send it as text.",
        ),
        (
            Message,
            {"metadata": {"a": json.loads("[" * 500 + "]" * 500)}},
            "metadata is nested more than 16 deep. Flatten it.",
        ),
        (StreamChatResponse, {"delta": "a", "done": {}}, "done can't be sent with delta. Send one of them."),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_what_does_not_fit_is_refused_by_path(kind, data, message):
    with pytest.raises(InvalidArgument) as caught:
        decode(kind, data)
    assert (caught.value.message, caught.value.field) == (message, message.split()[0])


def test_odd_field_name_is_shown_short_and_escaped():
    with pytest.raises(InvalidArgument) as caught:
        decode(Message, {"\ud83d\n" + "x" * 10_000: 1})
    assert caught.value.field == '"\\ud83d\\n' + "x" * 62 + '"'
