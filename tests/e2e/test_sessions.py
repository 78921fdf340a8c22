"""A signed-in session: whom its acts are logged as, and that nothing it makes outlives it."""

from datetime import datetime

import pytest

from tests.cluster import Api, Tenant, User


def opened(link, http):
    return User(http, Api(http, link["code"]).post("/links/redeem")["token"], "me")


def is_alive(who):
    return Api(who.http, who.key).send("GET", "/identity").status_code == 200


@pytest.mark.parametrize(
    ("way", "role", "who"),
    [
        ("the app's link", "user", "the user"),
        ("the app's token", "user", "the user"),
        ("the app's key", "app", "the app, for the user"),
        ("an admin's key", "admin", "an admin, for the user"),
        ("an admin's link on their behalf", "admin", "an admin, for the user"),
        ("a session", "admin", "an admin, for the user"),
        ("a session's link", "admin", "an admin, for the user"),
        ("a session's token", "admin", "an admin, for the user"),
    ],
)
def test_every_record_names_who_really_acted(cluster, way, role, who):
    bank, http = cluster.new_tenant(activation="reviewed"), cluster.http
    key = bank.post("/keys", role="app" if "app" in way else "admin", name="Dana")
    holder = Tenant(http, key["secret"], bank.name)
    ada = (holder.in_browser() if "session" in way else holder).user("ada")
    fact = ada.post("/facts", predicate="city", value="Leeds")
    if "link" in way:
        ada = opened(ada.post("/links", on_behalf="behalf" in way), http)
    elif "token" in way:
        ada = ada.signed_in()
    ada.post(f"/memory-candidates/{fact['id']}/decisions", decision="confirmed")

    by = {"role": role, "key_id": key["id"], "key_name": "Dana"}
    change, entries = bank.user("ada").get("/changes")["changes"][0], bank.get("/admin/audit")["entries"]
    assert (change["who"], change["by"]) == (who, by)
    assert (entries[0]["action"], entries[0]["by"]) == ("candidate.confirmed", by)
    (queued,) = bank.as_role("reviewer").get("/admin/customer-profile-candidates")["candidates"]
    assert queued["decision"]["by"] == by | {"key_name": ""}
    assert bank.user("ada").signed_in().get("/changes")["changes"][0]["by"] == by | {"key_name": ""}
    if "link" in way:
        assert [(each["action"], each["user"], each["details"]) for each in entries[1:3]] == [
            ("user.signed_in", "ada", {}),
            ("user.link_created", "ada", {"on_behalf": role == "admin"}),
        ]


def test_nothing_that_a_session_makes_outlives_it(cluster, tenant):
    session = tenant.in_browser()
    session.set_policy(token_max_seconds=86400)
    cluster.clock.advance(hours=7, minutes=50)
    ada = session.user("ada")
    token, link = ada.post("/tokens", ttl_seconds=86400), ada.post("/links", ttl_seconds=3600)
    assert (datetime.fromisoformat(link["expires_at"]) - cluster.clock()).total_seconds() <= 600
    made = [session, User(cluster.http, token["token"], "me"), opened(link, cluster.http)]
    assert [is_alive(each) for each in made] == [True] * 3
    cluster.clock.advance(minutes=11)
    assert [is_alive(each) for each in made] == [False] * 3


@pytest.mark.parametrize("keep_links", [False, True])
def test_signing_out_ends_that_session_alone_even_at_the_rate_limit(cluster, tenant, keep_links):
    session, other = tenant.in_browser(), tenant.in_browser()
    ada = opened(session.user("ada").post("/links"), cluster.http)
    tenant.set_policy(requests_per_minute=1)
    assert [session.send("GET", "/identity").status_code for _ in range(2)] == [200, 429]
    session.post("/sign-out", keep_links=keep_links)
    tenant.set_policy(requests_per_minute=0)
    assert [is_alive(each) for each in (session, ada, other, tenant)] == [False, keep_links, True, True]
    assert len(tenant.get("/admin/audit", only_action="key.signed_out")["entries"]) == 1


def test_bootstrap_session_switches_tenant_and_stays_one_session(cluster, tenant):
    tenant.user("ada").post("/facts", value="a green door")
    home = cluster.admin.in_browser(all_tenants=True)
    there = Tenant(cluster.http, home.post("/switch-tenant", tenant=tenant.name)["token"], tenant.name)
    entry = tenant.get("/admin/audit")["entries"][0]
    assert (entry["action"], entry["by"]["key_id"], entry["by"]["role"]) == ("key.signed_in", "bootstrap", "admin")
    ada = opened(there.user("ada").post("/links"), cluster.http)
    assert there.user("ada").values() == ada.values() == ["a green door"]
    assert home.send("POST", "/switch-tenant", {"tenant": "nowhere"}).status_code == 404
    home.post("/sign-out")
    assert [is_alive(each) for each in (home, there, ada)] == [False] * 3
