"""Backup, restore, a newer release's folder, and a full disk, with `tiermem up` as a user runs it."""

import json
import os
import shutil
import urllib.error
from pathlib import Path

import pytest

from tests.tiermem_cli.processes import KEY, Up, eventually, one_line, tiermem


def answers(rest):
    asked = [("search", {"query": "Which food makes me ill?"}), ("search", {"query": "我住在哪里"})]
    asked.append(("context", {"message": "What should I cook for my sister?"}))
    replies = [rest.post("ada", route, **body) for route, body in asked]
    hits = [
        [(hit["id"], hit["text"], round(hit["score"], 1)) for hit in each.get("results", each.get("memories"))]
        for each in replies
    ]
    return hits, [each["degraded"] for each in replies], rest.call("/api/v1/users/ada/export").split(b"\n")[1:]


@pytest.mark.slow
def test_restoring_postgres_alone_and_reindexing_gives_the_same_answers(tmp_path):
    (old := tmp_path / "old").mkdir()
    (new := tmp_path / "new").mkdir()
    with Up(old, bootstrap_key=KEY) as up:
        up.ready().rest.say("ada", "I'm allergic to walnuts.", "我住在厦门。", "My sister Noor is allergic to lupins.")
        up.rest.learn("ada")
        before = answers(up.rest)
        assert tiermem("backup", tmp_path / "running.dump", "--data-dir", up.data).returncode == 0
    assert tiermem("backup", tmp_path / "stopped.dump", "--data-dir", up.data).returncode == 0
    assert (tmp_path / "stopped.dump").stat().st_mode & 0o777 == 0o600
    assert "exists already" in one_line(tiermem("backup", tmp_path / "running.dump", "--data-dir", up.data))
    assert "holds a database already" in one_line(tiermem("restore", tmp_path / "running.dump", "--data-dir", up.data))

    (tmp_path / "cut.dump").write_bytes((tmp_path / "running.dump").read_bytes()[:20_000])
    assert "Nothing was changed" in one_line(tiermem("restore", tmp_path / "cut.dump", "--data-dir", new / "data"))
    assert tiermem("restore", tmp_path / "running.dump", "--data-dir", new / "data").returncode == 0
    with Up(new, bootstrap_key=KEY) as up:
        up.ready()
        assert tiermem("reindex", "--data-dir", up.data, bootstrap_key=KEY).returncode == 0
        hits, degraded, export = answers(up.rest)
    assert (hits, degraded, len(export)) == (before[0], [[], [], []], len(before[2]))
    assert hits[0]


@pytest.mark.parametrize("command", [["up", "--http-port=0", "--grpc-port=0"], ["backup", "unused.dump"]])
def test_folder_of_a_newer_release_is_refused_and_left_untouched(tmp_path, command):
    (tmp_path / "postgres").mkdir()
    (tmp_path / "format").write_text("999\n")

    def state():
        return {path: path.stat().st_mtime_ns for path in (tmp_path, *tmp_path.rglob("*"))}

    before = state()
    assert "newer Tiermem (format 999" in one_line(tiermem(*command, "--data-dir", tmp_path))
    assert state() == before


@pytest.mark.slow
def test_full_disk_fails_writes_clearly_and_loses_nothing(tmp_path):
    """The disk is a small tmpfs, in a mount namespace that ends with the process."""
    (tmp_path / "data").mkdir()
    unshare = ["unshare", "--mount", *([] if os.geteuid() == 0 else ["--map-current-user", "--keep-caps"])]
    mount = ["sh", "-c", 'mount -t tmpfs -o size=200m tmpfs "$0" && exec "$@"', tmp_path / "data"]
    with Up(tmp_path, wrapper=[*unshare, *mount], bootstrap_key=KEY) as up:
        rest, acknowledged = up.ready().rest, []
        filler = Path(f"/proc/{up.process.pid}/root{up.data}/filler")

        def say(text):
            try:
                rest.say("ada", text)
            except urllib.error.HTTPError as error:
                return error.code, json.load(error)["error"]["message"]
            acknowledged.append(text)
            return 200, ""

        def stored():
            messages = json.loads(rest.call("/api/v1/users/ada/sessions/s1/messages?page_size=1000"))["messages"]
            return [message["content"] for message in messages]

        say("I live in Vaduz.")
        say("I'm allergic to walnuts.")
        with (
            filler.open("wb", buffering=0) as file,
            Path("/dev/zero").open("rb") as zeros,
            pytest.raises(OSError, match="No space"),
        ):
            shutil.copyfileobj(zeros, file)
        code, message = say("I like rowing.")
        assert (code, "disk is full" in message, stored()) == (503, True, acknowledged)
        filler.unlink()
        eventually(lambda: say("I like chess.")[0] == 200)
        rest.learn("ada")
        assert (stored(), rest.allergies("ada")) == (acknowledged, ["walnuts"])
