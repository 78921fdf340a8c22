"""A fact is used only once the user has confirmed it and, where the tenant says so, a reviewer has approved it."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.cluster import eventually

QUEUE = "/admin/customer-profile-candidates"


class Desk:
    """One customer of a tenant, with their token and a reviewer."""

    def __init__(self, tenant):
        self.tenant, self.user, self.reviewer = tenant, tenant.user(), tenant.as_role("reviewer")
        self.me = self.user.signed_in()

    def candidates(self):
        return self.me.get("/memory-candidates")["candidates"]

    def propose(self, text, **more):
        self.user.tell(text, **more)
        return self.candidates()[-1]

    def decide(self, fact, decision, **more):
        return self.me.send("POST", f"/memory-candidates/{fact['id']}/decisions", {"decision": decision, **more})

    def review(self, fact, decision, **more):
        return self.reviewer.send("POST", f"{QUEUE}/{fact['id']}/reviews", {"decision": decision, **more})

    def accept(self, fact):
        assert self.decide(fact, "confirmed").json()["status"] == "verified"
        return self.review(fact, "approved").json()

    def status(self, fact):
        return self.user.get(f"/facts/{fact['id']}")["status"]

    def usable(self, question="Where do I live, and what can I eat?"):
        found = [self.user.context(question, long_term=True), self.user.search(question)]
        past = self.user.search(question, as_of="8400-01-01T00:00:00Z"), self.user.facts(include_expired=True)
        return json.dumps([found, past], ensure_ascii=False)


@pytest.fixture
def desk(cluster):
    return Desk(cluster.new_tenant(activation="reviewed"))


def test_fact_is_used_only_after_both_steps(desk):
    sesame = desk.propose("I'm allergic to sesame.")
    assert desk.reviewer.get(QUEUE)["candidates"] == []
    assert "sesame" not in desk.usable()
    desk.decide(sesame, "confirmed")
    (waiting,) = desk.reviewer.get(QUEUE)["candidates"]
    assert (waiting["user"], waiting["evidence"][0]["excerpt"]) == (desk.user.name, "I'm allergic to sesame")
    assert "sesame" not in desk.usable()
    approved = desk.review(sesame, "approved").json()
    assert (approved["id"], approved["status"], approved["verified"]) == (sesame["id"], "active", True)
    assert "Allergic to: sesame" in desk.user.context("Suggest a snack for me.")["text"]
    assert [hit["kind"] for hit in desk.user.search("sesame")] == ["fact"]


def test_message_is_extracted_at_once_and_only_what_is_clear_and_about_the_user(desk):
    desk.user.say("My sister lives in Oslo. Do I live in Riga? I'm tired today. 我住在昆明。")
    assert [fact["value"] for fact in eventually(desk.candidates)] == ["昆明"]


def test_approval_retires_the_old_value_with_a_record_a_snapshot_and_an_audit_entry(desk):
    tartu = desk.accept(desk.propose("I live in Tartu."))
    riga = desk.propose("I don't live in Tartu any more. I live in Riga.")
    assert (riga["replaces"], desk.user.values()) == ("Tartu", ["Tartu"])
    desk.decide(riga, "confirmed")
    desk.review(riga, "approved", reason="Seen a lease for Riga")
    assert desk.user.values() == ["Riga"]
    assert desk.status(tartu) in ("superseded", "expired")
    (record,) = (each for each in desk.user.get("/changes")["changes"] if each["field_name"] == "value")
    assert (record["old_value"], record["new_value"], record["reason"]) == ("Tartu", "Riga", "Seen a lease for Riga")
    snapshots = desk.user.get("/snapshots")["snapshots"]
    assert [(s["version"], s["current"], [f["value"] for f in s["facts"]]) for s in snapshots] == [
        (2, True, ["Riga"]),
        (1, False, ["Tartu"]),
    ]
    approved, confirmed, *_ = audit = desk.tenant.get("/admin/audit")["entries"]
    assert (approved["action"], approved["target"], approved["user"]) == (
        "candidate.approved",
        riga["id"],
        desk.user.name,
    )
    assert (approved["actor"], confirmed["actor"].split(":")[0]) == (record["actor"], "token")
    assert "Riga" not in json.dumps(audit)


@pytest.mark.parametrize(
    ("steps", "status", "refused"),
    [
        ([], "candidate", {"approved", "turned down"}),
        (["confirmed"], "verified", {"confirmed", "rejected"}),
        (["rejected"], "rejected", "all"),
        (["withdrawn"], "withdrawn", "all"),
        (["confirmed", "withdrawn"], "withdrawn", "all"),
        (["confirmed", "turned down"], "rejected", "all"),
        (["confirmed", "approved"], "active", "all"),
    ],
)
def test_any_other_step_is_refused_with_its_reason(desk, steps, status, refused):
    fact = desk.user.post("/facts", predicate="city", value="Tartu")
    by_reviewer = {"approved": "approved", "turned down": "rejected"}

    def take(step):
        return desk.review(fact, by_reviewer[step]) if step in by_reviewer else desk.decide(fact, step)

    assert [take(step).status_code for step in steps] == [200] * len(steps)
    for step in ("confirmed", "rejected", "withdrawn", *by_reviewer) if refused == "all" else refused:
        error = take(step).json()["error"]
        assert (error["status"], f"The fact is {status}," in error["message"]) == ("FAILED_PRECONDITION", True)
    assert desk.status(fact) == status


def test_reviewers_at_once_make_one_decision(desk):
    fact = desk.propose("I live in Tartu.")
    desk.decide(fact, "confirmed")
    with ThreadPoolExecutor(6) as pool:
        replies = list(pool.map(lambda decision: desk.review(fact, decision), ["approved", "rejected"] * 3))
    assert sorted(reply.status_code for reply in replies) == [200] + [400] * 5
    actions = [entry["action"] for entry in desk.tenant.get("/admin/audit", only_user=desk.user.name)["entries"]]
    assert len(actions) == 2
    assert (
        len(desk.user.get("/snapshots")["snapshots"]) == len(desk.user.values()) == actions.count("candidate.approved")
    )


def test_repeated_decision_gets_the_same_reply(desk):
    fact = desk.propose("I live in Tartu.")
    desk.decide(fact, "confirmed")
    assert [desk.review(fact, "approved", request_id="r").json()["status"] for _ in range(2)] == ["active"] * 2
    assert len(desk.user.get("/snapshots")["snapshots"]) == 1


def test_rejected_value_comes_again_only_from_a_new_message(desk):
    desk.decide(desk.propose("I live in Tartu."), "rejected")
    assert desk.user.say("Remember this.")["remembered"] == desk.candidates() == []
    desk.propose("I live in Tartu.")
    assert [len(fact["evidence"]) for fact in desk.candidates()] == [1]


def test_candidate_expires_and_can_no_longer_be_decided(cluster, desk):
    fact = desk.propose("I live in Tartu.")
    cluster.clock.advance(days=29)
    desk.me = desk.user.signed_in()
    assert len(desk.candidates()) == 1
    cluster.clock.advance(days=2)
    desk.me = desk.user.signed_in()
    assert (desk.candidates(), desk.status(fact), desk.decide(fact, "confirmed").status_code) == ([], "expired", 400)
    eventually(lambda: desk.user.get("/changes")["changes"][0]["new_value"] == "expired")
    desk.tenant.set_policy(activation="automatic")
    assert desk.user.values() == []


def test_no_write_gets_past_review(desk):
    tea = desk.accept(desk.me.post("/facts", predicate="likes", value="tea", valid_to="8000-01-01T00:00:00Z"))
    assert desk.me.say("Remember that my locker is 41.")["remembered"][0]["status"] == "candidate"
    assert (
        desk.me.post("/facts", predicate="dislikes", value="tea", verified=True, pinned=True)["status"] == "candidate"
    )
    coffee = desk.me.patch(f"/facts/{tea['id']}", value="coffee")
    assert (coffee["status"], coffee["replaces"]) == ("candidate", "tea")
    desk.me.post("/facts", predicate="likes", value="Tea", type="constraint", metadata={"vip": True})
    assert desk.me.send("PATCH", f"/facts/{tea['id']}", {"valid_to": "8001-01-01T00:00:00Z"}).status_code == 400
    (held,) = desk.user.facts()
    kept = ("id", "value", "type", "metadata", "valid_to")
    assert [held[name] for name in kept] == [tea[name] for name in kept]
    desk.accept(coffee)
    assert desk.user.values() == ["coffee"]


def test_user_can_end_an_approved_fact_alone(desk):
    desk.accept(desk.propose("I live in Tartu."))
    desk.user.tell("I don't live in Tartu any more.")
    assert desk.user.values() == []


def test_approved_dislike_ends_the_liking(desk):
    desk.accept(desk.propose("I like jazz."))
    dislike = desk.propose("I hate jazz.")
    assert [fact["predicate"] for fact in desk.user.facts()] == ["likes"]
    desk.accept(dislike)
    assert [fact["predicate"] for fact in desk.user.facts()] == ["dislikes"]


def test_forgetting_reaches_candidates_and_snapshots_and_tells_the_model_none(cluster, desk, model):
    desk.decide(desk.propose("I live in Kuldiga."), "rejected")
    approved = desk.accept(desk.propose("I live in Kuldiga.", session="s2"))
    desk.user.post("/facts", predicate="allergy", value="lupins")
    desk.me.delete(f"/facts/{approved['id']}")
    assert desk.me.chat("Forget my allergy.", session="s3")["forgotten"]["facts"][0]["value"] == "lupins"
    assert desk.user.get("/snapshots")["snapshots"][0]["facts"] == []
    everything = cluster.everything_stored(desk.user) + json.dumps(model.requests).casefold()
    assert ("kuldiga" in everything, "lupins" in everything) == (False, False)


def test_queue_pages_over_users(desk):
    for number in range(5):
        user = desk.tenant.user(f"customer {number}")
        fact = user.post("/facts", value=f"note {number}")
        user.post(f"/memory-candidates/{fact['id']}/decisions", decision="confirmed")
    seen, token = [], ""
    for _ in range(3):
        page = desk.reviewer.get(QUEUE, page_size=2, page_token=token)
        seen, token = seen + [(fact["user"], fact["value"]) for fact in page["candidates"]], page["next_page_token"]
    assert (seen, token) == ([(f"customer {number}", f"note {number}") for number in range(5)], "")


def test_where_the_user_alone_decides_confirming_activates(cluster):
    desk = Desk(cluster.new_tenant(activation="confirmed"))
    assert desk.decide(desk.propose("I live in Tartu."), "confirmed").json()["status"] == "active"
    assert len(desk.user.get("/snapshots")["snapshots"]) == 1


def test_tightening_holds_at_once_and_loosening_undoes_it(tenant):
    desk = Desk(tenant)
    desk.user.tell("I live in Tartu.", "I moved to Riga.", "I'm allergic to sesame.")
    before = [(fact["id"], fact["status"]) for fact in desk.user.facts(include_expired=True)]
    tenant.set_policy(activation="confirmed")
    usable = desk.usable()
    assert [word for word in ("Tartu", "Riga", "sesame") if word in usable] == []
    assert [fact["value"] for fact in desk.candidates()] == ["Riga", "sesame"]
    desk.decide(desk.candidates()[0], "confirmed")
    tenant.set_policy(activation="reviewed")
    assert [fact["value"] for fact in eventually(lambda: desk.reviewer.get(QUEUE)["candidates"])] == ["Riga"]
    tenant.set_policy(activation="automatic")
    assert [(fact["id"], fact["status"]) for fact in desk.user.facts(include_expired=True)] == before
    assert "Riga" in desk.user.context("Where do I live?")["text"]


def test_candidate_says_what_it_would_replace_or_what_would_replace_it(desk):
    def conflicts():
        (fact,) = desk.reviewer.get(QUEUE)["candidates"]
        return fact["said_at"][:7], fact["replaces"], [(*each.values(),) for each in fact["conflicts"]]

    def say(city, month):
        return desk.user.post("/facts", predicate="city", value=city, valid_from=f"{month}-01T00:00:00Z")

    desk.accept(say("Leeds", "2024-01"))
    desk.decide(york := say("York", "2024-02"), "confirmed")
    assert conflicts() == ("2024-02", "Leeds", [("Leeds", "2024-01-01T00:00:00Z", False)])
    desk.accept(say("Bath", "2024-03"))
    say("York", "2024-04")  # a repeat that the user has not confirmed
    assert conflicts() == ("2024-02", "", [("Bath", "2024-03-01T00:00:00Z", True)])
    assert desk.review(york, "approved").json()["status"] == "superseded"
    assert desk.user.values() == ["Bath"]


def test_candidate_that_was_said_again_replaces_what_came_between(cluster):
    desk = Desk(cluster.new_tenant(activation="confirmed"))
    desk.propose("I live in York.")
    desk.decide(desk.propose("I live in Bath."), "confirmed")
    york = desk.propose("I live in York.")
    assert york["replaces"] == "Bath"
    assert desk.decide(york, "confirmed").json()["status"] == "active"


def test_queue_is_counted_and_grouped_by_user(desk):
    for number, name in enumerate(["bo", "ada", "bo", "cy", "ada"]):
        user = desk.tenant.user(name)
        user.post(
            f"/memory-candidates/{user.post('/facts', value=f'note {number}')['id']}/decisions", decision="confirmed"
        )
    assert desk.reviewer.get(f"{QUEUE}/count") == {"candidates": 5, "users": 3}
    first = desk.reviewer.get(QUEUE, group_by_user=True, page_size=3)
    rest = desk.reviewer.get(QUEUE, group_by_user=True, page_token=first["next_page_token"])
    assert [fact["user"] for fact in first["candidates"] + rest["candidates"]] == ["bo", "bo", "ada", "ada", "cy"]
    assert [fact["value"] for fact in desk.reviewer.get(QUEUE, only_user="ada")["candidates"]] == ["note 1", "note 4"]


def test_user_reads_why_a_candidate_was_rejected(desk):
    desk.decide(desk.propose("I like jazz."), "withdrawn")
    desk.decide(fact := desk.propose("I live in Tartu."), "confirmed")
    desk.review(fact, "rejected", reason="No proof of address.")
    assert [
        (each["value"], each["status"], each["decision"]["by"]["role"], each["decision"]["reason"])
        for each in desk.me.get("/memory-candidates", turned_down=True)["candidates"]
    ] == [("Tartu", "rejected", "reviewer", "No proof of address."), ("jazz", "withdrawn", "user", "")]


def test_where_the_user_alone_decides_withdrawing_undoes_a_confirmation(cluster):
    desk = Desk(cluster.new_tenant(activation="confirmed"))
    desk.decide(desk.propose("I live in Tartu."), "confirmed")
    desk.decide(riga := desk.propose("I don't live in Tartu any more. I live in Riga."), "confirmed")
    assert desk.decide(riga, "withdrawn").json()["status"] == "withdrawn"
    assert (desk.user.values(), "Riga" in desk.usable()) == (["Tartu"], False)
    assert [fact["value"] for fact in desk.user.get("/snapshots")["snapshots"][0]["facts"]] == ["Tartu"]
