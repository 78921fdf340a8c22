import json
from urllib.parse import quote, urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gateway.fronts.rest.binding import bind
from gateway.fronts.rest.routes import SERVICES, Router, routes_of
from tiermem.errors import InvalidArgument
from tiermem.v1 import memory_service_pb2 as api
from tiermem.v1.errors_pb2 import ErrorReason

ROUTER = Router(routes_of(SERVICES))


def request_of(line, body=b""):
    verb, target = line.split(" ")
    url = urlsplit(f"/api/v1/users/{target}".encode())
    segments = url.path.split(b"/")
    body = body if isinstance(body, bytes) else json.dumps(body).encode()
    return bind(ROUTER.at(segments)[verb], segments, url.query, body)


@given(st.text(st.characters(codec="utf-8"), min_size=1), st.sampled_from(["a/b", "a%2Fb", "..", "a+b c", "?#", "岚"]))
def test_any_id_survives_the_path(user, session):
    request = request_of(f"GET {quote(user, safe='')}/sessions/{quote(session, safe='+')}/messages")
    assert request == api.ListMessagesRequest(user=user, session_id=session)


@pytest.mark.parametrize(
    ("line", "body", "expected"),
    [
        ("POST ada/flush", b"", api.FlushRequest(user="ada")),
        ("POST ada/flush", b" \n", api.FlushRequest(user="ada")),
        ("POST ada/flush", b'\xef\xbb\xbf{"request_id": "r"}', api.FlushRequest(user="ada", request_id="r")),
        ("POST ada/flush", {"user": "ada", "request_id": None}, api.FlushRequest(user="ada")),
        ("GET ada/facts", {}, api.ListFactsRequest(user="ada")),
        (
            "GET ada/facts?subject=my+cat%26dog&include_expired=True&page_size=5&",
            b"",
            api.ListFactsRequest(user="ada", subject="my cat&dog", include_expired=True, page_size=5),
        ),
        ("GET ada/facts?subject=12", b"", api.ListFactsRequest(user="ada", subject="12")),
        ("GET ada/facts?as_of=1970-01-01T08:01:00+08:00", b"", api.ListFactsRequest(user="ada", as_of={"seconds": 60})),
        ("GET ada/changes?entity_type=fact", b"", api.ListChangesRequest(user="ada", entity_type="ENTITY_TYPE_FACT")),
        ("DELETE ada/facts/f?dry_run=true", b"", api.DeleteFactRequest(user="ada", id="f", dry_run=True)),
    ],
)
def test_path_query_and_body_make_the_request(line, body, expected):
    assert request_of(line, body) == expected


@pytest.mark.parametrize(
    ("line", "body", "message"),
    [
        ("POST ada/flush", {"user": "bo"}, "user in the body differs from that in the path. Leave it out of the body."),
        ("GET ada/facts?user=bo", b"", "user is given by the path. Leave it out of the query."),
        ("POST ada/forget?dry_run=true", b"", "dry_run is not a query parameter here. Send it in the JSON body."),
        ("GET ada/facts?pagesize=1", b"", "pagesize is not a known query parameter. Did you mean page_size?"),
        ("GET ada/export?zip", b"", "zip is not a known query parameter. Remove it."),
        ("GET ada/facts?subject=a&subject=b", b"", "subject is in the query twice. Send it once."),
        ("GET ada/facts?page_size=ten", b"", "page_size is text. Send a whole number."),
        ("GET ada/facts?page_size=1.5", b"", "page_size has a fraction. Send a whole number."),
        (f"GET ada/facts?page_size={'9' * 5000}", b"", "page_size is out of range. Send a number nearer to 0."),
        ("DELETE ada/facts/f?dry_run", b"", "dry_run is text. Send true or false."),
        ("GET %FF/facts", b"", "user is not UTF-8 once unescaped. Percent-encode its UTF-8 bytes."),
        ("GET a/facts?subject=%ED%A0%BD", b"", "subject is not UTF-8 once unescaped. Percent-encode its UTF-8 bytes."),
    ],
    ids=lambda value: str(value)[:30],
)
def test_misplaced_or_malformed_parameter_is_refused_by_name(line, body, message):
    with pytest.raises(InvalidArgument) as caught:
        request_of(line, body)
    assert (caught.value.message, caught.value.field) == (message, message.split()[0])


def test_body_of_a_delete_is_refused_and_not_ignored():
    with pytest.raises(InvalidArgument, match="Send query parameters"):
        request_of("DELETE ada/facts/f", {"dry_run": True})


@pytest.mark.parametrize(
    "body",
    [
        b'{"request_id": ',
        b'{"request_id": "\n"}',
        b"{} {}",
        b"request_id=r",
        b"[]",
        b"null",
        b'{"a": NaN}',
        b'{"a": ' + b"9" * 5000 + b"}",
        b"[" * 100_000,
        b'{"request_id": "\xff"}',
        "{}".encode("utf-16"),
    ],
    ids=lambda body: repr(body[:20]),
)
def test_body_that_is_no_json_object_says_so(body):
    with pytest.raises(InvalidArgument, match="JSON") as caught:
        request_of("POST ada/flush", body)
    assert caught.value.reason == ErrorReason.ERROR_REASON_BAD_BODY
