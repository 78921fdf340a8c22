import json

from google.rpc.error_details_pb2 import ErrorInfo
from hypothesis import given
from hypothesis import strategies as st

from gateway.fronts.rest.encoding import from_message, to_bytes
from tiermem._filling import fill
from tiermem.v1.admin_service_pb2 import HalfLives
from tiermem.v1.memory_pb2 import ChangeEntry, Context, Message
from tiermem.v1.memory_service_pb2 import StreamChatResponse

texts = st.text(st.characters(codec="utf-8") | st.sampled_from("\u2028\u2029\x85\r\n\x0c"), max_size=8)
fractions = st.floats(allow_nan=False, allow_infinity=False).filter(lambda x: not x.is_integer() or abs(x) > 2**53)
json_values = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**53), 2**53) | fractions | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=10,
)


def test_defaults_are_written_out_and_what_is_unset_is_null():
    assert from_message(Context()) == {"text": "", "tokens": 0, "recall": None, "memories": [], "degraded": []}
    assert from_message(HalfLives(fact=0)) == {"fact": 0, "preference": None, "goal": None}
    assert from_message(Message()) == {
        "id": "",
        "role": None,
        "name": "",
        "content": "",
        "created_at": None,
        "metadata": {},
        "left_out": [],
        "utc_offset": "",
    }


def test_only_the_chosen_member_of_a_oneof_is_written():
    assert from_message(StreamChatResponse(delta="")) == {"delta": ""}


def test_json_is_compact_and_readable():
    message = Message(role="ROLE_USER", content="你好", created_at={"seconds": 60}, metadata={"n": 2.0, "a": 0.5})
    assert to_bytes(from_message(message)).decode() == (
        '{"id":"","role":"user","name":"","content":"你好","created_at":"1970-01-01T00:01:00Z",'
        '"metadata":{"a":0.5,"n":2},"left_out":[],"utc_offset":""}'
    )


@given(st.dictionaries(texts, json_values, max_size=3), json_values)
def test_json_values_come_back_as_they_were_sent_on_one_line(metadata, value):
    fill(entry := ChangeEntry(), {"metadata": metadata, "new_value": value})
    [line] = to_bytes(from_message(ChangeEntry.FromString(entry.SerializeToString()))).decode().splitlines()
    written = json.loads(line)
    assert json.dumps([written["metadata"], written["new_value"]]) == json.dumps([metadata, value], sort_keys=True)


def test_a_map_is_an_object():
    fill(info := ErrorInfo(), {"metadata": {"b": "2", "a": "1"}})
    assert to_bytes(from_message(info)) == b'{"reason":"","domain":"","metadata":{"a":"1","b":"2"}}'
