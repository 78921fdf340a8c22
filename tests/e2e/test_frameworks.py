"""The examples for other libraries, each run with the real library against a scripted model."""

import json
import os
import subprocess
import sys

import pytest

from tests.docs.pages import CHECKOUT
from tests.scripted_anthropic import scripted_anthropic
from tests.scripted_model import ToolCall

SICK, TRIP = "Night trains make me sick.", "Should I take the night train to Vienna?"
SEARCH = ToolCall("search_memory", {"query": "trains"})


@pytest.fixture
def run(cluster, tenant, model, tmp_path):
    """The environment is built from nothing, so that no key, proxy or tracing of the developer's is used."""

    def python(*arguments, **variables):
        env = {
            "PATH": os.environ["PATH"],
            "HOME": str(tmp_path),
            "TIERMEM_ADDRESS": cluster.grpc_address,
            "TIERMEM_API_KEY": tenant.key,
            "MODEL": "scripted",
            "OPENAI_BASE_URL": model.base_url,
            "OPENAI_API_KEY": "not read",
            "OPENAI_AGENTS_DISABLE_TRACING": "1",
            "LANGSMITH_TRACING": "false",
            "no_proxy": "127.0.0.1",
        }
        command = [sys.executable, *arguments]
        done = subprocess.run(command, cwd=CHECKOUT, env=env | variables, capture_output=True, encoding="utf-8")
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    return python


def conversations(user):
    """Oldest first."""
    return [user.stored(session["id"]) for session in reversed(user.get("/sessions")["sessions"])]


def test_any_model(run, model, tenant):
    model.will("Noted.", "An apple.")
    assert "Learned allergy: sesame" in run("examples/any_model.py")
    assert "sesame" in model.requests[-1]["messages"][0]["content"]
    assert conversations(tenant.user("cy")) == [
        ["I'm allergic to sesame.", "Noted."],
        ["Can you suggest a snack for me?", "An apple."],
    ]


def test_anthropics_sdk(run, tenant):
    with scripted_anthropic("Noted.", "Under the pot.") as (url, requests):
        run("examples/anthropic_messages.py", ANTHROPIC_BASE_URL=url, ANTHROPIC_API_KEY="not read")
    assert ["blue flowerpot" in request["system"] for request in requests] == [False, True]
    assert conversations(tenant.user("flo")) == [
        ["The spare key is under the blue flowerpot.", "Noted."],
        ["Where did I leave the spare key?", "Under the pot."],
    ]


def test_openai_agents_sdk(run, model, tenant):
    model.will("Noted.", SEARCH, "Go by day.")
    run("examples/openai_agents.py")
    assert [SICK in request["instructions"] for request in model.requests] == [False, True, True]
    assert SICK in model.requests[-1]["input"][-1]["output"]
    assert conversations(tenant.user("gus")) == [[SICK, "Noted."], [TRIP, "Go by day."]]


def test_langgraph(run, model, tenant):
    model.will("Noted.", SEARCH, "Go by day.")
    run("examples/langgraph_agent.py")
    assert [SICK in request["messages"][0]["content"] for request in model.requests] == [False, True, True]
    assert SICK in model.requests[-1]["messages"][-1]["content"]
    assert conversations(tenant.user("di")) == [[SICK, "Noted."], [TRIP, "Go by day."]]


THROUGH_TIERMEM = """
import asyncio, os, sys
from agents import Agent, Runner, function_tool, set_default_openai_client
from openai import AsyncOpenAI

url, user, how, *messages = sys.argv[1:]
client = AsyncOpenAI(base_url=url, api_key=os.environ["TIERMEM_API_KEY"], default_headers={"X-User-Id": user})
set_default_openai_client(client, use_for_tracing=False)

@function_tool
def timetable(city: str) -> str:
    return "Leaves at 09:12"

async def main():
    agent = Agent(name="Planner", instructions="You plan trips.", tools=[timetable])
    for message in messages:
        if how == "streamed":
            result = Runner.run_streamed(agent, message)
            events = [event.data async for event in result.stream_events() if event.type == "raw_response_event"]
            deltas = [event.delta for event in events if event.type == "response.output_text.delta"]
            assert "".join(deltas) == result.final_output, deltas
        else:
            result = await Runner.run(agent, message)
        print(result.final_output)

asyncio.run(main())
"""


@pytest.mark.parametrize("how", ["whole", "streamed"])
def test_openai_agents_sdk_with_only_its_base_url_changed(run, cluster, model, user, how):
    model.will("Noted.", ToolCall("timetable", {"city": "Vienna"}), "Go by day.")
    printed = run("-c", THROUGH_TIERMEM, f"http://127.0.0.1:{cluster.http_port}/v1", user.name, how, SICK, TRIP)
    assert printed == "Noted.\nGo by day.\n"
    assert [SICK in json.dumps(request) for request in model.requests[1:]] == [True, True]
    assert all(request["instructions"].startswith("You plan trips.") for request in model.requests)
    assert model.requests[-1]["input"][-1]["output"] == "Leaves at 09:12"
    assert [text for each in conversations(user) for text in each] == [SICK, "Noted.", TRIP, "Go by day."]
