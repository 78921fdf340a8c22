"""What reaches the prompt in an app's own loop, under default settings."""

import pytest


def exchange(user, session, question, reply, **more):
    user.say(question, {"role": "assistant", "content": reply}, session=session, **more)


def test_needed_fact_is_there_however_long_the_replies(user, erased_afterwards):
    user.tell("My parrot is called Admiral.", session="old")
    for topic in ("gravity", "opera", "sourdough", "chess"):
        exchange(
            user, "long", f"Teach me about {topic}.", f"Here is a point about {topic}, and an example of it. " * 45
        )
    context = user.context("Remind me, what is my parrot called?", "long")
    assert ("Admiral" in context["text"], context["degraded"]) == (True, [])
    assert "User: Teach me about gravity." in context["text"]


@pytest.mark.parametrize(
    ("asked", "wanted"),
    [
        ("Will it rain tomorrow?", "Lives in: Tromsø"),
        ("Write a script that runs the linter in CI", "Asked you to remember: the team indents with tabs"),
        ("Suggest a pudding.", "Health: type 2 diabetes"),
    ],
)
def test_profile_holds_what_no_search_would_link_to_the_message(user, asked, wanted):
    user.post("/facts", predicate="city", value="Tromsø")
    user.post("/facts", predicate="health", value="type 2 diabetes")
    user.tell("Remember that the team indents with tabs.")
    context = user.context(asked)
    assert wanted in context["text"]
    assert sorted(hit["predicate"] for hit in context["memories"]) == ["city", "health", "note"]
    assert user.context("What is 12 times 12?")["text"] == ""


def test_tenant_can_limit_contexts_to_hits_and_standing_facts(cluster):
    user = cluster.new_tenant(recall_profile=False).user()
    for predicate, value in (("city", "Tromsø"), ("allergy", "kiwi"), ("owns", "a theremin")):
        user.post("/facts", predicate=predicate, value=value)
    user.post("/flush")
    assert sorted(hit["value"] for hit in user.context("Where do I live?")["memories"]) == ["Tromsø", "kiwi"]


def test_profile_is_there_while_search_is_away(user, without):
    user.post("/facts", predicate="city", value="Tromsø")
    with without("vector"):
        context = user.context("Where do I live?")
    assert ("Lives in: Tromsø" in context["text"], context["degraded"]) == (True, ["long_term"])


def test_among_many_allergies_the_one_that_matters_is_chosen_and_the_rest_reported(user):
    for allergen in ("shrimp", *(f"dye number {n}" for n in range(40))):
        user.post("/facts", predicate="allergy", value=allergen)
    user.post("/flush")
    context = user.context("How long to boil prawns?", max_tokens=80)
    assert ("shrimp" in context["text"], context["recall"]["long_term"], context["degraded"]) == (
        True,
        False,
        ["budget"],
    )
    assert user.context("How long to boil prawns?")["degraded"] == []


def test_old_value_is_marked_in_a_reply_and_shown_when_the_past_is_asked_about(user):
    user.tell("I live in Cork.", session="old")
    exchange(user, "old", "Where can I swim?", "As you are in Cork, try the pool at Mardyke.")
    user.tell("I moved to Ghent.", session="later")
    text = user.context("Where can I swim near me?")["text"]
    assert "Lives in: Ghent (since " in text
    assert [line.split("] ")[1] for line in text.splitlines() if "Cork" in line] == [
        "(outdated: lives in Cork) Assistant: As you are in Cork, try the pool at Mardyke."
    ]
    assert "; formerly Cork (from " in user.context("Which town did I use to live in?")["text"]


def test_scoped_value_hides_only_the_unscoped_ones_that_it_conflicts_with(user):
    for style in ("in Spanish", "long and detailed"):
        user.post("/facts", predicate="reply_style", value=style)
    user.post("/facts", predicate="reply_style", value="short", scope="watch")
    assert "Wants replies: in Spanish; short\n" in user.context("How do I like my replies?", scope="watch")["text"]


@pytest.mark.parametrize(
    ("told", "asked", "wanted"),
    [
        ("Mam psa, który wabi się Burek.", "Jak ma na imię mój pies?", "Burek"),
        ("Trabajo de enfermera en un hospital de Sevilla.", "¿A qué me dedico?", "enfermera"),
        ("私は札幌に住んでいます。", "私の家はどこ？", "札幌"),
        ("У меня аллергия на мёд.", "Suggest a dessert for me", "мёд"),
    ],
)
def test_any_language_is_recalled_by_meaning(user, told, asked, wanted):
    user.tell(told, session="old")
    assert wanted in user.context(asked)["text"]


def test_relationship_is_dated_by_when_it_was_said(user):
    for day in ("2023-05-04", "2021-02-03"):
        user.tell({"content": "My cousin Dara is a pilot.", "created_at": f"{day}T10:00:00Z"}, session=day)
        (relationship,) = user.get("/relationships")["relationships"]
        (hit,) = user.search("cousin", kinds=["relationship"])
        assert {relationship["created_at"], hit["created_at"]} == {f"{day}T10:00:00Z"}


def test_forgetting_a_fact_takes_only_the_replies_that_drew_on_it(user, model):
    fact = user.post("/facts", predicate="owns", value="Honda Jazz")
    user.post("/flush")
    model.will("Take the coast road.\n[摘要] A route.", "Your Honda will manage it.\n[摘要] It will do.")
    for message in ("Suggest a day out.", "Suggest another, with hills."):
        assert "Honda Jazz" in user.chat(message)["context"]["text"]
    user.delete(f"/facts/{fact['id']}")
    assert user.stored() == ["Suggest a day out.", "Take the coast road.", "Suggest another, with hills."]
