"""Links, the cookie and its guards, and the calls that the console added to the API, with no browser."""

from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest

from tests.cluster import Api

PROOF = "X-Console-Proof"


def sign_in(base_url, credential, **headers):
    headers = {"Authorization": f"Bearer {credential}", PROOF: "none"} | headers
    return httpx2.post(f"{base_url}/console/session", headers=headers, trust_env=False, timeout=300)


def headers_of(signed_in):
    return {"Cookie": signed_in.headers["set-cookie"].partition(";")[0], PROOF: signed_in.json()["proof"]}


@pytest.fixture
def url(cluster):
    return f"http://127.0.0.1:{cluster.http_port}"


def test_link_works_once_among_replicas_and_is_not_stored(cluster, tenant, url):
    code = tenant.post("/links")["code"]
    with cluster.another_gateway() as other, ThreadPoolExecutor(4) as threads:
        statuses = sorted(threads.map(lambda each: sign_in(each, code).status_code, [url, other] * 2))
    assert statuses == [200, 401, 401, 401]
    assert code not in cluster.everything_stored()
    assert [entry["action"] for entry in tenant.get("/admin/audit")["entries"]].count("key.signed_in") == 1


def test_token_of_a_link_expires(cluster, url):
    tenant = cluster.new_tenant(token_max_seconds=5)
    headers = headers_of(sign_in(url, tenant.user("ada").post("/links")["code"]))
    assert cluster.http.get("/console/session", headers=headers).json()["identity"]["user"] == "ada"
    cluster.clock.advance(seconds=6)
    assert cluster.http.get("/console/session", headers=headers).status_code == 401


def test_cookie_holds_no_key_and_is_secure_behind_https(tenant, url):
    plain = sign_in(url, tenant.key)
    assert tenant.key not in plain.headers["set-cookie"] + plain.text
    assert plain.headers["set-cookie"].split("; ")[1:] == ["Path=/console", "HttpOnly", "SameSite=Strict"]
    for sign in ({"X-Forwarded-Proto": "https"}, {"Origin": "https://memory.test", "Sec-Fetch-Site": "same-origin"}):
        assert sign_in(url, tenant.key, **sign).headers["set-cookie"].endswith("; Secure")
    assert sign_in(url, tenant.as_role("app").key).status_code == 403


def test_cookie_alone_or_from_another_site_changes_nothing(cluster, tenant, user, url):
    user.post("/facts", value="a secret door")
    ours, earlier = (headers_of(sign_in(url, each.post("/links")["code"])) for each in (user, tenant.user()))
    refused = [
        ({"Cookie": ours["Cookie"]}, 403),
        (ours | {"Sec-Fetch-Site": "same-site"}, 403),
        (ours | {"Origin": "http://elsewhere.test"}, 403),
        (ours | {PROOF: earlier[PROOF]}, 401),
        ({PROOF: ours[PROOF]}, 401),
    ]
    for headers, status in refused:
        assert cluster.http.delete("/console/api/v1/users/me", headers=headers).status_code == status, headers
    assert cluster.http.delete("/api/v1/users/me", headers=ours).status_code == 401
    assert sign_in(url, tenant.key, Origin="http://elsewhere.test").status_code == 403
    assert user.values() == ["a secret door"]
    assert cluster.http.delete("/console/api/v1/users/me", headers=ours | {"Origin": url}).status_code == 200


def test_cookie_reaches_only_the_calls_of_its_roles_pages(cluster, tenant, user, url):
    calls = {
        "own": ("GET", "/users/me/facts", None),
        "another's": ("GET", "/users/bob/facts", None),
        "queue": ("GET", "/admin/customer-profile-candidates", None),
        "audit": ("GET", "/admin/audit", None),
        "explain": ("POST", "/users/bob/explain", {"message": "Hello."}),
        "new key": ("POST", "/keys", {"role": "admin"}),
    }

    def reached(who):
        headers = headers_of(sign_in(url, who.post("/links")["code"]))
        return [
            name
            for name, (verb, path, body) in calls.items()
            if cluster.http.request(verb, f"/console/api/v1{path}", json=body, headers=headers).is_success
        ]

    assert reached(user) == ["own"]
    assert reached(tenant.as_role("reviewer")) == ["queue"]
    assert reached(tenant) == ["another's", "queue", "audit", "explain"]


