"""The commands that call a running Tiermem. They run in this process, since a new one takes a second to start."""

import io
import json
import os
import signal
import subprocess
import sys
import threading
from dataclasses import dataclass

import pytest

from tests.tiermem_cli.processes import TIERMEM, environment, one_line
from tiermem_cli.main import main
from tiermem_cli.server import folder_state, services
from tiermem_cli.server.embedded import open_data_folder

HOSTILE = "[bold]a[/] [/oops] :smile: \x1b]0;title\x07 \x9b2J \u202eb\nc"
AS_SHOWN = r"[bold]a[/] [/oops] :smile: \u001b]0;title\u0007 \u009b2J \u202eb c"


@dataclass(frozen=True)
class Done:
    returncode: int
    stdout: str
    stderr: str


class Stream(io.TextIOWrapper):
    def __init__(self, is_terminal, text=""):
        super().__init__(io.BytesIO(text.encode()), "utf-8", write_through=True)
        self._is_terminal = is_terminal

    def write(self, text):
        """The services, on their own threads, log to the same `sys.stdout`."""
        return super().write(text) if threading.current_thread() is threading.main_thread() else len(text)

    def isatty(self):
        return self._is_terminal

    @property
    def text(self):
        return self.buffer.getvalue().decode()


@pytest.fixture
def run(cluster, tenant):
    def run(*arguments, piped="", typed=None, columns=None, **settings):
        """With `typed`, the input is a terminal; with `columns`, the output is."""
        stdin = Stream(typed is not None, typed or piped)
        stdout, stderr = Stream(bool(columns)), Stream(False)
        env = environment(**{"address": cluster.grpc_address, "api_key": tenant.key} | settings)
        with pytest.MonkeyPatch.context() as patch:
            for name, value in (env | {"COLUMNS": str(columns or 80), "TERM": "xterm"}).items():
                patch.setenv(name, value)
            patch.delenv("FORCE_COLOR", raising=False)
            patch.setattr(services, "tune_libraries", lambda: None)
            patch.setattr(os, "_exit", sys.exit)
            patch.setattr(signal, "signal", lambda *_: None)
            for name, value in {"stdin": stdin, "stdout": stdout, "stderr": stderr}.items():
                patch.setattr(sys, name, value)
            patch.setattr(sys, "argv", ["tiermem", *map(str, arguments)])
            with pytest.raises(SystemExit) as ended:
                main()
        return Done(ended.value.code or 0, stdout.text, stderr.text)

    return run


def as_json(done):
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_what_is_remembered_is_listed_found_and_has_a_history(run, user):
    run("remember", "Lisbon", "--predicate", "city", "-u", user.name)
    assert "lives in Berlin" in run("remember", "Berlin", "--predicate", "city", "-u", user.name).stdout

    head, row = run("facts", "-u", user.name).stdout.splitlines()
    assert head.split() == ["ID", "PREDICATE", "VALUE", "SINCE"]
    assert row.split()[:3] == [user.facts()[0]["id"], "city", "Berlin"]
    assert as_json(run("facts", "--all", "--json", "-u", user.name)) == user.facts(include_expired=True)
    assert as_json(run("facts", "--as-of", "2001-01-01", "--json", "-u", user.name)) == []
    assert "lives in Berlin" in run("search", "Where do I live?", "--kind", "fact", "-u", user.name).stdout

    assert "Lisbon → Berlin" in run("history", "-u", user.name).stdout
    newest = run("history", "--limit", 1, "--json", "-u", user.name)
    assert as_json(newest) == user.get("/changes")["changes"][:1]
    assert "There are older changes" in newest.stderr


def test_export_gives_the_lines_that_rest_gives(run, user):
    user.tell("我住在杭州。", "One\u2028line.")
    header, *lines = run("export", "-u", user.name).stdout.splitlines()
    assert json.loads(header)["tiermem_export"]["user"] == user.name
    assert list(map(json.loads, lines)) == user.export()[1:]


