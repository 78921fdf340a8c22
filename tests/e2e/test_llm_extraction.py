"""Extraction by a model that the test scripts, and what its reading does to the facts of the quick pass."""

import json
from datetime import timedelta

import pytest

from tests.cluster import eventually
from tests.scripted_model import Raw, Reply

TARTU = {
    "message": 1,
    "quote": "I live in Tartu",
    "subject": "me",
    "predicate": "city",
    "value": "Tartu",
    "confidence": 0.9,
}


def answer(*facts, summary=""):
    return json.dumps({"facts": facts, "summary": summary})


@pytest.fixture(scope="module", autouse=True)
def llm_extractor(cluster):
    cluster.clock.advance(minutes=10)
    eventually(
        lambda: not cluster.admin.get("/admin/backlog")["users_to_extract"]
    )  # other tests' users go by the rules
    cluster.stop("extractor")
    cluster.start("extractor", extractor="llm")
    yield
    cluster.stop("extractor")
    cluster.start("extractor")


def said_and_quickly_read(user, text, value, **more):
    user.say(text, **more)
    return eventually(lambda: next((fact for fact in user.facts() if fact["value"] == value), None))


def events(user):
    events = [line["event"]["event"] for line in user.export() if "event" in line]
    return [(event["event_type"], event["description"]) for event in events]


def test_model_sees_no_secret_and_only_founded_proposals_are_kept(user, model):
    invented = TARTU | {"quote": "I own a yacht", "predicate": "owns", "value": "yacht"}
    model.will(answer(TARTU, invented, TARTU | {"predicate": "star_sign"}))
    report = user.tell("I live in Tartu. My password is Otter!Pond7")
    assert "Otter" not in str(model.requests)
    assert (len(model.requests), user.values()) == (1, ["Tartu"])
    assert {each["reason"] for each in report["discarded"]} == {
        "quote not in the user's message",
        "predicate not in the vocabulary",
    }


def test_session_has_one_summary_which_goes_when_a_message_of_it_is_forgotten(cluster, user, model):
    model.will(
        answer(summary="Planned a kayak trip to Saaremaa."), answer(summary="Planned a kayak trip to Saaremaa in June.")
    )
    user.tell({"id": "m1", "content": "Let us plan the kayak trip to Saaremaa."})
    user.tell("June would suit the trip.")
    assert events(user) == [("conversation", "Planned a kayak trip to Saaremaa in June.")]
    assert [hit["kind"] for hit in user.search("kayak", kinds=["event"])] == ["event"]
    user.delete("/sessions/s1/messages/m1")
    assert (events(user), "saaremaa" in cluster.everything_stored(user)) == ([], False)


@pytest.mark.parametrize(
    ("said", "summary"), [("ok thanks", "The user said thanks."), ("Plan my kayak trip.", "Discussed mortgage rates.")]
)
def test_summary_without_substance_or_ground_is_not_kept(user, model, said, summary):
    model.will(answer(summary=summary))
    user.tell(said)
    assert events(user) == []


def test_unusable_output_changes_nothing_and_the_job_is_parked_and_not_lost(cluster, tenant, user, model):
    model.will(Reply(answer(TARTU)[:-20], finish_reason="length"), "", "<think>Hmm", "Sorry, no.")
    assert user.tell("I live in Tartu.")["pending"] == ["extract"]
    (job,) = eventually(lambda: user.post("/flush") and tenant.get("/admin/parked-jobs")["jobs"])
    assert (job["user"], job["kind"], "Tartu" in job["last_error"]) == (user.name, "extract", False)
    assert user.values() == ["Tartu"]
    model.will(f"<think>Easy.</think>```json\n{answer(TARTU | {'predicate': 'hometown'})}\n```")
    assert tenant.post("/admin/parked-jobs/retry")["retried"] == 1
    cluster.clock.advance(minutes=10)
    eventually(lambda: [fact["predicate"] for fact in user.facts()] == ["hometown"])


def test_forgetting_works_while_the_model_is_down(user, model):
    model.will(500)
    user.say("I live in Tartu.", "Forget that I live in Tartu.")
    assert user.stored() == []


