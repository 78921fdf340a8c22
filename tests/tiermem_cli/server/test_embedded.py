import asyncio
import os
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager

import asyncpg
import psutil
import pytest
import redis

from tests.tiermem_cli.processes import alive, command_of, eventually
from tiermem_cli.server.embedded import StartError, Supervisor, open_data_folder, start_stores
from tiermem_cli.server.embedded.readiness import Store

OWNER = """
import sys
from pathlib import Path
from tiermem_cli.server.embedded import Supervisor, open_data_folder

with open_data_folder(Path(sys.argv[1])) as folder, Supervisor(folder) as supervisor:
    print(supervisor.start("sleeper", ["sleep", "600"]).pid, folder.run_dir, flush=True)
    sys.stdin.read()
"""


@contextmanager
def supervised(path):
    with open_data_folder(path) as folder, Supervisor(folder) as supervisor:
        yield supervisor


@contextmanager
def stores_in(path, cache_dir, **chosen):
    with supervised(path) as supervisor:
        stores = start_stores(supervisor, cache_dir, milvus=False, **chosen)
        stores.wait_until_ready()
        yield stores


@contextmanager
def another_run(path):
    """Gives the run's process, its child and its directory of sockets."""
    with psutil.Popen([sys.executable, "-c", OWNER, path], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as owner:
        pid, run_dir = owner.stdout.readline().decode().split()
        child = psutil.Process(int(pid))
        eventually(lambda: command_of(child) == "sleep 600")
        yield owner, child, type(path)(run_dir)


def sql(url, statement):
    async def run():
        connection = await asyncpg.connect(url)
        try:
            return await connection.fetchval(statement)
        finally:
            await connection.close()

    return asyncio.run(run())


def test_postgres_keeps_its_rows_and_redis_writes_nothing_to_disk(tmp_path, cache_dir):
    folder = tmp_path / ("a long name, with 'quotes' and 中文 " * 3)
    with stores_in(folder, cache_dir) as stores, redis.Redis.from_url(stores.redis_url) as client:
        sql(stores.postgres_url, "CREATE TABLE kept AS SELECT '花生' AS word")
        client.set("turn", "as typed")
    assert not [file for file in folder.rglob("*") if file.is_file() and b"as typed" in file.read_bytes()]

    (folder / "postgres/postmaster.pid").write_text(f"{os.getpid()}\n")  # as after a reboot, the pid is another's
    with stores_in(folder, cache_dir) as stores, redis.Redis.from_url(stores.redis_url) as client:
        assert sql(stores.postgres_url, "SELECT word FROM kept") == "花生"
        assert client.keys() == []


@pytest.mark.parametrize(
    ("file", "complaint"), [("PG_VERSION", "made by PostgreSQL 9"), ("notes.txt", "is not a PostgreSQL database")]
)
def test_a_database_that_is_not_ours_is_left_alone(tmp_path, cache_dir, file, complaint):
    (tmp_path / "postgres").mkdir()
    (tmp_path / "postgres" / file).write_text("9\n")
    with pytest.raises(StartError, match=complaint), stores_in(tmp_path, cache_dir, redis=False):
        pass
    assert [path.name for path in (tmp_path / "postgres").iterdir()] == [file]


@pytest.mark.parametrize(("name", "complaint"), [("file", "is a file"), ("file/below", "Not a directory")])
def test_a_data_folder_must_be_a_folder(tmp_path, name, complaint):
    (tmp_path / "file").touch()
    with pytest.raises(StartError, match=complaint), open_data_folder(tmp_path / name):
        pass


def test_a_child_that_dies_is_started_again(tmp_path):
    with supervised(tmp_path) as supervisor:
        child = supervisor.start("sleeper", ["sleep", "600"])
        os.kill(first := child.pid, signal.SIGKILL)
        eventually(lambda: child.pid != first)
        second = psutil.Process(child.pid)
        assert (child.deaths, alive([second])) == (1, [second])
    assert alive([second]) == []


def test_a_child_that_will_not_stop_is_killed_with_what_it_started(tmp_path):
    with supervised(tmp_path) as supervisor:
        child = supervisor.start("stubborn", ["sh", "-c", "trap '' TERM; sleep 600; true"], grace=0.1)
        family = [parent := psutil.Process(child.pid), *eventually(parent.children)]
    assert alive(family) == []


def test_a_store_that_keeps_dying_is_reported_with_its_last_words(tmp_path):
    with supervised(tmp_path) as supervisor:
        script = "echo 'FATAL: no room'; echo bye; exit 1"
        child = supervisor.start("Store", ["sh", "-c", script], log=supervisor.folder.open_log("store"))
        with pytest.raises(StartError, match=r"Store stopped as it was starting \(FATAL: no room\).*store\.log"):
            Store(child, "", lambda: False).wait_until_ready(float("inf"))


def test_children_and_sockets_go_when_their_run_is_killed(tmp_path):
    with another_run(tmp_path) as (owner, child, run_dir):
        owner.kill()
        eventually(lambda: not run_dir.exists())
        assert alive([child]) == []


def test_the_next_run_cleans_up_if_the_watchdog_was_killed_too(tmp_path):
    with another_run(tmp_path) as (owner, child, run_dir):
        (watchdog,) = [process for process in owner.children() if process != child]
        watchdog.kill()
        owner.kill()
        with open_data_folder(tmp_path):
            assert (alive([child]), run_dir.exists()) == ([], False)


def test_opening_a_copy_of_a_folder_in_use_does_not_stop_the_original(tmp_path):
    with another_run(tmp_path / "original") as (_, child, _):
        with open_data_folder(shutil.copytree(tmp_path / "original", tmp_path / "copy")):
            pass
        assert alive([child]) == [child]
