"""The clients' `turn`, against a whole Tiermem."""

import asyncio
from contextlib import suppress

import pytest

from tiermem import AsyncClient, Client, InvalidArgument


@pytest.fixture
def memory(cluster, tenant):
    with Client(cluster.grpc_address, tenant.key, timeout=120) as client:
        yield client


def fail(turn):
    with suppress(ConnectionError):
        with turn:
            turn.reply = "Half a"
            raise ConnectionError("The model is down.")
        pytest.fail("The model's exception was swallowed.")


def answer(turn, reply="Noted."):
    with turn:
        turn.reply = reply
    assert turn.errors == []
    return turn


def test_turn_recalls_all_but_its_own_message_and_is_stored(memory, user):
    user.tell("I am allergic to sesame.", session="earlier")
    turn = answer(memory.turn(user.name, "s1", "Suggest a snack for me."), "An apple.")
    assert "Allergic to: sesame" in turn.prompt
    assert "snack" not in turn.prompt
    assert user.stored() == ["Suggest a snack for me.", "An apple."]


def test_scope_shared_memory_and_budget_are_applied(memory, tenant, user):
    tenant.user("team").post("/facts", value="The office door code is on the blue card")
    turn = answer(memory.turn(user.name, "s1", "Remember that my locker is 41.", scope="gym"))
    assert [fact.scope for fact in turn.remembered] == ["gym"]

    question = "Where is my locker, and the office door code?"
    wide = answer(memory.turn(user.name, "s2", question, scope="gym", also_read=["team"]))
    assert ("41" in wide.prompt, "blue card" in wide.prompt) == (True, True)
    assert "41" not in answer(memory.turn(user.name, "s3", question)).prompt
    assert answer(memory.turn(user.name, "s4", question, scope="gym", max_tokens=0)).prompt == ""


def test_message_is_kept_once_when_the_model_fails_and_again_when_it_is_said_again(memory, user):
    for _ in range(2):
        fail(memory.turn(user.name, "s1", "Go on."))
        assert user.stored() == ["Go on."]
    answer(memory.turn(user.name, "s1", "Go on."), "One.")
    answer(memory.turn(user.name, "s1", "Go on."), "Two.")
    assert user.stored() == ["Go on.", "One.", "Go on.", "Two."]


def test_message_id_makes_a_retry_safe_in_another_process(cluster, memory, user):
    fail(memory.turn(user.name, "s1", "Go on.", message_id="m1"))
    for reply in ("One.", "Two."):
        with Client(cluster.grpc_address, user.key, timeout=120) as another:
            answer(another.turn(user.name, "s1", "Go on.", message_id="m1"), reply)
    assert user.stored() == ["Go on.", "One."]


def test_forgetting_comes_before_the_model_which_is_told_and_not_given_what_went(memory, user):
    user.tell("I live in Leeds.")
    first = memory.turn(user.name, "s1", "Forget where I live.", long_term=True, short_term=True)
    fail(first)
    assert [fact.value for fact in first.forgotten.facts] == ["Leeds"]
    assert user.values() == []
    retry = answer(memory.turn(user.name, "s1", "Forget where I live."), "Leeds is forgotten.")
    for turn in (first, retry):
        assert "has been erased" in turn.prompt
        assert "Leeds" not in turn.prompt + repr(turn.context)
    assert "Leeds" not in str(user.export()) + user.recent()


def test_model_is_told_when_nothing_was_erased(memory, user):
    user.tell("I live in Leeds.")
    assert "nothing was erased" in answer(memory.turn(user.name, "s1", "Forget my allergies.")).prompt
    assert "clear yes" in answer(memory.turn(user.name, "s1", "Forget everything about me."), "Sure?").prompt
    assert user.values() == ["Leeds"]
    assert "has been erased" in answer(memory.turn(user.name, "s1", "Yes.")).prompt
    assert user.values() == []


def test_wrong_argument_is_raised_before_the_model_is_called(memory, user):
    with pytest.raises(InvalidArgument, match="max_tokens"), memory.turn(user.name, "s1", "Hi", max_tokens=-1):
        pytest.fail("The block ran.")


def test_incomplete_context_is_logged(memory, user, without, caplog):
    with without("recall"):
        assert answer(memory.turn(user.name, "s1", "Where do I live?")).context.degraded == ["recall"]
    assert "Tiermem's context is incomplete: recall" in caplog.messages


async def test_async_turn_that_is_cancelled_is_tried_again_without_doubling(cluster, user):
    user.tell("I live in Leeds.", session="earlier")
    async with AsyncClient(cluster.grpc_address, user.key, timeout=120) as memory:
        with pytest.raises(asyncio.CancelledError):
            async with memory.turn(user.name, "s1", "Where do I live?"):
                raise asyncio.CancelledError
        async with memory.turn(user.name, "s1", "Where do I live?") as turn:
            turn.reply = "In Leeds."
    assert "Leeds" in turn.prompt
    assert user.stored() == ["Where do I live?", "In Leeds."]