def test_quick_fact_needs_no_model_and_keeps_its_id_when_the_model_finds_it_too(cluster, user, model):
    model.will(answer(TARTU | {"confidence": 0.7}))
    quick = said_and_quickly_read(user, "I live in Tartu.", "Tartu")
    assert model.requests == []
    cluster.clock.advance(minutes=10)
    (settled,) = eventually(lambda: [fact for fact in user.facts() if fact["confidence"] != quick["confidence"]])
    assert (settled["id"], settled["confidence"], len(settled["evidence"])) == (
        quick["id"],
        pytest.approx(0.7, abs=0.01),
        1,
    )
    (asked,) = (str(request) for request in model.requests if "Tartu" in str(request))
    assert asked.count("Tartu") == 1  # in the message, and not among the known facts


def test_quick_fact_that_the_model_does_not_find_is_withdrawn_and_the_old_value_holds_again(user, model):
    model.will(answer(TARTU), answer())
    user.tell("I live in Tartu.")
    said_and_quickly_read(user, "I moved to Narnia.", "Narnia")
    assert user.values() == ["Narnia"]
    assert user.post("/flush")["kept"] == []
    assert user.values(include_expired=True) == user.values() == ["Tartu"]
    assert user.stored() == ["I live in Tartu.", "I moved to Narnia."]


def test_flush_reports_a_fact_as_it_is_once_the_quick_fact_that_replaced_it_is_withdrawn(user, model):
    model.will(answer(TARTU), answer())
    said_and_quickly_read(user, "I live in Tartu.", "Tartu")
    said_and_quickly_read(user, "I moved to Narnia.", "Narnia", session="s2")
    assert [(fact["value"], fact["status"]) for fact in user.post("/flush")["kept"]] == [("Tartu", "active")]


def test_withdrawal_leaves_the_reply_that_was_being_written_with_that_fact(user, model):
    def settle_meanwhile(_request):
        user.post("/flush")
        return "No peanuts, then."

    said_and_quickly_read(user, "I'm allergic to peanuts.", "peanuts")
    model.will(settle_meanwhile, answer())
    user.chat("Suggest a snack.", session="s2")
    assert "peanuts" in str(model.requests[0])
    assert (user.values(), user.stored("s2")) == ([], ["Suggest a snack.", "No peanuts, then."])


@pytest.mark.parametrize("reading", [answer(TARTU), answer(), 500])
@pytest.mark.parametrize(
    "remove",
    [
        pytest.param(lambda user, fact: user.delete(f"/facts/{fact['id']}"), id="fact"),
        pytest.param(lambda user, fact: user.delete("/sessions/s1"), id="session"),
        pytest.param(lambda user, fact: user.say("Forget that I live in Tartu."), id="in a message"),
    ],
)
def test_what_is_forgotten_between_the_passes_stays_gone(cluster, user, model, remove, reading):
    model.will(reading)
    remove(user, said_and_quickly_read(user, "I live in Tartu.", "Tartu"))
    model.will(answer(TARTU))
    user.post("/flush")
    assert (user.values(include_expired=True), "tartu" in cluster.everything_stored(user)) == ([], False)


def test_person_of_the_quick_pass_can_be_deleted_whatever_the_model_finds(cluster, user, model):
    model.will(answer())
    user.say("My sister Ines is a nurse.")
    (link,) = eventually(lambda: user.get("/relationships")["relationships"])
    user.delete(f"/profiles/{link['to_identity']}")
    assert (user.stored(), "nurse" in cluster.everything_stored(user)) == ([], False)


@pytest.mark.parametrize("reading", [answer(TARTU), answer(TARTU | {"value": "in Tartu"}), answer()])
def test_correction_between_the_passes_holds(user, model, reading):
    model.will(reading)
    quick = said_and_quickly_read(user, "I live in Tartu.", "Tartu")
    user.patch(f"/facts/{quick['id']}", value="Riga")
    user.post("/flush")
    assert (user.values(), user.values(include_expired=True)) == (["Riga"], ["Riga", "Tartu"])


def test_quick_facts_stay_and_keep_coming_while_the_model_is_down(user, model):
    model.will(500)
    assert user.tell("I live in Tartu.")["pending"] == ["extract"]
    said_and_quickly_read(user, "I work at Siemens.", "Siemens")
    assert user.values() == ["Siemens", "Tartu"]
    model.will(answer())
    user.post("/flush")


def test_message_that_a_filter_refuses_is_reported_and_read_by_the_local_extractor(user, model):
    filtered = Raw({"error": {"message": "Content Exists Risk"}}, 400)
    model.will(lambda request: filtered if "sesame" in request["messages"][1]["content"] else answer(TARTU))
    report = user.tell("I'm allergic to sesame.", "I live in Tartu.")
    assert (report["pending"], user.values()) == ([], ["Tartu", "sesame"])
    assert "the model refused the message" in [each["reason"] for each in report["discarded"]]


