import json
import math
import re

import pytest
from google.protobuf.struct_pb2 import Struct
from hypothesis import given
from hypothesis import strategies as st

from gateway import limits
from gateway.fronts.rest.routes import SERVICES
from tiermem._fields import limits_of
from tiermem.errors import InvalidArgument
from tiermem.v1.admin_service_pb2 import UpdateTenantRequest
from tiermem.v1.memory_service_pb2 import (
    AddMessagesRequest,
    CreateFactRequest,
    ListFactsRequest,
    SearchRequest,
    UpdateFactRequest,
)

KINDS = "fact, episode, event, profile, relationship"

HELLO = {"role": "ROLE_USER", "content": "hello"}
NUL = "holds a NUL character, which can't be stored. Remove it."
NOT_FINITE = "holds NaN or an infinity. Send a finite number."
BAD_TIME = "is out of range. Send a time in the years 1900 to 9000."
YEAR_1900, YEAR_9001 = -2_208_988_800, 221_876_928_000


def messages(*items):
    return AddMessagesRequest(user="ada", session_id="s", messages=items)


def fact(**fields):
    return CreateFactRequest(**{"user": "ada", "value": "tea"} | fields)


def search(**fields):
    return SearchRequest(**{"user": "ada", "query": "tea"} | fields)


def policy(**fields):
    return UpdateTenantRequest(id="default", policy=fields)


def nested(depth, wrap=lambda inner: {"a": inner}):
    data = 1
    for _ in range(depth - 1):
        data = wrap(data)
    return {"a": data}


@pytest.mark.parametrize(
    "request_",
    [
        messages(*[HELLO] * 500),
        messages(HELLO | {"content": "x" * 102_400}),
        messages({"role": "ROLE_ASSISTANT"}),
        fact(user="茶" * 85 + "x"),
        fact(user=" "),
        fact(confidence=0),
        fact(confidence=1),
        fact(predicate="最爱"),
        fact(metadata=nested(16)),
        fact(metadata=nested(16, lambda inner: [inner])),
        fact(valid_from={"seconds": YEAR_1900}, valid_to={"seconds": YEAR_9001 - 1, "nanos": 999_999_999}),
        search(time_zone="Asia/Shanghai", kinds=["KIND_FACT"], limit=200),
        search(time_zone="UTC"),
        policy(),
        policy(time_zone=""),
        UpdateFactRequest(user="ada", id="f"),
    ],
)
def test_request_at_its_limits_is_taken_unchanged(request_):
    before = request_.SerializeToString(deterministic=True)
    limits.check(request_)
    assert request_.SerializeToString(deterministic=True) == before


@pytest.mark.parametrize(
    ("request_", "message"),
    [
        (fact(user=""), "user is missing or empty. Send some text."),
        (fact(user="茶" * 86), "user is 258 bytes; the limit is 256 bytes. Shorten it."),
        (fact(value=" \n\u3000"), "value is blank. Send some text."),
        (UpdateFactRequest(user="ada", id="f", value=""), "value is blank. Send some text."),
        (fact(value="x" * 8193), "value is 9 KB; the limit is 8 KB. Shorten it."),
        (fact(value="a\0b"), f"value {NUL}"),
        (fact(change={"who": "\0"}), f"change.who {NUL}"),
        (fact(predicate="two words"), "predicate is malformed. Send one word, such as favorite_color."),
        (fact(predicate="word\n"), "predicate is malformed. Send one word, such as favorite_color."),
        (fact(confidence=1.01), "confidence is out of range. Send a number from 0 up to 1."),
        (fact(confidence=math.nan), f"confidence {NOT_FINITE}"),
        (fact(type=99), "type is not a known value. Send one of: fact, preference, constraint, goal."),
        (fact(valid_to={"seconds": YEAR_9001}), f"valid_to {BAD_TIME}"),
        (fact(valid_to={"seconds": YEAR_1900 - 1}), f"valid_to {BAD_TIME}"),
        (fact(valid_to={"nanos": -1}), f"valid_to {BAD_TIME}"),
        (fact(metadata={"a\0": 1}), f"metadata {NUL}"),
        (fact(metadata={"a": [{"b": "\0"}]}), f"metadata {NUL}"),
        (fact(metadata={"a": [-math.inf]}), f"metadata {NOT_FINITE}"),
        (fact(metadata=nested(17)), "metadata is nested more than 16 deep. Flatten it."),
        (fact(metadata=nested(17, lambda inner: [inner])), "metadata is nested more than 16 deep. Flatten it."),
        (messages(), "messages is missing or empty. Send at least one item."),
        (messages(*[HELLO] * 501), "messages has 501 items; the limit is 500. Send fewer at a time."),
        (messages(HELLO, {"content": "x"}), "messages[1].role is missing. Send one of: user, assistant, system, tool."),
        (
            messages(HELLO, HELLO | {"content": "x" * 140 * 1024}),
            "messages[1].content is 140 KB; the limit is 100 KB. Split it.",
        ),
        (search(limit=0), "limit is out of range. Send a number from 1 up to 200."),
        (search(kinds=[1, 0]), f"kinds[1] is not a known value. Send one of: {KINDS}."),
        (search(time_zone="Asia"), "time_zone is not an IANA time zone. Send one such as Europe/Lisbon or UTC."),
        (ListFactsRequest(user="a", page_size=-1), "page_size is out of range. Send a number from 0 up to 1,000."),
        (UpdateTenantRequest(id="default"), "policy is missing. Send it."),
        (
            policy(vocabulary={"predicates": [{"many": True}]}),
            "policy.vocabulary.predicates[0].name is missing or empty. Send some text.",
        ),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) else "",
)
def test_request_past_a_limit_is_refused_by_path(request_, message):
    with pytest.raises(InvalidArgument, match=f"^{re.escape(message)}$") as caught:
        limits.check(request_)
    assert caught.value.field == message.split()[0]


texts = st.text(st.characters(codec="utf-8", exclude_characters="\0"), max_size=8)
json_values = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**53), 2**53) | st.just(0.25) | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=10,
)


@given(json_values)
def test_metadata_is_measured_as_compact_json(value):
    room = 16_384 - len(json.dumps({"value": value, "pad": ""}, ensure_ascii=False, separators=(",", ":")).encode())
    limits.check(fact(metadata={"value": value, "pad": "x" * room}))
    with pytest.raises(InvalidArgument, match="metadata is 17 KB"):
        limits.check(fact(metadata={"value": value, "pad": "x" * (room + 1)}))


def test_every_text_list_and_object_of_a_public_request_has_a_size_limit():
    waiting = [method.input_type for service in SERVICES for method in service.methods]
    unbounded, never_read = set(), {"tiermem.v1.ExportResponse.fact", "tiermem.v1.ExportResponse.audit"}
    while waiting:
        for field in waiting.pop().fields:
            if field.full_name in never_read:
                continue
            stated = limits_of(field)
            has_size = field.type == field.TYPE_STRING or field.message_type is Struct.DESCRIPTOR
            if (has_size and not stated.max_bytes) or (field.is_repeated and not stated.max_items):
                unbounded.add(field.full_name)
            if field.message_type and field.message_type.file.package == "tiermem.v1":
                waiting.append(field.message_type)
    assert unbounded == set()
