import asyncio
import os
import sys
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import asyncpg
import httpx2
import pytest
import redis

from tests.cluster import Tenant, eventually
from tests.k8s.pods import Pods
from tests.tiermem_cli.processes import KEY, one_line, tiermem
from tiermem_cli.server.embedded.stores import fetch_programs
from tiermem_cli.server.services import NAMES

pytestmark = pytest.mark.slow


@pytest.fixture
def database(new_database):
    return new_database()


@pytest.fixture
def pods(dev, tmp_path, cache_dir, database, milvus_uri):
    """The cache is filled as in the image, by a user who may write to it."""
    fetched = tiermem("fetch")
    assert fetched.returncode == 0, fetched.stderr
    postgres = Path(parse_qs(urlsplit(database).query)["host"][0], ".s.PGSQL.5432")
    for socket in (postgres, Path(milvus_uri.removeprefix("unix:"))):
        socket.chmod(0o777)  # for the pods' user; their private directories still keep others out
    secret = {
        "service-secret": "a-secret-for-these-pods",
        "bootstrap-key": KEY,
        "postgres-url": database,
        "redis-url": "redis://redis:6379/0",
    }
    local = {
        "PATH": os.pathsep.join(map(str, [Path(sys.executable).parent, fetch_programs(cache_dir), os.defpath])),
        "TIERMEM_CACHE_DIR": str(cache_dir),
        "TIERMEM_MILVUS_URI": milvus_uri,
    }
    with Pods(dev, tmp_path, secret, local) as running:
        yield running


async def schemas_in(database):
    connection = await asyncpg.connect(database)
    try:
        return {
            row[0] for row in await connection.fetch("SELECT schemaname FROM pg_tables WHERE tablename = 'migrations'")
        }
    finally:
        await connection.close()


def test_the_manifests_commands_migrate_serve_a_turn_and_stop(dev, production, pods, database):
    assert pods.start("migrate").wait() == 0, pods.log("migrate")
    assert asyncio.run(schemas_in(database)) == {"tiermem", "shop"}

    for name in (*NAMES, "redis"):
        pods.start(name)
    for probe in ("startupProbe", "readinessProbe", "livenessProbe"):
        for name in NAMES:
            eventually(lambda: pods.passes(name, probe), 300)  # noqa: B023 (it is called at once)
    for name in NAMES:
        listening = {each.laddr.port for each in pods.processes[name].net_connections() if each.status == "LISTEN"}
        assert listening == {port["containerPort"] for port in dev.container(name)["ports"]}

    with httpx2.Client(base_url=f"http://{pods.host_of('tiermem')}:8420", timeout=60, trust_env=False) as http:
        eventually(lambda: http.get("/readyz").is_success)
        admin = Tenant(http, KEY, "default")
        ada = admin.user("ada")
        ada.say("I'm allergic to walnuts.", "我住在杭州。", "The spare key is under the blue flowerpot.")
        eventually(lambda: not ada.post("/flush")["pending"], 300)
        assert ada.values(predicate="allergy") in (["walnut"], ["walnuts"])
        assert "杭州" in ada.values()

        def whole_context():  # the manifests allow a tier 300 ms, which a busy machine may miss
            context = ada.context("Where is the spare key?", long_term=True, short_term=True)
            return not context["degraded"] and context["text"]

        assert "flowerpot" in eventually(whole_context)
        admin.post("/catalog/products", products=[{"id": "figs", "title": "Dried figs", "category": "Snacks"}])
        assert [product["id"] for product in ada.post("/shopping/search", query="figs")["products"]] == ["figs"]

        backlog = production.named("HorizontalPodAutoscaler")["tiermem-extractor"]["spec"]["metrics"][0]["external"]
        series = '{name}{{kind="{selector[matchLabels][kind]}"}} '.format(**backlog["metric"])
        eventually(lambda: series in http.get(f"http://{pods.hosts['fact']}:9464/metrics").text)

    with redis.Redis(pods.hosts["redis"]) as store:
        assert store.dbsize() > 0
        assert store.config_get("save", "appendonly") == {"save": "", "appendonly": "no"}

    pods.processes["redis"].terminate()
    eventually(lambda: not pods.passes("session", "readinessProbe"))
    assert pods.passes("session", "livenessProbe")

    for name in NAMES:
        pods.processes[name].terminate()
    assert {name: pods.processes[name].wait() for name in NAMES} == dict.fromkeys(NAMES, 0)
    assert [pods.log(name) for name in NAMES if "Traceback" in pods.log(name)] == []


def test_migrate_says_which_setting_it_lacks():
    assert "TIERMEM_POSTGRES_URL is not set" in one_line(tiermem("migrate"))
