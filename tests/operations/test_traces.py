import json
import subprocess
import sys

import grpc
import pytest

from svc_kit.telemetry import tracing
from tests.operations.watching import APP_SPAN_ID, TRACE_ID, TRACEPARENT, Collector
from tiermem.v1.memory_service_pb2 import ChatRequest
from tiermem.v1.memory_service_pb2_grpc import MemoryServiceStub

ASKED = "Do you remember where my quokka lives?"


@pytest.fixture
def collector(monkeypatch):
    with Collector() as collector:
        monkeypatch.setenv("OTEL_EXPORTER_OTLP_ENDPOINT", collector.url)
        yield collector


def headers_of(user, traceparent=TRACEPARENT):
    return {"authorization": f"Bearer {user.key}", "traceparent": traceparent}


def over_rest(cluster, user, traceparent=TRACEPARENT):
    body = {"session_id": "s1", "message": ASKED}
    return cluster.http.post(f"{user.prefix}/chat", json=body, headers=headers_of(user, traceparent))


def as_openai(cluster, user):
    body = {"messages": [{"role": "user", "content": ASKED}], "user": user.name, "stream": True}
    cluster.http.post("/v1/chat/completions", json=body, headers=headers_of(user) | {"X-Session-Id": "s1"})


def over_grpc(cluster, user):
    with grpc.insecure_channel(cluster.grpc_address) as channel:
        request = ChatRequest(user=user.name, session_id="s1", message=ASKED)
        list(MemoryServiceStub(channel).StreamChat(request, metadata=list(headers_of(user).items())))


@pytest.mark.parametrize(
    ("ask", "name"), [(over_rest, "rest/Chat"), (as_openai, "openai/chat/completions"), (over_grpc, "grpc/StreamChat")]
)
def test_turn_is_one_trace_under_the_apps_span_with_no_user_text(cluster, user, model, collector, ask, name):
    user.say("My quokka lives in Perth.")
    with tracing.exporting("tiermem"):
        ask(cluster, user)
        user.facts()  # by its end, the turn's span has ended too
    spans = {span.name: span for _, span in collector.spans(TRACE_ID)}
    turn = spans.pop(name)
    assert turn.parent_span_id.hex() == APP_SPAN_ID
    for part in (
        "FactService/Open",
        "RecallService/Classify",
        "VectorService/Find",
        "model/chat",
        "FactService/StoreMessages",
        "SessionService/Append",
    ):
        assert spans[part].parent_span_id == turn.span_id
    for private in ("quokka", user.name, user.key):
        assert private.encode() not in collector.received
    assert "traceparent" not in model.last_headers


def test_request_to_forget_takes_three_internal_calls(cluster, user, collector):
    user.tell("I live in Perth.")
    body = {"session_id": "s1", "messages": [{"role": "user", "content": "Forget where I live."}]}
    with tracing.exporting("tiermem"):
        cluster.http.post(f"{user.prefix}/messages", json=body, headers=headers_of(user))
        assert user.facts() == []
    called = {span.name for _, span in collector.spans(TRACE_ID)} - {"rest/AddMessages"}
    assert called == {"FactService/Open", "SessionService/Read", "FactService/Forget"}


def test_unforeseen_failure_marks_its_span_and_leaves_no_text(cluster, user, model, collector, monkeypatch):
    def trip(*_):
        raise ValueError(ASKED)

    monkeypatch.setattr("gateway.handlers.build_context.pack", trip)
    with tracing.exporting("tiermem"):
        assert over_rest(cluster, user).status_code == 500
        user.facts()
    (turn,) = [span for _, span in collector.spans(TRACE_ID) if span.name == "rest/Chat"]
    assert (turn.status.code, turn.status.message, list(turn.events)) == (turn.status.STATUS_CODE_ERROR, "", [])
    assert b"quokka" not in collector.received


def test_trace_that_the_app_did_not_sample_is_not_exported_and_a_bad_header_begins_one(cluster, user, model, collector):
    with tracing.exporting("tiermem"):
        over_rest(cluster, user, f"00-{TRACE_ID}-{APP_SPAN_ID}-00")
        over_rest(cluster, user, "my quokka")
        user.facts()
    assert not collector.spans(TRACE_ID)
    assert [span.parent_span_id for _, span in collector.spans() if span.name == "rest/Chat"] == [b""]


@pytest.mark.parametrize(
    ("header", "taken"),
    [
        (TRACEPARENT, TRACEPARENT),
        (f"01{TRACEPARENT[2:]}-what a later version adds", TRACEPARENT),
        (f"{TRACEPARENT}-more", ""),
        (f"ff{TRACEPARENT[2:]}", ""),
        (TRACEPARENT.upper(), ""),
        (TRACEPARENT.replace(TRACE_ID, "0" * 32), ""),
        (TRACEPARENT.replace(APP_SPAN_ID, "0" * 16), ""),
        (f"{TRACEPARENT}\n", ""),
    ],
)
def test_only_a_well_formed_traceparent_is_taken(header, taken):
    assert tracing.accepted(header) == taken


# A front with no exporter calls a service that logs, over real gRPC.
PROGRAM = f"""
import asyncio, sys
from svc_kit.telemetry import tracing
from svc_kit.rpc.calls import Call
from svc_kit.rpc.channels import connect
from svc_kit.telemetry.logs import configure_logging, log
from svc_kit.rpc.server import serve
from svc_kit.rpc.trust import Trust
from tiermem.internal.v1 import recall_pb2, recall_pb2_grpc

class Servicer:
    async def Classify(self, request, context):
        log.info("service")
        return recall_pb2.ClassifyResponse()

async def main():
    servicers, trust = {{recall_pb2.DESCRIPTOR.services_by_name["RecallService"]: Servicer()}}, Trust("secret")
    async with serve("127.0.0.1:0", servicers, trust=trust) as port, connect("", f"127.0.0.1:{{port}}", trust) as way:
        for parent in ("{TRACEPARENT}", ""):
            with Call("rest", "Chat", parent, public=True):
                log.info("front")
                await recall_pb2_grpc.RecallServiceStub(way).Classify(recall_pb2.ClassifyRequest())

configure_logging("info")
with tracing.exporting("gateway"):
    asyncio.run(main())
print([name for name in sys.modules if name.startswith("opentelemetry")])
"""


def test_without_an_exporter_logs_carry_the_trace_id_and_opentelemetry_is_not_imported():
    done = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True, check=True)
    ids = [json.loads(line)["trace_id"] for line in done.stderr.splitlines() if line.startswith("{")]
    assert ids == [TRACE_ID, TRACE_ID, ids[2], ids[2]]
    assert len(ids[2]) == 32
    assert ids[2] != TRACE_ID
    assert done.stdout == "[]\n"
