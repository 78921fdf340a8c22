"""`also_read`: a team's memory beside the user's own."""

import pytest

ASKED = "What is the staging database called?"
HERON = "Our staging database is called heron-2."


@pytest.fixture
def team(tenant):
    team = tenant.user("orbit")
    team.tell({"id": "m1", "content": HERON}, "Remember that we use pnpm, never npm.")
    return team


def whose(hits):
    return [(hit["user"], hit["text"]) for hit in hits]


def test_one_ranking_puts_the_better_match_first_whoever_has_it_and_keeps_to_one_limit(user, team):
    user.tell("My cello teacher is called Imre.", "The staging of the opera was lovely.")
    assert whose(user.search(ASKED, also_read=["orbit"], limit=2))[0] == ("orbit", HERON)
    (hit,) = user.search("Who teaches me the cello?", also_read=["orbit"], limit=1, kinds=["episode"])
    assert (hit["user"], "Imre" in hit["text"]) == (user.name, True)
    assert "heron" not in str(user.search(ASKED))


def test_context_says_which_lines_are_shared_and_never_makes_them_the_users_own(user, team):
    team.post("/facts", predicate="allergy", value="latex")
    user.tell("I am allergic to kiwi.")
    context = user.context("What am I allergic to?", also_read=["orbit"])
    assert "\nAllergic to: kiwi\n" in context["text"]
    assert "\n(shared by orbit) Allergic to: latex\n" in context["text"]
    assert {hit["value"]: hit["user"] for hit in context["memories"] if hit["predicate"] == "allergy"} == {
        "kiwi": user.name,
        "latex": "orbit",
    }


def test_general_question_finds_the_shared_answer_and_a_task_gets_the_pinned_conventions(user, team):
    assert f"(shared by orbit) User: {HERON}" in user.context(ASKED, also_read=["orbit"])["text"]
    assert "pnpm" in user.context("Write a function that reverses a string.", also_read=["orbit"])["text"]
    assert user.context(ASKED, also_read=["orbit"], long_term=False)["text"] == ""


def test_all_memories_share_one_budget(tenant, user):
    for name in "abcd":
        tenant.user(name).tell(*(f"The staging database of team {name} has replica {n}." for n in range(12)))
    context = user.context(ASKED, also_read=list("abcd"), max_tokens=300)
    assert (200 < context["tokens"] <= 300, len({hit["user"] for hit in context["memories"]}) > 1) == (True, True)


def test_shared_message_is_not_taken_for_a_recent_turn_with_the_same_ids(user, team):
    user.tell({"id": "m1", "content": "Good morning to you."})
    text = user.context(ASKED, session="s1", also_read=["orbit"], short_term=True)["text"]
    assert ("heron-2" in text, "Good morning" in text) == (True, True)


def test_turn_writes_nothing_to_a_shared_memory_and_forgets_nothing_from_it(cluster, user, team, model):
    before = cluster.everything_stored(team)
    user.chat("Remember that we use bun now. Which do we use, pnpm?", also_read=["orbit"])
    assert "never npm" in str(model.requests[0])
    user.chat("Forget that our staging database is called heron-2.", also_read=["orbit"])
    user.post("/flush")
    assert cluster.everything_stored(team) == before


def test_consent_and_scope_hold_for_each_memory_apart(user, team):
    team.tell("The staging password rotates on Mondays.", scope="ops", session="ops")
    user.put("/consent", long_term=False)
    assert "Mondays" not in str(user.search("staging password", also_read=["orbit"]))
    assert "Mondays" in str(user.search("staging password", also_read=["orbit"], scope="ops"))
    team.put("/consent", long_term=False)
    assert (user.search(ASKED, also_read=["orbit"]), user.context(ASKED, also_read=["orbit"])["text"]) == ([], "")


def test_what_waits_for_review_in_a_shared_memory_is_not_read(cluster):
    bank = cluster.new_tenant(activation="reviewed")
    bank.user("desk").tell("I live in Valmiera.")
    reader = bank.user()
    assert "Valmiera" not in str(
        [reader.search("live", also_read=["desk"]), reader.context("Where do I live?", also_read=["desk"])]
    )


def test_unknown_user_is_not_made_and_the_asker_is_read_once(tenant, user):
    user.tell(HERON)
    assert len(user.search(ASKED, also_read=["nobody", user.name, "me", "guest"], kinds=["episode"])) == 1
    assert [each["id"] for each in tenant.get("/users")["users"]] == [user.name]
    assert user.send("POST", "/search", {"query": ASKED, "also_read": list("abcde")}).status_code == 400