def test_providers_outage_parks_no_job_and_its_words_reach_the_job(cluster, user, model):
    model.will(Raw({"error": {"message": "Overloaded, near Tartu"}}, 503))
    user.say("I live in Tartu.")
    assert all(user.post("/flush")["pending"] == ["extract"] for _ in range(9))
    job = """SELECT attempts, last_error FROM tiermem.jobs JOIN tiermem.users USING (owner_id)
        WHERE user_id = $1 AND kind = 'extract'"""
    ((attempts, error),) = cluster.sql(job, user.name)
    assert (attempts, error.endswith('It said: "Overloaded, near …"')) == (0, True)
    model.will(answer(TARTU))
    assert user.post("/flush")["pending"] == []


def test_request_to_remember_does_not_wait_for_other_sessions_to_be_read(user, model):
    model.will(answer())
    user.say("I live in Tartu.", session="earlier")
    user.say("Remember that my locker is number 41.", session="now")
    assert [
        "Tartu" in json.loads(each["messages"][1]["content"])["messages"][0]["text"]
        for each in model.requests
        if "messages" in each
    ] == [False]
    user.post("/flush")


def said(quote, predicate, value, **more):
    return TARTU | {"quote": quote, "predicate": predicate, "value": value} | more


def tell(user, model, predicate, value, text, **more):
    """In a session named by its length, so that it is the first message that the model is shown."""
    model.will(answer(said(text, predicate, value, **more)))
    return user.tell(text, session=str(len(text)))


def test_retraction_ends_the_fact_that_it_names_and_keeps_none_of_its_words_once_that_is_deleted(cluster, user, model):
    tell(user, model, "habit", "smoke a pack a day", "I smoke a pack a day")
    report = tell(user, model, "habit", "smoke a pack a day", "off the cigs at last", retracts=True)
    assert ([fact["status"] for fact in report["kept"]], report["discarded"], user.values()) == (["expired"], [], [])
    user.delete("/sessions/20")
    assert "a pack" not in cluster.everything_stored(user)


def test_retraction_of_a_fact_that_is_forgotten_while_the_model_reads_stores_nothing_of_it(cluster, user, model):
    def forget_meanwhile(_request):
        user.delete("/sessions/20")
        return answer(said("off the cigs", "habit", "smoke a pack a day", retracts=True))

    tell(user, model, "habit", "smoke a pack a day", "I smoke a pack a day")
    model.will(forget_meanwhile)
    assert "a pack" not in str(user.tell("off the cigs")) + cluster.everything_stored(user)


def test_retraction_that_ends_nothing_is_reported(user, model):
    (discarded,) = tell(user, model, "habit", "knitting", "I quit knitting", retracts=True)["discarded"]
    assert (discarded["value"], discarded["reason"]) == ("knitting", "a retraction that ends no known fact")


@pytest.fixture
def next_job(cluster, user, model):
    day = (cluster.clock() + timedelta(days=30)).date()
    tell(user, model, "employer", "Siemens", "I work at Siemens")
    tell(user, model, "employer", "Kestrel", "I start at Kestrel in a month", begins=str(day))
    return lambda someone: someone.values(as_of=f"{day + timedelta(days=1)}T00:00:00Z")


def test_job_that_starts_next_month_replaces_todays_only_then_and_so_it_does_in_an_import(tenant, user, next_job):
    copy = tenant.user()
    copy.post("/import", records=user.export())
    assert [(each.values(), next_job(each)) for each in (user, copy)] == [(["Siemens"], ["Kestrel"])] * 2


def test_job_that_falls_through_never_begins(user, model, next_job):
    tell(user, model, "employer", "Kestrel", "the new job fell through", retracts=True)
    assert ["me", "employer", "Siemens"] in json.loads(model.requests[0]["messages"][1]["content"])["known_facts"]
    assert user.values() == next_job(user) == ["Siemens"]


def test_forgetting_the_next_job_leaves_todays(user, next_job):
    (kestrel,) = (fact for fact in user.facts(include_expired=True) if fact["value"] == "Kestrel")
    user.delete(f"/facts/{kestrel['id']}")
    assert user.values() == next_job(user) == ["Siemens"]


