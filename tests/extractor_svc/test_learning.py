from datetime import UTC, datetime

import pytest

from extractor_svc.learning import extract_what_can_be_read
from extractor_svc.proposals import Batch, Extraction, Proposal, Said
from extractor_svc.remembering import Request, honour, take_requests
from svc_kit.llm.client import ModelFailed


def batch_of(*texts):
    return Batch([Said(seq, "user", text, datetime(2025, 1, 1, tzinfo=UTC)) for seq, text in enumerate(texts, 1)])


def proposal(value, quote, seq=1, **fields):
    return Proposal(seq, "me", "likes", value, "preference", 0.9, quote, **fields)


class Touchy:
    def __init__(self, error):
        self.error = error

    async def extract(self, batch):
        new = [message for message in batch.messages if message.is_new]
        if any(message.text == "trap" for message in new):
            raise self.error
        return Extraction([proposal(message.text, message.text, message.seq) for message in new])


async def test_message_that_trips_the_extractor_does_not_hold_up_the_others():
    extraction = await extract_what_can_be_read(Touchy(IndexError()), batch_of("tea", "trap", "chess", "trap", "jazz"))
    assert [each.value for each in extraction.proposals] == ["tea", "chess", "jazz"]


async def test_failing_model_fails_the_batch():
    with pytest.raises(ModelFailed):
        await extract_what_can_be_read(Touchy(ModelFailed("is down")), batch_of("tea", "trap"))


@pytest.mark.parametrize(
    ("texts", "requests"),
    [
        (["Remember that I like tea."], [Request(1, "I like tea")]),
        (["The gate sticks.", "Oh, and remember this."], [Request(1, "The gate sticks.")]),
        (["Hello.", "The gate sticks. Remember this."], [Request(2, "The gate sticks.")]),
        (["Remember this."], []),
        (["Do you remember the gate?"], []),
    ],
)
def test_request_to_remember_is_about_its_object_or_what_came_before(texts, requests):
    assert take_requests(batch_of(*texts))[1] == requests


@pytest.mark.parametrize(
    ("words", "found", "kept"),
    [
        ("I like tea", proposal("tea", "I like tea"), [("likes", "tea")]),
        ("I once liked tea", proposal("tea", "I once liked tea", lasting=False), [("note", "I once liked tea")]),
        (
            "I like tea and the oars are in the red shed",
            proposal("tea", "I like tea"),
            [("likes", "tea"), ("note", "I like tea and the oars are in the red shed")],
        ),
    ],
)
def test_what_no_lasting_fact_covers_is_kept_as_a_note(words, found, kept):
    honoured = honour([found], [Request(1, words)], batch_of(words))
    assert [(each.predicate, each.value) for each in honoured if each.requested] == kept
