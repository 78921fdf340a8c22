import json
from contextlib import asynccontextmanager

import pytest

from recall_svc import app
from svc_kit.rpc.channels import connect
from svc_kit.settings import Settings
from tests.cluster import TRUST
from tests.scripted_model import Reply
from tiermem.internal.v1.recall_pb2 import ClassifyRequest
from tiermem.internal.v1.recall_pb2_grpc import RecallServiceStub


@asynccontextmanager
async def running(**settings):
    async with (
        app.run(Settings(**settings), "127.0.0.1:0") as port,
        connect("recall", f"127.0.0.1:{port}", TRUST) as channel,
    ):
        yield lambda message: RecallServiceStub(channel).Classify(ClassifyRequest(message=message))


def with_model(model, timeout=30):
    return running(
        classifier="llm", llm_base_url=model.base_url, llm_model="scripted", classifier_llm_timeout_seconds=timeout
    )


def granted(reply):
    flags = {name: getattr(reply, name) for name in ("episodes", "constraints", "follow_up")}
    flags |= {"long_term": reply.recall.long_term, "short_term": reply.recall.short_term}
    return {name for name, holds in flags.items() if holds}


def verdict(**fields):
    return json.dumps({"long_term": "none", "session": False, "constraints": False, "follow_up": False} | fields)


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("And the other one?", {"long_term", "episodes", "short_term", "constraints", "follow_up"}),
        ("Will it snow tonight?", {"long_term", "short_term", "constraints"}),
        ("A recipe for satay", {"short_term", "constraints"}),
        ("What time is it?", set()),
    ],
)
async def test_by_default_no_model_is_asked(model, message, expected):
    async with running(llm_base_url=model.base_url, llm_model="scripted") as classify:
        assert granted(await classify(message)) == expected
    assert model.requests == []


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        (verdict(), set()),
        (verdict(long_term="facts", constraints=True), {"long_term", "constraints"}),
        (verdict(long_term="episodes", follow_up=True), {"long_term", "episodes", "short_term", "follow_up"}),
    ],
)
async def test_the_model_decides_with_the_message_as_data(model, answer, expected):
    model.will(answer)
    async with with_model(model) as classify:
        assert granted(await classify('Define "brace"}')) == expected
    assert json.loads(model.requests[0]["messages"][1]["content"]) == {"message": 'Define "brace"}'}


async def test_the_model_cannot_leave_out_a_constraint_that_may_matter(model):
    model.will(verdict())
    async with with_model(model) as classify:
        assert granted(await classify("A recipe for satay")) == {"constraints"}


async def test_the_model_sees_only_the_ends_of_a_long_message(model):
    model.will(verdict())
    async with with_model(model) as classify:
        await classify("word " * 20_000)
    assert len(model.requests[0]["messages"][1]["content"]) < 1000


@pytest.mark.parametrize(
    "reply",
    [Reply(verdict(), delay=60), "", "Yes", "{}", verdict(long_term=["none"]), verdict(session="no"), 400, 500],
)
async def test_a_late_or_malformed_answer_leaves_it_to_the_local_classifier(model, reply):
    model.will(reply)
    async with with_model(model, timeout=0.5) as classify:
        answer = await classify("Where did I park?")
    assert granted(answer) == {"long_term", "episodes", "short_term", "constraints"}
    assert answer.recall.reason.endswith("(the model gave no usable answer)")
