"""Runs the manual's commands as a reader would, but on free ports and with a data folder of the test's own."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.docs.pages import CHECKOUT, GUIDES, blocks, name_of
from tests.tiermem_cli.processes import PATIENCE, Up

pytestmark = pytest.mark.slow

COMMAND = """#!{python}
import pathlib, runpy, svc_kit.paths
svc_kit.paths.default_data_dir = lambda: pathlib.Path({data!r})
runpy.run_module("tiermem_cli", run_name="__main__")
"""
DATE = r"\d{4}-\d\d-\d\d(?:, a \w+day)?"


class Terminal:
    """Its exported variables last from one block to the next."""

    def __init__(self, up, folder, **variables):
        self.up, self.folder, self._exported = up, folder / "work", folder / "exported"
        self.folder.mkdir()
        self._exported.touch()
        command = folder / "tiermem"
        command.write_text(COMMAND.format(python=sys.executable, data=str(up.data)))
        command.chmod(0o755)
        self._env = os.environ | variables
        self._env |= {"TIERMEM_ADDRESS": f"127.0.0.1:{up.grpc_port}", "no_proxy": "127.0.0.1", "COLUMNS": "120"}
        self._env["PATH"] = os.pathsep.join([str(folder), str(Path(sys.executable).parent), os.environ["PATH"]])

    def with_our_ports(self, text):
        return text.replace(":8420", f":{self.up.http_port}").replace(":8421", f":{self.up.grpc_port}")

    def run(self, language, text):
        text = self.with_our_ports(text)
        command = {
            "python": [sys.executable, "-c", text],
            "sh": ["bash", "-e", "-o", "pipefail", "-c", f'. "$0"\n{text}\nexport -p > "$0"', self._exported],
        }[language]
        return output_of(command, self.folder, self._env)


def output_of(command, folder, env=None):
    done = subprocess.run(
        command, cwd=folder, env=env, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", timeout=PATIENCE
    )
    assert done.returncode == 0, f"{command}\n{done.stdout}\n{done.stderr}"
    return done.stdout


def reads_as(shown, printed):
    """`…` stands for any text, a date for any date, and spacing does not count."""
    shown, printed = (" ".join(re.sub(DATE, "DATE", text).split()) for text in (shown, printed))
    return re.fullmatch(".*".join(re.escape(part.strip()) for part in shown.split("…")), printed) is not None


@contextmanager
def running(folder, **settings):
    folder.chmod(0o755)
    with Up(folder, **settings) as up:
        yield up.ready()


def test_getting_started_prints_what_the_page_shows(tmp_path):
    (_, install), (_, start), (_, welcome), *steps = blocks(CHECKOUT / "docs/getting-started.md")
    assert "Usage" in output_of(["bash", "-ec", f"{install}tiermem --help"], CHECKOUT)
    assert start == "tiermem up\n"
    with running(tmp_path) as up:
        terminal, printed = Terminal(up, tmp_path), ""
        assert reads_as("…" + terminal.with_our_ports(welcome), up.output), up.output
        for language, text in steps:
            if language == "python":
                (terminal.folder / "app.py").write_text(text)
            elif language == "text":
                assert reads_as(text, printed), printed
            else:
                printed = terminal.run(language, text)
                up.rest.learn("ada")  # a reader takes longer to type than Tiermem takes to learn
        assert "Bath" not in printed


def test_output_that_differs_from_the_page_is_noticed():
    assert reads_as("Today is 2026-12-30, a Wednesday.\n…\nBath", "Today is 2027-01-01, a Friday.\nx\ny  Bath\n")
    assert not reads_as("…\nLives in: Bath", "Lives in: Leeds")


@pytest.fixture(scope="module")
def up(tmp_path_factory, model_server):
    model = {"llm_model": "scripted", "llm_base_url": model_server.base_url, "extractor": "rules"}
    with running(tmp_path_factory.mktemp("manual"), **model) as up:
        yield up


@pytest.mark.parametrize("guide", [each for each in GUIDES if each.name != "kubernetes.md"], ids=name_of)
def test_each_guide_opens_with_an_example_that_runs(guide, up, model, tmp_path):
    """tests/k8s runs the one that needs a cluster."""
    language, text = blocks(guide)[0]
    if text.strip() != "tiermem up":
        Terminal(up, tmp_path, TIERMEM_API_KEY=up.key).run(language, text)
