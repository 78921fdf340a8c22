"""Diets, reply styles and second jobs, through each way of writing."""

import pytest

from tests.fact_svc.transfer.test_round_trip import bring, comparable
from tiermem.internal.v1 import work_pb2
from tiermem.internal.v1.fact_pb2 import Call, RemoveRequest
from tiermem.v1.memory_pb2 import FACT_STATUS_ACTIVE

CONFIRMED = {"activation": 2}


class User:
    def __init__(self, rig):
        self.rig, self.caller, self.said = rig, rig.new_caller(), 0

    def post(self, predicate, *values):
        calls = (Call(caller=self.caller, create_fact={"predicate": predicate, "value": each}) for each in values)
        return [self.rig.call("CreateFact", call).fact for call in calls][-1]

    def patch(self, old, new):
        self.rig.call("UpdateFact", Call(caller=self.caller, update_fact={"id": self.id_of(old), "value": new}))

    def say(self, predicate, *findings):
        """One message. "+" marks a value that is said to add, and "-" a retraction."""
        self.said += 1
        self.rig.store(self.caller, str(self.said), " ".join(findings))
        (lease,) = self.rig.claim(work_pb2.JOB_KIND_EXTRACT, self.caller.owner_id).leases
        seq = self.rig.waiting(lease)[-1].seq
        commit = work_pb2.CommitExtractionRequest(lease=lease, session_id="s", through_seq=seq)
        for each in findings:
            marks = {"adds": each.startswith("+"), "retracts": each.startswith("-")}
            commit.findings.add(message_seq=seq, predicate=predicate, value=each.lstrip("+-"), confidence=0.9, **marks)
        self.rig.call("CommitExtraction", commit)
        self.rig.finish(lease)

    def facts(self):
        return [line.fact for line in self.rig.export(self.caller) if line.HasField("fact")]

    def active(self):
        return [fact.value for fact in self.facts() if fact.status == FACT_STATUS_ACTIVE]

    def id_of(self, value):
        return next(fact.id for fact in self.facts() if fact.value == value)

    def confirm(self, value):
        decision = {"id": self.id_of(value), "decision": 1}
        self.rig.call("DecideCandidate", Call(caller=self.caller, decide_candidate=decision))

    def set_policy(self, policy):
        self.rig.call("UpdateTenant", Call(caller={"tenant": "default"}, update_tenant={"policy": policy}))


@pytest.fixture
def user(rig):
    return User(rig)


def test_posted_value_replaces_only_what_it_conflicts_with(user):
    user.post("diet", "vegetarian", "gluten-free", "纯素")
    assert user.active() == ["gluten-free", "纯素"]


def test_tenant_that_lists_the_predicate_keeps_one_value(user):
    user.set_policy({"vocabulary": {"predicates": [{"name": "reply_style"}]}})
    user.post("reply_style", "short", "in Spanish")
    assert user.active() == ["in Spanish"]


def test_patch_replaces_its_own_fact_and_what_the_new_value_conflicts_with(user):
    user.post("reply_style", "short", "in Spanish", "no emoji")
    user.patch("no emoji", "detailed")
    assert user.active() == ["in Spanish", "detailed"]


@pytest.mark.parametrize(
    ("old", "new", "active"),
    [("Birch", "Cedar", ["Alder", "Cedar"]), ("Alder", "Cedar", ["Birch", "Cedar"]), ("Alder", "Birch", ["Birch"])],
)
def test_patch_of_one_job_leaves_the_other(user, old, new, active):
    user.say("employer", "Alder", "+Birch")
    user.patch(old, new)
    assert user.active() == active


def test_candidate_names_what_it_would_replace(user):
    user.post("reply_style", "short", "in Spanish", "no emoji")
    user.set_policy(CONFIRMED)
    for value in ("short", "in Spanish", "no emoji"):
        user.confirm(value)
    assert user.post("reply_style", "formal").replaces == ""
    assert user.post("reply_style", "detailed, in English").replaces == "short; in Spanish"
    user.confirm("detailed, in English")
    assert user.active() == ["no emoji", "detailed, in English"]


@pytest.mark.parametrize(("new", "meanwhile"), [("vegan", ["vegetarian"]), ("gluten-free", [])])
def test_retraction_waits_only_for_a_candidate_that_takes_its_place(user, new, meanwhile):
    user.set_policy(CONFIRMED)
    user.say("diet", "vegetarian")
    user.confirm("vegetarian")
    user.say("diet", "-vegetarian", new)
    assert user.active() == meanwhile


@pytest.mark.parametrize(
    ("predicate", "said", "left"),
    [
        ("diet", ["pescatarian", "gluten-free", "vegetarian", "vegan"], ["gluten-free"]),
        ("diet", ["keto", "-keto", "vegan"], ["keto"]),
        ("employer", ["Alder", "+Birch", "-Birch", "Cedar"], ["Birch"]),
        ("employer", ["Alder", "Birch", "+Cedar"], ["Alder", "Birch"]),
    ],
)
def test_forgetting_takes_only_the_values_that_the_fact_replaced(rig, user, predicate, said, left):
    for each in said:
        user.say(predicate, each)
    rig.call("Remove", RemoveRequest(caller=user.caller, fact_ids=[user.id_of(said[-1].lstrip("+"))]))
    assert [fact.value for fact in user.facts()] == left


def test_round_trip_keeps_values_side_by_side(rig, user):
    user.say("employer", "Alder", "+Birch")
    user.post("diet", "vegetarian", "gluten-free", "halal")
    user.say("diet", "-gluten")
    lines, copy = rig.export(user.caller), User(rig)
    assert bring(rig, copy.caller, lines, 3)[1] == []
    assert copy.active() == ["Alder", "Birch", "vegetarian", "halal"]
    assert comparable(rig.export(copy.caller)) == comparable(lines)


def test_file_of_the_first_release_gives_the_facts_that_it_had(rig, user):
    lines = [{"statement": {"predicate": "diet", "value": each, "id": each}} for each in ("halal", "keto")]
    assert bring(rig, user.caller, [None, *lines], 500) == (2, [])
    user.post("diet", "gluten-free")
    assert user.active() == ["keto", "gluten-free"]
