"""The TypeScript client as an app gets it: packed, installed elsewhere, type-checked, and run against Tiermem."""

import json
import os
import shutil
import subprocess
import tarfile

import pytest

from svc_kit import conda_forge
from tests.docs.pages import CHECKOUT, blocks
from tests.gateway.fronts.console.conftest import browser  # noqa: F401
from tests.scripted_model import Raw, Reply, ToolCall

PACKAGE = CHECKOUT / "clients/typescript"
GUIDE = CHECKOUT / "docs/guides/typescript.md"
TSC = PACKAGE / "node_modules/typescript/bin/tsc"
BUSY = Raw({"error": {"message": "Busy."}}, 503, {"retry-after-ms": "1"})
ALLERGY = "Allergic to: peanuts"
both_ways = pytest.mark.parametrize("stream", [False, True], ids=["generate", "stream"])


def locked(*names):
    packages = json.loads((PACKAGE / "package-lock.json").read_text())["packages"]
    return [f"{name}@{packages[f'node_modules/{name}']['version']}" for name in names]


def run(*command, folder, env=None):
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, encoding="utf-8", timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


class App:
    """A project outside the checkout, with a Node of its own."""

    def __init__(self, folder, cache_dir, node, *packages):
        prefix = conda_forge.install(cache_dir, "node", [f"nodejs {node}.*"])
        self.folder, self._env = folder, os.environ | {"PATH": f"{prefix}/bin:{os.environ['PATH']}"}
        self._env |= {"DO_NOT_TRACK": "1", "npm_config_update_notifier": "false"}
        (folder / "package.json").write_text('{"type": "module"}')
        self.run("npm", "install", "--prefer-offline", "--ignore-scripts", "--no-audit", "--no-fund", *packages)

    def run(self, *command, **env):
        return run(*command, folder=self.folder, env=self._env | env)

    def compile(self, *names):
        for name in ("tsconfig.json", *names):
            shutil.copy(PACKAGE / "test" / name, self.folder)
        self.run("node", TSC)


