"""What a turn does when calls fail. tests/e2e/test_turn.py has the rest."""

import asyncio
from contextlib import contextmanager

import pytest

from tests.client.harness import serving
from tests.tiermem_cli.processes import KEY
from tiermem import AsyncClient, Client, ResourceExhausted, TiermemError, Unauthenticated, Unavailable
from tiermem._unanswered import MOST_SESSIONS, RETRY_SECONDS, Unanswered
from tiermem.v1.memory_service_pb2 import AddMessagesRequest, BuildContextResponse

AWAY = Unavailable("It is away.")


@contextmanager
def failing(errors):
    """`errors` has the error for each call that fails, by its number from 1."""

    def answer(call, number):
        if number in errors:
            call.refuse(errors[number])
        return [BuildContextResponse(context={"text": f"Recall {number}"}) if is_recall(call) else b""]

    with serving(answer) as served:
        yield served


def is_recall(call):
    return call.path.endswith("/BuildContext")


def sent(calls):
    return [
        "recall" if is_recall(call) else AddMessagesRequest.FromString(call.body).messages[0].content for call in calls
    ]


def blocking(address, **options):
    with Client(address, KEY, max_retries=0) as memory, memory.turn("ada", "s1", "Hi", **options) as turn:
        prompt, turn.reply = turn.prompt, "Hello"
    return prompt, turn.errors


def awaited(address, **options):
    async def take():
        async with (
            AsyncClient(address, KEY, max_retries=0) as memory,
            memory.turn("ada", "s1", "Hi", **options) as turn,
        ):
            prompt, turn.reply = turn.prompt, "Hello"
        return prompt, turn.errors

    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        return runner.run(take())


@pytest.mark.parametrize("take_turn", [blocking, awaited])
@pytest.mark.parametrize(
    ("errors", "prompt_start", "expected"),
    [
        ({}, "Recall 1", ["recall", "Hi", "Hello"]),
        ({1: AWAY}, "Your memory is unavailable", ["recall", "Hi", "Hello"]),
        ({1: ResourceExhausted("Slow down.")}, "Your memory is unavailable", ["recall", "Hi", "Hello"]),
        ({1: AWAY, 2: AWAY}, "Your memory is unavailable", ["recall", "Hi"]),
        ({2: AWAY}, "Recall 3\n\nYour memory is unavailable", ["recall", "Hi", "recall", "Hi", "Hello"]),
        ({2: TiermemError("A bug."), 3: AWAY}, "Your memory is unavailable", ["recall", "Hi", "recall", "Hi", "Hello"]),
        ({3: AWAY}, "Recall 1", ["recall", "Hi", "Hello"]),
        ({3: Unauthenticated("The token has expired.")}, "Recall 1", ["recall", "Hi", "Hello"]),
    ],
)
def test_outage_is_logged_and_the_turn_goes_on(take_turn, errors, prompt_start, expected, caplog):
    with failing(errors) as (address, calls):
        prompt, reported = take_turn(address)
    assert prompt.startswith(prompt_start)
    assert sent(calls) == expected
    messages = [error.message for error in errors.values()]
    assert [error.message for error in reported] == messages
    assert [each.getMessage().partition(": ")[2] for each in caplog.records if each.name == "tiermem"] == messages
    assert all(call.seconds_left < 11 for call in calls)


@pytest.mark.parametrize("take_turn", [blocking, awaited])
@pytest.mark.parametrize("number", [1, 2, 3])
def test_outage_is_raised_on_request(take_turn, number):
    with failing({number: AWAY}) as (address, calls), pytest.raises(Unavailable):
        take_turn(address, raise_errors=True)
    assert len(calls) == number


@pytest.mark.parametrize("take_turn", [blocking, awaited])
def test_wrong_key_is_no_outage(take_turn):
    with failing({1: Unauthenticated("Wrong key.")}) as (address, _), pytest.raises(Unauthenticated):
        take_turn(address)


def test_models_exception_is_raised_and_the_message_still_sent_when_memory_failed_too():
    with (
        failing({1: AWAY, 2: AWAY}) as (address, calls),
        Client(address, KEY, max_retries=0) as memory,
        pytest.raises(KeyError),
        memory.turn("ada", "s1", "Hi"),
    ):
        raise KeyError
    assert sent(calls) == ["recall", "Hi"]


def test_reply_that_was_never_set_is_logged(caplog):
    with failing({}) as (address, _), Client(address, KEY) as memory, memory.turn("ada", "s1", "Hi"):
        pass
    assert "did not set turn.reply" in caplog.text


async def test_wrong_kind_of_block_names_the_right_one():
    with pytest.raises(TypeError, match="Use `async with`"), AsyncClient(api_key=KEY).turn("ada", "s1", "Hi"):
        pass
    with pytest.raises(TypeError, match="Use `with`"):
        await Client(api_key=KEY).turn("ada", "s1", "Hi").__aenter__()


@pytest.mark.parametrize(
    ("later", "is_retry"),
    [
        (("ada", "s1", "", "Hi", RETRY_SECONDS), True),
        (("ada", "s1", "", "Hi", RETRY_SECONDS + 1), False),
        (("ada", "s1", "", "Hello", 1), False),
        (("ada", "s1", "game", "Hi", 1), False),
        (("ada", "s2", "", "Hi", 1), False),
        (("bo", "s1", "", "Hi", 1), False),
    ],
)
def test_retry_is_the_same_message_in_the_same_place_soon_after(later, is_retry):
    unanswered = Unanswered()
    assert (unanswered.id_for("ada", "s1", "", "Hi", 0) == unanswered.id_for(*later)) == is_retry


def test_only_the_newest_sessions_are_held():
    unanswered = Unanswered()
    ids = [unanswered.id_for("ada", str(number), "", "Hi", 0) for number in range(MOST_SESSIONS + 1)]
    assert unanswered.id_for("ada", "1", "", "Hi", 0) == ids[1]
    assert unanswered.id_for("ada", "0", "", "Hi", 0) != ids[0]
