"""Whatever is sent to whichever route, the answer is a reply as documented, or an error that blames the request."""

import json
from collections import Counter
from urllib.parse import quote, urlencode

import grpc
import pytest
from google.protobuf import message_factory

from gateway.fronts.rest.encoding import from_reply
from gateway.fronts.rest.routes import SERVICES, routes_of
from scripts.contract import permission_of
from tests.cluster import eventually
from tests.e2e.odd_requests import OddRequests
from tests.scripts.openapi_document import faults, reply_schema

ROUTES = routes_of(SERVICES)
USERS = ["ada"] * 6 + ["岚/ '%", "guest"]
CALLERS_FAULT = {"INVALID_ARGUMENT", "FAILED_PRECONDITION", "NOT_FOUND", "ALREADY_EXISTS", "PERMISSION_DENIED"}


@pytest.fixture
def by_rest(cluster):
    def send(route, key, data, odd, spoil):
        path = route.template.format_map({name: quote(data.pop(name), safe="") for name in route.path_fields.values()})
        if spoil and odd.random.random() < 0.7:
            data, spoil = odd.spoiled_data(data), False
        if route.has_body or not isinstance(data, dict):
            body = json.dumps(data).encode()
            body = odd.spoiled_bytes(body) if spoil else body
        else:
            query, body = urlencode(data, errors="surrogatepass").encode(), b""
            path += "?" + quote(odd.spoiled_bytes(query) if spoil else query, safe="%&=+")
        response = cluster.http.request(route.verb, path, content=body, headers={"Authorization": f"Bearer {key}"})
        lines = [line.removeprefix("data: ") for line in response.text.splitlines() if line not in ("", "event: error")]
        replies = [json.loads(line) for line in lines]
        error = replies.pop()["error"] if "error" in replies[-1] else {"status": "OK", "message": ""}
        return replies, error["status"], error["message"]

    return send


@pytest.fixture
def by_grpc(cluster):
    def send(route, key, data, odd, spoil):
        method, request = route.method, odd.message(route.method.input_type, data)
        if spoil and odd.random.random() < 0.7:
            odd.spoil_message(request)
            spoil = False
        sent = request.SerializeToString(deterministic=True)
        call = channel.unary_stream(f"/{method.containing_service.full_name}/{method.name}")
        try:
            received = list(call(odd.spoiled_bytes(sent) if spoil else sent, 300, [("authorization", f"Bearer {key}")]))
        except grpc.RpcError as error:
            return [], error.code().name, error.details()
        parse = message_factory.GetMessageClass(method.output_type).FromString
        return [from_reply(parse(reply), route.reply_field) for reply in received], "OK", ""

    with grpc.insecure_channel(cluster.grpc_address, [("grpc.enable_http_proxy", 0)]) as channel:
        yield send


@pytest.mark.parametrize("front", ["by_rest", "by_grpc"])
@pytest.mark.parametrize(("seed", "rounds"), [(0, 4), pytest.param(1, 12, marks=pytest.mark.slow)])
def test_no_request_is_a_server_error(request, cluster, tenant, model, front, seed, rounds):
    send, odd = request.getfixturevalue(front), OddRequests(f"{front} {seed}", USERS)
    found, outcomes = [], Counter()
    for round_ in range(rounds):
        for route in ROUTES:
            data = odd.data(route.method.input_type)
            if route.template.endswith("/tenants/{id}") and round_ % 4 != 3:
                data["id"] = tenant.name
            # Reindexing is the whole cluster's work, so it is allowed once.
            key = cluster.key if permission_of(route) == "cluster:admin" and round_ == 0 else tenant.key
            replies, status, message = send(route, key, data.copy(), odd, spoil=odd.random.random() < 0.3)
            if route.method.name == "UpdateTenant":  # a rate limit would refuse the rest
                cluster.admin.patch(f"/tenants/{tenant.name}", policy={"requests_per_minute": 0})
            odd.notice(replies)
            outcomes[status] += 1
            problems = [fault for reply in replies for fault in faults(reply, reply_schema(route))]
            if status != "OK" and status not in CALLERS_FAULT:
                problems.append(f"{status}: {message}")
            found += [f"{route.method.name} {data!a:.1500} -> {problem}" for problem in problems]

    assert not found, "\n".join(found)
    assert min(outcomes["OK"], outcomes["INVALID_ARGUMENT"]) > outcomes.total() / 10
    # What was taken must not break the background work either.
    for name in set(USERS):
        assert tenant.user(name).post("/flush")["pending"] == []
    eventually(lambda: cluster.admin.get("/admin/backlog")["users_to_index"] == 0)
    assert tenant.get("/admin/parked-jobs")["jobs"] == []