def test_signing_out_or_in_again_ends_the_token_on_every_replica(cluster, tenant, user, url):
    def status(headers):
        bearer = {"Authorization": f"Bearer {headers['Cookie'].partition('=')[2]}"}
        return httpx2.get(f"{other}/api/v1/identity", headers=bearer, trust_env=False, timeout=300).status_code

    with cluster.another_gateway() as other:
        for credential in (tenant.key, user.post("/links")["code"], user.signed_in().key):
            headers = headers_of(sign_in(url, credential))
            assert status(headers) == 200
            assert [cluster.http.delete("/console/session", headers=headers).status_code for _ in range(2)] == [200] * 2
            assert status(headers) == 401
        first = headers_of(sign_in(url, tenant.key))
        link = cluster.http.post("/console/api/v1/users/ada/links", headers=first).json()
        second = headers_of(sign_in(url, link["code"], Cookie=first["Cookie"]))
        assert (status(first), status(second)) == (401, 200)


def test_session_makes_a_key_only_with_the_key_that_it_signed_in_with(cluster, tenant, url):
    headers = headers_of(sign_in(url, tenant.key))
    token, body = headers["Cookie"].partition("=")[2], {"role": "admin"}
    given = {
        "a wrong key": "tm_0",
        "another admin's": tenant.as_role("admin").key,
        "its token": token,
        "own": tenant.key,
    }
    statuses = {
        name: cluster.http.post(
            "/console/api/v1/keys", json=body, headers=headers | {"Authorization": f"Bearer {key}"}
        ).status_code
        for name, key in given.items()
    }
    assert statuses == {"a wrong key": 403, "another admin's": 403, "its token": 403, "own": 200}
    assert Api(cluster.http, token).send("POST", "/keys", body).status_code == 403
    assert cluster.http.patch("/console/session?tenant=default", headers=headers).status_code == 403


def test_files_come_with_a_strict_policy_and_nothing_else_is_served(cluster):
    page = cluster.http.get("/console", follow_redirects=True)
    policy = page.headers["content-security-policy"]
    assert policy.startswith("default-src 'none'")
    assert "unsafe" not in policy
    assert cluster.http.get("/console/", headers={"If-None-Match": page.headers["etag"]}).status_code == 304
    for path in ("/console/%2e%2e/front.py", "/console/js", "/console/readyz", "/console/%ff"):
        assert cluster.http.get(path).status_code == 404, path


def test_identity_names_the_user_or_the_role(cluster, tenant):
    token = Api(cluster.http, tenant.user("ada").signed_in().key)
    identities = [who.get("/identity") for who in (token, tenant.as_role("app"), cluster.admin)]
    assert [(each["tenant"], each["user"], each["role"]) for each in identities] == [
        (tenant.name, "ada", None),
        (tenant.name, "", "app"),
        ("default", "", "admin"),
    ]


def test_explained_prompt_is_the_one_that_chat_sends_and_nothing_is_stored(user, model):
    user.post("/facts", predicate="city", value="Valmiera")
    asked = {"message": "Where do I live?", "session_id": "s1", "system": "Be brief."}
    explained = user.post("/explain", **asked)
    assert (user.stored(), model.requests) == ([], [])
    user.post("/chat", **asked)
    prompt = [{"role": each["role"], "content": each["content"]} for each in explained["prompt"]]
    assert prompt == model.requests[0]["messages"]
    assert "Valmiera" in prompt[0]["content"]
    assert {each["step"] for each in explained["timings"]} == {"open", "classify", "session", "long_term", "pack"}
    tight = user.post("/explain", message="Where do I live?", max_tokens=1)
    assert "Valmiera" in [hit["value"] for hit in tight["left_out"]]


def test_users_are_found_by_prefix(tenant):
    for name in ("a%", "ab", "abc", "ab岚", "Ab", "b"):
        tenant.user(name).put("/consent", long_term=True)
    found = {prefix: [each["id"] for each in tenant.get("/users", prefix=prefix)["users"]] for prefix in ("ab", "a%")}
    assert found == {"ab": ["ab", "abc", "ab岚"], "a%": ["a%"]}
