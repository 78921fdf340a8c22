"""Whatever the API has taken, at the edge of any limit, its export is imported whole."""

import json
from contextlib import suppress
from functools import reduce

from google.protobuf import message_factory
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from gateway import limits
from gateway.fronts.rest.encoding import from_message
from gateway.fronts.rest.routes import SERVICES, routes_of
from tests.fact_svc.transfer.test_round_trip import comparable
from tiermem._filling import fill
from tiermem.errors import InvalidArgument
from tiermem.internal.v1.fact_pb2 import Call, StoreMessagesRequest

UNITS = [
    "a",
    "界",
    "ﷺ",
    "İ",
    '"\\\n',
    "🙂",
    "pw: Ab3$xy9! ",
    "my password is x1Y2z3! ",
    "call 13800138000 ",
    "I like kites. ",
]
LEAVES = [None, True, 0.1, -(2**53), 1e300, 2.0**60, 5e-324, "", "é", [], {}, 13800138000]
TIMES = st.sampled_from(["1900-01-01T00:00:00Z", "2024-02-29T23:59:59.999999+13:45", "9000-12-31T00:00:00Z"])


def text(most):
    def filled(unit, size):
        return "x" + (unit * size).encode()[: size - 1].decode(errors="ignore")

    return st.builds(filled, st.sampled_from(UNITS), st.sampled_from([min(most, 40), most]))


def nested(leaf, wrappers):
    return {"k": reduce(lambda inner, in_list: [inner] if in_list else {"k": inner}, wrappers, leaf)}


OBJECTS = st.one_of(
    st.builds(nested, st.sampled_from(LEAVES[:-3]), st.lists(st.booleans(), min_size=15, max_size=15)),
    st.builds(nested, st.sampled_from(LEAVES), st.just([])),
    st.builds(lambda value: {"k": value}, text(16_000)),
    st.just({f"password{n}": "x1" for n in range(800)}),
)
CHANGE = st.fixed_dictionaries({}, optional={"who": text(1024), "reason": text(4096), "metadata": OBJECTS})
NAMES = st.sampled_from(["ines", "界" * 85])


def write(method, required, **optional):
    return st.tuples(st.just(method), st.fixed_dictionaries(required, optional=optional))


MESSAGE = st.fixed_dictionaries(
    {"id": st.uuids().map(str), "role": st.sampled_from(["user", "assistant"]), "content": text(102_400)},
    optional={"name": text(256), "metadata": OBJECTS, "created_at": TIMES},
)
FACT = {"value": text(8192), "predicate": st.sampled_from(["city", "likes", "note", "p" * 64])}
RELATIONSHIP = {"from_identity": st.just("me"), "to_identity": NAMES, "relation_type": text(256)}
EVENT = {"event_type": text(256), "description": text(8192)}
USUAL = {"metadata": OBJECTS, "scope": NAMES, "change": CHANGE}
WRITES = st.one_of(
    write("AddMessages", {"session_id": NAMES, "messages": st.lists(MESSAGE, min_size=1, max_size=1)}),
    write("CreateFact", FACT, subject=NAMES, topic=text(256), source_id=text(1024), valid_from=TIMES, **USUAL),
    write("PutProfile", {"identity": NAMES}, name=text(256), bio=text(8192), preferences=OBJECTS, change=CHANGE),
    write("PutRelationship", RELATIONSHIP, note=text(4096), change=CHANGE),
    write("CreateEvent", EVENT, occurred_at=TIMES, participant_ids=st.lists(NAMES, max_size=2), **USUAL),
)
REQUESTS = {route.method.name: route.method.input_type for route in routes_of(SERVICES)}


def send(rig, caller, method, body):
    """As the gateway would, from JSON and through its limits."""
    request = message_factory.GetMessageClass(REQUESTS[method])()
    fill(request, json.loads(json.dumps(body | {"user": "ada"})))
    limits.check(request)
    if method == "AddMessages":
        place = {"session_id": request.session_id, "messages": request.messages}
        return rig.call("StoreMessages", StoreMessagesRequest(caller=caller, **place))
    field = next(each.name for each in Call.DESCRIPTOR.fields if each.message_type is request.DESCRIPTOR)
    return rig.call(method, Call(caller=caller, **{field: request}))


def test_export_of_whatever_was_taken_is_imported_whole(rig):
    taken = []

    @settings(max_examples=40, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(st.lists(WRITES, min_size=6, max_size=6))
    def check(writes):
        user, copy = rig.new_caller(), rig.new_caller()
        for method, body in writes:
            with suppress(InvalidArgument):
                taken.append(send(rig, user, method, body))
        records = rig.export(user)
        for start in range(1, len(records), 10):
            lines = list(map(from_message, records[start : start + 10]))
            assert send(rig, copy, "ImportRecords", {"records": lines}).skipped == []
        assert comparable(rig.export(copy)) == comparable(records)

    check()
    assert len(taken) > 100