@pytest.fixture(scope="module")
def tarball(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run("make", "dist-typescript", f"DIST={folder}", folder=CHECKOUT)
    (packed,) = folder.glob("*.tgz")
    return packed


@pytest.fixture(scope="module")
def oldest(tmp_path_factory, cache_dir, tarball):
    """The oldest Node and the oldest AI SDK that the package is for."""
    packages = ["ai@6", "@ai-sdk/openai@3", *locked("zod", "openai", "@types/node")]
    app = App(tmp_path_factory.mktemp("oldest"), cache_dir, 20, tarball, *packages)
    app.compile("ask.ts", "calling.test.ts", "client.test.ts")
    return app


@pytest.fixture(scope="module")
def current(tmp_path_factory, cache_dir, tarball):
    packages = locked("ai", "@ai-sdk/openai", "zod", "@types/node")
    app = App(tmp_path_factory.mktemp("current"), cache_dir, 22, tarball, *packages)
    examples = [text for language, text in blocks(GUIDE) if language == "ts"]
    for number, text in enumerate(examples):
        (app.folder / f"guide{number}.ts").write_text(text)
    app.compile("ask.ts")
    return app


@pytest.fixture
def env(cluster, tenant):
    return {"BASE_URL": f"http://127.0.0.1:{cluster.http_port}", "TIERMEM_API_KEY": tenant.key}


@pytest.fixture
def ask(current, env, user, model):
    """Makes calls through the middleware. Each is a prompt, or the fields of a `Call` in ask.ts."""

    def asking(*calls, app=current, stream=False, quiet=True, **memory):
        plan = {
            "calls": [{"stream": stream} | (each if isinstance(each, dict) else {"prompt": each}) for each in calls],
            "provider": {"baseURL": model.base_url},
            "memory": {"user": user.name, "session_id": "s1"} | memory,
            "quiet": quiet,
        }
        done = app.run("node", "ask.js", json.dumps(plan), **env)
        return json.loads(done.stdout) | ({} if quiet else {"stderr": done.stderr})

    return asking


def system_prompts(model):
    return ["|".join(m["content"] for m in request["messages"] if m["role"] == "system") for request in model.requests]


def test_package_stands_alone_with_its_licence(tarball, tmp_path, cache_dir):
    with tarfile.open(tarball) as archive:
        assert archive.extractfile("package/LICENSE").read() == (CHECKOUT / "LICENSE").read_bytes()
        assert "package/README.md" in archive.getnames()
    app = App(tmp_path, cache_dir, 20, tarball)
    assert [path.name for path in tmp_path.glob("node_modules/[!.]*")] == ["tiermem"]
    (tmp_path / "app.ts").write_text('import { Client } from "tiermem";\nnew Client({ apiKey: "key" });')
    app.run("node", TSC, "--strict", "--module", "nodenext", "--skipDefaultLibCheck", "app.ts")
    app.run("node", "--import", "tiermem/ai", "app.js")


def test_client_retries_and_gives_up_by_the_rules(oldest):
    oldest.run("node", "calling.test.js", TIERMEM_API_KEY="the-apps-own")


def test_client_works_against_tiermem(oldest, env, model):
    model.will("你好。\n[摘要] 问好")
    oldest.run("node", "client.test.js", **env)


@pytest.mark.slow
def test_client_works_in_a_browser(browser, oldest, env, user, model):  # noqa: F811
    model.will("Hello.")
    built, page = oldest.folder / "node_modules/tiermem/dist", browser.new_page()
    page.route("**/app/", lambda route: route.fulfill(content_type="text/html", body=""))
    page.route("**/app/**/*.js", lambda route: route.fulfill(path=built / route.request.url.partition("/app/")[2]))
    page.goto(f"{env['BASE_URL']}/app/")
    script = """async (apiKey) => {
        const { Client } = await import("/app/index.js");
        const memory = new Client({ baseUrl: location.origin, apiKey });
        for await (const { done } of memory.streamChat("me", "a/岚", "Hi")) if (done) return done.reply;
    }"""
    assert page.evaluate(script, user.signed_in().key) == "Hello."
    assert user.stored("a%2F岚") == ["Hi", "Hello."]


def test_guides_first_example_prints_what_the_page_shows(current, env):
    example = current.folder / "guide0.js"
    example.write_text(example.read_text().replace("http://127.0.0.1:8420", env["BASE_URL"]))
    shown = next(text for language, text in blocks(GUIDE) if language == "text")
    assert current.run("node", example, **env).stdout == shown


@both_ways
@pytest.mark.parametrize("sdk", ["oldest", "current"])
def test_turn_is_recalled_for_and_stored_once_through_tools_and_retries(ask, user, model, stream, sdk, request):
    user.post("/facts", predicate="allergy", value="peanuts")
    model.will(BUSY, Reply("Let me look.", calls=[ToolCall("weather")]), BUSY, ToolCall("weather"), "Pack apples.")
    asked = ask("Suggest a snack for my picnic.", app=request.getfixturevalue(sdk), stream=stream)

    assert asked == {"replies": ["Pack apples."], "errors": []}
    assert user.stored() == ["Suggest a snack for my picnic.", "Let me look.", "Pack apples."]
    first, *others = system_prompts(model)
    assert first.startswith("Be brief.\n\n")
    assert ALLERGY in first
    assert "picnic" not in first
    assert others == [first] * 4


def test_words_said_again_are_a_new_turn_only_once_they_were_answered(ask, user, model):
    model.will(400, "One.", "Two.", "Three.")
    asked = ask("Go on.", "Go on.", {"prompt": "Go on.", "sameModel": True}, "Go on.")
    assert asked["replies"] == ["threw AI_APICallError", "One.", "Two.", "Three."]
    assert user.stored() == ["Go on.", "One.", "Go on.", "Two.", "Go on.", "Three."]


def test_reply_that_breaks_off_is_not_stored(ask, user, model):
    model.will(Reply("Half a", breaks_off=True))
    ask("Tell me a story.", stream=True)
    assert user.stored() == ["Tell me a story."]


def test_recent_turns_are_added_unless_the_app_sends_its_own(ask, user, model):
    model.will("Vaduz.", "Small.", "Yes.")
    history = [{"role": "user", "content": "Name a capital."}, {"role": "assistant", "content": "Vaduz."}]
    ask("Name a capital.", "How big is it?", [*history, {"role": "user", "content": "Is it old?"}])
    assert ["<conversation>" in prompt for prompt in system_prompts(model)] == [False, True, False]
    assert user.stored() == ["Name a capital.", "Vaduz.", "How big is it?", "Small.", "Is it old?", "Yes."]


def test_request_to_forget_is_obeyed_before_the_model_answers(ask, user, model):
    user.tell("I live in Bath.", session="earlier")
    model.will(lambda _: f"Facts left: {user.values()}. Bath is forgotten.")
    assert ask("Forget where I live.")["replies"] == ["Facts left: []. Bath is forgotten."]
    (prompt,) = system_prompts(model)
    assert "has been erased" in prompt
    assert "Bath" not in prompt + json.dumps(user.export())


def test_options_choose_what_is_read_and_whether_to_store(ask, tenant, user, model):
    tenant.user("team").post("/facts", predicate="allergy", value="peanuts")
    user.post("/facts", predicate="allergy", value="sesame", scope="work")
    ask("Suggest a snack for me.", also_read=["team"], scope="work", store=False)
    assert user.get("/sessions")["sessions"] == []
    ask("Suggest a snack for me.", also_read=["team"], scope="work", max_tokens=0)
    shared, without_room = system_prompts(model)
    assert ("peanuts" in shared, "sesame" in shared, without_room) == (True, True, "Be brief.")


def test_outage_is_reported_and_the_model_still_answers(ask, cluster, model):
    model.will("Hello.")
    cluster.stop("fact")
    try:
        handled, logged = ask("Hi", stream=True), ask("Hi", quiet=False)
    finally:
        cluster.start("fact")
    assert handled["replies"] == logged["replies"] == ["Hello."]
    assert len(handled["errors"]) == 2
    assert "Tiermem recalled nothing." in logged["stderr"]
    assert "Tiermem may not have stored the turn." in logged["stderr"]
    assert "memory is unavailable" in system_prompts(model)[0]


def test_partial_outage_is_reported_too(ask, cluster, user, model):
    cluster.stop("session")
    try:
        errors = ask("And then?")["errors"]
    finally:
        cluster.start("session")
    assert set(errors) == {"Part of the memory was late or away: session."}


def test_wrong_option_fails_the_call(ask, model):
    assert ask("Hi", time_zone="Mars")["replies"] == ["threw InvalidArgument"]
    assert model.requests == []


@both_ways
def test_sdks_default_openai_model_needs_only_the_base_url(current, env, user, model, stream):
    user.post("/facts", predicate="allergy", value="peanuts")
    model.will(ToolCall("weather"), "Pack apples.")
    plan = {
        "calls": [{"prompt": "Suggest a snack for my picnic.", "stream": stream}],
        "provider": {"baseURL": f"{env['BASE_URL']}/v1", "apiKey": user.signed_in().key},
    }
    assert json.loads(current.run("node", "ask.js", json.dumps(plan), **env).stdout)["replies"] == ["Pack apples."]
    assert [("input" in request, ALLERGY in json.dumps(request)) for request in model.requests] == [(True, True)] * 2
    assert user.stored("default") == ["Suggest a snack for my picnic.", "Pack apples."]