@pytest.mark.parametrize("columns", [None, 200])
def test_remembered_text_is_neither_markup_nor_an_escape(run, user, columns):
    for command in (
        ["remember", HOSTILE],
        ["facts"],
        ["search", "title"],
        ["history"],
        ["forget", "title", "--dry-run"],
    ):
        assert AS_SHOWN in run(*command, "-u", user.name, columns=columns).stdout
    listed = run("facts", "--json", "-u", user.name, columns=columns)
    assert as_json(listed)[0]["value"] == user.values()[0]
    assert not (columns and "\x9b" in listed.stdout)


@pytest.mark.parametrize("columns", [60, 100])
def test_a_narrow_terminal_cuts_no_id(run, user, columns):
    fact = user.post("/facts", value="A long note about bees. " * 10)
    assert fact["id"] in run("facts", "-u", user.name, columns=columns).stdout


def test_chat_shows_the_reply_and_what_was_recalled(run, user, model):
    user.post("/facts", predicate="allergy", value="sesame")
    model.will("Try [b]olives\x1b[2J.\n[Summary] Olives.")
    done = run("chat", "-u", user.name, "--session", "s1", piped="Can you suggest a snack for me?\n\n")
    reply, *report = done.stdout.splitlines()
    assert reply == r"Try [b]olives\u001b[2J."
    assert any("recalled" in line and "sesame" in line for line in report)
    assert user.stored()[0] == "Can you suggest a snack for me?"


def test_chat_goes_on_after_a_models_failure_only_for_a_person(run, user, model):
    model.will(500, "Hello.\n[Summary] Greeted.")
    by_hand = run("chat", "--json", "-u", user.name, typed="One\nTwo\n")
    assert as_json(by_hand)["reply"] == "Hello."
    assert "tiermem: " in by_hand.stderr
    model.will(500, "Hello.")
    assert "model" in one_line(run("chat", "-u", user.name, piped="One\nTwo\n"))


@pytest.mark.parametrize("command", [["forget", "where I live"], ["erase"]])
@pytest.mark.parametrize(
    ("options", "typed", "said", "left"),
    [
        ([], None, "Add --yes", ["Lisbon"]),
        ([], "\n", "Nothing was changed", ["Lisbon"]),
        ([], "y\n", "This can't be undone. [y/N]", []),
        (["--yes"], None, "", []),
    ],
)
def test_what_can_not_be_undone_asks_first(run, user, command, options, typed, said, left):
    user.post("/facts", predicate="city", value="Lisbon")
    done = run(*command, *options, "-u", user.name, typed=typed)
    assert (done.returncode, user.values()) == (1 if left else 0, left)
    assert said in done.stderr


def test_forget_by_id_takes_that_fact_alone(run, user):
    bees, _ = (user.post("/facts", value=value) for value in ("Keeps bees", "Rides a bicycle"))
    assert run("forget", "--id", bees["id"], "--dry-run", "-u", user.name).stdout == "Would forget note: Keeps bees.\n"
    assert run("forget", "--id", bees["id"], "-y", "-u", user.name).stdout == "Forgot note: Keeps bees.\n"
    assert user.values() == ["Rides a bicycle"]


def test_a_tenant_is_made_and_its_policy_changed_a_part_at_a_time(run, cluster, tenant):
    name, root = f"{tenant.name}-2", {"api_key": cluster.key}
    run("tenants", "create", name, "activation=reviewed", "half_life_days.fact=7", **root)
    run("tenants", "set", name, "half_life_days.goal=30", **root)
    policy = as_json(run("tenants", "show", name, "--json", **root))["policy"]
    half_lives = policy["half_life_days"]
    assert (policy["activation"], half_lives["fact"], half_lives["goal"]) == ("reviewed", 7, 30)
    assert [name, "reviewed"] in [line.split()[:2] for line in run("tenants", **root).stdout.splitlines()]


