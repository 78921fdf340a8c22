"""The real stores that tests share. Each starts when a test first asks for it, and stops when the run ends."""

import asyncio
import itertools
import os
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from urllib.parse import urlsplit

import asyncpg
import hypothesis
import pytest

from svc_kit.paths import default_cache_dir
from tests.cluster import TRUST, Cluster
from tests.scripted_model import ScriptedModel
from tiermem_cli.server.embedded import Supervisor, open_data_folder, start_stores

# On import and not in a fixture, so that a developer's own settings don't reach what test modules build as they load.
for variable in [name for name in os.environ if name.upper().startswith("TIERMEM_")]:
    del os.environ[variable]
os.environ["TIERMEM_SERVICE_SECRET"] = TRUST.secret

hypothesis.settings.register_profile(
    "quick",
    max_examples=50,
    derandomize=True,
    deadline=None,
    suppress_health_check=[hypothesis.HealthCheck.too_slow],  # it measures the machine's load
)
hypothesis.settings.load_profile("quick")


@pytest.fixture(scope="session")
def cache_dir():
    """The usual cache, so that programs and models are downloaded once and not on every run."""
    return default_cache_dir()


@pytest.fixture(scope="session")
def _run_store(tmp_path_factory, cache_dir):
    @contextmanager
    def run(name):
        chosen = {store: store == name for store in ("postgres", "redis", "milvus")}
        with open_data_folder(tmp_path_factory.mktemp(name)) as folder, Supervisor(folder) as supervisor:
            stores = start_stores(supervisor, cache_dir, **chosen)
            stores.wait_until_ready()
            yield stores

    return run


@pytest.fixture(scope="session")
def postgres_url(_run_store):
    """The server. For a place to write in, use `new_database`."""
    with _run_store("postgres") as stores:
        yield stores.postgres_url


@pytest.fixture(scope="session")
def redis_url(_run_store):
    """Shared by all tests: use keys of your own."""
    with _run_store("redis") as stores:
        yield stores.redis_url


@pytest.fixture(scope="session")
def milvus_uri(_run_store):
    """Shared by all tests: use a collection of your own."""
    with _run_store("milvus") as stores:
        yield stores.milvus_uri


@pytest.fixture(scope="session")
def new_database(postgres_url):
    """`new_database()` gives the URL of a fresh, empty database. Sync and async code of any scope may call it."""
    numbers = itertools.count(1)

    async def create(name):
        connection = await asyncpg.connect(postgres_url)
        try:
            await connection.execute(f"CREATE DATABASE {name}")
        finally:
            await connection.close()

    def new():
        name = f"test_{next(numbers)}"
        with ThreadPoolExecutor(1) as thread:  # the caller's thread may be running an event loop
            thread.submit(asyncio.run, create(name)).result()
        server = urlsplit(postgres_url)
        return f"{server.scheme}://{server.netloc}/{name}?{server.query}"

    return new


@pytest.fixture(scope="session")
def model_server():
    """For what is started once with the model's address. Tests use `model`."""
    with ScriptedModel() as server:
        yield server


@pytest.fixture
def model(model_server):
    """The scripted model, with no requests and its default reply."""
    model_server.will()
    return model_server


@pytest.fixture(scope="session")
def cluster(_run_store, new_database, redis_url, cache_dir, model_server):
    """Shared by all tests: use a `tenant` or `user` of your own, and start again what you stop."""
    with _run_store("milvus") as stores, tempfile.TemporaryDirectory() as socket_dir:
        settings = {"postgres_url": new_database(), "redis_url": redis_url, "milvus_uri": stores.milvus_uri}
        model = {"llm_base_url": model_server.base_url, "llm_model": "scripted", "llm_api_key": "sk-the-models-key"}
        with Cluster(socket_dir, cache_dir=cache_dir, **settings, **model) as running:
            yield running


@pytest.fixture
def tenant(cluster):
    return cluster.new_tenant()


@pytest.fixture
def user(tenant):
    return tenant.user()


@pytest.fixture
def erased_afterwards(user):
    """For a test that stores much text: embedding it would take the CPU from the tests that follow."""
    yield
    user.delete("")
