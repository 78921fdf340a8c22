"""People, relationships and events that are learned from messages, recalled, and forgotten."""

import json

import pytest


def told(user, *messages, **more):
    for number, message in enumerate(messages):
        user.tell(message, session=f"s{number}", **more)


def known(user):
    """What is known of each person beside their name, under their name and relation."""
    people = {}
    for fact in user.facts():
        if fact["about"] and fact["predicate"] != "name":
            people.setdefault(fact["subject"], [fact["about"]["name"], fact["about"]["relation"]]).append(fact["value"])
    return [tuple(each) for each in people.values()]


def relations(user):
    return [(each["to_identity"], each["relation_type"]) for each in user.get("/relationships")["relationships"]]


@pytest.mark.parametrize(
    ("messages", "expected"),
    [
        (
            ["My sister Noor lives in Riga.", "Noor likes chess.", "My sister hates jazz."],
            [("Noor", "sister", "Riga", "chess", "jazz")],
        ),
        (["Noor is allergic to lupins.", "Noor is my sister."], [("Noor", "sister", "lupins")]),
        (["My mom likes chess.", "My mother's name is Edda.", "Edda hates jazz."], [("Edda", "mom", "chess", "jazz")]),
        (["Noor hates jazz.", "My sister likes chess.", "Noor is my sister."], [("Noor", "sister", "jazz", "chess")]),
        (["我同事孙浩是主管。", "我同事喜欢钓鱼。"], [("孙浩", "同事", "主管", "钓鱼")]),
        (["我妈妈住在昆明。", "My mother likes chess."], [("", "妈妈", "昆明", "chess")]),
        (["My girlfriend Edda likes chess.", "My wife Edda hates jazz."], [("Edda", "wife", "chess", "jazz")]),
        (
            ["My friend Tom likes chess.", "My colleague Tom likes golf.", "Tom is allergic to lupins."],
            [("Tom", "friend", "chess"), ("Tom", "colleague", "golf"), ("Tom", "", "lupins")],
        ),
        (
            ["My sister Noor likes chess.", "My sister Edda likes golf.", "My sister is allergic to lupins."],
            [("Noor", "sister", "chess"), ("Edda", "sister", "golf"), ("", "", "lupins")],
        ),
        (
            ["I have two sisters.", "My sister Noor likes chess.", "My sister is allergic to lupins."],
            [("Noor", "sister", "chess"), ("", "", "lupins")],
        ),
        (
            ["My sister lives in Riga.", "My other sister lives in Graz."],
            [("", "sister", "Riga"), ("", "other sister", "Graz")],
        ),
        (["我姐姐住在昆明。", "我妹妹住在厦门。"], [("", "姐姐", "昆明"), ("", "妹妹", "厦门")]),
    ],
)
def test_later_mention_is_the_same_person_unless_that_is_a_guess(user, messages, expected):
    told(user, *messages)
    assert known(user) == expected


def test_one_batch_gives_the_same_people_as_one_message_at_a_time(user):
    user.tell("I have two sisters.", "My sister Noor likes chess.", "She hates jazz.", "My sister likes golf.")
    assert known(user) == [("Noor", "sister", "chess", "jazz"), ("", "", "golf")]


def test_each_speaker_has_their_own_relatives(user):
    user.tell(
        {"name": "Ana", "content": "My sister lives in Riga."}, {"name": "Ben", "content": "My sister lives in Graz."}
    )
    assert user.values(predicate="city") == ["Graz", "Riga"]
    assert [each["from_identity"] for each in user.get("/relationships")["relationships"]] == ["Ana", "Ben"]


@pytest.mark.parametrize(
    ("messages", "question", "line"),
    [
        (
            ["Noor hates coriander.", "I went skating with my sister Noor."],
            "What should I cook for my sister?",
            "About Noor, the user's sister — dislikes: coriander",
        ),
        (
            ["我同事孙浩住在昆明。", "孙浩喜欢钓鱼。"],
            "送我同事什么礼物好？",
            "关于孙浩，用户的同事——住在：昆明；喜欢：钓鱼",
        ),
    ],
)
def test_question_about_a_relation_brings_what_was_told_under_the_name(tenant, user, messages, question, line):
    tenant.set_policy(recall_episodes=False)
    told(user, "My boss is allergic to celery.", "I'm allergic to sesame.", *messages)
    text = user.context(question)["text"]
    assert (line in text, "celery" in text) == (True, False)


def test_relationship_stays_in_its_scope(user):
    user.tell("My sister Noor likes linen.", scope="shopping")
    user.tell("Noor is allergic to lupins.", session="s2")
    assert "sister" not in json.dumps([user.context("What can Noor eat?"), user.search("Noor")])
    assert "the user's sister" in user.context("Who is Noor?", scope="shopping")["text"]