def test_budget_replaces_only_the_one_for_the_same_thing(user, model):
    for amount, purpose in (("$900", "laptop"), ("$9,000", "wedding"), ("$1,200", "laptop")):
        tell(user, model, "budget", amount, f"I can spend {amount} on the {purpose}", purpose=purpose)
    assert user.values() == ["$1,200 (laptop)", "$9,000 (wedding)"]


def test_people_and_events_are_the_models_and_not_the_rules(cluster, user, model):
    day = str((cluster.clock() + timedelta(days=3)).date())
    people = [{"message": 1, "name": "Ottilie", "relation": "landlady"}]
    plans = [{"message": 1, "quote": "Ottilie pops by in 3 sleeps", "kind": "planned", "date": day, "own": False}]
    model.will(json.dumps({"facts": [TARTU], "people": people, "events": plans}))
    text = "I live in Tartu. Ottilie pops by in 3 sleeps, she's the landlady. My cousin Rui graduated yesterday."
    said_and_quickly_read(user, text, "Tartu")
    user.post("/flush")
    assert [each["relation_type"] for each in user.get("/relationships")["relationships"]] == ["landlady"]
    assert events(user) == [("plan", f"Ottilie pops by in 3 sleeps ({day})")]


def test_tenants_lines_reach_the_model_and_what_it_forbids_is_not_learned_locally_instead(tenant, user, model):
    tenant.set_policy(learn="Their shoe size.", never_learn="Anything about health.")
    model.will(lambda request: 400 if "sesame" in request["messages"][1]["content"] else answer())
    user.tell("I'm allergic to sesame.")
    instructions = model.requests[0]["messages"][0]["content"]
    assert ("Their shoe size." in instructions, "Anything about health." in instructions) == (True, True)
    assert [line for line in user.export() if "statement" in line or ("change" in line and "sesame" in str(line))] == []


def reading(facts=(), people=(), events=()):
    lists = {"facts": facts, "people": people, "events": events}
    return json.dumps({name: [{"message": 1} | each for each in entries] for name, entries in lists.items()})


def test_plan_is_moved_and_cancelled_in_any_words_and_either_language(cluster, user, model):
    first, second = (str((cluster.clock() + timedelta(days=days)).date()) for days in (3, 9))
    for text, kind, plan, day in (
        ("booked an eye test for weds", "planned", "", first),
        ("验光那个改到下周了", "moved", "eye test", second),
        ("scrapped the optician", "cancelled", "验光那个", ""),
    ):
        model.will(reading(events=[{"quote": text, "kind": kind, "plan": plan, "date": day}]))
        user.tell(text, session=kind)
        assert plan in str(json.loads(model.requests[0]["messages"][1]["content"]).get("known_plans"))
        assert [description.lower() for _, description in events(user)] == [text + f" ({day})" * bool(day)]


def test_person_who_is_named_a_message_later_is_kept_and_shown_to_the_model_from_then_on(user, model):
    model.will(reading(people=[{"message": 3, "name": "Priyanka", "relation": "经理"}]))
    user.tell("跟经理谈好了", {"role": "assistant", "content": "经理怎么说？"}, "她叫Priyanka")
    model.will(answer())
    user.tell("Pri is away.", session="s2")
    assert json.loads(model.requests[0]["messages"][1]["content"])["known_people"] == [["Priyanka", "经理"]]


def test_fact_that_both_passes_find_outlives_their_two_people_turning_out_to_be_one(user, model):
    text = "my goddaughter turns 6 on 9 jan, ideas? Isla, obsessed with sharks"
    facts = [
        said("turns 6", "age", "6", subject="Isla"),
        said("obsessed with sharks", "likes", "sharks", subject="Isla"),
    ]
    model.will(reading(facts, [{"name": "Isla", "relation": "goddaughter"}]))
    said_and_quickly_read(user, text, "sharks")
    user.post("/flush")
    assert sorted(fact["text"] for fact in user.facts()) == ["Isla is aged 6", "Isla likes sharks"]


def test_event_in_the_words_that_ended_a_habit_is_forgotten_with_that_habit(cluster, user, model):
    tell(user, model, "habit", "vape", "I vape")
    event = {"quote": "3 weeks since i binned the pods", "kind": "happened", "date": "2020-01-05"}
    model.will(reading([said("binned the pods", "habit", "vape", retracts=True)], events=[event]))
    user.tell("3 weeks since i binned the pods")
    (ended,) = user.facts(include_expired=True)
    user.delete(f"/facts/{ended['id']}")
    assert "pods" not in cluster.everything_stored(user)