def test_a_shorter_retention_asks_first(run, tenant):
    assert "Add --yes" in one_line(run("tenants", "set", tenant.name, "episode_retention_days=30"))
    assert run("tenants", "set", tenant.name, "episode_retention_days=30", "--yes").returncode == 0
    assert run("tenants", "set", tenant.name, "episode_retention_days=60").returncode == 0
    assert "episode_retention_days 60" in " ".join(run("tenants", "show", tenant.name).stdout.split())


def test_a_new_key_is_printed_alone_and_works_until_it_is_revoked(run):
    secret = run("keys", "create", "app", "--name", "shop").stdout.removesuffix("\n")
    assert "takes the key" in run("status", api_key=secret).stdout
    (key,) = [key for key in as_json(run("keys", "--json")) if key["name"] == "shop"]
    assert "Add --yes" in one_line(run("keys", "revoke", key["id"]))
    run("keys", "revoke", key["id"], "--yes")
    assert "revoked" in one_line(run("status", api_key=secret))


def test_a_parked_job_is_listed_counted_and_queued_again(run, cluster, user):
    user.tell("Hello there.")
    cluster.sql(
        """INSERT INTO tiermem.jobs (owner_id, kind, due_at, parked_at)
        SELECT owner_id, 'sweep', now(), now() FROM tiermem.users WHERE user_id = $1
        ON CONFLICT (owner_id, kind) DO UPDATE SET due_at = now(), parked_at = now(), lease_token = NULL""",
        user.name,
    )
    assert [user.name, "sweep"] in [line.split()[:2] for line in run("jobs").stdout.splitlines()]
    assert "`tiermem jobs` says why" in run("status", api_key=cluster.key).stdout
    assert run("jobs", "retry", "-u", user.name).stdout == "Queued 1 job again.\n"
    assert as_json(run("jobs", "--json")) == []


def test_a_running_up_is_found_with_no_settings(run, cluster, tmp_path, monkeypatch):
    monkeypatch.setattr("tiermem_cli.remote.discovery.default_data_dir", lambda: tmp_path)
    assert "Start it with `tiermem up`" in one_line(run("status", address="", api_key=""))
    with open_data_folder(tmp_path), folder_state.announce(tmp_path, cluster.grpc_address, ""):
        (tmp_path / folder_state.KEY_FILE).write_text(cluster.key)
        found = as_json(run("status", "--json", address="", api_key=""))
    assert (found["address"], "parked" in found["backlog"]) == (cluster.grpc_address, True)


@pytest.mark.parametrize(
    ("arguments", "status", "cure"),
    [
        (["serch"], 2, "Did you mean 'search'"),
        (["facts"], 2, "Missing option '--user' / '-u'. See `tiermem facts --help`."),
        (["facts", "-u", "ada", "--as-of", "May"], 2, "write it as 2025-03-01"),
        (["keys", "--json", "create", "app"], 2, "Put the options after `create`."),
        (["search", "bees", "-u", "ada", "--kind", "fcat"], 1, "Send one of: fact, episode"),
        (["remember", " ", "-u", "ada"], 1, "Send some text."),
        (["remember", "\udcff", "-u", "ada"], 1, "Send whole characters."),
        (["forget", "-u", "ada"], 1, "name a fact with --id"),
        (["forget", "bees", "-u", "ada"], 1, "Nothing matches that."),
        (["tenants", "create", "acme", "activation"], 1, "Write it as NAME=VALUE."),
        (["tenants", "create", "acme", "activaton=reviewed"], 1, "Did you mean activation?"),
    ],
)
def test_an_error_is_one_line_with_the_cure(run, arguments, status, cure):
    done = run(*arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (status, "", 1)
    assert cure in done.stderr


def test_a_closed_pipe_is_quiet(cluster, user):
    user.post("/facts", value="Keeps bees")
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as closed:
        env = environment(address=cluster.grpc_address, api_key=user.key)
        done = subprocess.run([TIERMEM, "facts", "-u", user.name], env=env, stdout=closed, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (128 + signal.SIGPIPE, b"")
