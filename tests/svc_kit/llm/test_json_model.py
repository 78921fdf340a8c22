import pytest

from svc_kit.llm.client import ModelClient, ModelFailed
from svc_kit.llm.json_model import JsonModel, read_object, strict_object
from svc_kit.settings import ModelSettings

SCHEMA = strict_object(a={"type": "integer"})


@pytest.fixture
async def ask(model):
    client = ModelClient(ModelSettings(model.base_url, None, "scripted", {}, 30))
    json_model = JsonModel(client)
    yield lambda: json_model.ask("Reply in JSON.", {"text": "hello"}, SCHEMA)
    await client.close()


def formats(model):
    return [request.get("response_format", {}).get("type") for request in model.requests]


@pytest.mark.parametrize(
    ("refusals", "expected"),
    [
        ([], ["json_schema", "json_schema"]),
        ([400], ["json_schema", "json_object", "json_object"]),
        ([422, 400], ["json_schema", "json_object", None, None]),
    ],
)
async def test_the_strictest_format_that_the_server_takes_is_kept_to(ask, model, refusals, expected):
    model.will(*refusals, '{"a": 1}')
    assert [await ask(), await ask()] == [{"a": 1}, {"a": 1}]
    assert formats(model) == expected


@pytest.mark.parametrize(("status", "calls"), [(400, 3), (401, 1), (429, 1), (500, 1)])
async def test_a_failure_that_is_not_about_the_format_does_not_loosen_it(ask, model, status, calls):
    model.will(status)
    with pytest.raises(ModelFailed, match=str(status)):
        await ask()
    assert len(model.requests) == calls
    model.will("{}")
    await ask()
    assert formats(model) == ["json_schema"]


@pytest.mark.parametrize(
    "wrapping",
    [
        " %s\n",
        "```json\n%s\n```",
        "```\n%s```",
        "Here it is:\n```JSON\n%s\n```\nAnything else?",
        '<think>Perhaps {"a": 0}, or ```{}```</think>\n%s',
        "so that is my answer</think>```json\n%s\n```",
    ],
)
def test_a_whole_object_is_read_whatever_is_around_it(wrapping):
    assert read_object(wrapping % '{"a": "x ``` y"}') == {"a": "x ``` y"}


def test_a_tag_inside_the_object_is_text():
    assert read_object('{"a": "</think>{}"}') == {"a": "</think>{}"}


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        "null",
        '{"a": [{"b": 1}',
        '```json\n{"a": [{"b": 1}',
        '{"a": 1} {"a": 2}',
        '<think>Perhaps ```{"a": 1}```',
        '<think>{"a": 1}</think>',
        pytest.param('{"a":' * 100_000, id="deep"),
    ],
)
def test_nothing_is_salvaged_from_a_broken_reply(text):
    with pytest.raises(ModelFailed):
        read_object(text)
