import json
import re
import shutil
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor

import httpx2
import psutil
import pytest
import redis

from svc_kit import conda_forge
from tests.tiermem_cli.processes import KEY, PATIENCE, Up, alive, command_of, eventually, one_line, tiermem

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def up(tmp_path_factory):
    with Up(tmp_path_factory.mktemp("up")) as running:
        yield running.ready()


def test_the_key_is_private_and_the_printed_commands_work(up):
    assert (up.data / "bootstrap.key").stat().st_mode & 0o777 == 0o600
    assert up.key not in up.output
    script = "\n".join(line for line in up.output.partition("ask for it back:")[2].splitlines() if line[:1] == " ")
    done = subprocess.run(["sh", "-ec", f"export no_proxy=127.0.0.1\n{script}"], capture_output=True, text=True)
    assert "sesame" in done.stdout


def test_the_printed_link_works_once_and_the_command_makes_another(up):
    def sign_in(link):
        address, _, code = link.strip().partition("#code=")
        headers = {"Authorization": f"Bearer {code}", "X-Console-Proof": "none"}
        return httpx2.post(f"{address}session", headers=headers, trust_env=False, timeout=PATIENCE).json()

    (link,) = re.findall(r"http://\S+#code=\S+", up.output)
    assert sign_in(link)["identity"]["role"] == "admin"
    assert sign_in(link)["error"]["code"] == 401
    assert sign_in(tiermem("console", "--user", "lin", "--data-dir", up.data).stdout)["identity"]["user"] == "lin"


def test_only_the_two_ports_are_open_and_on_loopback(up):
    listening = [
        tuple(socket.laddr)
        for process in alive(up.family())
        for socket in process.net_connections("inet")
        if socket.status == psutil.CONN_LISTEN
    ]
    places = sorted((host.removeprefix("::ffff:"), port) for host, port in listening)
    assert places == sorted([("127.0.0.1", up.http_port), ("127.0.0.1", up.grpc_port)])


def test_the_extractor_is_a_niced_child_without_the_key(up):
    (extractor,) = up.children("serve extractor")
    assert extractor.nice() > up.process.nice()
    assert up.key not in str([extractor.environ(), *map(command_of, up.family())])


def test_grpcurl_lists_and_calls_the_gateway_by_reflection(up, cache_dir):
    program = conda_forge.install(cache_dir, "grpcurl", ["grpcurl 1.*"]) / "bin/grpcurl"

    def grpcurl(*options, verb):
        command = [program, "-plaintext", *options, f"127.0.0.1:{up.grpc_port}", verb]
        return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout

    assert {"tiermem.v1.MemoryService", "tiermem.v1.AdminService"} <= set(grpcurl(verb="list").split())
    request = json.dumps({"user": "grpcurl", "predicate": "allergy", "value": "kiwi"})
    grpcurl("-H", f"authorization: Bearer {up.key}", "-d", request, verb="tiermem.v1.MemoryService/CreateFact")
    assert up.rest.allergies("grpcurl") == ["kiwi"]


def test_reindex_by_address_refuses_a_wrong_key(up):
    address = f"127.0.0.1:{up.grpc_port}"
    assert "key" in one_line(tiermem("reindex", address=address, api_key="wrong"))
    assert tiermem("reindex", address=address, api_key=up.key).stdout.startswith("Reindexed")


def test_killed_children_are_started_again_while_calls_go_on(up):
    victims = [child for words in ("serve extractor", "redis-server", "milvus_lite") for child in up.children(words)]
    assert len(victims) == 3
    for victim in victims:
        victim.kill()
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda n: up.rest.say("busy", f"Line {n}."), range(100)))
    eventually(lambda: not alive(victims) and up.rest.is_ready())
    up.rest.say("after", "I'm allergic to walnuts.")
    up.rest.learn("after")
    assert "walnut" in up.rest.allergies("after")[0]
    assert "fork" not in up.output.lower()


def test_memory_outlasts_a_sigkill_and_the_loss_of_the_vectors(tmp_path):
    with Up(tmp_path) as first:
        first.ready().rest.say(
            "ada", "The bus was late again.", "I'm allergic to walnuts.", "Our roof needs new tiles."
        )
        first.rest.learn("ada")
        first.rest.say("lin", "我对虾过敏。")
        killed = first.family()
        first.process.kill()

    with Up(tmp_path) as second:
        second.ready().rest.learn("lin")
        assert (second.key, alive(killed)) == (first.key, [])
        assert second.rest.allergies("lin") == ["虾"]
        stopped = second.family()
        second.process.terminate()
        assert second.process.wait() == 0
        assert alive(stopped) == []
        assert sorted(path.name for path in second.data.glob("*.json*")) == []

    shutil.rmtree(tmp_path / "data/milvus")
    with Up(tmp_path) as third:
        done = tiermem("reindex", "--data-dir", third.ready().data)
        assert done.stdout.startswith("Reindexed 2 users"), done.stderr
        found = third.rest.post("ada", "search", query="坚果过敏", kinds=["episode"])  # no word in common
        assert (found["results"][0]["text"], found["degraded"]) == ("I'm allergic to walnuts.", [])


@pytest.mark.parametrize(("number", "once"), [(signal.SIGINT, "milvus_lite"), (signal.SIGTERM, "serve extractor")])
def test_a_signal_during_the_start_leaves_no_process(tmp_path, number, once):
    with Up(tmp_path) as up:
        eventually(lambda: up.children(once))
        family = up.family()
        up.process.send_signal(number)
        assert (up.process.wait(), alive(family)) == (0, [])
        assert "Traceback" not in up.output


def test_stores_that_are_named_are_used_and_not_started(tmp_path, new_database, redis_url, milvus_uri):
    with (
        Up(tmp_path, bootstrap_key=KEY, postgres_url=new_database(), redis_url=redis_url, milvus_uri=milvus_uri) as up,
        redis.Redis.from_url(redis_url) as client,
    ):
        before = set(client.keys())
        up.ready().rest.say("ada", "I'm allergic to walnuts.")
        up.rest.learn("ada")
        assert "walnut" in up.rest.allergies("ada")[0]
        assert set(client.keys()) - before
        assert not {"postgres", "milvus", "bootstrap.key"} & {path.name for path in up.data.iterdir()}
        assert up.children("redis-server") == []
        (extractor,) = up.children("serve extractor")
        assert not {"TIERMEM_BOOTSTRAP_KEY", "TIERMEM_POSTGRES_URL"} & extractor.environ().keys()