def test_happening_is_dated_in_the_zone_where_it_was_said_and_logged_with_its_words(user):
    message = {
        "id": "m1",
        "content": "Guess what, my wife and I adopted a cat yesterday!",
        "created_at": "2025-06-15T20:00:00Z",
    }
    user.tell(message, time_zone="Asia/Shanghai")
    user.tell(message, time_zone="Asia/Shanghai", session="s2")
    (event,) = user.get("/events")["events"]
    assert [event[name] for name in ("occurred_at", "description", "participant_ids")] == [
        "2025-06-15T04:00:00Z",
        "My wife and I adopted a cat yesterday (2025-06-15)",
        ["me", "wife"],
    ]
    (entry,) = user.get("/changes", entity_type="event")["changes"]
    assert [entry[name] for name in ("who", "time_desc", "trigger_method", "message_id", "trigger_dialogue")] == [
        "the user",
        "2025-06-16T04:00:00+08:00",
        "extraction",
        "m1",
        "my wife and I adopted a cat yesterday",
    ]
    user.delete("/sessions/s1")
    assert len(user.get("/events")["events"]) == 1
    user.delete("/sessions/s2")
    assert [word for word in ("wife", "cat") if f"{word}" in json.dumps(user.export()).replace("location", "")] == []


def said_on(user, day, text, session):
    user.tell({"content": text, "created_at": f"2025-12-{day}T09:00:00Z"}, session=session)


def plans(user):
    return [(each["event_type"], each["occurred_at"][:10]) for each in user.get("/events")["events"]]


@pytest.mark.parametrize(
    ("plan", "move", "cancellation", "question"),
    [
        ("ive got the dentist on friday", "dentist moved it to jan 15", "dentist cancelled", "When is my dentist?"),
        ("周五要去复诊", "复诊改到1月15", "复诊取消了", "我什么时候复诊？"),
    ],
)
def test_moved_appointment_replaces_the_old_one(user, plan, move, cancellation, question):
    said_on(user, 16, plan, "s1")
    assert plans(user) == [("plan", "2025-12-19")]
    said_on(user, 17, move, "s2")
    assert plans(user) == [("plan", "2026-01-15")]
    context = user.context(question)
    assert "2026-01-15" in context["text"]
    assert "2025-12-19" not in context["text"]
    assert [hit["outdated"] for hit in user.search(plan) if hit["text"] == plan] == [True]
    said_on(user, 18, cancellation, "s3")
    assert plans(user) == [("cancellation", "2026-01-15")]


def test_plan_that_is_moved_without_being_named_goes_with_the_message_that_named_it(user):
    user.tell("flying to Tromsø on 3 march", "oh they moved it to 9 march")
    (event,) = user.get("/events")["events"]
    assert event["description"].startswith("Flying Tromsø: They moved it to 9 march")
    first = user.get("/sessions/s1/messages")["messages"]
    user.delete(f"/sessions/s1/messages/{next(each['id'] for each in first if 'Tromsø' in each['content'])}")
    assert "Tromsø" not in json.dumps(user.export(), ensure_ascii=False)


def test_move_that_was_said_earlier_replaces_nothing(user):
    said_on(user, 17, "my exam is on 3 march", "s1")
    said_on(user, 10, "the exam was moved to 20 january", "s2")
    assert ("plan", "2026-03-03") in plans(user)


def test_forgetting_one_fact_leaves_the_person_and_the_happening(user):
    user.tell("My sister Noor lives in Riga. We went skating last Saturday.")
    assert [fact["value"] for fact in user.post("/forget", query="where my sister lives")["facts"]] == ["Riga"]
    assert (relations(user), len(user.get("/events")["events"])) == ([("Noor", "sister")], 1)
    assert "Riga" not in json.dumps(user.export())


def test_forgetting_a_fact_takes_the_happening_that_holds_it(user):
    user.tell("I moved to Riga last week.")
    assert user.post("/forget", query="where I live")["event_count"] == 1
    assert "Riga" not in json.dumps(user.export())


@pytest.mark.parametrize("how", ["profile", "sessions"])
def test_person_who_is_forgotten_leaves_no_name_anywhere(cluster, user, model, how):
    name = f"Zofi{how}"
    told(user, f"My sister {name} lives in Riga.", f"I went skating with {name} yesterday.", "My sister likes chess.")
    model.will(f"She is {name}.\n[Summary] Named her.")
    user.chat("What is my sister called?", session="later")
    for path in [f"/profiles/{name}"] if how == "profile" else ["/sessions/s0", "/sessions/s1", "/sessions/s2"]:
        user.delete(path)
    assert name.casefold() not in cluster.everything_stored() + json.dumps(user.search(name)).casefold()
    assert relations(user) == user.facts() == []


def test_tenant_that_confirms_extracts_and_recalls_no_people(tenant, user):
    user.tell("My sister Noor lives in Riga.", "We got married last Saturday.")
    user.put("/profiles/me", preferences={"risk": "reckless"})
    tenant.set_policy(activation="confirmed")
    user.tell("My brother Rui lives in Graz. We moved house yesterday.", session="s2")
    assert (relations(user), len(user.get("/events")["events"])) == ([("Noor", "sister")], 1)
    assert user.search("Noor sister married risk") == []


def test_prompt_dates_an_event_no_more_exactly_than_the_user_did(user):
    user.tell({"content": "We got married last year.", "created_at": "2025-06-18T15:00:00Z"})
    assert "[2024] We got married" in user.context("When did we get married?")["text"]
