"""Every RPC, with every kind of credential."""

import grpc
import pytest
from google.protobuf import message_factory

from gateway.fronts.rest.routes import SERVICES, routes_of
from tests.cluster import Api, as_a_service
from tiermem._fields import TIME, enum_words, limits_of
from tiermem._filling import fill
from tiermem.internal.v1.session_pb2 import ReadRequest
from tiermem.internal.v1.session_pb2_grpc import SessionServiceStub

ROUTES = routes_of(SERVICES)
# Written out apart from the protos, so that a new RPC fails here until someone has said who may call it.
WHO_MAY = {
    "token app admin bootstrap": """
        AddMessages BuildContext Search Chat StreamChat Flush CreateFact ListFacts GetFact UpdateFact DeleteFact Forget
        ListSessions ListMessages DeleteSession DeleteMessage EndSession ListChanges Export GetConsent SetConsent
        EraseUser ListCandidates DecideCandidate ListSnapshots GetProfile ListProfiles DeleteProfile ListRelationships
        ListRelationshipHistory DeleteRelationship ListEvents DeleteEvent SearchProducts""",
    "token app reviewer admin bootstrap": "GetIdentity",
    "app admin bootstrap": """
        ListUsers CreateToken CreateUserLink PutProfile MergeProfile PutRelationship CreateEvent ImportRecords""",
    "reviewer admin bootstrap": "ListReviewQueue CountReviewQueue ReviewCandidate CreateKeyLink",
    "admin bootstrap": """
        GetTenant UpdateTenant CreateKey ListKeys RevokeKey ListAudit ListParkedJobs RetryParkedJobs PutProducts
        ListProducts DeleteProducts GetShopKnowledge PutShopKnowledge ExplainTurn GetDefaultPolicy""",
    "bootstrap": "CreateTenant ListTenants Reindex GetBacklog",
    "link": "RedeemLink",
    "token": "SignOut",
    "": "SwitchTenant",
}
ALLOWED = {name: set(roles.split()) for roles, names in WHO_MAY.items() for name in names.split()}
for name, roles in ALLOWED.items():  # the token of a key's link may what a key of that role may, but make another link
    if name != "CreateKeyLink":
        roles |= {f"signed-in {role}" for role in roles & {"reviewer", "admin"}}
    if name not in ("CreateKeyLink", "CreateKey"):  # and a browser's makes no key either
        roles |= {f"{role}'s browser" for role in roles & {"admin", "bootstrap"}}
ALLOWED["SignOut"] |= {"signed-in reviewer", "signed-in admin", "admin's browser", "bootstrap's browser"}
ALLOWED["SwitchTenant"].add("bootstrap's browser")


def least(message, known):
    """The smallest valid request, with the known values wherever it takes them."""
    data = {}
    for field in message.fields:
        if field.name in known:
            data[field.name] = known[field.name]
        elif limits_of(field).required:
            if field.message_type:
                value = "2025-01-01T00:00:00Z" if field.message_type is TIME else least(field.message_type, known)
            elif field.enum_type:
                value = next(iter(enum_words(field.enum_type).values()))
            else:
                value = True if field.type == field.TYPE_BOOL else field.name.replace("_", "-")
            data[field.name] = [value] if field.is_repeated else value
    return data


@pytest.fixture
def call(cluster):
    def send(route, credential, **known):
        method = route.method
        request = message_factory.GetMessageClass(method.input_type)()
        fill(request, least(method.input_type, {"content": "Hello there."} | known))
        stream = channel.unary_stream(f"/{method.containing_service.full_name}/{method.name}")
        try:
            return "OK", b"".join(stream(request.SerializeToString(), 60, [("authorization", f"Bearer {credential}")]))
        except grpc.RpcError as error:
            return error.code().name, error.details().encode()

    with grpc.insecure_channel(cluster.grpc_address, [("grpc.enable_http_proxy", 0)]) as channel:
        yield send


def test_each_credential_reaches_just_its_rpcs(cluster, tenant, model, call):
    assert {route.method.name for route in ROUTES} == ALLOWED.keys()
    keys = {role: tenant.as_role(role).key for role in ("app", "reviewer", "admin")} | {"bootstrap": cluster.key}
    for role, key in (("reviewer", keys["reviewer"]), ("admin", cluster.key)):
        code = Api(cluster.http, key).post("/links")["code"]
        keys[f"signed-in {role}"] = Api(cluster.http, code).post("/links/redeem")["token"]
    keys["admin's browser"] = tenant.in_browser(all_tenants=True).key  # which only the bootstrap key can give
    keys["bootstrap's browser"] = cluster.admin.in_browser(all_tenants=True).key
    keys["link"] = tenant.post("/links")["code"]
    for route in sorted(ROUTES, key=lambda route: route.method.name == "SignOut"):
        name, user = route.method.name, tenant.user()
        credentials = {"token": user.signed_in().key} | keys
        if name == "Reindex":  # it is the whole cluster's work
            del credentials["bootstrap"], credentials["bootstrap's browser"]
        codes = {role: call(route, credential, user=user.name)[0] for role, credential in credentials.items()}
        assert {role for role, code in codes.items() if code == "PERMISSION_DENIED"} == codes.keys() - ALLOWED[name], (
            name
        )
        assert set(codes.values()) <= {"OK", "PERMISSION_DENIED", "NOT_FOUND", "ALREADY_EXISTS"}, (name, codes)


