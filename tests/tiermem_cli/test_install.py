"""The demo and the examples, from installations that can't see the checkout."""

import json
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from svc_kit import conda_forge
from tests.scripted_model import Raw
from tests.tiermem_cli.processes import environment

CHECKOUT = Path(__file__).parents[2]
UV = os.environ.get("UV") or shutil.which("uv")

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not UV, reason="needs uv, which `make test-all` provides")]


def uv(folder, *arguments):
    subprocess.run([UV, "--quiet", *arguments], cwd=folder, check=True)


def install_wheel(project, folder):
    uv(folder, "build", "--wheel", "--out-dir", folder, project)
    uv(folder, "venv", "--python", sys.executable, "venv")
    uv(folder, "pip", "install", "--python", "venv", *folder.glob("*.whl"))
    return folder / "venv"


def project_file(folder):
    return tomllib.loads((folder / "pyproject.toml").read_text())


@pytest.fixture(scope="module")
def venv(tmp_path_factory):
    installed = install_wheel(CHECKOUT, tmp_path_factory.mktemp("installed"))
    yield installed
    shutil.rmtree(installed)  # it is large, and pytest keeps its last few folders


@pytest.fixture
def example(cluster, tenant, model, tmp_path):
    def run(program, name, **variables):
        env = environment(address=cluster.grpc_address, api_key=tenant.key) | {
            "BASE_URL": f"http://127.0.0.1:{cluster.http_port}/v1",
            "OPENAI_BASE_URL": model.base_url,
            "OPENAI_API_KEY": "not read",
            "MODEL": "scripted",
            "PYTHONPATH": "",
            "no_proxy": "127.0.0.1",
        }
        command = [program, shutil.copy(CHECKOUT / "examples" / name, tmp_path)]
        done = subprocess.run(command, cwd=tmp_path, env=env | variables, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


def test_an_installed_tiermem_plays_the_demo(venv, tmp_path):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    ignored = environment(postgres_url="not used", extractor="llm", embedding_model="not used")
    env = ignored | {"TMPDIR": str(scratch), "PYTHONPATH": "", "COLUMNS": "200"}
    done = subprocess.run([venv / "bin/tiermem", "demo"], cwd=tmp_path, env=env, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr

    turns = {turn.partition("\n")[0]: " ".join(turn.split()[1:]) for turn in done.stdout.split("\n> ")}
    assert "learned allergy: sesame" in turns["I live in Lisbon, and I'm allergic to sesame."]
    assert "words)" in turns["What could we do if it rains?"]
    assert "Biscuit" in turns["What is my dog called?"]
    assert "learned diet: gluten-free" in turns["I'm also gluten-free."]
    assert all(each in turns["Can you suggest a snack for me?"] for each in ("sesame", "vegetarian", "gluten-free"))
    assert "Berlin" in turns["What's the weather tomorrow?"]
    assert "blue flowerpot" in turns["Where did I leave the spare key?"]
    assert "replaced city: Lisbon → Berlin" in turns["I moved to Berlin last week."]
    assert "Berlin" in turns["Please forget where I live."].partition("forgot")[2]
    assert "虾" in turns["晚饭给我推荐一道菜吧。"]
    assert "replaced city: 杭州 → 西安" in turns["我搬到西安了。"]
    assert list(scratch.glob("tiermem-*")) == []


@pytest.mark.skipif(not (CHECKOUT / ".git").exists(), reason="this is not a git checkout")
def test_an_install_from_git_has_the_command_and_every_file_of_the_packages(tmp_path):
    uv(
        tmp_path,
        "pip",
        "install",
        "--python",
        sys.executable,
        "--no-deps",
        "--target",
        "site",
        f"git+{CHECKOUT.as_uri()}",
    )
    packages = project_file(CHECKOUT)["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    listing = ["git", "ls-tree", "-r", "--name-only", "HEAD", *packages]
    tracked = subprocess.check_output(listing, cwd=CHECKOUT, text=True).splitlines()
    assert "tiermem_cli/main.py" in tracked
    assert [name for name in [*tracked, "bin/tiermem"] if not (tmp_path / "site" / name).exists()] == []


def test_the_clients_wheel_remembers_and_recalls_with_only_grpc_and_protobuf(example, tmp_path):
    venv = install_wheel(CHECKOUT / "client", tmp_path)
    installed = {each.name.partition("-")[0] for each in venv.glob("lib/*/site-packages/*.dist-info")}
    assert installed - {"typing_extensions"} == {"tiermem_client", "grpcio", "protobuf", "googleapis_common_protos"}
    assert "peanuts" in example(venv / "bin/python", "remember_and_recall.py")

    client, whole = project_file(CHECKOUT / "client")["project"], project_file(CHECKOUT)["project"]
    assert client["version"] == whole["version"]
    assert set(client["dependencies"]) <= set(whole["dependencies"])


def test_the_example_that_changes_base_url(example, venv, model):
    model.will("Noted.", "Under the pot.")
    assert example(venv / "bin/python", "base_url.py").endswith("Under the pot.\n")
    assert "blue flowerpot" in model.requests[-1]["messages"][0]["content"]


def test_the_example_beside_any_model(example, venv, model):
    assert "Learned allergy: sesame" in example(venv / "bin/python", "any_model.py")
    assert "sesame" in model.requests[-1]["messages"][0]["content"]


def test_the_example_of_a_langgraph_agent(example, venv, model):
    function = {"name": "search_memory", "arguments": json.dumps({"query": "trains"})}
    message = {"role": "assistant", "tool_calls": [{"id": "call-1", "type": "function", "function": function}]}
    searching = {"choices": [{"index": 0, "message": message, "finish_reason": "tool_calls"}]}
    model.will("Noted.", Raw(searching, headers={"Content-Type": "application/json"}), "Go by day.")
    assert example(venv / "bin/python", "langgraph_agent.py").endswith("Go by day.\n")
    assert "Night trains make me sick." in json.loads(model.requests[-1]["messages"][-1]["content"])


def test_the_example_of_grpcurl(example, cache_dir):
    programs = conda_forge.install(cache_dir, "grpcurl", ["grpcurl 1.*"]) / "bin"
    printed = example("/bin/sh", "grpcurl.sh", PATH=str(programs))
    for words in ['"SERVING"', "tiermem.v1.AdminService", "message SearchRequest", "KIND_FACT", "lives in Lisbon"]:
        assert words in printed
