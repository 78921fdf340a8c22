"""Tenants, their keys and tokens, and what their policy changes."""

import grpc
import pytest
from google.rpc.error_details_pb2 import RetryInfo
from grpc_status import rpc_status

from tiermem.v1.memory_service_pb2 import ListUsersRequest
from tiermem.v1.memory_service_pb2_grpc import MemoryServiceStub


def test_tenant_is_made_once(cluster):
    body = {"id": "harbour-7", "policy": {"activation": "confirmed"}, "request_id": "r"}
    made = [cluster.admin.call("POST", "/tenants", body) for _ in range(2)]
    assert made[0] == made[1] == cluster.admin.get("/tenants/harbour-7")
    assert (made[0]["policy"]["activation"], made[0]["policy"]["candidate_days"]) == ("confirmed", 30)
    assert cluster.admin.send("POST", "/tenants", {"id": "harbour-7"}).status_code == 409
    assert "lower-case" in cluster.admin.send("POST", "/tenants", {"id": "Harbour"}).json()["error"]["message"]
    assert "harbour-7" in [each["id"] for each in cluster.admin.get("/tenants", page_size=1000)["tenants"]]


def test_key_is_shown_once_stored_hashed_and_audited(cluster, tenant):
    key, again = (tenant.post("/keys", role="reviewer", name="Front desk", request_id="r") for _ in range(2))
    assert again == key | {"secret": ""} == tenant.get("/keys")["keys"][-1]
    assert key["secret"] not in cluster.everything_stored()
    assert tenant.delete(f"/keys/{key['id']}") == tenant.delete(f"/keys/{key['id']}") == tenant.get("/keys")["keys"][-1]
    tenant.set_policy(candidate_days=7)
    own = f"key:{tenant.get('/keys')['keys'][0]['id']}"
    assert [(each["action"], each["actor"], each["details"]) for each in tenant.get("/admin/audit")["entries"]] == [
        ("policy.changed", own, {"candidate_days": 7}),
        ("key.revoked", own, {"role": "reviewer"}),
        ("key.created", own, {"role": "reviewer"}),
        ("key.created", "key:bootstrap", {"role": "admin"}),
        ("tenant.created", "key:bootstrap", {}),
    ]


def test_token_is_its_user_for_no_longer_than_the_policy_allows(tenant, user, model):
    me = user.signed_in()
    me.chat("I live in Tartu.")
    me.post("/flush")
    assert (user.values(), me.export()[0]["tiermem_export"]["user"]) == (["Tartu"], user.name)
    assert "3,600" in user.send("POST", "/tokens", {"ttl_seconds": 3601}).json()["error"]["message"]
    assert tenant.user("guest").send("POST", "/tokens").status_code == 400


def test_rate_limit_refuses_with_a_retry_time_and_counts_each_key_apart(cluster, tenant, user):
    app, me = tenant.as_role("app"), user.signed_in()
    tenant.set_policy(requests_per_minute=2)
    replies = [app.send("GET", "/users") for _ in range(3)]
    assert [reply.status_code for reply in replies] == [200, 200, 429]
    wait = int(replies[-1].headers["retry-after"])
    assert 0 < wait <= 31
    assert user.facts() == me.facts() == me.facts() == user.facts() == []
    with grpc.insecure_channel(cluster.grpc_address) as channel, pytest.raises(grpc.RpcError) as refusal:
        MemoryServiceStub(channel).ListUsers(ListUsersRequest(), metadata=[("authorization", f"Bearer {app.key}")])
    assert refusal.value.code() == grpc.StatusCode.RESOURCE_EXHAUSTED
    assert rpc_status.from_call(refusal.value).details[1].Is(RetryInfo.DESCRIPTOR)
    cluster.clock.advance(seconds=wait)
    assert [app.send("GET", "/users").status_code for _ in range(2)] == [200, 429]


def test_scope_that_may_not_learn_has_its_session_alone(tenant, user):
    user.say("I like jazz.", scope="support", session="early")
    tenant.set_policy(learning_scopes={"scopes": ["", "shopping"]})
    user.say("I like linen.", scope="shopping", session="shop")
    user.tell("I like chess.", scope="support")
    assert (user.values(), user.stored()) == (["linen"], [])
    assert "chess" in user.recent(scope="support")


def test_tenant_can_keep_long_term_memory_out_of_chat(tenant, user, model):
    user.tell("I'm allergic to sesame.")
    tenant.set_policy(recall_long_term=False)
    context = user.chat("What am I allergic to?", session="s2", long_term=True)["context"]
    assert (context["recall"]["long_term"], "sesame" in str(model.requests)) == (False, False)
    assert user.search("sesame")


@pytest.mark.parametrize(("idle_seconds", "kept_after", "gone_after"), [(60, 50, 20), (10_000, 9000, 2000)])
def test_session_lasts_as_long_as_its_tenant_says(cluster, tenant, user, idle_seconds, kept_after, gone_after):
    tenant.set_policy(session_idle_seconds=idle_seconds)
    user.say("The ferry was late.", learn=False)
    cluster.clock.advance(seconds=kept_after)
    assert "ferry" in user.recent()
    cluster.clock.advance(seconds=gone_after)
    assert user.recent() == ""


def test_audit_list_is_filtered_by_key_action_and_time(cluster, tenant):
    key = tenant.post("/keys", role="app")
    cluster.clock.advance(seconds=10)
    between, ada = cluster.clock().isoformat(), tenant.user("ada")
    ada.key = key["secret"]
    ada.signed_in().put("/consent", long_term=False)
    tenant.delete(f"/keys/{key['id']}")
    for query, actions in [
        ({"only_key": key["id"]}, ["consent.refused"]),
        ({"only_key": "bootstrap", "only_action": "key"}, ["key.created"]),
        ({"only_action": "key.revoked"}, ["key.revoked"]),
        ({"start": between}, ["key.revoked", "consent.refused"]),
        ({"end": between}, ["key.created", "key.created", "tenant.created"]),
        ({"only_user": "ada", "end": between}, []),
    ]:
        assert [each["action"] for each in tenant.get("/admin/audit", **query)["entries"]] == actions, query


def test_default_policy_is_a_new_tenants_with_the_templates(tenant):
    defaults, own = tenant.get("/default-policy"), tenant.get(f"/tenants/{tenant.name}")["policy"]
    assert {name for name in own if own[name] != defaults[name]} == {"templates_en", "templates_zh"}
    assert "{memories}" in defaults["templates_zh"]["memories"]


def test_without_a_model_nothing_is_learned_while_the_tenant_forbids_something(tenant, user):
    tenant.set_policy(never_learn="Anything about health.")
    (discarded,) = user.tell("I am allergic to sesame.")["discarded"]
    assert (user.values(), "never_learn" in discarded["reason"]) == ([], True)
