"""Both MCP transports, through the official client."""

import sys
from contextlib import asynccontextmanager

import httpx2
import pytest
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

from tests.tiermem_cli.processes import one_line, tiermem


@pytest.fixture
def over_http(cluster):
    @asynccontextmanager
    async def connect(key, headers=None, **options):
        headers = {"Authorization": f"Bearer {key}", "Host": "memory.example.com", **(headers or {})}
        async with httpx2.AsyncClient(headers=headers, timeout=120, trust_env=False) as http:
            transport = streamable_http_client(f"http://127.0.0.1:{cluster.http_port}/mcp", http_client=http)
            async with Client(transport, **options) as client:
                yield client

    return connect


@pytest.fixture
def on_stdio(cluster):
    def connect(key, *options):
        env = {"TIERMEM_ADDRESS": cluster.grpc_address, "TIERMEM_API_KEY": key}
        return Client(
            StdioServerParameters(command=sys.executable, args=["-m", "tiermem_cli", "mcp", *options], env=env)
        )

    return connect


async def use(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert not result.is_error, result.content
    return result.structured_content


async def refusal(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert result.is_error
    return result.content[0].text


async def check_tools(client, user):
    tools = (await client.list_tools()).tools
    assert [tool.name for tool in tools] == ["search", "get_context", "remember", "list_facts", "correct", "forget"]
    assert not any("user" in name for tool in tools for name in tool.input_schema["properties"])

    await use(client, "remember", predicate="city", value="Leeds")
    misspelt = await use(client, "remember", predicate="city", value="Protto")
    city = await use(client, "correct", fact_id=misspelt["fact_id"], value="Porto")
    assert "Porto" in (await use(client, "get_context", task="Plan a day out"))["text"]
    note = await use(client, "remember", value="养了两箱蜜蜂", user="someone else")
    assert await use(client, "list_facts") == {"facts": [city, note], "next_page": None}
    assert user.values() == ["Porto", "养了两箱蜜蜂"]
    assert (await use(client, "search", query="蜜蜂"))["memories"][0]["fact_id"] == note["fact_id"]

    assert await use(client, "forget", fact_id=note["fact_id"]) == {"facts": [note], "messages": 0}
    assert city in (await use(client, "forget", description="where I live"))["facts"]
    assert user.values(include_expired=True) == []

    assert "no fact with that id" in await refusal(client, "forget", fact_id=note["fact_id"])
    assert "either fact_id or description" in await refusal(client, "forget")
    assert "query is blank" in await refusal(client, "search", query=" ")
    assert "predicate is not known" in await refusal(client, "remember", predicate="hobby", value="chess")


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_tools_work_over_http_for_a_tokens_user(over_http, user, mode):
    async with over_http(user.signed_in().key, mode=mode) as client:
        await check_tools(client, user)


async def test_tools_work_on_stdio_for_the_user_of_the_launch(on_stdio, user):
    async with on_stdio(user.key, "--user", user.name) as client:
        await check_tools(client, user)


async def test_agent_of_one_scope_neither_sees_nor_changes_anothers(over_http, user):
    hidden = user.post("/facts", predicate="allergy", value="sesame", scope="clinic")
    async with over_http(user.key, {"X-User-Id": user.name, "X-Scope": "game"}) as client:
        own = await use(client, "remember", value="Plays as an elf")
        assert (await use(client, "list_facts"))["facts"] == [own]
        assert "sesame" not in str(await use(client, "search", query="sesame allergy"))
        assert await use(client, "forget", description="my sesame allergy") == {"facts": [], "messages": 0}
        assert "another scope" in await refusal(client, "forget", fact_id=hidden["id"])
        assert "another scope" in await refusal(client, "correct", fact_id=hidden["id"], value="soy")
    assert [fact["scope"] for fact in user.facts()] == ["clinic", "game"]


async def current(client, query):
    found = (await use(client, "search", query=query))["memories"]
    return [each for each in found if not each["outdated"]]


async def test_correction_replaces_a_note_and_outdates_the_message_that_it_came_from(over_http, user):
    user.tell("Remember that we use pnpm for every package in this repo.")
    async with over_http(user.signed_in().key) as client:
        (old,) = [each for each in await current(client, "pnpm") if each["fact_id"]]
        new = await use(client, "correct", fact_id=old["fact_id"], value="We use bun for every package")
        assert [each["fact_id"] for each in await current(client, "Do we use pnpm?")] == [new["fact_id"]]

        text = (await use(client, "get_context", task="Install the packages with pnpm"))["text"]
        assert "We use bun" in text
        assert [line for line in text.splitlines() if "pnpm" in line and "outdated" not in line] == []
        assert "superseded" in await refusal(client, "correct", fact_id=old["fact_id"], value="We use yarn")
        assert "value is blank" in await refusal(client, "correct", fact_id=new["fact_id"], value=" ")
    assert [(fact["value"], fact["pinned"]) for fact in user.facts()] == [("We use bun for every package", True)]


async def test_message_is_no_fact_to_correct_and_can_be_forgotten_by_its_words(over_http, user):
    user.say("We use pnpm. The build takes ten minutes.")
    (episode,) = user.search("pnpm", kinds=["episode"])
    async with over_http(user.signed_in().key) as client:
        assert [each["fact_id"] for each in await current(client, "pnpm") if each["kind"] == "episode"] == [None]
        assert "is no fact" in await refusal(client, "correct", fact_id=episode["id"], value="We use bun")
        assert (await use(client, "forget", description="we use pnpm"))["messages"] == 1
    assert user.stored() == ["The build takes ten minutes."]


async def test_correction_outdates_a_message_that_says_what_the_agents_note_did(over_http, user):
    user.say("We use pnpm.")
    async with over_http(user.signed_in().key) as client:
        old = await use(client, "remember", value="We use pnpm")
        assert old["value"] == "We use pnpm"
        await use(client, "correct", fact_id=old["fact_id"], value="We use bun")
        found = (await use(client, "search", query="Do we use pnpm?"))["memories"]
        assert [each["outdated"] for each in found if each["kind"] == "episode"] == [True]
        text = (await use(client, "get_context", task="Do we use pnpm?"))["text"]
        assert [line for line in text.splitlines() if "User:" in line and "outdated" not in line] == []


@pytest.mark.parametrize("transport", ["http", "stdio"])
async def test_shared_memory_is_read_and_never_changed(over_http, on_stdio, tenant, transport):
    user, project = tenant.user("dana"), tenant.user("project")
    convention = project.post("/facts", value="We install packages with pnpm", pinned=True)
    tenant.user("other").post("/facts", value="We install packages with yarn")
    before, token = project.export()[1:], user.signed_in(also_read=["project"]).key
    if transport == "http":
        connection = over_http(token, {"X-Also-Read": "pro%6Aect, dana"})
    else:
        connection = on_stdio(token, "--also-read", "project", "--also-read", "dana")
    async with connection as client:
        own = await use(client, "remember", value="I install packages offline", pinned=True)
        found = await current(client, "install packages")
        assert {each["fact_id"]: (each["user"], each["read_only"]) for each in found} == {
            own["fact_id"]: ("dana", False),
            convention["id"]: ("project", True),
        }
        assert "pnpm" in (await use(client, "get_context", task="Add a date library"))["text"]
        assert (await use(client, "list_facts"))["facts"] == [own]

        read_only = "shared memory (project) is read-only"
        assert read_only in await refusal(client, "correct", fact_id=convention["id"], value="We use bun")
        assert read_only in await refusal(client, "forget", fact_id=convention["id"])
        assert await use(client, "forget", description="pnpm") == {"facts": [], "messages": 0}
    assert [(fact["value"], fact["pinned"]) for fact in user.facts()] == [("I install packages offline", True)]
    assert [each for each in project.export()[1:] if "audit" not in each] == [
        each for each in before if "audit" not in each
    ]


@pytest.mark.parametrize(
    ("others", "status", "complaint"),
    [(["other"], 403, "token was not made to read"), (list("abcde"), 400, "{name} has 5")],
)
def test_memories_that_may_not_be_read_fail_the_connection(cluster, user, others, status, complaint):
    token = user.signed_in(also_read=["project"]).key
    headers = {"Authorization": f"Bearer {token}", "X-Also-Read": ",".join(others)}
    response = cluster.http.post("/mcp", json={"jsonrpc": "2.0", "id": 1, "method": "ping"}, headers=headers)
    assert response.status_code == status
    assert complaint.format(name="X-Also-Read") in response.json()["error"]["message"]

    done = tiermem("mcp", *(f"--also-read={each}" for each in others), address=cluster.grpc_address, api_key=token)
    assert complaint.format(name="--also-read") in one_line(done)


async def test_fact_is_a_candidate_where_the_tenant_asks_first(over_http, cluster):
    user = cluster.new_tenant(activation="confirmed").user()
    async with over_http(user.signed_in().key) as client:
        assert (await use(client, "remember", value="Keeps bees"))["status"] == "candidate"
    assert user.values() == []


def test_request_needs_a_credential_that_stands_for_the_user(cluster, user):
    def answer(**headers):
        response = cluster.http.post("/mcp", json={"jsonrpc": "2.0", "id": 1, "method": "ping"}, headers=headers)
        return response.status_code, response.json()["error"]["message"]

    assert answer()[0] == answer(Authorization="Bearer wrong")[0] == 401
    assert answer(Authorization=f"Bearer {user.key}") == (
        400,
        "X-User-Id is missing. Send it with a key, or use a user's token.",
    )
    assert answer(Authorization=f"Bearer {user.signed_in().key}", **{"X-User-Id": "other"})[0] == 404
