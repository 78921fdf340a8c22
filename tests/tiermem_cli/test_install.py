"""The demo, from an installation that can't see the checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.tiermem_cli.processes import environment

CHECKOUT = Path(__file__).parents[2]
UV = os.environ.get("UV") or shutil.which("uv")

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not UV, reason="needs uv, which `make test-all` provides")]


def wheel(folder):
    subprocess.run([UV, "build", "--quiet", "--wheel", "--out-dir", folder, CHECKOUT], check=True)
    return next(folder.glob("*.whl"))


def git_url(_folder):
    if not (CHECKOUT / ".git").exists():
        pytest.skip("this is not a git checkout")
    return f"git+{CHECKOUT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_tiermem_plays_the_demo(tmp_path, source):
    venv, scratch = tmp_path / "venv", tmp_path / "scratch"
    scratch.mkdir()
    subprocess.run([UV, "venv", "--quiet", "--python", sys.executable, venv], cwd=tmp_path, check=True)
    subprocess.run([UV, "pip", "install", "--quiet", "--python", venv, source(tmp_path)], cwd=tmp_path, check=True)

    ignored = environment(postgres_url="not used", extractor="llm", embedding_model="not used")
    env = ignored | {"TMPDIR": str(scratch), "PYTHONPATH": "", "COLUMNS": "200"}
    done = subprocess.run([venv / "bin/tiermem", "demo"], cwd=tmp_path, env=env, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr

    turns = {turn.partition("\n")[0]: " ".join(turn.split()[1:]) for turn in done.stdout.split("\n> ")}
    assert "learned allergy: sesame" in turns["I live in Lisbon, and I'm allergic to sesame."]
    assert "sesame" in turns["Can you suggest a snack for me?"]
    assert "blue flowerpot" in turns["Where did I leave the spare key?"]
    assert "replaced city: Lisbon → Berlin" in turns["I moved to Berlin last week."]
    assert "Berlin" in turns["Please forget where I live."].partition("forgot")[2]
    assert "虾" in turns["晚饭给我推荐一道菜吧。"]
    assert "replaced city: 杭州 → 西安" in turns["我搬到西安了。"]
    assert list(scratch.glob("tiermem-*")) == []
    shutil.rmtree(venv)  # it is large, and pytest keeps its last few folders