def test_dead_credential_reaches_nothing(cluster, tenant, call):
    key = tenant.post("/keys", role="admin")
    maker, erased = tenant.user("ada"), tenant.user("bob")
    maker.key = key["secret"]
    dead = {
        "unknown": "tm_" + "0" * 48,
        "none": "",
        "revoked key": key["secret"],
        "its token": maker.signed_in().key,
        "its link": Api(cluster.http, key["secret"]).post("/links")["code"],
        "erased user's link": erased.post("/links")["code"],
        "expired link": tenant.post("/links", ttl_seconds=5)["code"],
        "altered link": tenant.post("/links")["code"].replace("_-1_", "_1_"),
        "erased user's token": erased.signed_in().key,
        "expired token": tenant.user().signed_in(ttl_seconds=5).key,
    }
    session = tenant.in_browser()
    dead["signed-out session"] = session.key
    dead["its user's token"] = session.user().signed_in().key
    dead["its user's link"] = session.user().post("/links")["code"]
    session.post("/sign-out")
    head, claims, _ = tenant.user().signed_in().key.split(".")
    dead["forged token"] = f"{head}.{claims}.{dead['its token'].split('.')[2]}"
    tenant.delete(f"/keys/{key['id']}")
    erased.delete("")
    erased.say("I am someone else now.")
    cluster.clock.advance(seconds=6)
    codes = {(kind, call(route, credential, user="me")[0]) for route in ROUTES for kind, credential in dead.items()}
    assert codes == {(kind, "UNAUTHENTICATED") for kind in dead}


def test_what_is_anothers_looks_like_what_does_not_exist_and_stays_as_it_is(cluster, model, call):
    bank, other = cluster.new_tenant(activation="reviewed"), cluster.new_tenant(activation="reviewed")
    ada = bank.user("ada")
    ada.tell({"id": "m1", "content": "I live in Valmiera."})
    (fact,) = ada.get("/memory-candidates")["candidates"]
    ada.post(f"/memory-candidates/{fact['id']}/decisions", decision="confirmed")
    key_id = bank.post("/keys", role="app")["id"]
    outsiders = [other.key, cluster.admin.in_browser().key, other.as_role("app").key, other.as_role("reviewer").key]

    def held():
        return ada.export()[1:], ada.recent(), bank.get("/keys"), bank.get(f"/tenants/{bank.name}")

    before = held()
    for route in (each for each in ROUTES if each.method.name != "SignOut"):  # it names nothing, and works once
        real_id = bank.name if "/tenants" in route.template else key_id if "/keys" in route.template else fact["id"]
        real = {"user": "ada", "id": real_id, "tenant": bank.name, "session_id": "s1", "message_id": "m1"}
        unreal = {"user": "nobody", "id": "nothing", "tenant": "nowhere", "session_id": "s1", "message_id": "m1"}
        tokens = [bank.user().signed_in().key, other.user("eve").signed_in().key]
        for credential in (*tokens, *outsiders):
            (code, reply), (unreal_code, unreal_reply) = (call(route, credential, **ids) for ids in (real, unreal))
            assert (code, b"Valmiera" in reply) == (unreal_code, False), route.method.name
            assert code == "OK" or reply == unreal_reply, route.method.name
    assert held() == before


def test_also_read_reaches_only_the_tenants_users_and_for_a_token_only_those_that_it_was_made_for(
    cluster, tenant, model, call
):
    tenant.user("team").tell("Remember that the safe is behind Vermeer.")
    reading = [each for each in ROUTES if "also_read" in each.method.input_type.fields_by_name]
    reading = [each for each in reading if each.method.name != "CreateToken"]
    assert {each.method.name for each in reading} == {"Search", "BuildContext", "ExplainTurn", "Chat", "StreamChat"}
    user = tenant.user()
    link = Api(cluster.http, user.post("/links")["code"]).post("/links/redeem")["token"]
    outcomes = {
        "token": (user.signed_in(also_read=["other", "team"]).key, "read"),
        "app": (tenant.as_role("app").key, "read"),
        "admin": (tenant.key, "read"),
        "token, for none": (user.signed_in().key, "denied"),
        "token, for another": (user.signed_in(also_read=["other", "Team"]).key, "denied"),
        "token, of a link": (link, "denied"),
        "reviewer": (tenant.as_role("reviewer").key, "denied"),
        "admin, elsewhere": (cluster.new_tenant().key, "nothing"),
        "token, elsewhere": (cluster.new_tenant().user(user.name).signed_in(also_read=["team"]).key, "nothing"),
        "bootstrap": (cluster.key, "nothing"),
    }
    for route in reading:
        for holder, (credential, outcome) in outcomes.items():
            asked = dict.fromkeys(("query", "message"), "Where is the safe?")
            code, reply = call(route, credential, user=user.name, also_read=["team"], **asked)
            seen = "denied" if code == "PERMISSION_DENIED" else "read" if b"Vermeer" in reply else "nothing"
            may_call = holder.partition(",")[0] in ALLOWED[route.method.name]
            assert seen == (outcome if may_call else "denied"), (route.method.name, holder)
    granted = outcomes["token"][0]
    assert {call(route, granted, user="team")[0] for route in ROUTES if "{user}" in route.template} <= {
        "NOT_FOUND",
        "PERMISSION_DENIED",
    }


def test_service_takes_calls_only_from_services(cluster):
    request = ReadRequest(key={"owner_id": 1, "session_id": "s"})
    with grpc.insecure_channel(cluster.settings.session_address) as channel:
        assert as_a_service(SessionServiceStub(channel)).Read(request).messages == []
        with pytest.raises(grpc.RpcError, match="TIERMEM_SERVICE_SECRET"):
            SessionServiceStub(channel).Read(request, metadata=[("authorization", f"Bearer {cluster.key}")])
